"""The cautions of a change: what it takes away, or brings back, against a reason that someone wrote down."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gitwhy.answers.evidence import commit_ref, file_ref
from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.sections.lines import credit_row
from gitwhy.answers.types import CautionRow, CommitRow, EvidenceRef
from gitwhy.git.log import Delta
from gitwhy.git.repository import Repository
from gitwhy.history.commit import Act, Commit
from gitwhy.review.cautions.losses import AddedCode, FileChange, Harm, Loss, losses_in
from gitwhy.review.cautions.restoring import restored_in
from gitwhy.review.cautions.suspects import Suspect, likeliest
from gitwhy.review.cautions.weighing import ENOUGH, ENOUGH_IF_REWRITTEN, NO_REASON, Weight, weigh
from gitwhy.text.decoding import decode
from gitwhy.text.filenames import is_source, is_test, may_hold_code, says_generated
from gitwhy.text.prose import shorten
from gitwhy.tracing.lines.credits import Role
from gitwhy.tracing.lines.trace import trace_lines
from gitwhy.tracing.reasons.cautions.ranking import MOST_CAUTIONS
from gitwhy.tracing.reasons.reason import CommentsToday
from gitwhy.tracing.versions import VersionReader

CAUTIONS = "cautions"
"""What a review is said to lack when there was no time for them."""

_CODE_CHARACTERS = 200
_CREDITS_WEIGHED = 2
# A commit that only changed the code later must have written this much of it.
_LARGE_SHARE = 0.25
_FIXES_COMPARED = 120
_FIXES_OF_ONE_FILE = 30
_FILES_FOLLOWED = 20


class _RatedCaution(NamedTuple):
    strength: float
    row: CautionRow


def cautions_in(before: Inquiry, deltas: Sequence[Delta]) -> list[CautionRow]:
    """Returns the best few cautions of a change that starts from the revision `before`, one for each commit."""
    found: list[_RatedCaution] = []
    with before.deadline.part(CAUTIONS):
        changes = list(_changes(before.history.repo, deltas))
        added = AddedCode()
        for change in changes:
            before.deadline.check()
            added.add(change)
        guarded = [change for change in changes if change.old.text and _is_guarded(change)]
        losses = []
        for change in guarded:
            before.deadline.check()
            losses += [(change, loss) for loss in losses_in(change, added)]
        for suspect in likeliest(before.snapshot.repo, losses, sum(change.edits_of_code for change in guarded)):
            if caution := _of_loss(before, suspect):
                found.append(caution)
        for caution in _of_restored_lines(before, guarded[:_FILES_FOLLOWED]):
            found.append(caution)
    best: dict[str, CautionRow] = {}
    for _, row in sorted(found, key=lambda each: -each.strength):
        if all(row["reason"] != other["reason"] for other in best.values()):
            is_of_commit = row["commit"] and row["provenance"] == "commit"
            best.setdefault(row["evidence_refs"][0]["id"] if is_of_commit else row["reason"], row)
    return list(best.values())[:MOST_CAUTIONS]


def _is_guarded(change: FileChange) -> bool:
    """Returns whether a file is the product's own code or configuration: no test, pipeline or list of notes."""
    path = change.old_path
    is_code = is_source(path) or change.old.text.startswith(b"#!")
    return is_code and not is_test(path) and not path.startswith(".github/")


def _changes(repo: Repository, deltas: Sequence[Delta]) -> Iterator[FileChange]:
    """Yields the change to each file of code that people wrote."""
    with VersionReader(repo) as versions:
        for delta in deltas:
            if delta.blob != delta.old_blob and (may_hold_code(delta.path) or may_hold_code(delta.old_path)):
                old, new = versions.get(delta.old_path, delta.old_blob), versions.get(delta.path, delta.blob)
                if old and new and not says_generated(old.text):
                    yield FileChange(delta.old_blob, old, new)


def _of_loss(before: Inquiry, suspect: Suspect) -> _RatedCaution | None:
    """Traces a lost passage, and returns its caution if its comment or its commit gives a strong enough reason."""
    snapshot, change, (start, end) = before.snapshot, suspect.change, suspect.span
    content, loss = suspect.content, suspect.loss
    trace = trace_lines(before.history, change.old_path, content, (start, end), ignored=snapshot.ignored)
    today = CommentsToday(change.old_path, change.old_blob, suspect.comments, (start, end))
    weighed: list[tuple[Weight, CommitRow]] = []
    for credit in trace.commits[:_CREDITS_WEIGHED]:
        is_origin = credit.role == Role.INTRODUCED
        if is_origin or (credit.share >= _LARGE_SHARE and not credit.is_before_origin):
            row, commit = credit_row(before, credit, today if is_origin else None), _commit(before, credit.commit)
            weight = (
                weigh(commit, row, is_amendment=_edited(before, commit, credit.passage.path)) if commit else NO_REASON
            )
            weighed.append((weight, row))
    origin = weighed[0][1] if weighed else None
    weight, source = next((each for each in weighed if each[0].strength >= suspect.bar), (NO_REASON, origin))
    refs = weight.quote["evidence_refs"] if weight.quote else [commit_ref(source["commit"])] if source else []
    if (warning := suspect.warning) and warning.strength >= max(
        min(suspect.bar, _bar_for_warning(suspect)), weight.strength
    ):
        weight, source = Weight(max(warning.strength, suspect.bar), warning.reason), origin
        refs = [file_ref("comment", change.old_path, change.old_blob, (warning.start, warning.end))]
        loss = loss._replace(lines=[line for line in loss.lines if warning.start <= line + 1 <= warning.end])
    if weight.strength < suspect.bar:
        return None
    return _RatedCaution(weight.strength, _row(change, loss, weight.reason, source, refs))


def _bar_for_warning(suspect: Suspect) -> float:
    """A comment was written for these very lines, so it counts in a larger change too, unless they are rewritten."""
    return suspect.bar if suspect.loss.is_rewritten or suspect.bar >= ENOUGH_IF_REWRITTEN else ENOUGH


def _of_restored_lines(before: Inquiry, changes: Sequence[FileChange]) -> Iterator[_RatedCaution]:
    most = min(_FIXES_OF_ONE_FILE, _FIXES_COMPARED // max(1, len(changes)))
    for change in changes:
        for lines, commit in restored_in(before.history, change, most):
            source = before.explainer.row(commit.oid)
            weight = weigh(commit, source)
            if weight.strength >= ENOUGH:
                refs = weight.quote["evidence_refs"] if weight.quote else [commit_ref(commit.oid)]
                loss = Loss(lines, Harm.RESTORED, change.hunks[0], False)
                yield _RatedCaution(weight.strength, _row(change, loss, weight.reason, source, refs))


def _edited(before: Inquiry, commit: Commit, path: str) -> bool:
    """Returns whether a commit changed a file that was already there."""
    return any(each.path == path and each.act == Act.MODIFIED for each in before.history.changes_of([commit.seq]))


def _commit(before: Inquiry, oid: str) -> Commit | None:
    seq = before.history.number(oid)
    return None if seq is None else before.history.commits([seq]).get(seq)


def _row(change: FileChange, loss: Loss, reason: str, commit: CommitRow | None, refs: list[EvidenceRef]) -> CautionRow:
    """Its first reference is to where the reason is added."""
    is_restored = loss.harm is Harm.RESTORED
    lines = change.new.lines if is_restored else change.old.lines
    of_commit = [commit_ref(commit["commit"])] if commit else []
    row: CautionRow = {
        "file": change.path if is_restored else change.old_path,
        "start": loss.lines[0] + 1,
        "end": loss.lines[-1] + 1,
        "reason": reason,
        "commit": commit,
        "change": loss.harm.value,
        "text": shorten(decode(lines[loss.lines[0]]), _CODE_CHARACTERS),
        "provenance": refs[0]["kind"],
        "evidence_refs": [*refs, *(ref for ref in of_commit if ref not in refs)],
    }
    if change.new.lines:
        line = loss.lines[0] if is_restored else loss.hunk.new.start
        row["at"] = {"file": change.path, "line": min(line + 1, len(change.new.lines))}
    return row
