"""The section on the rulings: the records that govern a target, and whether the first still holds."""

from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.subject import Subject
from gitwhy.answers.types import DecisionRow, PathAnswer
from gitwhy.decisions.standing import Standing
from gitwhy.ledger.drift import STALENESS
from gitwhy.ledger.ledger import RULINGS
from gitwhy.text.words import count

_SHOWN = 8


def add_governing(answer: PathAnswer, subject: Subject) -> None:
    """Sets `decisions`, and says how many there are if some are not shown."""
    answer["decisions"] = governing_rows(subject)
    if left_out := len(subject.governing) - len(answer["decisions"]):
        answer["decisions_total"] = len(subject.governing)
        answer["decisions_omitted"] = left_out


def governing_rows(subject: Subject) -> list[DecisionRow]:
    """The rows of the most specific governing records."""
    inquiry = subject.inquiry
    inquiry.meter.measure(standing for standing, _ in subject.governing)
    rows = subject.matched_rows(subject.governing, _SHOWN)
    if rows:
        first, _ = subject.governing[0]
        edited = " Its text has changed since it was confirmed." if first.text_changed else ""
        with inquiry.deadline.part(STALENESS):
            rows[0]["still_true"] = _what_has_changed(inquiry, first) + edited
    return rows


def _what_has_changed(inquiry: Inquiry, standing: Standing) -> str:
    drift = inquiry.meter.drift(standing)
    if drift.staleness is None and {RULINGS, STALENESS}.intersection(inquiry.deadline.left_out):
        return "Time ran out before it could be told what has changed since it was accepted."
    if drift.staleness is None:
        return "The history at hand can't tell what has changed since it was accepted."
    if not drift.files:
        return "None of the files that it names is committed yet."
    if drift.all_gone:
        return "All the files that it covered at acceptance are gone."
    if not drift.changed:
        return "The code that it covered at acceptance is unchanged."
    commits = inquiry.meter.commits_since(standing, drift)
    percent = int(drift.staleness * 100)
    who = count(len(commits), "commit") if commits else "merges"
    share = f"{percent}%" if percent else "under 1%"
    return f"Since acceptance, {who} changed {share} of its code."
