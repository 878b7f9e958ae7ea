"""Search mode as text."""

from collections.abc import Iterator

from gitwhy.answers.types import DocRow, SearchAnswer
from gitwhy.cli.views.parts import Seen, bold, dim, evidence_id, headline, lacks_rulings, ruling, section, wrapped
from gitwhy.cli.views.path import targets
from gitwhy.text.words import count

_IN_FULL = 3


def render(answer: SearchAnswer, full: bool) -> Iterator[str]:
    seen = Seen()
    rows = answer["decisions"]
    accepted = [row for row in rows if row["authority"] == "accepted"]
    if accepted:
        yield bold(f"{count(len(accepted), 'accepted decision')} {'matches' if len(accepted) == 1 else 'match'}")
    elif lacks_rulings(answer):
        yield bold("Time ran out before the records were searched")
    else:
        yield bold(
            "No accepted decision answers this"
            if "answer_basis" in answer or "incomplete" in answer
            else "Nothing in the records, docs or history answers this"
        )
    for binding in (True, False):
        lines: list[str] = []
        for index, row in enumerate(rows):
            if (row in accepted) == binding:
                lines += ruling(row, row.get("excerpt", "")) if full or index < _IN_FULL else headline(row)
        yield from ["", *lines] if binding and lines else section("Not binding", lines)
    yield from targets(answer.get("target_context", {}), lacks_rulings(answer))
    yield from section("Episodes", seen.episodes(answer.get("episodes", [])))
    yield from section("Comments that give a reason", seen.comments(answer.get("code_rationale", [])))
    cap = 2 if rows and not full else None
    yield from section("Commits", seen.commits(answer.get("commits", [])[:cap]))
    yield from section("Docs", (line for row in answer["related_documentation"][:cap] for line in _doc(row)))


def _doc(row: DocRow) -> list[str]:
    place = f"{row['file']} › {row['section']}" if row["section"] else row["file"]
    return [f"  {place}" + dim(f" · {evidence_id(row)}"), *wrapped(row["excerpt"], 4, 2)]
