"""A file's comments that give a reason, read from its source."""

from gitwhy.answers.evidence import file_ref
from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.subject import Subject
from gitwhy.answers.target import Target
from gitwhy.answers.types import CommentRow, PathAnswer
from gitwhy.cache.cached import cached
from gitwhy.git.repository import Repository
from gitwhy.source.comments import Comment, comments_of
from gitwhy.source.rationale import Remark, reasons
from gitwhy.text.filenames import is_document
from gitwhy.text.words import terms
from gitwhy.tracing.reasons.reason import CommentsToday

_SHOWN = 5
# A comment explains the lines below it, so one that ends just above a range belongs to it.
_LINES_ABOVE = 3
# Only one that is this near is quoted as the reason for them.
_LINES_JUST_ABOVE = 1


def add_comments(answer: PathAnswer, subject: Subject) -> None:
    """Sets `code_rationale`, where neither a decision nor a commit gives a reason."""
    if "git_archaeology" not in answer:
        return
    is_explained = any(row["reason"] for row in answer["git_archaeology"]["file_commits"])
    if is_explained and not subject.inquiry.full:
        return
    if rows := comment_rows(subject.inquiry, subject.target):
        answer["code_rationale"] = rows


def comment_rows(
    inquiry: Inquiry, target: Target, *, lines: tuple[int, int] | None = None, about: str = ""
) -> list[CommentRow]:
    """The strongest ones, in the file's order. Those that share words with `about` are preferred."""
    if target.is_folder or is_document(target.path) or target.source is None:
        return []
    blob, content = target.source
    remarks = reasons(_comments(inquiry.snapshot.repo, target.path, content))
    if lines:
        remarks = [remark for remark in remarks if remark.line <= lines[1] and remark.end >= lines[0] - _LINES_ABOVE]
    # A comment that is repeated is shown where it first stands.
    firsts = sorted({remark.text: remark for remark in reversed(remarks)}.values())
    asked = set(terms(about)) if about else set()

    def worth(remark: Remark) -> tuple[int, int]:
        return len(asked.intersection(terms(remark.text))) if asked else 0, remark.strength

    best = sorted(firsts, key=worth, reverse=True)
    return [comment_row(target.path, blob, remark) for remark in sorted(inquiry.capped(best, _SHOWN))]


def comments_at(repo: Repository, target: Target, lines: tuple[int, int]) -> CommentsToday | None:
    """All the comments in and just above some lines, whether or not they give a reason. A document has none."""
    if is_document(target.path) or target.source is None:
        return None
    blob, content = target.source
    comments = _comments(repo, target.path, content)
    found = [each for each in comments if each.line <= lines[1] and each.end >= lines[0] - _LINES_JUST_ABOVE]
    return CommentsToday(target.path, blob, found, lines) if found else None


@cached
def _comments(repo: Repository, path: str, content: bytes) -> list[Comment]:
    return comments_of(path, content, repo.deadline)


def comment_row(path: str, blob: str, remark: Remark) -> CommentRow:
    """The row of a remark in one version of a file."""
    return {
        "file": path,
        "line": remark.line,
        "text": remark.text,
        "provenance": "comment",
        "evidence_refs": [file_ref("comment", path, blob, (remark.line, remark.end))],
    }
