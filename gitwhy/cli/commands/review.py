"""`git why review`."""

import click

from gitwhy.answers.review import GATES, review_answer, tripped
from gitwhy.cli.output import json_option, show
from gitwhy.cli.progress import progress_line
from gitwhy.cli.views import forge, review
from gitwhy.ledger.view import open_project

_VIEWS = {"text": review.render, "markdown": forge.markdown, "github": forge.github}


@click.command()
@click.argument("base", required=False)
@click.option(
    "--format",
    "form",
    type=click.Choice(list(_VIEWS)),
    default="text",
    help="For a terminal, a comment, or GitHub's annotations.",
)
@click.option(
    "--fail-on", "gates", type=click.Choice(GATES), multiple=True,
    help="Exit with 1 if a decision covers the change, goes stale, or is withdrawn or deleted; repeatable.",
)  # fmt: skip
@click.option("--staged", is_flag=True, help="Review the staged change, for a commit hook.")
@json_option
def command(base: str | None, form: str, gates: tuple[str, ...], staged: bool, as_json: bool) -> int:
    """Tell what the change from BASE's merge base to HEAD means for the decisions.

    Without BASE it takes the pull request's target in CI, else the remote's default branch, else main or master.
    """
    with progress_line() as progress:
        answer = open_project(
            lambda project: review_answer(project, base, staged=staged, gates=gates), timeout=None, progress=progress
        )
    show(answer, as_json, _VIEWS[form])
    if failed := tripped(answer, gates):
        click.echo(f"Failed on: {', '.join(failed)}", err=True)
    return 1 if failed else 0
