"""One piece of evidence as text."""

from collections.abc import Iterator

from gitwhy.answers.types import ReferenceAnswer
from gitwhy.cli.views.parts import bold, headline, section, verbatim


def render(answer: ReferenceAnswer, _full: bool) -> Iterator[str]:
    evidence = answer["evidence"]
    lines = "-".join(map(str, dict.fromkeys(evidence.get("lines", []))))
    place = evidence.get("file", evidence.get("commit") or "an event in refs/notes/gitwhy")
    yield bold(f"{answer['id']}: {'commit ' if evidence['kind'] == 'commit' else ''}{place}{lines and f':{lines}'}")
    yield from verbatim(evidence["text"])
    yield from section("Evidence for", (line for row in answer["decisions"] for line in headline(row)))
