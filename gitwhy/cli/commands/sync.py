"""`git why sync`."""

from collections.abc import Iterator
from typing import Any

import click

from gitwhy.actions.receiving import received_events
from gitwhy.actions.setup import exchange
from gitwhy.cli.output import json_option, show
from gitwhy.cli.progress import progress_line
from gitwhy.context.opening import open_repository
from gitwhy.context.snapshot import Snapshot
from gitwhy.errors import GitWhyError
from gitwhy.text.dates import day_of
from gitwhy.text.words import count


@click.command()
@click.argument("remote", required=False)
@click.option("--fetch-only", is_flag=True, help="Receive and send nothing back, as in CI.")
@json_option
def command(remote: str | None, fetch_only: bool, as_json: bool) -> None:
    """Exchange events with REMOTE, origin by default, and tell whether each new one counts.

    It also receives the discussions that were shared there.
    """
    (name, received, sent), threads = exchange(remote, fetch_only=fetch_only)
    result: dict[str, Any] = {"remote": name, "received": len(received), "sent": sent}
    if threads.changed:
        result["threads"] = threads.changed
    if threads.warnings:
        result["warnings"] = threads.warnings
    try:
        with progress_line() as progress:
            if received:
                result["events"] = open_repository(
                    lambda repo: received_events(Snapshot(repo), received), timeout=None, progress=progress
                )
    except GitWhyError as error:
        untold = f"the events arrived, but whether they count can't be told: {error.message}"
        result["warnings"] = [*threads.warnings, untold]
    show(result, as_json, _lines)


def _lines(result: dict[str, Any]) -> Iterator[str]:
    yield f"{result['remote']}: received {count(result['received'], 'event')}, sent {result['sent']}"
    for event in result.get("events", []):
        yield f"  {day_of(event['at'])} {event['by']}: {event['type']} {event['about']}; {event['verdict']}"
    if "threads" in result:
        yield f"{result['remote']}: received {count(result['threads'], 'new or changed discussion')}"
