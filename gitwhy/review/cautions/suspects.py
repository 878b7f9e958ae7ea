"""Choosing the few lost passages that are worth tracing, from what their own file shows."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gitwhy import limits
from gitwhy.git.objects import read_blob
from gitwhy.git.repository import Repository
from gitwhy.reasons.files import comments_in
from gitwhy.reasons.hazards import GUARD
from gitwhy.reasons.passage import FileText
from gitwhy.review.cautions.losses import FileChange, Harm, Loss
from gitwhy.review.cautions.weighing import ENOUGH, ENOUGH_IF_ALONE, ENOUGH_IF_REWRITTEN, ENOUGH_IN_A_REWORK
from gitwhy.source.tokens import TokenKind
from gitwhy.text.decoding import decode

MOST_TRACED = 6
_MOST_READ = 16
# More removed lines than this in one place are a feature that goes, with all the fixes that it had.
_WHOLESALE_LINES = 40
_FEW_LINES = 20
_FEW_EDITS = 3
_LINES_TO_A_COMMENT = 3
_FOR_A_TOOL = re.compile(rb"\s*(?:@Suppress|#\[allow|#\s*pragma\s+warning)")
_IMPORT = re.compile(rb"\s*(?:import|from|use|using|require|#\s*include|\"[\w./-]+\"$)")


class Suspect(NamedTuple):
    """A lost passage, with what the file's old version says around it."""

    change: FileChange
    file: FileText
    loss: Loss
    bar: float
    """How strong a reason must be to draw a caution here."""

    @property
    def span(self) -> tuple[int, int]:
        """Its first and last line, counted from 1."""
        return self.loss.lines[0] + 1, self.loss.lines[-1] + 1


def likeliest(repo: Repository, losses: Sequence[tuple[FileChange, Loss]], edits: int) -> list[Suspect]:
    """Returns the passages to trace: first those under a warning, then guards and values that simply go.

    `edits` is in how many places the whole change touches code.
    """
    barred = [(change, loss, _bar_for(change, loss, edits)) for change, loss in losses]
    ranked = sorted(barred, key=lambda each: _tracing_order(*each))[:_MOST_READ]
    suspects: list[Suspect] = []
    for change in dict.fromkeys(change for change, _, _ in ranked):
        suspects += _read(repo, change, [(loss, bar) for each, loss, bar in ranked if each is change])
    suspects.sort(key=lambda each: _tracing_order(each.change, each.loss, each.bar))
    return suspects[:MOST_TRACED]


def _tracing_order(change: FileChange, loss: Loss, bar: float) -> tuple[bool, bool, bool, float]:
    """Returns a key by which the passages likeliest to draw a caution come first."""
    near = range(max(0, loss.lines[0] - _LINES_TO_A_COMMENT), loss.lines[-1] + 1)
    has_comment = any(token.kind is TokenKind.COMMENT for line in near for token in change.old.tokens(line))
    return bar >= ENOUGH_IF_REWRITTEN, bool(loss.replaced_call), not has_comment, bar


def _bar_for(change: FileChange, loss: Loss, edits: int) -> float:
    """Returns how strong a reason must be. The more a loss looks like part of a rework, the less it says."""
    if loss.replaced_call:
        return ENOUGH_IF_ALONE
    if loss.is_rewritten or (loss.harm is Harm.REMOVED and len(loss.hunk.old) > _WHOLESALE_LINES):
        return ENOUGH_IF_REWRITTEN
    if edits == 1 and len(loss.hunk.old) <= _FEW_LINES and not change.gains_code(loss.hunk):
        return ENOUGH_IF_ALONE
    if edits <= _FEW_EDITS:
        return ENOUGH
    is_guard = loss.harm is Harm.CHANGED or GUARD.search(decode(change.old.lines[loss.lines[0]]))
    return ENOUGH_IN_A_REWORK if is_guard else ENOUGH_IF_REWRITTEN


def _read(repo: Repository, change: FileChange, losses: Sequence[tuple[Loss, float]]) -> Iterator[Suspect]:
    """Yields each loss with its comments. Lines that turn out to lie inside a comment or a docstring are dropped."""
    file = FileText(change.old_path, change.old_blob, read_blob(repo, change.old_blob, limits.SOURCE_BYTES) or b"")
    comments = comments_in(repo, file)
    prose = {line - 1 for each in comments if each.end > each.line for line in range(each.line, each.end + 1)}
    for loss, bar in losses:
        lines = [line for line in loss.lines if line not in prose or _is_before_a_comment(change, line)]
        if not lines:
            continue
        start, end = lines[0] + 1, lines[-1] + 1
        near = [each for each in comments if each.line <= end and each.end >= start - 1]
        # An import goes when its last use does, so only a comment makes it matter.
        if _FOR_A_TOOL.match(change.old.lines[lines[0]]):
            continue
        if near or not all(_IMPORT.match(change.old.lines[line]) for line in lines):
            yield Suspect(change, file, loss._replace(lines=lines), bar)


def _is_before_a_comment(change: FileChange, line: int) -> bool:
    """Returns whether a line holds code, and then the start of a comment."""
    kinds = [token.kind for token in change.old.tokens(line)]
    return kinds[-1:] == [TokenKind.COMMENT] and kinds[0] is not TokenKind.COMMENT
