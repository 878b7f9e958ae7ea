"""The section on the records that name a target but are not in force."""

from gitwhy.answers.subject import OTHER_RECORDS, Subject
from gitwhy.answers.types import PathAnswer


def add_withdrawn(answer: PathAnswer, subject: Subject) -> None:
    """Sets `history`, if there are any."""
    if rows := subject.matched_rows(subject.withdrawn, OTHER_RECORDS):
        answer["history"] = rows
        answer["history_note"] = "These are no longer, or never were, in force, so they bind nobody."
