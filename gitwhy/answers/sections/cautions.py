"""The section on what a maintainer would tell you before you edit a file."""

from gitwhy.answers.evidence import commit_ref, file_ref
from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.rows import passage_refs
from gitwhy.answers.subject import Subject
from gitwhy.answers.target import Target
from gitwhy.answers.types import CautionRow, PathAnswer
from gitwhy.history.significance import is_noise
from gitwhy.reasons.hazards import hazards_of
from gitwhy.reasons.passage import FileText
from gitwhy.reasons.quotes import Quote
from gitwhy.reasons.references.mentions import Form, mentions_in

_FILES_READ = 10
_CAUTIONS = 14


def add_cautions(answer: PathAnswer, subject: Subject) -> None:
    """Sets `cautions`, file by file. If lines or a symbol are asked about, the first file has only those there."""
    inquiry = subject.inquiry
    for target in inquiry.capped(subject.targets, _FILES_READ):
        span = subject.span if target is subject.target else None
        if rows := caution_rows(inquiry, target, span):
            answer.setdefault("cautions", []).extend(rows)


def caution_rows(inquiry: Inquiry, target: Target, span: tuple[int, int] | None = None) -> list[CautionRow]:
    """The rows of a file's cautions: security fixes first, and then the likeliest to matter."""
    if target.is_folder or target.source is None:
        return []
    found = hazards_of(inquiry.history, target.source, target.surviving.runs, target.lineage.commits, inquiry.library)
    mechanical = {each.oid for each in target.lineage.commits if is_noise(each, inquiry.snapshot.ignored)}
    found = [each for each in found if each.passage.commit not in mechanical or _names_an_advisory(each)]
    if span:
        found = [each for each in found if each.lines[0] <= span[1] and each.lines[1] >= span[0]]
    shown = inquiry.capped(found, _CAUTIONS)
    inquiry.commits.messages(each.tie for each in shown if each.tie)
    return [_row(inquiry, target.source, each) for each in shown]


def _names_an_advisory(hazard: Quote) -> bool:
    """A version bump is mechanical, but one that fixes a vulnerability is worth a caution."""
    return any(each.form is Form.ADVISORY for each in mentions_in(hazard.passage.text))


def _row(inquiry: Inquiry, file: FileText, hazard: Quote) -> CautionRow:
    """Its first reference is to where the reason is written."""
    start, end = hazard.lines
    in_file = [file_ref("comment", file.path, file.blob, hazard.lines)]
    refs = [*(passage_refs(hazard.passage) if hazard.passage.commit or hazard.passage.post else []), *in_file]
    if hazard.tie and not hazard.passage.commit:
        refs.append(commit_ref(hazard.tie))
    return {
        "file": file.path,
        "start": start,
        "end": end,
        "reason": hazard.text,
        "commit": inquiry.commits.rows([hazard.tie])[0] if hazard.tie else None,
        "provenance": refs[0]["kind"],
        "evidence_refs": refs,
    }
