"""Keeps a short row about every record, so that after a commit the dashboard loads only the records that it touches."""

import contextlib
from typing import NamedTuple

from gitwhy.cache.memo import digest
from gitwhy.deadline import OutOfTimeError
from gitwhy.decisions.currency import currency_of
from gitwhy.decisions.standing import Authority, Currency, Standing
from gitwhy.ledger.drift import DriftMeter, Watch
from gitwhy.ledger.ledger import Ledger
from gitwhy.records.document import Stance


class Claims(NamedTuple):
    """The parts of a standing that can set it against another record."""

    opposes: tuple[tuple[str, str], ...] = ()
    chosen: tuple[Stance, ...] = ()
    ruled_out: tuple[Stance, ...] = ()
    supersedes: tuple[str, ...] = ()
    superseded_by: str | None = None
    contested: str = ""


class SurveyRow(NamedTuple):
    """All that is needed of one record to count it, rank it and find its conflicts."""

    id: str
    path: str
    authority: Authority
    governs: bool
    currency: Currency | None
    staleness: float | None
    confidence: float
    claims: Claims | None
    """None if it makes none."""
    watch: Watch | None
    """What its staleness rests on. None if it governs nothing, or if there was no time to measure it."""


class _Sheet(NamedTuple):
    tip: str | None
    records: str
    """A digest of all the records' paths."""
    rows: dict[str, SurveyRow]
    """Each is under its standing's name on the shelf."""


def survey_rows(ledger: Ledger, meter: DriftMeter) -> list[SurveyRow]:
    """Returns a row for every record, in the ledger's order."""
    snapshot, names = ledger.snapshot, ledger.index.standings
    slot, records = snapshot.slot("survey rows"), digest(ledger.paths)
    rows: dict[str, SurveyRow] = {}
    if last := snapshot.memo.get(_Sheet, slot):
        with contextlib.suppress(OutOfTimeError):
            rows = {
                name: row
                for name, row in last.rows.items()
                if _still_holds(row, meter, last.tip, has_same_records=last.records == records)
            }
    missing = [position for position, name in enumerate(names) if name not in rows]
    standings = ledger.standings(missing)
    meter.measure(standings)
    for position, standing in zip(missing, standings, strict=True):
        rows[names[position]] = _row_of(standing, meter)
    if ledger.is_whole:
        snapshot.memo.put(slot, None, _Sheet(snapshot.tip, records, {name: rows[name] for name in names}))
    return [rows[name] for name in names]


def _still_holds(row: SurveyRow, meter: DriftMeter, since: str | None, *, has_same_records: bool) -> bool:
    if row.watch is None:
        return not row.governs
    return (has_same_records or not row.watch.rests_on_citations) and meter.is_untouched(row.watch, since)


def _row_of(standing: Standing, meter: DriftMeter) -> SurveyRow:
    drift = meter.drift(standing)
    claims = Claims(
        opposes=standing.opposes,
        chosen=standing.chosen,
        ruled_out=standing.ruled_out,
        supersedes=standing.supersedes,
        superseded_by=standing.superseded_by,
        contested=standing.contested,
    )
    return SurveyRow(
        id=standing.id,
        path=standing.path,
        authority=standing.authority,
        governs=standing.governs,
        currency=currency_of(standing, drift),
        staleness=drift.staleness,
        confidence=standing.confidence,
        claims=claims if any(claims) else None,
        watch=meter.watch_of(standing),
    )
