"""`git why doctor`."""

from collections.abc import Iterator
from typing import Any

import click

from gitwhy.actions.doctor import CAUSES, examine
from gitwhy.cli.output import json_option, show
from gitwhy.cli.progress import progress_line
from gitwhy.cli.views.parts import bold, more, section
from gitwhy.context.opening import open_repository
from gitwhy.text.words import count

_SHOWN_PER_CAUSE = 8


@click.command()
@click.option("--full", is_flag=True, help="List every finding, not the first few of each cause.")
@json_option
def command(full: bool, as_json: bool) -> int:
    """Find what is broken or doubtful in the records, the events and the clone, grouped by cause.

    Exits with 1 if anything is broken. What is only doubtful is listed as advice.
    """
    with progress_line() as progress:
        findings = open_repository(examine, timeout=None, progress=progress)
    kinds = [finding.kind for finding in findings]
    groups = [{"kind": kind, "count": kinds.count(kind), **CAUSES[kind]._asdict()} for kind in dict.fromkeys(kinds)]
    result = {"findings": [finding._asdict() for finding in findings], **({"groups": groups} if groups else {})}
    show(result, as_json, lambda inert: _lines(inert, None if full else _SHOWN_PER_CAUSE))
    return int(any(not group["is_advice"] for group in groups))


def _lines(result: dict[str, Any], most: int | None) -> Iterator[str]:
    findings, groups = result["findings"], result.get("groups", [])
    yield bold(f"{count(len(findings), 'finding')} of {count(len(groups), 'cause')}" if findings else "Nothing to fix")
    for group in groups:
        own = [finding for finding in findings if finding["kind"] == group["kind"]]
        title = f"{'Advice: ' if group['is_advice'] else ''}{group['title']} ({group['count']:,})"
        lines = [*(f"  {finding['message']}" for finding in own[:most]), *more(len(own) - len(own[:most]))]
        yield from section(title, lines, own[0]["remedy"] if len(own) == 1 else group["remedy"])
