"""A file's comments that give a reason, read live from its source."""

from gitwhy.answers.evidence import file_ref
from gitwhy.answers.rows import Rows
from gitwhy.answers.target import Target
from gitwhy.answers.types import CommentRow
from gitwhy.source.comments import comments_of
from gitwhy.source.rationale import Remark, reasons
from gitwhy.text.filenames import is_document, name_of
from gitwhy.text.words import terms

_COMMENTS = 5
# A comment explains the lines below it, so one that ends just above a range belongs to it.
_LINES_ABOVE = 3


def code_rationale(
    rows: Rows, target: Target, *, lines: tuple[int, int] | None = None, about: str = ""
) -> list[CommentRow]:
    """The strongest ones in the file's order; those that share words with `about` are preferred."""
    if target.is_folder or is_document(target.path) or target.source is None:
        return []
    blob, content = target.source
    view = rows.view
    found = view.memo.one(
        list[Remark],
        "reasons",
        (blob, name_of(target.path)),
        lambda: reasons(comments_of(target.path, content, view.project.deadline)),
    )
    if lines:
        found = [remark for remark in found if remark.line <= lines[1] and remark.end >= lines[0] - _LINES_ABOVE]
    found = list({remark.text: remark for remark in reversed(found)}.values())[::-1]
    asked = set(terms(about)) if about else set()
    best = sorted(
        found,
        key=lambda remark: (len(asked.intersection(terms(remark.text))) if asked else 0, remark.strength),
        reverse=True,
    )
    return [
        {
            "file": target.path,
            "line": remark.line,
            "text": remark.text,
            "provenance": "comment",
            "evidence_refs": [file_ref("comment", target.path, blob, (remark.line, remark.end))],
        }
        for remark in sorted(rows.capped(best, _COMMENTS))
    ]
