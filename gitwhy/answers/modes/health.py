"""The dashboard."""

from collections import Counter
from typing import NamedTuple

from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.lanes.conflicts import conflicts
from gitwhy.answers.lanes.hotspots import ungoverned_hotspots
from gitwhy.answers.states import AUTHORITY_NAMES, CURRENCY_NAMES
from gitwhy.answers.timing import HISTORY, MINED
from gitwhy.answers.types import Conflict, Counts, HealthAnswer, Hotspot
from gitwhy.decisions.standing import Authority, Currency
from gitwhy.ledger import mining
from gitwhy.ledger.mining import Mined
from gitwhy.ledger.survey import survey_rows
from gitwhy.text.words import count

_RECORDS = 50
_MINED = 10


class _Survey(NamedTuple):
    """What takes a look at every record. The stale and the proposed are given by path, the most pressing first."""

    counts: Counts
    stale: list[str]
    proposed: list[str]
    conflicts: list[Conflict]
    unmeasured: int
    """How many of the unknown are in force, and lack only their staleness."""


def health_answer(inquiry: Inquiry) -> HealthAnswer:
    """What needs attention: stale records, conflicts, the review queue, and the hotspots that nothing governs."""
    ledger = inquiry.ledger
    survey = inquiry.snapshot.remember(_Survey, "survey", ledger.index.checksum, lambda: _survey(inquiry))
    hotspots: list[Hotspot] = []
    mined: list[Mined] = []
    with inquiry.deadline.part("hotspots"):
        hotspots = ungoverned_hotspots(inquiry)
    with inquiry.deadline.part(MINED):
        mined = mining.open_everywhere(ledger)
    proposed = inquiry.decision_rows(ledger.at_each(inquiry.capped(survey.proposed, _RECORDS)))
    answer: HealthAnswer = {
        "mode": "health",
        "summary": _summary(survey) or _summary_without_records(inquiry, len(mined)),
        "counts": survey.counts,
        "stale_decisions": inquiry.decision_rows(ledger.at_each(inquiry.capped(survey.stale, _RECORDS))),
        "proposed_awaiting_review": [*proposed, *inquiry.mined_rows(inquiry.capped(mined, _MINED))],
        "proposed_total": len(survey.proposed) + len(mined),
        "ungoverned_hotspots": hotspots,
        "conflicts": survey.conflicts,
    }
    if ledger.index.unshared:
        answer["unshared_events"] = ledger.index.unshared
    return answer


def _survey(inquiry: Inquiry) -> _Survey:
    ledger = inquiry.ledger
    rows = survey_rows(ledger, inquiry.meter)
    tally = Counter(row.currency for row in rows)
    proposed = [row for row in rows if row.authority is Authority.CANDIDATE]
    stale = [row for row in rows if row.currency is Currency.NEEDS_REVIEW]
    counts: Counts = {
        "active": tally[Currency.ACTIVE],
        "needs_review": len(stale),
        "uncheckable": tally[Currency.UNCHECKABLE],
        "proposed": len(proposed),
        "withdrawn": sum(row.authority is Authority.WITHDRAWN for row in rows),
    }
    if unknown := tally[Currency.UNKNOWN] + ledger.index.unknown:
        counts["unknown"] = unknown
    stale.sort(key=lambda row: -(row.staleness or 0))
    proposed.sort(key=lambda row: -row.confidence)
    found = conflicts(ledger, rows)
    unmeasured = tally[Currency.UNKNOWN]
    return _Survey(counts, [each.path for each in stale], [each.path for each in proposed], found, unmeasured)


def _summary(survey: _Survey) -> str | None:
    """The counts in a sentence; None if there is nothing to count."""
    counts = survey.counts
    in_force = {
        CURRENCY_NAMES["active"]: counts["active"],
        CURRENCY_NAMES["needs_review"]: counts["needs_review"],
        CURRENCY_NAMES["uncheckable"]: counts["uncheckable"],
        CURRENCY_NAMES["unknown"]: survey.unmeasured,
    }
    parts = {
        f"{AUTHORITY_NAMES['accepted']} ({_numbered(in_force)})": sum(in_force.values()),
        AUTHORITY_NAMES["candidate"]: counts["proposed"],
        AUTHORITY_NAMES["withdrawn"]: counts["withdrawn"],
        "unknown": counts.get("unknown", 0) - survey.unmeasured,
    }
    if not any(parts.values()):
        return None
    in_conflict = f"; {count(len(survey.conflicts), 'conflict')}" if survey.conflicts else ""
    return f"{count(sum(parts.values()), 'record')}: {_numbered(parts)}{in_conflict}."


def _numbered(numbers: dict[str, int]) -> str:
    return ", ".join(f"{number:,} {name}" for name, number in numbers.items() if number)


def _summary_without_records(inquiry: Inquiry, mined: int) -> str:
    if not inquiry.ledger.is_whole:
        return "Time ran out before the records were read."
    commits = "the commits"
    with inquiry.deadline.part(HISTORY):
        commits = count(inquiry.history.size, "commit")
    found = f", with {count(mined, 'decision')} that nobody wrote up" if mined else ""
    return f"No decision records yet. Answers come from {commits} and the comments{found}."
