"""`git why review`."""

import os
from collections.abc import Callable, Iterable
from functools import partial

import click

from gitwhy.answers.types import ReviewAnswer
from gitwhy.cli.output import json_option, show
from gitwhy.cli.progress import progress_line
from gitwhy.cli.views import annotations, comment, review
from gitwhy.context.opening import DEFAULT_TIMEOUT, open_repository, problems_of
from gitwhy.git.repository import Repository
from gitwhy.problems import Problem, ProblemKind
from gitwhy.review.answer import review_answer
from gitwhy.review.gates import GATES, tripped
from gitwhy.review.sides import Reviewed

_FORMATS = ("text", "markdown", "github", "gitlab")
_TIMEOUT_IN_CI = 120.0
_GATES_HELP = f"Exit with 1 if {'; or '.join(gate.when for gate in GATES.values())}. Repeatable."


@click.command()
@click.argument("base", required=False)
@click.option(
    "--format",
    "form",
    type=click.Choice(_FORMATS),
    default="text",
    help="For a terminal, a comment, GitHub's annotations, or GitLab's Code Quality report.",
)
@click.option("--fail-on", "gates", type=click.Choice(list(GATES)), multiple=True, help=_GATES_HELP)
@click.option("--staged", is_flag=True, help="Review the staged change, for a commit hook.")
@click.option("--worktree", is_flag=True, help="Review everything uncommitted, untracked files too.")
@click.option(
    "--timeout",
    type=click.FloatRange(min=0),
    metavar="SECONDS",
    help="Name what is left out after this time: 10, or 120 in CI. Checks and what a gate needs never are.",
)
@json_option
def command(
    base: str | None,
    form: str,
    gates: tuple[str, ...],
    staged: bool,
    worktree: bool,
    timeout: float | None,
    as_json: bool,
) -> int:
    """Tell what merging HEAD into BASE does: the checks it violates, and the decisions and reasons it touches.

    Without BASE it takes the pull request's target in CI, else the remote's default branch, else main or master.
    """
    if staged and worktree:
        raise click.UsageError("--staged and --worktree can't be used together")
    reviewed = Reviewed.STAGED if staged else Reviewed.WORKTREE if worktree else Reviewed.HEAD
    default_timeout = _TIMEOUT_IN_CI if os.environ.get("CI") else DEFAULT_TIMEOUT
    seconds = default_timeout if timeout is None else timeout

    def work(repo: Repository) -> tuple[ReviewAnswer, list[Problem]]:
        return review_answer(repo, base, reviewed, gates, seconds), problems_of(repo)

    with progress_line() as progress:
        answer, problems = open_repository(work, timeout=None, progress=progress)
    # A comment warns only of what makes the review itself incomplete, not of every record's faults.
    gaps = [problem.message for problem in problems if problem.kind is ProblemKind.INCOMPLETE_CLONE]
    views: dict[str, Callable[[ReviewAnswer], Iterable[str]]] = {
        "text": review.render,
        "markdown": partial(comment.markdown, warnings=gaps),
        "github": annotations.github,
        "gitlab": annotations.code_quality,
    }
    show(answer, as_json, views[form], for_runner=form == "github")
    if failed := tripped(answer, gates):
        click.echo(f"Failed on: {', '.join(failed)}", err=True)
    return 1 if failed else 0
