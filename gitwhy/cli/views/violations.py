"""What checks found, as text."""

from collections.abc import Iterator

from gitwhy.answers.types import CheckAnswer, ReviewAnswer
from gitwhy.cli.views.parts import bold, dim, more, quotation, section, wrapped


def check_sections(answer: CheckAnswer | ReviewAnswer, most: int | None) -> Iterator[str]:
    """Yields the violations, at most that many, then the checks that can't be run, and the waivers."""
    violations, lines = answer["violations"], []
    for row in violations[:most]:
        lines += [f"  {bold(row['file'])}:{row['line']}  {dim(row['id'])}", *wrapped(row["message"], 4)]
        lines += _code(row["text"])
    lines += more(len(violations) - len(violations[:most]), "--json lists them")
    waive = f"fix it, or say why not in a comment there: why-allow: {violations[0]['id']} REASON" if violations else ""
    yield from section("Violations", lines, waive)
    problems = answer["check_problems"]
    yield from section(
        "Checks that can't be run",
        (line for row in problems for line in (f"  {row['file']}:{row['line']}", *wrapped(row["message"], 4))),
    )
    waived = answer["waived"]
    lines = [
        line
        for row in waived[:most]
        for line in (f"  {row['file']}:{row['line']}  {dim(row['id'])}", *quotation(row["reason"], 4, 2))
    ]
    yield from section("Waived", [*lines, *more(len(waived) - len(waived[:most]), "--json lists them")])


def _code(text: str) -> list[str]:
    return [f"    {dim('│')} {' '.join(text.split())}"] if text else []
