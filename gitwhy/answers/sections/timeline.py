"""What has happened to one record: its commits and its events, in one order."""

from collections import deque
from typing import NotRequired, TypedDict

from gitwhy.answers.evidence import commit_ref, event_ref
from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.types import CommitRow, EvidenceRef
from gitwhy.decisions.identity import RecordHistory, status_of
from gitwhy.decisions.standing import Standing
from gitwhy.events.event import Event
from gitwhy.history.commit import Act, Change, Commit
from gitwhy.history.history import History
from gitwhy.ledger.versions import Versions


class TimelineStep(TypedDict):
    """`what` is an event's type, or `created`, `edited`, `renamed` or `status` for a commit."""

    what: str
    by: str
    at: str
    status: str
    message: str
    applies: NotRequired[bool]
    verified: NotRequired[bool]
    evidence_refs: list[EvidenceRef]


def timeline(inquiry: Inquiry, standing: Standing) -> list[TimelineStep]:
    """A record's steps, oldest first. Events keep their own order among themselves, whatever their clocks said."""
    snapshot = inquiry.snapshot
    versions = Versions(snapshot.tree, snapshot.history, snapshot.records, snapshot.committed.settings)
    versions.prefetch([standing.path])
    changes = [change for change in reversed(versions.changes(standing.path)) if not change.commit.is_boundary]
    events = {event.id: event for event in snapshot.events.log.events}
    pending = deque(events[each] for each in standing.events)
    steps: list[TimelineStep] = []
    for change, row in zip(changes, inquiry.commits.rows(change.commit.oid for change in changes), strict=True):
        while pending and _came_before(inquiry.history, pending[0], change.commit):
            steps.append(_event_step(pending.popleft(), standing))
        steps.append(_commit_step(versions, change, row))
    return [*steps, *(_event_step(event, standing) for event in pending)]


def _came_before(history: History, event: Event, commit: Commit) -> bool:
    """Whether an event is no later than a commit, and knew nothing of it."""
    return event.time <= commit.rank and history.is_after(commit.seq, history.number(event.commit))


def _commit_step(versions: RecordHistory, change: Change, row: CommitRow) -> TimelineStep:
    before, after = (status_of(versions, change.path, blob) for blob in (change.old_blob, change.blob))
    if change.act == Act.ADDED:
        what = "created"
    elif before != after:
        what = "status"
    else:
        what = "renamed" if change.other else "edited"
    return {
        "what": what,
        "by": row["author"],
        "at": row["date"],
        "status": after.value if after else "none",
        "message": row["subject"],
        "evidence_refs": [commit_ref(row["commit"])],
    }


def _event_step(event: Event, standing: Standing) -> TimelineStep:
    return {
        "what": event.verb.value,
        "by": event.name,
        "at": event.at,
        "status": event.record.status if event.record else "none",
        "message": event.message,
        "applies": event.id in standing.applying,
        "verified": all(event.id != each.id for each in standing.unverified),
        "evidence_refs": [event_ref(event.id)],
    }
