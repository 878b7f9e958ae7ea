"""Reference mode: the exact evidence behind an id."""

from gitwhy.answers.discussions import post_evidence
from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.locating import evidence_named, evidence_of
from gitwhy.answers.names import candidate_named, record_named
from gitwhy.answers.types import DecisionRow, EvidenceRef, Provenance, ReferenceAnswer
from gitwhy.decisions.standing import Standing
from gitwhy.ledger import mining
from gitwhy.ledger.ledger import RULINGS, Ledger
from gitwhy.ledger.mining import Mined

EVIDENCE = "evidence"
"""What an answer is said to lack when there was no time to find what the id points at."""
_LIKELY_KINDS: dict[str, Provenance] = {"ev_c": "commit", "ev_e": "note", "ev_b": "doc", "cand": "comment"}

_Supported = tuple[list[Standing], list[Mined]]


def reference_answer(inquiry: Inquiry, typed: str) -> ReferenceAnswer:
    """The evidence behind an id, and the records that it is evidence for. Its text is empty if time ran out."""
    ledger, deadline = inquiry.ledger, inquiry.deadline
    kind = _LIKELY_KINDS.get(typed[: len("ev_c")], "adr")
    answer: ReferenceAnswer = {
        "mode": "reference",
        "id": typed,
        "evidence": {"id": typed, "kind": kind, "text": ""},
        "decisions": [],
    }
    with deadline.part(EVIDENCE):
        if typed.startswith("ev_d") and typed not in ledger.ids:
            answer["evidence"] = post_evidence(inquiry, typed)
        elif typed.startswith("ev_") and typed not in ledger.ids:
            ref = evidence_named(ledger, typed)
            answer["evidence"] = evidence_of(inquiry.snapshot, ref)
            with deadline.part(RULINGS):
                answer["decisions"] = supported_rows(inquiry, ref)
            if ref["kind"] == "commit":
                answer["commit"] = inquiry.explainer.row(ref["commit"])
        else:
            ref, rows = _decision_named(inquiry, typed)
            answer["evidence"], answer["decisions"] = evidence_of(inquiry.snapshot, ref), rows
    return answer


def _decision_named(inquiry: Inquiry, typed: str) -> tuple[EvidenceRef, list[DecisionRow]]:
    """The text of a record or a mined candidate, and its row; for a candidate that was written out, the record's."""
    ledger = inquiry.ledger
    ledger.require_whole()
    if not typed.startswith("cand_") or typed in ledger.ids:
        row = inquiry.decision_row(record_named(ledger, typed, "--id"))
        return row["evidence_refs"][0], [row]
    mined = candidate_named(ledger.snapshot, typed)
    (row,) = inquiry.mined_rows([mined])
    if mining.still_open(ledger, [mined]):
        return row["evidence_refs"][0], [row]
    return row["evidence_refs"][0], inquiry.decision_rows(each for each in ledger if typed in each.mined_from)


def supported_rows(inquiry: Inquiry, ref: EvidenceRef) -> list[DecisionRow]:
    """The records whose text, acceptance or events it is, those that it cites, and the candidates mined from it."""
    ledger = inquiry.ledger
    ledger.require_whole()
    if ref["kind"] == "note":
        return inquiry.decision_rows(standing for standing in ledger if ref["blob"] in standing.events)
    standings, mined = _by_commit(ledger, ref["commit"]) if ref["kind"] == "commit" else _by_file(ledger, ref)
    return [*inquiry.decision_rows(standings), *inquiry.mined_rows(mining.still_open(ledger, mined))]


def _by_commit(ledger: Ledger, oid: str) -> _Supported:
    history = ledger.snapshot.history
    seq = history.number(oid)
    mined = [] if seq is None else mining.from_commits(history, history.commits([seq]).values())
    accepted = [
        each for each in ledger if each.acceptance and not each.acceptance.event and each.acceptance.commit == oid
    ]
    return accepted, mined


def _by_file(ledger: Ledger, ref: EvidenceRef) -> _Supported:
    snapshot, path = ledger.snapshot, ref["file"]
    start, end = ref.get("lines", [0, 0])
    records, mined = {path}, []
    for file, marks in snapshot.marks.marks_of([(path, ref["blob"])]).items():
        mined += [each for each in mining.from_comments({file: marks}) if start <= each.lines[0] <= end]
        for remark in marks.citing:
            if remark.line <= end and remark.end >= start:
                records |= snapshot.catalog.cited(path, remark.text)
    return ledger.at_each(sorted(records)), mined
