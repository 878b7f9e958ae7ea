"""`git why sync`."""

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
    result = exchange(remote, fetch_only=fetch_only)._asdict()
    show(
        result,
        as_json,
        lambda done: [f"{done['remote']}: received {count(done['received'], 'event')}, sent {done['sent']}"],
    )
