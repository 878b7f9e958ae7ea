"""A file's comments that give a reason, read from its source."""

from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.rows import passage_refs
from gitwhy.answers.subject import Subject
from gitwhy.answers.target import Target
from gitwhy.answers.types import CommentRow, PathAnswer
from gitwhy.reasons.files import comments_in
from gitwhy.reasons.passage import Passage
from gitwhy.reasons.sources.comments import is_beside_other_code
from gitwhy.text.prose import sentences, shorten
from gitwhy.text.wording import LIKELY_A_REASON, reason_chance
from gitwhy.text.words import terms

_SHOWN = 5
_CHARACTERS = 500
# A comment explains the lines below it, so one that ends just above a range belongs to it.
_LINES_ABOVE = 3
_SURELY_A_REASON = 0.7
"""An interface's doc mostly tells what it does, so it takes more for that to be listed."""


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
    inquiry: Inquiry, target: Target, *, lines: tuple[int, int] | None = None, about: str = "", with_doc: bool = False
) -> list[CommentRow]:
    """The likeliest ones, in the file's order. Those that share words with `about` are preferred.

    `with_doc`, the comment just above the lines is listed whatever it says, as a constant's doc should be.
    """
    if target.is_folder or target.source is None:
        return []
    comments = comments_in(inquiry.snapshot.repo, target.source)
    if lines:
        near = (each for each in comments if each.line <= lines[1] and each.end >= lines[0] - _LINES_ABOVE)
        comments = [each for each in near if not is_beside_other_code(each, *lines)]
    # A comment that is repeated is shown where it first stands.
    firsts = reversed({each.text: each for each in reversed(comments)}.values())
    chances = {each: max(map(reason_chance, sentences(each.text))) for each in firsts}
    if lines and with_doc:
        chances |= {each: 1.0 for each in comments if each.end == lines[0] - 1}
    asked = set(terms(about))
    likely = [
        each for each in chances if chances[each] >= (_SURELY_A_REASON if each.is_for_callers else LIKELY_A_REASON)
    ]
    likely.sort(key=lambda each: (len(asked.intersection(terms(each.text))), chances[each]), reverse=True)
    return [_row(target.path, each) for each in sorted(inquiry.capped(likely, _SHOWN), key=lambda each: each.line)]


def _row(path: str, comment: Passage) -> CommentRow:
    """A long comment is quoted from its paragraph that explains."""
    text = comment.text
    if len(text) > _CHARACTERS:
        text = max(text.split("\n"), key=lambda each: max(map(reason_chance, sentences(each))))
    return {
        "file": path,
        "line": comment.line,
        "text": shorten(text, _CHARACTERS),
        "provenance": "comment",
        "evidence_refs": passage_refs(comment),
    }
