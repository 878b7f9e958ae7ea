"""`git why refresh`."""

import contextlib

import click

from gitwhy.actions.refresh import refresh, refresh_in_background
from gitwhy.cli.output import json_option, show
from gitwhy.cli.progress import progress_line
from gitwhy.text.words import count


@click.command()
@click.option("--quiet", is_flag=True, help="Print nothing but errors.")
@click.option("--background", is_flag=True, help="Return at once and go on in the background, for hook managers.")
@json_option
def command(quiet: bool, background: bool, as_json: bool) -> None:
    """Bring the indexes up to date, and return when they are. Answers are the same without it, only slower."""
    if background:
        refresh_in_background()
        return
    with contextlib.nullcontext() if quiet else progress_line() as progress:
        result = refresh(progress)._asdict()
    if as_json or not quiet:
        show(
            result,
            as_json,
            lambda done: [
                "Indexed " + ", ".join(count(done[f"{noun}s"], noun) for noun in ("commit", "record", "doc"))
            ],
        )
