"""`git why doctor`."""

from collections.abc import Iterator

import click

from gitwhy.actions.doctor import examine
from gitwhy.cli.output import json_option, show
from gitwhy.cli.progress import progress_line
from gitwhy.cli.views.parts import advice, bold
from gitwhy.context.opened import open_repository
from gitwhy.text.words import count


@click.command()
@json_option
def command(as_json: bool) -> int:
    """Find unreadable statuses, dead scopes, broken links, unsynced notes, a missing hook and a shallow clone.

    Exits with 1 if there is any.
    """
    with progress_line() as progress:
        findings = [finding._asdict() for finding in open_repository(examine, timeout=None, progress=progress)]
    show({"findings": findings}, as_json, lambda result: _lines(result["findings"]))
    return 1 if findings else 0


def _lines(findings: list[dict[str, str]]) -> Iterator[str]:
    yield bold(count(len(findings), "finding") if findings else "Nothing to mend")
    for finding in findings:
        yield from ("", f"  {finding['message']}", advice(finding["remedy"]))
