"""Pull requests and issues as text."""

from collections.abc import Iterator, Sequence

from gitwhy.answers.places import no_reason
from gitwhy.answers.types import DiscussionRow, ReferenceAnswer
from gitwhy.cli.views import why
from gitwhy.cli.views.parts import Seen, bold, dim, section, verbatim, wrapped
from gitwhy.cli.views.reasons import explained
from gitwhy.text.dates import day_of

_LISTED = 3
_KINDS = {"pull": "pull request", "issue": "issue"}


def listed(rows: Sequence[DiscussionRow], full: bool) -> list[str]:
    """The section on the threads that an answer is about."""
    lines = [
        line
        for row in rows[: None if full else _LISTED]
        for line in [*wrapped(f"{row['id']} {row['title']}", 2, 2), *map(dim, wrapped(_outcome(row), 4, 2))]
    ]
    return section("Discussions (not binding)", lines)


def thread(answer: ReferenceAnswer, full: bool) -> Iterator[str]:
    """One thread: how it ended, why, and the code that it left."""
    seen, (row, *others) = Seen(), answer["discussions"]
    yield from [*map(bold, wrapped(f"{row['id']} {row['title']}", 0)), *wrapped(_outcome(row), 0), ""]
    if answer.get("why"):
        yield from why.quotes(answer["why"], seen)
    else:
        yield bold(no_reason(answer, "No reason was found in it."))
    if commit := answer.get("commit"):
        yield from ["", *explained({**commit, "references": []}, "Merged", seen)]
    yield from section("Files that it changed", (f"  {path}" for path in answer.get("files", [])))
    yield from listed(others, full)
    if full:
        yield from verbatim(answer["evidence"]["text"])


def _outcome(row: DiscussionRow) -> str:
    when = f" on {day_of(row['closed'])}" if row["closed"] and row["state"] != "open" else ""
    return " · ".join(filter(None, [f"{_KINDS[row['kind']]}, {row['outcome']}{when}", row["url"]]))
