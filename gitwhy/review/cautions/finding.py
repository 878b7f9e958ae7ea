"""The cautions of a change: what it takes away, or brings back, against a reason that someone wrote down."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gitwhy.answers.evidence import commit_ref
from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.rows import passage_refs
from gitwhy.answers.sections.lines import reasons_for_lines
from gitwhy.answers.types import CautionRow, CommitRow, EvidenceRef
from gitwhy.git.log import Delta
from gitwhy.git.repository import Repository
from gitwhy.reasons.judge import Rated
from gitwhy.review.cautions.losses import AddedCode, FileChange, Harm, Loss, losses_in
from gitwhy.review.cautions.restoring import restored_in
from gitwhy.review.cautions.suspects import Suspect, likeliest
from gitwhy.review.cautions.weighing import ENOUGH, is_about, strongest
from gitwhy.text.decoding import decode
from gitwhy.text.filenames import is_source, is_test, may_hold_code, says_generated
from gitwhy.text.prose import shorten
from gitwhy.tracing.lines.trace import trace_lines
from gitwhy.tracing.versions import VersionReader

CAUTIONS = "cautions"
"""What a review is said to lack when there was no time for them."""

_CODE_CHARACTERS = 200
_CREDITS_WEIGHED = 2
_MOST_CAUTIONS = 3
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
    return list(best.values())[:_MOST_CAUTIONS]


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
    file = suspect.file
    trace = trace_lines(before.history, file.path, file.content, suspect.span, ignored=before.snapshot.ignored)
    rated = reasons_for_lines(before, file, suspect.span, trace.commits[:_CREDITS_WEIGHED])
    own = [each for each in rated if is_about(before.history, each.quote, suspect.loss)]
    return _caution(before, suspect.change, suspect.loss, own, suspect.bar)


def _of_restored_lines(before: Inquiry, changes: Sequence[FileChange]) -> Iterator[_RatedCaution]:
    most = min(_FIXES_OF_ONE_FILE, _FIXES_COMPARED // max(1, len(changes)))
    for change in changes:
        for lines, commit in restored_in(before.history, change, most):
            loss = Loss(lines, Harm.RESTORED, change.hunks[0], False)
            if caution := _caution(before, change, loss, before.explainer.reasons(commit.oid), ENOUGH):
                yield caution


def _caution(
    before: Inquiry, change: FileChange, loss: Loss, rated: Sequence[Rated], bar: float
) -> _RatedCaution | None:
    weight = strongest(rated)
    if weight is None or weight.strength < bar:
        return None
    quote = weight.quote
    commit = before.explainer.row(quote.tie, rated) if quote.tie else None
    return _RatedCaution(weight.strength, _row(change, loss, quote.text, commit, passage_refs(quote.passage)))


def _row(change: FileChange, loss: Loss, reason: str, commit: CommitRow | None, refs: list[EvidenceRef]) -> CautionRow:
    """Its first reference is to where the reason is written."""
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
