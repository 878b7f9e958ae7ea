"""`decision list` and `decision show`."""

from collections import deque
from difflib import unified_diff
from typing import NotRequired, TypedDict, cast

from gitwhy import limits
from gitwhy.answers.evidence import commit_ref, event_ref
from gitwhy.answers.names import record_named
from gitwhy.answers.reference import evidence_of, reference_answer
from gitwhy.answers.rows import Rows
from gitwhy.answers.types import CommitRow, DecisionRow, EvidenceRef
from gitwhy.decisions.identity import status_of
from gitwhy.decisions.model import Standing
from gitwhy.events.event import Event
from gitwhy.git.objects import read_blob
from gitwhy.history.model import Act
from gitwhy.ledger import mining
from gitwhy.ledger.versions import Versions
from gitwhy.text.decoding import lines_of


class Step(TypedDict):
    """`what` is an event's type, or `created`, `edited`, `renamed` or `status` for a commit."""

    what: str
    by: str
    at: str
    status: str
    message: str
    applies: NotRequired[bool]
    evidence_refs: list[EvidenceRef]


class ChangedFile(TypedDict):
    path: str
    now: str | None
    lines_changed: int


class SinceAcceptance(TypedDict):
    files: list[ChangedFile]
    commits: list[CommitRow]
    text_diff: str


class Shown(DecisionRow):
    text: str
    timeline: list[Step]
    changed_since_acceptance: NotRequired[SinceAcceptance]


def list_rows(rows: Rows, *, mined: bool = False) -> list[DecisionRow]:
    found = mining.still_open(rows.ledger, mining.everywhere(rows.ledger)) if mined else []
    return [*rows.decisions(rows.ledger), *(rows.mined(each) for each in found)]


def show(rows: Rows, typed: str) -> Shown:
    if typed.startswith("cand_"):
        found = reference_answer(rows, typed)
        if found["decisions"] and found["decisions"][0]["file"] is None:
            return _shown(found["decisions"][0], found["evidence"]["text"], [])
        typed = next((row["id"] for row in found["decisions"]), typed)
    standing = record_named(rows.ledger, typed, "decision show")
    row = rows.decision(standing)
    events = {event.id: event for event in rows.view.project.event_log.events}
    text = evidence_of(rows, row["evidence_refs"][0])["text"]
    shown = _shown(row, text, timeline(rows, Versions(rows.view), standing, events))
    if "review_reason" in row:
        shown["changed_since_acceptance"] = _since(rows, standing, events, text)
    return shown


def _shown(row: DecisionRow, text: str, steps: list[Step]) -> Shown:
    return cast(Shown, {**row, "text": text, "timeline": steps})


def timeline(rows: Rows, versions: Versions, standing: Standing, events: dict[str, Event]) -> list[Step]:
    """Oldest first. Events keep their own order among themselves, whatever their clocks said."""
    versions.expect([standing.path])
    applying = set(standing.applying)
    changes = [
        change
        for change in reversed(versions.changes(standing.path))
        if change.commit.oid not in rows.view.repo.shallow
    ]
    pending = deque(events[each] for each in standing.events)
    steps: list[Step] = []
    for change, row in zip(changes, rows.commits(change.commit.oid for change in changes), strict=True):
        while pending and pending[0].time <= change.commit.rank and not _knew(rows, pending[0], change.commit.seq):
            steps.append(_event_step(pending.popleft(), applying))
        before, after = (status_of(versions, change.path, blob) for blob in (change.old_blob, change.blob))
        what = (
            "created"
            if change.act == Act.ADDED
            else "status"
            if before != after
            else "renamed"
            if change.other
            else "edited"
        )
        status = after.value if after else "none"
        steps.append(
            {
                "what": what,
                "by": row["author"],
                "at": row["date"],
                "status": status,
                "message": row["subject"],
                "evidence_refs": [commit_ref(row["commit"])],
            }
        )
    return [*steps, *(_event_step(event, applying) for event in pending)]


def _knew(rows: Rows, event: Event, seq: int) -> bool:
    return not rows.view.history.is_after(seq, rows.view.history.number(event.commit))


def _event_step(event: Event, applying: set[str]) -> Step:
    return {
        "what": event.verb.value,
        "by": event.name,
        "at": event.at,
        "status": event.record.status if event.record else "none",
        "message": event.message,
        "applies": event.id in applying,
        "evidence_refs": [event_ref(event.id)],
    }


def _since(rows: Rows, standing: Standing, events: dict[str, Event], text: str) -> SinceAcceptance:
    drift = rows.gauge.drift(standing)
    confirm = events.get(standing.acceptance.event or "") if standing.acceptance and standing.text_changed else None
    confirmed = (
        read_blob(rows.view.repo, confirm.record.blob, limits.DOCUMENT_BYTES) if confirm and confirm.record else None
    )
    diff = (
        unified_diff(
            lines_of(confirmed.decode("utf-8-sig", "replace")), lines_of(text), "confirmed", "now", lineterm=""
        )
        if confirmed
        else ()
    )
    return {
        "files": [{"path": file.then, "now": file.now, "lines_changed": file.changed} for file in drift.worst],
        "commits": rows.commits(commit.oid for commit in rows.capped(rows.gauge.commits_since(standing, drift), 10)),
        "text_diff": "\n".join(diff),
    }
