"""`git why episode`."""

import click

from gitwhy.actions.episodes import add_episode, list_episodes
from gitwhy.answers.types import EpisodeRow
from gitwhy.cli.output import json_option, show
from gitwhy.cli.views.parts import Seen, advice, dim
from gitwhy.context.opening import open_repository


@click.group()
def command() -> None:
    """Record and list dated facts about files, such as an incident or a constraint."""


@command.command()
@click.argument("text")
@click.option(
    "--path",
    "paths",
    multiple=True,
    required=True,
    metavar="PATH",
    help="A file or folder that it is about; repeatable.",
)
@click.argument("more_paths", nargs=-1, metavar="[PATH]...")
@click.option("--date", metavar="DATE", help="When it happened, as 2025-03-04; today by default.")
@json_option
def add(text: str, paths: tuple[str, ...], more_paths: tuple[str, ...], date: str | None, as_json: bool) -> None:
    """Record a fact. It adds to answers, and binds nobody."""
    row, unshared = add_episode(text, [*paths, *more_paths], date)
    show(
        row,
        as_json,
        lambda row: ["Recorded", *_lines([row]), *([advice("git why sync, to share it")] if unshared else [])],
    )


@command.command("list")
@click.option("--derived", is_flag=True, help="Also list the reverts and trailers that history states.")
@json_option
def list_(derived: bool, as_json: bool) -> None:
    """List the recorded episodes, newest first."""
    rows = open_repository(lambda repo: list_episodes(repo, derived), timeout=None)
    empty = ["No episodes are recorded.", advice('git why episode add "TEXT" --path PATH')]
    show({"episodes": rows}, as_json, lambda found: _lines(found["episodes"]) or empty)


def _lines(rows: list[EpisodeRow]) -> list[str]:
    return [line for row in rows for line in (*Seen().episodes([row]), dim(f"    {', '.join(row['paths'][:5])}"))]
