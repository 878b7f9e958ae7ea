"""A commit as a reference: its reason, what came with it, and the records that it touches."""

from gitwhy.answers.evidence import commit_ref
from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.locating import evidence_of
from gitwhy.answers.modes.reference import supported_rows
from gitwhy.answers.timing import REASONS
from gitwhy.answers.types import DecisionRow, ReferenceAnswer
from gitwhy.answers.why import why_rows
from gitwhy.context.snapshot import snapshot_at
from gitwhy.decisions.standing import Standing
from gitwhy.git import log
from gitwhy.ledger.ledger import RULINGS

_RECORDS = 8
_FILES = 10


def commit_answer(inquiry: Inquiry, typed: str, oid: str) -> ReferenceAnswer:
    """The answer about one commit. One on another branch is explained by its own history."""
    ref = commit_ref(oid)
    answer: ReferenceAnswer = {
        "mode": "reference",
        "id": typed,
        "why": [],
        "evidence": evidence_of(inquiry.snapshot, ref),
        "commit": inquiry.commits.rows([oid])[0],
        "decisions": [],
    }
    with inquiry.deadline.part(RULINGS):
        supported = supported_rows(inquiry, ref)
        known = {row["id"] for row in supported}
        answer["decisions"] = [*supported, *(row for row in _touched_rows(inquiry, oid) if row["id"] not in known)]
    with inquiry.deadline.part(REASONS):
        holder = (
            inquiry if inquiry.history.number(oid) is not None else Inquiry(snapshot_at(inquiry.snapshot.repo, oid))
        )
        rated = holder.explainer.reasons(oid)
        answer["why"] = why_rows(holder, rated)
        answer["commit"] = holder.explainer.row(oid, rated)
    return answer


def _touched_rows(inquiry: Inquiry, oid: str) -> list[DecisionRow]:
    """The records that a commit edits, and then those that today govern a file which it changes."""
    ledger = inquiry.ledger
    paths = changed_paths(inquiry, oid) if inquiry.has_records else []
    touched: dict[str, tuple[Standing, list[str]]] = {each.id: (each, [each.path]) for each in ledger.at_each(paths)}
    for path in paths:
        for standing, _ in ledger.matching(path):
            if standing.governs:
                touched.setdefault(standing.id, (standing, []))[1].append(path)
    shown = inquiry.capped(touched.values(), _RECORDS)
    rows = inquiry.decision_rows(standing for standing, _ in shown)
    return [{**row, "files": inquiry.capped(files, _FILES)} for row, (_, files) in zip(rows, shown, strict=True)]


def changed_paths(inquiry: Inquiry, oid: str) -> list[str]:
    """A merge changes what it brings to its first parent. A shallow clone can't tell what its oldest commit does."""
    repo = inquiry.snapshot.repo
    if oid in repo.shallow:
        return []
    deltas = log.plain_difference(repo, f"{oid}^", oid)
    if deltas is None:
        deltas = log.ChangesJob(repo, [oid]).deltas()[oid]
    return [delta.path for delta in deltas]
