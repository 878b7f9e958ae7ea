"""The dashboard."""

from collections import Counter
from typing import NamedTuple

from gitwhy.answers.conflicts import conflicts
from gitwhy.answers.hotspots import ungoverned_hotspots
from gitwhy.answers.rows import Rows
from gitwhy.answers.timing import HISTORY, MINED
from gitwhy.answers.types import Conflict, Counts, HealthAnswer, Hotspot
from gitwhy.decisions.currency import currency_of
from gitwhy.decisions.model import Authority, Currency
from gitwhy.ledger import mining
from gitwhy.ledger.mining import Mined
from gitwhy.text.words import count

_RECORDS = 50
_MINED = 10
HOTSPOTS = 10


class _Survey(NamedTuple):
    counts: Counts
    stale: list[str]
    proposed: list[str]
    conflicts: list[Conflict]


def health_answer(rows: Rows) -> HealthAnswer:
    ledger = rows.ledger
    survey = rows.view.remember(_Survey, "survey", ledger.pages.edition, lambda: _survey(rows))
    deadline = rows.view.project.deadline
    hotspots: list[Hotspot] = []
    mined: list[Mined] = []
    with deadline.part("hotspots"):
        ledger.require_whole()
        hotspots = ungoverned_hotspots(rows, HOTSPOTS)
    with deadline.part(MINED):
        ledger.require_whole()
        mined = mining.still_open(ledger, mining.everywhere(ledger))
    proposed = rows.decisions(filter(None, map(ledger.at, rows.capped(survey.proposed, _RECORDS))))
    proposed += (rows.mined(each) for each in rows.capped(mined, _MINED))
    answer: HealthAnswer = {
        "mode": "health",
        "summary": _summary(rows, survey, len(mined)),
        "counts": survey.counts,
        "stale_decisions": rows.decisions(filter(None, map(ledger.at, rows.capped(survey.stale, _RECORDS)))),
        "proposed_awaiting_review": proposed,
        "proposed_total": len(survey.proposed) + len(mined),
        "ungoverned_hotspots": hotspots,
        "conflicts": survey.conflicts,
    }
    if ledger.pages.unshared:
        answer["unshared_events"] = ledger.pages.unshared
    return answer


def _survey(rows: Rows) -> _Survey:
    standings = list(rows.ledger)
    rows.gauge.measure(standings)
    drifts = {standing.path: rows.gauge.drift(standing) for standing in standings}
    currencies = {standing.path: currency_of(standing, drifts[standing.path]) for standing in standings}
    tally = Counter(currencies.values())
    counts: Counts = {
        "active": tally[Currency.ACTIVE],
        "needs_review": tally[Currency.NEEDS_REVIEW],
        "uncheckable": tally[Currency.UNCHECKABLE],
        "proposed": tally[None],
        "withdrawn": sum(standing.authority is Authority.WITHDRAWN for standing in standings),
    }
    if unknown := tally[Currency.UNKNOWN] + rows.ledger.pages.unknown:
        counts["unknown"] = unknown
    stale = sorted(
        (path for path in drifts if currencies[path] is Currency.NEEDS_REVIEW),
        key=lambda path: -(drifts[path].staleness or 0),
    )
    proposed = sorted(
        (each for each in standings if each.authority is Authority.CANDIDATE), key=lambda each: -each.confidence
    )
    return _Survey(counts, stale, [standing.path for standing in proposed], conflicts(rows.ledger))


def _summary(rows: Rows, survey: _Survey, mined: int) -> str:
    counts = survey.counts
    total = len(rows.ledger.pages.paths) + rows.ledger.pages.unknown
    if not total and not rows.ledger.is_whole:
        return "Time ran out before the records were read."
    if not total:
        commits = "the commits"
        with rows.view.project.deadline.part(HISTORY):
            commits = count(rows.view.history.size, "commit")
        found = f", with {count(mined, 'decision')} that nobody wrote up" if mined else ""
        return f"No decision records yet. Answers come from {commits} and the comments{found}."
    parts = {
        "active": counts["active"],
        "to review again": counts["needs_review"],
        "accepted but naming no files": counts["uncheckable"],
        "not accepted": counts["proposed"],
        "withdrawn": counts["withdrawn"],
        "unknown": counts.get("unknown", 0),
    }
    told = ", ".join(f"{number:,} {what}" for what, number in parts.items() if number)
    return f"{count(total, 'record')}: {told}" + (
        f"; {count(len(survey.conflicts), 'conflict')}." if survey.conflicts else "."
    )
