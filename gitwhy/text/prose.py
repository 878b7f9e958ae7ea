"""Sentences, and which of them give a reason."""

from collections.abc import Iterator

from gitwhy.text.patterns import verbose
from gitwhy.text.reason_phrases import HINTS_AT_CAUSE, STATES_CAUSE, phrases

CAUSE = 3
"""The strength of one phrase that states a cause. It is more than any number of hints add up to."""
_MOST_HINTS = 2

_SENTENCE_END = verbose(
    r"""
    [.!?] ["')]? [ ]
    (?<!\be\.g\.[ ]) (?<!\bi\.e\.[ ]) (?<!\bvs\.[ ]) (?<!\bcf\.[ ]) (?<!\betc\.[ ])  # not an abbreviation
    (?<!\.\.[ ])  # nor an ellipsis
    """
)
_COMMONEST_WORDS = (b"the", b"this", b"which")
_IDEOGRAPHIC_STOP = "。"
# Punctuation, and the four separators that are white space in text but not in bytes.
_BETWEEN_WORDS = b'.,;:!?()"*`\x1c\x1d\x1e\x1f'
_TO_SPACES = bytes.maketrans(_BETWEEN_WORDS, b" " * len(_BETWEEN_WORDS))


def _by_clue() -> dict[bytes, list[tuple[bytes, bool]]]:
    """Returns each phrase between spaces, and whether it states a cause, filed under its most telling word.

    Every commit of a history is weighed, so a phrase is only looked for in a text that has that word.
    """
    found: dict[bytes, list[tuple[bytes, bool]]] = {}
    for column in (STATES_CAUSE, HINTS_AT_CAUSE):
        for phrase in map(str.encode, phrases(column)):
            clue = max((word for word in phrase.split() if word not in _COMMONEST_WORDS), key=len)
            found.setdefault(clue, []).append((b" %b " % phrase, column == STATES_CAUSE))
    return found


_PHRASES = _by_clue()
_CLUES = frozenset(_PHRASES)


def sentences(paragraph: str) -> list[str]:
    """Returns the sentences of a paragraph, each on one line."""
    return list(each_sentence(paragraph))


def each_sentence(paragraph: str) -> Iterator[str]:
    """Yields the sentences of a paragraph one by one, for a caller that may need only the first few."""
    text = _on_one_line(paragraph)
    start = 0
    while start < len(text):
        end = _SENTENCE_END.search(text, start)
        stop = end.end() if end else len(text)
        part = text[start:stop]
        if _IDEOGRAPHIC_STOP in part:
            pieces = part.replace(_IDEOGRAPHIC_STOP, _IDEOGRAPHIC_STOP + "\n").split("\n")
            yield from filter(None, map(str.strip, pieces))
        else:
            yield part.rstrip()
        start = stop


def reason_strength(text: str) -> int:
    """Returns `CAUSE` for each phrase in the text that states a cause, and up to 2 for those that only hint at one."""
    words = _bare_words(text)
    clues = _CLUES.intersection(words)
    if not clues:
        return 0
    spaced = b" %b " % b" ".join(words)
    found = [is_cause for word in clues for phrase, is_cause in _PHRASES[word] if spaced.find(phrase) >= 0]
    return CAUSE * found.count(True) + min(_MOST_HINTS, found.count(False))


def shorten(text: str, limit: int) -> str:
    """Returns at most `limit` characters on one line, cut after a sentence if that keeps half, else after a word."""
    text = _on_one_line(text)
    if len(text) <= limit:
        return text
    head = text[: limit - 1]
    stop = max((end.end() - 1 for end in _SENTENCE_END.finditer(head)), default=0)
    if stop > limit // 2:
        return head[:stop]
    return head.rsplit(" ", 1)[0].rstrip(",;:") + "…"


def _on_one_line(text: str) -> str:
    """Returns the text with single spaces between its words. Most text is like that already."""
    if text.isprintable() and "  " not in text:
        return text.strip()
    return " ".join(text.split())


def _bare_words(text: str) -> list[bytes]:
    """Returns the words in lower case and without punctuation, as bytes, which are much quicker to take apart."""
    if not text.isascii():
        text = _on_one_line(text).replace("’", "'")
    return text.lower().encode("utf-8", "surrogatepass").translate(_TO_SPACES).split()
