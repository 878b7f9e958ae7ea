"""The section on what nobody has accepted: proposed records, and decisions mined from comments and commits."""

from gitwhy.answers.subject import OTHER_RECORDS, Subject
from gitwhy.answers.target import Target
from gitwhy.answers.timing import MINED
from gitwhy.answers.types import DecisionRow, PathAnswer
from gitwhy.context.snapshot import Snapshot
from gitwhy.ledger import mining
from gitwhy.ledger.mining import Mined

# A choice made in a wider commit is about few of its files, unless its author said outright that it is a decision.
_NARROW_COMMIT = 20


def add_candidates(answer: PathAnswer, subject: Subject) -> None:
    """Sets `candidates`, if there are any."""
    if rows := candidate_rows(subject):
        answer["candidates"] = rows
        answer["candidates_note"] = "Nobody has accepted these, so they bind nobody."


def candidate_rows(subject: Subject) -> list[DecisionRow]:
    """The rows of the proposed records, and then of as many mined candidates as there is time and room for."""
    inquiry = subject.inquiry
    with inquiry.deadline.part(MINED):
        found = (mined for target in subject.targets for mined in _mined(inquiry.snapshot, target))
        subject.mined = mining.still_open(inquiry.ledger, found)
    mined_rows: list[DecisionRow] = [{**row, "matched_by": "named"} for row in inquiry.mined_rows(subject.mined)]
    return inquiry.capped([*subject.matched_rows(subject.candidates, OTHER_RECORDS), *mined_rows], OTHER_RECORDS)


def _mined(snapshot: Snapshot, target: Target) -> list[Mined]:
    marks = snapshot.marks.decisions_in((path, entry.oid) for path, entry in target.files.items() if entry.is_file)
    commits = target.lineage.commits
    narrow = {commit.oid for commit in commits if commit.width <= _NARROW_COMMIT}
    stated = [
        each for each in mining.from_commits(snapshot.history, commits) if each.commit in narrow or each.is_outright
    ]
    return [*mining.from_comments(marks), *stated]
