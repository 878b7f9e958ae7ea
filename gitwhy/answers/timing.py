"""Answering within the deadline: naming what was left out, and making sure that asking again gets further."""

from collections.abc import Iterator
from contextlib import contextmanager

from gitwhy.cache.memo import Memo
from gitwhy.deadline import Deadline

HISTORY = "history"
COMMENTS = "comments"
SYMBOLS = "symbols"
REASONS = "what came with the commits"
MINED = "mined candidates"
RELATED = "related records"

_OVERTIME_SECONDS = 1.0
_MOST_DOUBLINGS = 12


@contextmanager
def overtime_for(question: object, deadline: Deadline, memo: Memo) -> Iterator[None]:
    """Gives the block time past the deadline for its first new piece of work.

    Some steps can't be split, such as listing a very long history. Each time that the same question is cut short
    with nothing gained, it gets twice the overtime, so no such step can stand in its way for ever.
    """
    doublings = memo.get(int, "overtime", question) or 0
    deadline.overtime = _OVERTIME_SECONDS * 2**doublings
    yield
    if deadline.left_out and not deadline.has_advanced:
        memo.note("overtime", question, min(doublings + 1, _MOST_DOUBLINGS))
    elif doublings and not deadline.left_out:
        memo.note("overtime", question, 0)


def cut_short_warning(left_out: list[str], seconds: float) -> str:
    """The warning on an answer that lacks some of its parts."""
    return (
        f"time ran out after {seconds:g} seconds, so this answer lacks some or all of: {', '.join(left_out)}; "
        "ask again to get further, run `git why refresh` once, or raise --timeout"
    )
