"""Search mode as text: the reason, then the records, and then other matches."""

from collections.abc import Callable, Iterator

from gitwhy.answers.places import is_cut_short, no_reason
from gitwhy.answers.types import DecisionRow, DocRow, SearchAnswer
from gitwhy.cli.views import discussions, why
from gitwhy.cli.views.code import found_symbol
from gitwhy.cli.views.parts import Seen, bold, dim, headline, lacks_rulings, ruling, section, wrapped
from gitwhy.cli.views.path import targets
from gitwhy.discussions.documents import THREAD_NAME
from gitwhy.text.words import count

_IN_FULL = 3
_CLOSEST = 3
_TRY_NEXT = "Try the project's own words for it, or ask about the code itself: git why FILE:LINE"


def render(answer: SearchAnswer, full: bool) -> Iterator[str]:
    """The lines of a search."""
    seen, rows = Seen(), answer["decisions"]
    if answer["why"]:
        yield from why.quotes(answer["why"], seen)
    else:
        yield from _no_reason(answer)
    accepted = list(_records(rows, full, seen, _rules_on_it))
    for symbol in answer.get("symbols", []):
        yield from ["", *found_symbol(symbol, seen)]
    if verdict := _verdict(answer):
        yield from ["", bold(verdict) if accepted else verdict, *accepted]
    nearby = _records(rows, full, seen, lambda row: _is_accepted(row) and not _rules_on_it(row))
    yield from section("Accepted records that only mention it", nearby)
    yield from section("Records that are not binding", _records(rows, full, seen, lambda row: not _is_accepted(row)))
    yield from targets(answer.get("target_context", {}), seen, lacks_rulings(answer), answer.get("has_records", True))
    yield from discussions.listed(answer.get("discussions", []), full)
    yield from section("Episodes", seen.episodes(answer.get("episodes", [])))
    yield from section("Comments that give a reason", seen.comments(answer.get("code_rationale", [])))
    yield from _other_matches(answer, seen, full)


def _no_reason(answer: SearchAnswer) -> Iterator[str]:
    where = "the workspace's records" if answer.get("workspace") else "this clone"
    yield bold(no_reason(answer, f"Nothing in {where} says why."))
    if is_cut_short(answer) or any(map(_rules_on_it, answer["decisions"])) or "symbols" in answer:
        return
    if THREAD_NAME.fullmatch(answer["query"]):
        yield f"To read its discussion: git why '{answer['query']}' --fetch"
        return
    for note in [*_unknown_words(answer), _TRY_NEXT]:
        yield from wrapped(note, 0)


def _unknown_words(answer: SearchAnswer) -> list[str]:
    """A sentence on the words of the question that nobody wrote, if there are any."""
    words = " or ".join(f'"{word}"' for word in answer.get("unknown_words", [])[:_CLOSEST])
    return [f"No commit message, doc or comment has the word {words}."] if words else []


def _verdict(answer: SearchAnswer) -> str:
    """What the records say. A repository that has none is told nothing of them."""
    if accepted := sum(map(_rules_on_it, answer["decisions"])):
        return f"{count(accepted, 'accepted decision')} {'answers' if accepted == 1 else 'answer'} this"
    if "decisions" in answer.get("omitted", ()):
        return ""
    if lacks_rulings(answer):
        return "Time ran out before the records were searched."
    return "No accepted decision answers this." if answer.get("has_records", True) else ""


def _other_matches(answer: SearchAnswer, seen: Seen, full: bool) -> Iterator[str]:
    """The commits and docs that were not quoted: the closest few where there is no reason, and else how many."""
    named = (
        row for symbol in answer.get("symbols", []) for row in (symbol["introduced"], symbol.get("removed")) if row
    )
    told = {row["commit"] for row in (*named, *answer["why"])} | {row["file"] for row in answer["why"]}
    commits = [row for row in answer.get("commits", []) if row["commit"] not in told]
    docs = [row for row in answer["related_documentation"] if row["file"] not in told]
    cap = None if full else 0 if answer["why"] else _CLOSEST
    yield from section("Closest commits", seen.commits(commits[:cap]))
    yield from section("Closest docs", (line for row in docs[:cap] for line in _doc(row)))
    if left := len(commits) + len(docs) - len(commits[:cap]) - len(docs[:cap]):
        yield from ["", dim(f"For {left} more {'match' if left == 1 else 'matches'}, add --full.")]


def _is_accepted(row: DecisionRow) -> bool:
    return row["authority"] == "accepted"


def _rules_on_it(row: DecisionRow) -> bool:
    return _is_accepted(row) and row.get("answers_question", True)


def _records(
    rows: list[DecisionRow], full: bool, seen: Seen, is_wanted: Callable[[DecisionRow], bool]
) -> Iterator[str]:
    """The records of one kind. Only the best few of all are shown in full, those that answer with their decision."""
    for rank, row in enumerate(rows):
        if is_wanted(row):
            text = "" if row.get("answers_question") else row.get("excerpt", "")
            yield from ruling(row, text, seen=seen) if full or rank < _IN_FULL else headline(row)


def _doc(row: DocRow) -> list[str]:
    place = f"{row['file']}:{row['evidence_refs'][0]['lines'][0]}"
    return [f"  {place}" + (dim(f" · {row['section']}") if row["section"] else ""), *wrapped(row["excerpt"], 4, 2)]
