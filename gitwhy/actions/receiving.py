"""Tells what the events that `sync` brought are, and whether each counts."""

from collections.abc import Collection
from typing import TypedDict

from gitwhy.answers.rows import event_row
from gitwhy.answers.verification import remedy
from gitwhy.context.snapshot import Snapshot
from gitwhy.decisions.assessment import summary_of
from gitwhy.decisions.standing import Standing
from gitwhy.events.event import Event
from gitwhy.ledger.ledger import Ledger


class Received(TypedDict):
    """An event from a remote. `about` is its record's id, and `verdict` says in words why it `counts` or not."""

    type: str
    by: str
    at: str
    about: str
    counts: bool
    verdict: str


def received_events(snapshot: Snapshot, notes: Collection[str]) -> list[Received]:
    """The events in some notes, oldest first, as they stand in this checkout."""
    standings = {event_id: standing for standing in Ledger(snapshot) for event_id in standing.events}
    log, signers = snapshot.events.log, snapshot.events.signatures.signers
    rows: list[Received] = []
    for event in log.events:
        if log.notes[event.id] in notes:
            standing = standings.get(event.id)
            counts, verdict = _verdict(event, standing, signers.get(event.id, ()))
            about = standing.id if standing else _topic(event)
            rows.append({**event_row(summary_of(event)), "about": about, "counts": counts, "verdict": verdict})
    return rows


def _topic(event: Event) -> str:
    return event.record.path if event.record else ", ".join(event.episode.paths) if event.episode else event.candidate


def _verdict(event: Event, standing: Standing | None, signers: tuple[str, ...]) -> tuple[bool, str]:
    if event.record is None:
        return True, "counts, and changes no ruling"
    if standing is None:
        return False, "does not count here: this checkout has no such record"
    if any(each.id == event.id for each in standing.unverified):
        how = remedy(event.verb, standing.id, standing.approvals_required)
        return False, f"unverified, so it does not count. {how}"
    if any(each.id == event.id for each in standing.pending):
        return False, f"signed by {signers[0]}, and counts once {standing.approvals_required} approvers agree"
    if event.id not in standing.applying:
        return False, "does not count here: it is about another version of the record"
    return True, f"counts: signed by {signers[0]}" if signers else "counts: the committed record agrees"
