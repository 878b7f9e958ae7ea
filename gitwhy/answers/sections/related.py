"""The section on guesses: records that seem to be about a target, though their scope doesn't take it in."""

from collections.abc import Sequence

from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.subject import OTHER_RECORDS, Subject
from gitwhy.answers.types import DecisionRow, PathAnswer
from gitwhy.decisions.scope import Link
from gitwhy.decisions.standing import Standing
from gitwhy.linking.inference import Inferred


def add_related(answer: PathAnswer, subject: Subject) -> None:
    """Sets `related`, if there are any."""
    if rows := related_rows(subject):
        answer["related"] = rows


def related_rows(subject: Subject) -> list[DecisionRow]:
    """The rows of the records that are likeliest to relate to the targets."""
    inquiry = subject.inquiry
    inquiry.ledger.require_whole()
    links = subject.inference.for_files(path for target in subject.targets for path in target.files)
    subject.related = [(standing, link) for standing, link in links if standing.id not in subject.matched_ids]
    return inferred_rows(inquiry, subject.related)


def inferred_rows(inquiry: Inquiry, links: Sequence[tuple[Standing, Inferred]]) -> list[DecisionRow]:
    """The rows of the first few links, each with the reason for the guess."""
    shown = inquiry.capped(links, OTHER_RECORDS)
    rows = inquiry.decision_rows(standing for standing, _ in shown)
    return [
        {**row, "matched_by": Link.INFERRED.value, "match_reason": link.reason}
        for row, (_, link) in zip(rows, shown, strict=True)
    ]
