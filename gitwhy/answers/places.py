"""The words around `why` that the terminal, the hover and the brief share: a quote's place, or that there is none."""

from gitwhy.answers.types import CommitRow, Common, PathAnswer, WhyRow
from gitwhy.git.ids import short_id
from gitwhy.text.dates import day_of

_REFERENCES = 2
_SOURCES = {"commit": "commit ", "merge": "merge ", "note": "a note on ", "comment": "a comment, ", "test": "a test, "}


def place_of(row: WhyRow) -> str:
    """As in `commit 4be91c0, 2021-03-02, A. Author · #812` or `CHANGELOG.md:88, in 2.4.1`."""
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


def where_to_look(commit: CommitRow) -> str:
    """What to try next, when nothing in the clone says why a commit was made."""
    if references := commit.get("references"):
        return f"It may be in the discussion of {references[0]['id']}: {references[0]['url'] or 'see your tracker'}"
    return f"Ask {commit['author']}, or read the whole change: git show {short_id(commit['commit'])}"


def leading_commit(answer: PathAnswer) -> CommitRow | None:
    """The commit that gave a setting its value, or else the one that added the lines or the symbol."""
    if "symbol" in answer:
        return answer["symbol"]["introduced"]
    if "lines" not in answer:
        return None
    rows, setter = answer["lines"]["commits"], answer["lines"].get("value_set_by")
    origins = (row for row in rows if row.get("role") == "introduced")
    return next((row for row in rows if row["commit"] == setter), None) or next(origins, None)
