"""Which events count. Anyone can push an event in anyone's name, so something else must vouch for it.

An approver's signature does, and in its own clone so does having been made there. Such an event can decide a record's
authority. The committed record vouches for an event that says the same, but then it is the record that decides: the
event only tells who decided, when and why.
"""

from typing import NamedTuple

from gitwhy.events.event import Event, RecordState, Verb
from gitwhy.records.document import Document, Record, Status, Text
from gitwhy.settings import Approvals

STATUS_AFTER = {
    Verb.CONFIRM: Status.ACCEPTED,
    Verb.DEPRECATE: Status.DEPRECATED,
    Verb.SUPERSEDE: Status.SUPERSEDED,
    Verb.DISMISS: Status.REJECTED,
}
"""The status in a file that says what each kind of event says."""


class RecordEvent(NamedTuple):
    """An event that belongs to a record, with all that could vouch for it."""

    event: Event
    lapsed: bool = False
    """A later commit changed the file from the status that the event left it with."""
    signers: tuple[str, ...] = ()
    """The names of the approver who signed it."""
    is_own: bool = False
    """It was made in this clone. A review or a gate never sets this."""
    describes_a_commit: bool = False
    """Some committed version of the record is as the event describes it."""


def says_accepted(text: Text | None) -> bool:
    """Whether there is such a text, and its status is accepted."""
    return text is not None and text.document.status is Status.ACCEPTED


def describes(subject: RecordState, document: Document) -> bool:
    """Whether a text has the scope that an event gives it, and supersedes something if the event says so."""
    return subject.scope == document.scope and (bool(document.supersedes) or not subject.supersedes)


def applies(placed: RecordEvent, record: Record) -> bool:
    """Whether an event is about the record as it is now: the file has the status that the command left it with."""
    subject = placed.event.record
    if placed.lapsed or subject is None:
        return False
    committed, working = _declaring(record.committed, subject), _declaring(record.working, subject)
    committed_blob = record.committed.blob if record.committed else ""
    is_on_the_same_base = committed_blob == subject.base
    # A working file counts if it has the event's text, or an edit on top of that.
    if working and (working.blob == subject.blob or is_on_the_same_base):
        return True
    # A confirm that changed an accepted record's text, as with --scope, arrives when that text does.
    changed_accepted_text = (
        placed.event.verb is Verb.CONFIRM and says_accepted(committed) and subject.blob != subject.base
    )
    return committed is not None and not (changed_accepted_text and is_on_the_same_base)


def can_decide(placed: RecordEvent, approvals: Approvals) -> bool:
    """Whether an event may change a ruling without a commit."""
    return bool(placed.signers) or (placed.is_own and not approvals.required)


def agrees_with_commit(placed: RecordEvent, record: Record) -> bool:
    """Whether the committed record says what the event says."""
    subject = placed.event.record
    has_the_status = subject is not None and subject.status == STATUS_AFTER.get(placed.event.verb)
    return has_the_status and placed.describes_a_commit and applies(placed, record._replace(working=None))


def is_unverified(placed: RecordEvent, record: Record, approvals: Approvals) -> bool:
    """Whether an event would count if something vouched for it. One that has lapsed would not."""
    if placed.lapsed or can_decide(placed, approvals):
        return False
    subject = placed.event.record
    only_resets_staleness = placed.event.verb is Verb.CONFIRM and subject is not None and subject.blob == subject.base
    if approvals.required or (approvals.signers and only_resets_staleness):
        return True
    return not agrees_with_commit(placed, record)


def _declaring(text: Text | None, subject: RecordState) -> Text | None:
    """The text, if it declares the status that the command left the record with."""
    return text if text and text.document.status == subject.status and not text.document.unreadable else None
