"""One piece of evidence as text."""

from collections.abc import Iterator

from gitwhy.answers.types import Evidence, ReferenceAnswer
from gitwhy.cli.views.parts import bold, headline, section, verbatim


def render(answer: ReferenceAnswer, _full: bool) -> Iterator[str]:
    """Yields where the evidence is, its text, and the records that rest on it."""
    if "evidence" in answer.get("incomplete", ()):
        yield bold(f"Time ran out before {answer['id']} was found")
        return
    evidence = answer["evidence"]
    yield bold(f"{answer['id']}: {_place(evidence)}")
    yield from verbatim(evidence["text"])
    yield from section("Evidence for", (line for row in answer["decisions"] for line in headline(row)))


def _place(evidence: Evidence) -> str:
    """Returns the commit, the file with its lines, or the notes ref that the evidence is in."""
    place = evidence.get("file", evidence.get("commit") or "an event in refs/notes/gitwhy")
    if evidence["kind"] == "commit":
        place = f"commit {place}"
    if lines := evidence.get("lines"):
        place += ":" + "-".join(map(str, dict.fromkeys(lines)))
    return place
