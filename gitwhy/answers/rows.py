"""Standings, commits and events as rows of JSON. These functions only format what they are given."""

import math
from collections.abc import Iterable
from typing import cast

from gitwhy.answers.evidence import commit_ref, event_ref, file_ref, post_ref
from gitwhy.answers.types import (
    AcceptanceRow,
    CheckRow,
    CommitRow,
    DecisionRow,
    EventRow,
    EvidenceRef,
    Provenance,
    QuoteKind,
    QuoteRow,
    ReferenceRow,
)
from gitwhy.decisions.currency import Drift, currency_of, review_reason
from gitwhy.decisions.standing import Acceptance, Authority, EventSummary, Standing
from gitwhy.git.log import LogEntry
from gitwhy.git.people import Person
from gitwhy.ledger.mining import Mined
from gitwhy.reasons.passage import Passage, PassageKind
from gitwhy.reasons.references.ranking import Reference
from gitwhy.records.document import Check, CheckKind
from gitwhy.text.prose import shorten

_PROVENANCES: dict[PassageKind, Provenance] = {
    PassageKind.RECORD: "adr",
    PassageKind.COMMENT: "comment",
    PassageKind.TEST: "comment",
}
_STALENESS_STEPS = 10_000
_FLOAT_ERROR = 1e-9
# Anyone can push events of any size, and they must not crowd a ruling out of an answer's budget.
_MOST_UNVERIFIED = 20
_NAME_CHARACTERS = 80
_MESSAGE_CHARACTERS = 1000


def decision_row(standing: Standing, drift: Drift, acceptor: Person | None) -> DecisionRow:
    """A record's row. `acceptor` is who accepted it, as `.mailmap` names them."""
    row: DecisionRow = {
        "id": standing.id,
        "title": standing.title,
        "file": standing.path,
        "status": standing.status.value,
        "authority": standing.authority.value,
        "decision": standing.decision,
        "rationale": standing.rationale,
        "scope": standing.scope.entries,
        "provenance": "adr",
        "evidence_refs": [file_ref("adr", standing.path, standing.blob), *_acceptance_refs(standing.acceptance)],
    }
    if currency := currency_of(standing, drift):
        row["currency"] = currency.value
    else:
        row["review_state"] = "open"
        row["confidence"] = standing.confidence
    if standing.acceptance:
        row["acceptance"] = _acceptance_row(standing, standing.acceptance, acceptor)
    if standing.governs:
        row["staleness"] = _rounded_down(drift.staleness)
    if standing.authority is Authority.ACCEPTED and (reason := review_reason(standing, drift)):
        row["review_reason"] = reason
    if standing.authority is Authority.ACCEPTED and (checks := [each for each in standing.checks if not each.fault]):
        row["checks"] = [check_row(check, standing) for check in checks]
    if standing.superseded_by:
        row["superseded_by"] = standing.superseded_by
    if standing.withdrawal_reason:
        row["withdrawal_reason"] = _at_most(standing.withdrawal_reason, _MESSAGE_CHARACTERS)
    if standing.uncommitted:
        row["uncommitted"] = True
    if standing.unshared:
        row["unshared"] = True
    if standing.local_only:
        row["local_only"] = True
    if standing.unverified:
        row["unverified"] = list(map(event_row, standing.unverified[-_MOST_UNVERIFIED:]))
    if len(standing.unverified) > _MOST_UNVERIFIED:
        row["unverified_total"] = len(standing.unverified)
    if standing.pending:
        row["pending"] = list(map(event_row, standing.pending))
    if standing.approvals_required:
        row["approvals_required"] = standing.approvals_required
    return row


def event_row(event: EventSummary) -> EventRow:
    """The row of an event that changes no ruling."""
    return {"type": event.verb, "by": _at_most(event.by, _NAME_CHARACTERS), "at": event.at}


def check_row(check: Check, standing: Standing) -> CheckRow:
    """A check's row. Its paths are the record's scope unless it has its own."""
    paths = list(check.paths) or standing.scope.entries
    if check.kind is CheckKind.FORBID:
        return {"forbid": check.pattern, "paths": paths, "message": check.message}
    return {"require": check.pattern, "paths": paths, "message": check.message}


def mined_row(mined: Mined, scope: list[str]) -> DecisionRow:
    """A mined candidate's row. `scope` holds as many of its files as are shown."""
    ref = commit_ref(mined.commit) if mined.commit else file_ref("comment", mined.file or "", mined.blob, mined.lines)
    return {
        "id": mined.id,
        "title": mined.title,
        "file": None,
        "status": "none",
        "authority": "candidate",
        "review_state": "open",
        "confidence": mined.confidence,
        "decision": mined.decision,
        "rationale": mined.rationale,
        "scope": scope,
        "provenance": ref["kind"],
        "evidence_refs": [ref],
    }


def commit_row(entry: LogEntry, subject: str, author: str, reason: str, references: Iterable[Reference]) -> CommitRow:
    """A commit's row."""
    return {
        "commit": entry.oid,
        "subject": subject,
        "author": author,
        "date": entry.date,
        "reason": reason,
        "references": reference_rows(references),
        "provenance": "commit",
        "evidence_refs": [commit_ref(entry.oid)],
    }


def reference_rows(references: Iterable[Reference]) -> list[ReferenceRow]:
    """The rows of a commit's references."""
    return [{"id": reference.id, "url": reference.url} for reference in references]


def passage_refs(passage: Passage) -> list[EvidenceRef]:
    """References to the lines that hold a passage, and to the commit that wrote it; or to its post."""
    if passage.post:
        return [post_ref(passage.label, passage.post)]
    refs = [commit_ref(passage.commit)] if passage.commit else []
    if passage.file:
        kind = _PROVENANCES.get(passage.kind, "doc")
        refs.insert(0, file_ref(kind, passage.file, passage.blob, (passage.line, passage.end)))
    return refs


def quote_row(passage: Passage, text: str) -> QuoteRow:
    """The row of some words that came with a commit."""
    refs = passage_refs(passage)
    return {
        "kind": "message" if passage.kind is PassageKind.COMMIT else cast(QuoteKind, passage.kind.value),
        "text": text,
        "file": passage.file,
        "commit": passage.commit,
        "provenance": refs[0]["kind"],
        "evidence_refs": refs,
    }


def _rounded_down(staleness: float | None) -> float | None:
    """Never up, so that 0.5 is never shown beside `active`."""
    if staleness is None:
        return None
    return math.floor(staleness * _STALENESS_STEPS + _FLOAT_ERROR) / _STALENESS_STEPS


def _at_most(text: str, characters: int) -> str:
    return text if len(text) <= characters else shorten(text, characters)


def _acceptance_row(standing: Standing, acceptance: Acceptance, acceptor: Person | None) -> AcceptanceRow:
    row: AcceptanceRow = {
        "via": "confirm" if acceptance.event else "commit",
        "by": _at_most(acceptor.name, _NAME_CHARACTERS) if acceptor else None,
        "email": _at_most(acceptor.email, _NAME_CHARACTERS) if acceptor else None,
        "at": acceptance.at,
        "commit": acceptance.commit,
    }
    if acceptance.reason:
        row["reason"] = _at_most(acceptance.reason, _MESSAGE_CHARACTERS)
    if standing.signed_by:
        row["signed_by"] = list(standing.signed_by)
    if standing.edited_at:
        row["edited_at"] = standing.edited_at
    return row


def _acceptance_refs(acceptance: Acceptance | None) -> list[EvidenceRef]:
    if acceptance is None:
        return []
    if acceptance.event:
        return [event_ref(acceptance.event)]
    return [commit_ref(acceptance.commit)] if acceptance.commit else []
