"""Comments that give a reason, and those that their author marked as a decision."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from gitwhy.source.comments import Comment
from gitwhy.text.prose import CAUSE, reason_strength, shorten

MARKERS = ("WHY:", "DECISION:", "TRADEOFF:", "TRADE-OFF:", "RATIONALE:")
_WARNING = re.compile(r"\b(?:HACK|WORKAROUND|SAFETY|IMPORTANT|WARNING|NB|NOTE|XXX)\b|^(?i:why|rationale|reason|note):")
_NOT_A_REASON = re.compile(
    r"(?i:\bcopyright\b|SPDX-|licen[sc]ed under|all rights reserved|free software|permission is hereby|without warranty"
    r"|do not edit|auto-?generated)|^(?:TODO|FIXME)\b"
)
_DESCRIBES = re.compile(
    r"\b(?:returns?|raises?|throws?|true|false|null|none|nil|0|-1)\b[^.]{0,120}\botherwise\b"
    r"|\botherwise,? (?:returns?|false|null|none)\b",
    re.I,
)
_INTERFACE = re.compile(
    r"[@:](?:param|returns?|throws|raises)\b|\b(?:Args|Arguments|Returns|Raises|Parameters):|</?(?:summary|param)"
)
_PLAIN_CAUSE = re.compile(
    r"\b(?:because|workaround|deliberately|intentionally|on purpose|trade-?off|rationale)\b", re.I
)
_CODE = re.compile(r"[;{}]$|^\w[\w.]*(?:\(.*\)$| = )")
_TEXT_CHARACTERS = 500


class Remark(NamedTuple):
    line: int
    end: int
    text: str
    strength: int = 0


def marked(comments: Iterable[Comment]) -> list[Remark]:
    """Each runs from its marker to the next marker or blank line."""
    found = []
    for comment in comments:
        starts = [index for index, line in enumerate(comment.lines) if line.startswith(MARKERS)]
        for start, limit in zip(starts, [*starts[1:], len(comment.lines)], strict=False):
            stop = next((index for index in range(start, limit) if not comment.lines[index]), limit)
            text = shorten(" ".join(comment.lines[start:stop]), _TEXT_CHARACTERS)
            if len(text.partition(":")[2].split()) >= 2:
                found.append(Remark(comment.line + start, comment.line + stop - 1, text, 4 * CAUSE))
    return found


def reasons(comments: Iterable[Comment]) -> list[Remark]:
    """In the order of the file."""
    found = []
    for comment in comments:
        if explicit := marked([comment]):
            found += explicit
        elif (strength := _strength(comment)) >= 2:
            found.append(Remark(comment.line, comment.end, _telling_part(comment), strength))
    return found


def _strength(comment: Comment) -> int:
    text = comment.text
    if text.count(" ") < 3 or _NOT_A_REASON.search(text):
        return 0
    if 2 * sum(bool(_CODE.search(line)) for line in comment.lines) > len(comment.lines):
        return 0
    if comment.documents or _INTERFACE.search(text):
        return CAUSE if _PLAIN_CAUSE.search(_INTERFACE.split(text)[0]) else 0
    # "If it is empty do this, otherwise that" tells what, not why.
    if _DESCRIBES.search(text) or re.match(r"(?i)if\b|otherwise\b", text):
        text = re.sub(r"(?i)otherwise", "", text)
    return reason_strength(text) + bool(_WARNING.search(text)) + bool(re.search(r"(?i)\b(?:so|since|must)\b", text))


def _telling_part(comment: Comment) -> str:
    """All of a short comment; of a long one, from the paragraph that explains most."""
    paragraphs = [" ".join(part.split()) for part in "\n".join(comment.lines).split("\n\n")]
    if len(comment.text) > _TEXT_CHARACTERS:
        paragraphs = paragraphs[paragraphs.index(max(paragraphs, key=reason_strength)) :]
    return shorten(" ".join(paragraphs), _TEXT_CHARACTERS)
