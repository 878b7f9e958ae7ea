"""One piece of evidence as text."""

from collections.abc import Iterator

from gitwhy.answers.types import DecisionRow, Evidence, ReferenceAnswer
from gitwhy.cli.views import why
from gitwhy.cli.views.parts import Seen, bold, dim, headline, section, verbatim, wrapped
from gitwhy.cli.views.reasons import explained


def render(answer: ReferenceAnswer, _full: bool) -> Iterator[str]:
    """Yields where the evidence is, its text, and the records that rest on it."""
    if "evidence" in answer.get("incomplete", ()):
        yield bold(f"Time ran out before {answer['id']} was found")
        return
    evidence = answer["evidence"]
    yield bold(f"{answer['id']}: {_place(evidence)}")
    if commit := answer.get("commit"):
        seen = Seen()
        yield from ["", *why.quotes_or_none(answer, answer.get("why", []), commit, seen)]
        yield from ["", *explained(commit, "Made", seen)]
    yield from verbatim(evidence["text"])
    rows = answer["decisions"]
    yield from section("Evidence for", (line for row in rows if "files" not in row for line in headline(row)))
    yield from section("Records that it touches", (line for row in rows if "files" in row for line in _touched(row)))


def _touched(row: DecisionRow) -> list[str]:
    return [*headline(row), *map(dim, wrapped(", ".join(row["files"]), 4, 1))]


def _place(evidence: Evidence) -> str:
    """Returns the commit, the file with its lines, or the notes ref that the evidence is in."""
    place = evidence.get("file", evidence.get("commit") or "an event in refs/notes/gitwhy")
    if evidence["kind"] == "commit":
        place = f"commit {place}"
    if lines := evidence.get("lines"):
        place += ":" + "-".join(map(str, dict.fromkeys(lines)))
    return place
