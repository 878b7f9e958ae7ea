"""The section on the passages that someone would regret removing."""

from gitwhy.answers.evidence import commit_ref, file_ref
from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.subject import Subject
from gitwhy.answers.target import Target
from gitwhy.answers.types import CautionRow, PathAnswer
from gitwhy.history.commit import Commit
from gitwhy.tracing.reasons.cautions.ranking import MOST_CAUTIONS, Caution, cautions_of
from gitwhy.tracing.reasons.reason import Source

_FILES_READ = 10


def add_cautions(answer: PathAnswer, subject: Subject) -> None:
    """Sets `cautions`, file by file. If lines or a symbol are asked about, the first file has only those there."""
    inquiry = subject.inquiry
    for target in inquiry.capped(subject.targets, _FILES_READ):
        span = subject.span if target is subject.target else None
        if rows := caution_rows(inquiry, target, span):
            answer.setdefault("cautions", []).extend(rows)


def caution_rows(inquiry: Inquiry, target: Target, span: tuple[int, int] | None = None) -> list[CautionRow]:
    """The rows of a file's best cautions, the best first."""
    if target.is_folder or target.source is None:
        return []
    blob, content = target.source
    found = cautions_of(inquiry.snapshot.repo, target.path, content, _origins(target), most=None)
    if span:
        found = [caution for caution in found if caution.start <= span[1] and caution.end >= span[0]]
    shown = inquiry.capped(found, MOST_CAUTIONS)
    inquiry.commits.messages(caution.commit.oid for caution in shown if caution.commit)
    return [_row(inquiry, target.path, blob, caution) for caution in shown]


def _origins(target: Target) -> list[Commit | None]:
    """The commit that each line came from, or None where that is unknown."""
    commits = {commit.oid: commit for commit in target.lineage.commits}
    origins: list[Commit | None] = []
    for run in target.surviving.runs:
        origins += [None] * (run.start - 1 - len(origins))
        origins += [commits.get(run.commit)] * (run.end - run.start + 1)
    return origins


def _row(inquiry: Inquiry, path: str, blob: str, caution: Caution) -> CautionRow:
    """Its first reference is to where the reason is written."""
    refs = [file_ref("comment", path, blob, (caution.start, caution.end))]
    if caution.commit:
        refs.insert(0 if caution.source == Source.MESSAGE else 1, commit_ref(caution.commit.oid))
    return {
        "file": path,
        "start": caution.start,
        "end": caution.end,
        "reason": caution.reason,
        "commit": inquiry.commits.rows([caution.commit.oid])[0] if caution.commit else None,
        "provenance": refs[0]["kind"],
        "evidence_refs": refs,
    }
