"""Counting signatures, where the settings require several approvers to agree."""

from collections.abc import Iterable
from typing import NamedTuple

from gitwhy.decisions.vouching import RecordEvent
from gitwhy.events.event import Event, Verb


class Tally(NamedTuple):
    """Where the approvers stand on one record."""

    decided: list[RecordEvent]
    """The events that agree on the last thing that enough approvers signed."""
    pending: list[RecordEvent]
    """Each approver's latest event since then, where too few others have signed the same."""
    last_approval: Event | None
    """The last confirm that had enough signatures, even if the record was withdrawn afterwards."""


def tally(signed: Iterable[RecordEvent], required: int) -> Tally:
    """Counts signed events, given in order. A decision starts the count afresh, so no old signature is used twice."""
    decided: list[RecordEvent] = []
    pending: list[RecordEvent] = []
    last_approval = None
    for placed in signed:
        pending = [other for other in pending if set(other.signers).isdisjoint(placed.signers)]
        alike = [other for other in pending if _vote(other) == _vote(placed)]
        if decided and _vote(decided[0]) == _vote(placed):
            decided.append(placed)
        elif len(alike) + 1 >= required:
            decided, pending = [*alike, placed], []
            last_approval = placed.event if placed.event.verb is Verb.CONFIRM else last_approval
        else:
            pending.append(placed)
    return Tally(decided, pending, last_approval)


def _vote(placed: RecordEvent) -> str | None:
    """The text that an event accepts, or None if it withdraws the record."""
    event = placed.event
    return event.record.blob if event.record and event.verb is Verb.CONFIRM else None
