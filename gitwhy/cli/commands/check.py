"""`git why decision check`."""

from collections.abc import Iterator

import click

from gitwhy.answers.checking import check_working_tree
from gitwhy.answers.target import Target
from gitwhy.answers.types import CheckAnswer
from gitwhy.answers.warning import warnings_of
from gitwhy.cli.output import json_option, show
from gitwhy.cli.progress import progress_line
from gitwhy.cli.views.parts import bold
from gitwhy.cli.views.violations import check_sections
from gitwhy.context.opening import open_repository, problems_of
from gitwhy.context.snapshot import Snapshot
from gitwhy.errors import GitWhyError
from gitwhy.git.repository import Repository
from gitwhy.ledger.ledger import Ledger
from gitwhy.problems import ProblemKind
from gitwhy.text.words import count


@click.command()
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@json_option
def check(paths: tuple[str, ...], as_json: bool) -> int:
    """Run the accepted records' checks on the working tree, or on some paths of it.

    Exits with 1 if there is a violation, or a check that can't be run.
    """
    with progress_line() as progress:
        answer = open_repository(lambda repo: _run_checks(repo, paths), timeout=None, progress=progress)
    show(answer, as_json, _lines)
    return 1 if answer["violations"] or answer["check_problems"] else 0


def _run_checks(repo: Repository, typed: tuple[str, ...]) -> CheckAnswer:
    ledger = Ledger(Snapshot(repo, gate_base=repo.commit("HEAD")))
    ledger.snapshot.events.require_checkable()
    targets = [Target(ledger.snapshot, each) for each in typed]
    for target in targets:
        if not target.exists:
            raise GitWhyError(f"{target.shown} does not exist", "give a file or folder, or nothing to check them all")
    paths = [target.path for target in targets] or [""]
    answer = check_working_tree(ledger, paths)
    reported = {row["file"] for row in answer["check_problems"]}
    problems = [
        each for each in problems_of(repo) if each.kind is not ProblemKind.MALFORMED_CHECK or each.place not in reported
    ]
    if warnings := warnings_of(answer, problems, ledger, paths):
        answer["warnings"] = warnings
    return answer


def _lines(answer: CheckAnswer) -> Iterator[str]:
    if answer["checks"] or answer["check_problems"]:
        found = count(len(answer["violations"]), "violation") if answer["violations"] else "No violation"
        yield bold(f"{found} of {count(answer['checks'], 'check')} in {count(answer['checked_files'], 'file')}")
    else:
        yield "No accepted record has a check. A check binds once its record is accepted and committed."
    yield from check_sections(answer, None)
