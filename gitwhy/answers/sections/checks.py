"""The section on the checks that bind a target."""

from gitwhy.answers.checking import Checker
from gitwhy.answers.rows import check_row
from gitwhy.answers.subject import Subject
from gitwhy.answers.types import PathAnswer


def add_checks(answer: PathAnswer, subject: Subject) -> None:
    """Sets `checks`, if any apply to a target or to a file in it. A check's paths may lie beyond its record's scope."""
    if not subject.inquiry.ledger.with_checks():
        return
    checker = Checker(subject.inquiry.ledger)
    files = [path for target in subject.targets for path in (target.files if target.is_folder else [target.path])]
    binding = [bound for bound in checker.checks if any(map(bound.applies_to, files))]
    if binding:
        answer["checks"] = [{**check_row(bound.check, bound.standing), "id": bound.standing.id} for bound in binding]
