"""The words around `why` that the terminal, the hover and the brief share: a quote's place, or that there is none."""

import shlex

from gitwhy.answers.types import CommitRow, Common, EvidenceRef, PathAnswer, ReferenceAnswer, Row, WhyRow
from gitwhy.discussions.documents import THREAD_NAME
from gitwhy.git.ids import short_id
from gitwhy.text.dates import day_of

_REFERENCES = 2
_SOURCES = {"commit": "commit ", "merge": "merge ", "note": "a note on ", "comment": "a comment, ", "test": "a test, "}


def place_of(row: WhyRow) -> str:
    """As in `commit 4be91c0, 2021-03-02, A. Author · #812` or `CHANGELOG.md:88, in 2.4.1`."""
    if row["kind"] == "discussion":
        return f"{row['where']} ({row['outcome']}), {writer_of(row['evidence_refs'][0])}"
    where = row["where"]
    if row["file"] and row["commit"] and "author" in row:
        where = f"{row['file']} in commit {short_id(row['commit'])}"
    parts = [(f"{row['repo']}: " if "repo" in row else "") + _SOURCES.get(row["kind"], "") + where]
    if "version" in row:
        parts.append(f"in {row['version']}")
    if "author" in row:
        parts += [day_of(row["date"]), row["author"]]
    if "record" in row:
        parts.append(_standing(row))
    references = " ".join(each["id"] for each in row.get("references", [])[:_REFERENCES])
    return " · ".join(filter(None, [", ".join(parts), references]))


def writer_of(post: EvidenceRef) -> str:
    """Who wrote a post and when, as in `2021-03-02, alice (a maintainer)`."""
    standing = "a maintainer" if post["is_maintainer"] else "not listed as a maintainer"
    return f"{day_of(post['date'])}, {post['author'] or 'a deleted account'} ({standing})"


def post_of(row: Row) -> str:
    """The thread and the writer of a row's words. It is empty unless they are from a discussion."""
    ref = row["evidence_refs"][0]
    return f"{ref['thread']}, {writer_of(ref)}" if ref["kind"] == "discussion" else ""


def in_reply_to(row: WhyRow) -> str:
    """What a quote from a discussion answers, as the words that go before it."""
    return f'In reply to "{row["in_reply_to"]}": ' if "in_reply_to" in row else ""


def _standing(row: WhyRow) -> str:
    if not row["binds"]:
        return f"{row['state']} (not binding)"
    return "an accepted decision" + ("" if row["state"] == "active" else f" ({row['state']})")


def no_reason(answer: Common, words: str = "No reason is written down in this clone.") -> str:
    """What is said in place of an empty `why`. An answer that was cut short can't tell that there is none."""
    if "why" in answer.get("omitted", ()):
        return "The reason does not fit the budget. Raise --budget to read it."
    return "Time ran out before a reason was found. Ask again to get further." if "incomplete" in answer else words


def is_cut_short(answer: Common) -> bool:
    """Whether `why` may be empty only because of the deadline or the budget."""
    return "incomplete" in answer or "why" in answer.get("omitted", ())


def where_to_look(answer: PathAnswer | ReferenceAnswer, commit: CommitRow) -> str:
    """What to try next, when nothing in the clone says why a commit was made."""
    references, read = commit.get("references", []), answer.get("discussions", [])
    numbers = [each["id"] for each in references if THREAD_NAME.fullmatch(each["id"])]
    if read:
        return f"None was found in its discussion either: git why {shlex.quote(read[0]['id'])}"
    if numbers:
        return f"It may be in the discussion of {numbers[0]}. To read that: git why {_as_asked(answer)} --fetch"
    if references:
        return f"It may be in the discussion of {references[0]['id']}: {references[0]['url'] or 'see your tracker'}"
    return f"Ask {commit['author']}, or read the whole change: git show {short_id(commit['commit'])}"


def _as_asked(answer: PathAnswer | ReferenceAnswer) -> str:
    if answer["mode"] == "reference":
        return shlex.quote(answer["id"])
    if symbol := answer.get("symbol"):
        return f"{shlex.quote(symbol['file'])}:{symbol['start']} --symbol"
    numbers = dict.fromkeys([answer["lines"]["start"], answer["lines"]["end"]])
    return f"{shlex.quote(answer['path'])}:{'-'.join(map(str, numbers))}"


def leading_commit(answer: PathAnswer) -> CommitRow | None:
    """The commit that gave a setting its value, or else the one that added the lines or the symbol."""
    if "symbol" in answer:
        return answer["symbol"]["introduced"]
    if "lines" not in answer:
        return None
    rows, setter = answer["lines"]["commits"], answer["lines"].get("value_set_by")
    origins = (row for row in rows if row.get("role") == "introduced")
    return next((row for row in rows if row["commit"] == setter), None) or next(origins, None)
