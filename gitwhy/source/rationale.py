"""Comments that give a reason, and those that their author marked as a decision."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from gitwhy.source.comments import Comment
from gitwhy.text.patterns import verbose
from gitwhy.text.prose import CAUSE, reason_strength, shorten
from gitwhy.text.reason_phrases import IN_API_DOCS, TIPS_COMMENT, any_phrase

MARKERS = ("WHY:", "DECISION:", "TRADEOFF:", "TRADE-OFF:", "RATIONALE:")

_WARNING = verbose(r"\b(?:HACK|WORKAROUND|SAFETY|IMPORTANT|WARNING|NB|NOTE|XXX)\b | ^(?i:why|rationale|reason|note):")
_NOT_A_REASON = verbose(
    r"""
    (?i: \bcopyright\b | SPDX- | licen[sc]ed[ ]under | all[ ]rights[ ]reserved  # a licence
       | free[ ]software | permission[ ]is[ ]hereby | without[ ]warranty
       | do[ ]not[ ]edit | auto-?generated )  # a generator's notice
    | ^(?:TODO|FIXME)\b
    """
)
_DESCRIBES_BRANCHES = verbose(
    r"""
    \b(?:returns?|raises?|throws?|true|false|null|none|nil|0|-1)\b [^.]{0,120} \botherwise\b  # "True if…, otherwise"
    | \botherwise,?[ ](?:returns?|false|null|none)\b  # "otherwise returns"
    | ^(?:if|otherwise)\b  # "If it is empty do this, otherwise that"
    """,
    re.IGNORECASE,
)
_OTHERWISE = verbose("otherwise", re.IGNORECASE)
_INTERFACE_TAG = verbose(
    r"""
    [@:](?:param|returns?|throws|raises)\b  # Javadoc, Sphinx
    | \b(?:Args|Arguments|Returns|Raises|Parameters):  # Google's style
    | </?(?:summary|param)  # C#
    """
)
_CODE = verbose(
    r"""
    [;{}]$  # a statement or a block
    | ^\w[\w.]* (?: \(.*\)$ | [ ]=[ ] )  # a call or an assignment
    """
)
_CAUSE_IN_API_DOCS = verbose(any_phrase(IN_API_DOCS), re.IGNORECASE)
_TIPPING_WORD = verbose(any_phrase(TIPS_COMMENT), re.IGNORECASE)

_TEXT_CHARACTERS = 500
_FEWEST_WORDS = 4
_FEWEST_MARKED_WORDS = 2
_LEAST_STRENGTH = 2
"""A stated cause, or two weaker signs of one."""
_MARKED_STRENGTH = 4 * CAUSE
"""More than an unmarked comment is likely to reach."""


class Remark(NamedTuple):
    """The part of a comment that gives a reason, with its first and last line."""

    line: int
    end: int
    text: str
    strength: int = 0


def marked(comments: Iterable[Comment]) -> list[Remark]:
    """Returns the remarks that start with one of `MARKERS`. Each runs to the next marker or blank line."""
    found = []
    for comment in comments:
        starts = [index for index, line in enumerate(comment.lines) if line.startswith(MARKERS)]
        for start, limit in zip(starts, [*starts[1:], len(comment.lines)], strict=False):
            stop = next((index for index in range(start, limit) if not comment.lines[index]), limit)
            text = shorten(" ".join(comment.lines[start:stop]), _TEXT_CHARACTERS)
            if len(text.partition(":")[2].split()) >= _FEWEST_MARKED_WORDS:
                found.append(Remark(comment.line + start, comment.line + stop - 1, text, _MARKED_STRENGTH))
    return found


def reasons(comments: Iterable[Comment]) -> list[Remark]:
    """Returns the remarks, marked or not, that give a reason, in the order of the file."""
    found = []
    for comment in comments:
        if explicit := marked([comment]):
            found += explicit
        elif (strength := _strength(comment)) >= _LEAST_STRENGTH:
            found.append(Remark(comment.line, comment.end, _telling_part(comment), strength))
    return found


def _strength(comment: Comment) -> int:
    """Returns how surely an unmarked comment gives a reason, on the scale of `reason_strength`."""
    text = comment.text
    if text.count(" ") + 1 < _FEWEST_WORDS or _NOT_A_REASON.search(text) or _is_mostly_code(comment):
        return 0
    tag = _INTERFACE_TAG.search(text)
    if comment.documents or tag:
        description = text[: tag.start()] if tag else text
        return CAUSE if _CAUSE_IN_API_DOCS.search(description) else 0
    if _DESCRIBES_BRANCHES.search(text):
        text = _OTHERWISE.sub("", text)
    return reason_strength(text) + bool(_WARNING.search(text)) + bool(_TIPPING_WORD.search(text))


def _is_mostly_code(comment: Comment) -> bool:
    return sum(bool(_CODE.search(line)) for line in comment.lines) > len(comment.lines) / 2


def _telling_part(comment: Comment) -> str:
    """Returns all of a short comment; of a long one, what starts with the paragraph that explains most."""
    paragraphs = [" ".join(part.split()) for part in "\n".join(comment.lines).split("\n\n")]
    if len(comment.text) > _TEXT_CHARACTERS:
        paragraphs = paragraphs[paragraphs.index(max(paragraphs, key=reason_strength)) :]
    return shorten(" ".join(paragraphs), _TEXT_CHARACTERS)
