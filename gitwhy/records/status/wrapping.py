"""Detects a sentence that wraps onto the next line, so that a status word there is not read as a new statement."""

from gitwhy.records.outline import BULLET, Outline, is_label_or_row
from gitwhy.records.status.places import Span
from gitwhy.text.patterns import pattern, verbose

_SENTENCE_START_CHARACTERS = 200
_ENDS_A_STATEMENT = verbose(r"(?: [.!?:|] [\s*_)\"']* | [ ]{2} | \\ | <br[ ]?/?> ) $")
_LOWER_CASE_START = pattern(r"[\s>*_(]*+[a-z]")
# After these, even a capital letter continues the sentence.
_NEEDS_MORE = verbose(r"""
    (?: \b (?: is|are|was|were|been|be|being|becomes?|as|to|not|now|later|itself|marked|says|reads|a|an|the|its|which )
      | [("] ) [\s*_]* $
""")
_PROSE = pattern(r"[^\W\d_]{2}.*\b(?:[a-z]+ [a-z]+|ADR\W?\d)|\]\(|\b(?:is|was|were|been)\b")


def with_sentence_start(outline: Outline, span: Span) -> Span:
    """Returns the span with the end of the line above it, if the two are one wrapped sentence."""
    if span.start or span.line == 0:
        return span
    above = outline.lines[span.line - 1]
    text = span.text.lstrip(" >")
    if not above.text or above.level or above.code or BULLET.match(text) or is_label_or_row(text):
        return span
    end = above.text[-_SENTENCE_START_CHARACTERS:]
    if _ENDS_A_STATEMENT.search(end):
        return span
    is_wrapped = _NEEDS_MORE.search(end) or (_LOWER_CASE_START.match(text) and _PROSE.search(end))
    return span._replace(sentence_start=f"{end} ") if is_wrapped else span
