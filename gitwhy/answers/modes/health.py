"""The dashboard."""

from collections import Counter

from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.sections.conflicts import conflicts
from gitwhy.answers.sections.hotspots import ungoverned_hotspots
from gitwhy.answers.states import AUTHORITY_NAMES, CURRENCY_NAMES
from gitwhy.answers.timing import HISTORY, MINED
from gitwhy.answers.types import Counts, HealthAnswer, Hotspot
from gitwhy.decisions.currency import currency_of
from gitwhy.decisions.standing import Authority, Currency
from gitwhy.ledger import mining
from gitwhy.ledger.ledger import RULINGS
from gitwhy.ledger.mining import Mined
from gitwhy.text.words import count

_RECORDS = 50
_MINED = 10


def health_answer(inquiry: Inquiry) -> HealthAnswer:
    """What needs attention: stale records, conflicts, the review queue, and the hotspots that nothing governs."""
    ledger, meter = inquiry.ledger, inquiry.meter
    meter.measure(ledger)
    currencies = {standing: currency_of(standing, meter.drift(standing)) for standing in ledger}
    stale = [standing for standing in ledger if currencies[standing] is Currency.NEEDS_REVIEW]
    stale.sort(key=lambda standing: -(meter.drift(standing).staleness or 0))
    proposed = [standing for standing in ledger if standing.authority is Authority.CANDIDATE]
    proposed.sort(key=lambda standing: -standing.confidence)
    tally = Counter(currencies.values())
    counts: Counts = {
        "active": tally[Currency.ACTIVE],
        "needs_review": len(stale),
        "uncheckable": tally[Currency.UNCHECKABLE],
        "proposed": len(proposed),
        "withdrawn": sum(standing.authority is Authority.WITHDRAWN for standing in ledger),
    }
    with inquiry.deadline.part(RULINGS):
        if unknown := tally[Currency.UNKNOWN] if ledger.is_whole else len(inquiry.snapshot.records):
            counts["unknown"] = unknown
    hotspots: list[Hotspot] = []
    mined: list[Mined] = []
    with inquiry.deadline.part("hotspots"):
        hotspots = ungoverned_hotspots(inquiry)
    with inquiry.deadline.part(MINED):
        mined = mining.open_everywhere(ledger)
    found = conflicts(ledger)
    summary = _summary(counts, tally[Currency.UNKNOWN], len(found))
    answer: HealthAnswer = {
        "mode": "health",
        "summary": summary or _summary_without_records(inquiry, len(mined)),
        "counts": counts,
        "stale_decisions": inquiry.decision_rows(inquiry.capped(stale, _RECORDS)),
        "proposed_awaiting_review": [
            *inquiry.decision_rows(inquiry.capped(proposed, _RECORDS)),
            *inquiry.mined_rows(inquiry.capped(mined, _MINED)),
        ],
        "proposed_total": len(proposed) + len(mined),
        "ungoverned_hotspots": hotspots,
        "conflicts": found,
    }
    if ledger.unshared:
        answer["unshared_events"] = ledger.unshared
    if unverified := [standing for standing in ledger if standing.unverified]:
        answer["unverified_decisions"] = inquiry.decision_rows(inquiry.capped(unverified, _RECORDS))
    return answer


def _summary(counts: Counts, unmeasured: int, conflicts: int) -> str | None:
    """The counts in a sentence; None if there is nothing to count. The `unmeasured` are in force, but unknown."""
    in_force = {
        CURRENCY_NAMES["active"]: counts["active"],
        CURRENCY_NAMES["needs_review"]: counts["needs_review"],
        "with no files named": counts["uncheckable"],
        CURRENCY_NAMES["unknown"]: unmeasured,
    }
    parts = {
        f"{AUTHORITY_NAMES['accepted']} ({_numbered(in_force)})": sum(in_force.values()),
        AUTHORITY_NAMES["candidate"]: counts["proposed"],
        AUTHORITY_NAMES["withdrawn"]: counts["withdrawn"],
        "unknown": counts.get("unknown", 0) - unmeasured,
    }
    if not any(parts.values()):
        return None
    in_conflict = f"; {count(conflicts, 'conflict')}" if conflicts else ""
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
