"""Comments that their author marked as a decision."""

from collections.abc import Iterable
from typing import NamedTuple

from gitwhy.source.comments import Comment
from gitwhy.text.prose import shorten

MARKERS = ("WHY:", "DECISION:", "TRADEOFF:", "TRADE-OFF:", "RATIONALE:")

_TEXT_CHARACTERS = 500
_FEWEST_MARKED_WORDS = 2


class Remark(NamedTuple):
    """The marked part of a comment, with its first and last line."""

    line: int
    end: int
    text: str


def marked(comments: Iterable[Comment]) -> list[Remark]:
    """Returns the remarks that start with one of `MARKERS`. Each runs to the next marker or blank line."""
    found = []
    for comment in comments:
        starts = [index for index, line in enumerate(comment.lines) if line.startswith(MARKERS)]
        for start, limit in zip(starts, [*starts[1:], len(comment.lines)], strict=False):
            stop = next((index for index in range(start, limit) if not comment.lines[index]), limit)
            text = shorten(" ".join(comment.lines[start:stop]), _TEXT_CHARACTERS)
            if len(text.partition(":")[2].split()) >= _FEWEST_MARKED_WORDS:
                found.append(Remark(comment.line + start, comment.line + stop - 1, text))
    return found
