"""Only an acceptance binds. This is the one place that says whether a record is in force."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gitwhy.decisions.ordering import Follows, heads, in_order
from gitwhy.decisions.quorum import tally
from gitwhy.decisions.standing import Authority, Currency
from gitwhy.decisions.vouching import RecordEvent, agrees_with_commit, applies, can_decide, says_accepted
from gitwhy.events.event import Event, Verb
from gitwhy.records.document import Record, Status, Text
from gitwhy.settings import Approvals

_WITHDRAWN_AS = {
    Verb.DEPRECATE: Currency.DEPRECATED,
    Verb.SUPERSEDE: Currency.SUPERSEDED,
    Verb.DISMISS: Currency.REJECTED,
}


class Ruling(NamedTuple):
    """A record's authority, and the events behind it."""

    authority: Authority
    withdrawn_as: Currency | None = None
    winner: Event | None = None
    """The event that decides. With none, the committed status does."""
    applying: tuple[RecordEvent, ...] = ()
    """The events that count, in order. Those that only the committed record vouches for decide nothing."""
    overruled: Event | None = None
    """A confirm that lost to a withdrawal which it didn't know of."""
    required: int = 0
    """How many approvers must agree. Unless it is 0, the file's status accepts nothing."""
    pending: tuple[RecordEvent, ...] = ()
    """Signed events that too few approvers agree with."""
    last_approval: Event | None = None


def rule(record: Record, events: Sequence[RecordEvent], follows: Follows, approvals: Approvals) -> Ruling:
    """A record's ruling: by its approvers where they are required, else by its last events, else by its status."""
    trusted = _ordered((placed for placed in events if can_decide(placed, approvals)), follows)
    if approvals.required:
        return _by_approvers(record, trusted, approvals.required)
    deciding = [placed for placed in trusted if applies(placed, record)]
    ruling = _by_events(record, heads([placed.event for placed in deciding], follows)) or _by_status(record)
    agreeing = [placed for placed in events if agrees_with_commit(placed, record)]
    return ruling._replace(applying=tuple(_ordered([*deciding, *agreeing], follows)))


def is_local_only(record: Record, events: Sequence[RecordEvent], follows: Follows, approvals: Approvals) -> bool:
    """Whether a record stands otherwise for the team, because nothing but this clone vouches for an event."""

    def outcome(events: Sequence[RecordEvent]) -> tuple[Authority, Text | None]:
        ruling = rule(record, events, follows, approvals)
        return ruling.authority, accepted_text(record, ruling) if ruling.authority is Authority.ACCEPTED else None

    as_others_see_them = [placed._replace(is_own=False) for placed in events]
    return as_others_see_them != events and outcome(as_others_see_them) != outcome(events)


def accepted_text(record: Record, ruling: Ruling) -> Text | None:
    """The text that binds. None if that is a confirmed text which is no longer available."""
    blob = ruling.winner.record.blob if ruling.winner and ruling.winner.record else None
    if record.working and record.working.blob == blob:
        return record.working
    is_accepted_by_status = says_accepted(record.committed) and not ruling.required
    return record.committed if record.committed and (is_accepted_by_status or record.committed.blob == blob) else None


def _ordered(events: Iterable[RecordEvent], follows: Follows) -> list[RecordEvent]:
    by_id = {placed.event.id: placed for placed in events}
    return [by_id[event.id] for event in in_order((placed.event for placed in by_id.values()), follows)]


def _by_events(record: Record, last: Sequence[Event]) -> Ruling | None:
    """Rules by the last events, which don't know of each other. A withdrawal beats a confirm."""
    withdrawals = [event for event in last if event.verb is not Verb.CONFIRM]
    confirms = [event for event in last if event.verb is Verb.CONFIRM]
    if withdrawals:
        winner = withdrawals[-1]
        return Ruling(Authority.WITHDRAWN, _WITHDRAWN_AS[winner.verb], winner, overruled=next(reversed(confirms), None))
    if not confirms:
        return None
    # Of several confirms, prefer the one that was made on the current text.
    blobs = [text.blob for text in (record.committed, record.working) if text]
    winner = max(reversed(confirms), key=lambda event: event.record is not None and event.record.blob in blobs)
    return Ruling(Authority.ACCEPTED, winner=winner)


def _by_status(record: Record) -> Ruling:
    status = record.committed.document.status if record.committed else Status.NONE
    if status.withdraws:
        return Ruling(Authority.WITHDRAWN, Currency(status.value))
    return Ruling(Authority.ACCEPTED if status is Status.ACCEPTED else Authority.CANDIDATE)


def _by_approvers(record: Record, signed: Sequence[RecordEvent], required: int) -> Ruling:
    """An event that has lapsed still counts here, or a commit could undo what the approvers decided."""
    counting = (placed for placed in signed if placed.lapsed or applies(placed, record))
    decided, pending, last_approval = tally(counting, required)
    ruling = _by_events(record, [placed.event for placed in decided[-1:]])
    if ruling is None:
        ruling = Ruling(Authority.CANDIDATE) if says_accepted(record.committed) else _by_status(record)
    return ruling._replace(
        applying=tuple(decided), required=required, pending=tuple(pending), last_approval=last_approval
    )
