"""`git why sync`."""

from typing import Any

import click

from gitwhy.actions.setup import exchange
from gitwhy.cli.output import json_option, show
from gitwhy.text.words import count


@click.command()
@click.argument("remote", required=False)
@click.option("--fetch-only", is_flag=True, help="Receive and send nothing back, as in CI.")
@json_option
def command(remote: str | None, fetch_only: bool, as_json: bool) -> None:
    """Exchange events with REMOTE, origin by default. Its acceptances count here from then on."""
    show(exchange(remote, fetch_only=fetch_only)._asdict(), as_json, _lines)


def _lines(result: dict[str, Any]) -> list[str]:
    return [f"{result['remote']}: received {count(result['received'], 'event')}, sent {result['sent']}"]
