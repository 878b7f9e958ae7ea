"""`decision list` and `decision show`."""

from difflib import unified_diff
from typing import NotRequired, TypedDict, cast

from gitwhy import limits
from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.locating import evidence_of
from gitwhy.answers.modes.reference import reference_answer
from gitwhy.answers.names import record_named
from gitwhy.answers.sections.timeline import TimelineStep, timeline
from gitwhy.answers.types import CommitRow, DecisionRow
from gitwhy.context.snapshot import Snapshot
from gitwhy.decisions.standing import Standing
from gitwhy.git.objects import read_blob
from gitwhy.ledger import mining
from gitwhy.text.decoding import decode, document_lines

_COMMITS = 10


class ChangedFile(TypedDict):
    """A file that was in scope at acceptance. `now` is its present path, or null if it is gone."""

    path: str
    now: str | None
    lines_changed: int


class SinceAcceptance(TypedDict):
    """What has changed since a record was accepted: its code, and its own text."""

    files: list[ChangedFile]
    commits: list[CommitRow]
    text_diff: str


class Shown(DecisionRow):
    """A record's row, with its text and what has happened to it."""

    text: str
    timeline: list[TimelineStep]
    changed_since_acceptance: NotRequired[SinceAcceptance]


def list_rows(inquiry: Inquiry, *, mined: bool = False) -> list[DecisionRow]:
    """Every record's row and, with `mined`, every open candidate's."""
    candidates = mining.open_everywhere(inquiry.ledger) if mined else []
    return [*inquiry.decision_rows(inquiry.ledger), *inquiry.mined_rows(candidates)]


def show(inquiry: Inquiry, typed: str) -> Shown:
    """One record or mined candidate in full. A candidate that was written out leads to its record."""
    if typed.startswith("cand_"):
        found = reference_answer(inquiry, typed)
        for row in found["decisions"][:1]:
            if row["file"] is None:
                return _shown(row, found["evidence"]["text"], [])
            typed = row["id"]
    standing = record_named(inquiry.ledger, typed, "decision show")
    row = inquiry.decision_row(standing)
    text = evidence_of(inquiry.snapshot, row["evidence_refs"][0])["text"]
    shown = _shown(row, text, timeline(inquiry, standing))
    if "review_reason" in row:
        shown["changed_since_acceptance"] = _since(inquiry, standing, text)
    return shown


def _shown(row: DecisionRow, text: str, steps: list[TimelineStep]) -> Shown:
    return cast(Shown, {**row, "text": text, "timeline": steps})


def _since(inquiry: Inquiry, standing: Standing, text: str) -> SinceAcceptance:
    drift = inquiry.meter.drift(standing)
    commits = inquiry.capped(inquiry.meter.commits_since(standing, drift), _COMMITS)
    confirmed = _confirmed_text(inquiry.snapshot, standing)
    diff = (
        unified_diff(document_lines(confirmed), document_lines(text), "confirmed", "now", lineterm="")
        if confirmed
        else ()
    )
    return {
        "files": [{"path": file.then, "now": file.now, "lines_changed": file.changed} for file in drift.worst],
        "commits": inquiry.commits.rows(commit.oid for commit in commits),
        "text_diff": "\n".join(diff),
    }


def _confirmed_text(snapshot: Snapshot, standing: Standing) -> str | None:
    """The text that was confirmed, if it has changed since and this clone has it."""
    if not (standing.text_changed and standing.acceptance):
        return None
    for event in snapshot.events.log.events:
        if event.id == standing.acceptance.event and event.record:
            content = read_blob(snapshot.repo, event.record.blob, limits.DOCUMENT_BYTES)
            return decode(content) if content else None
    return None
