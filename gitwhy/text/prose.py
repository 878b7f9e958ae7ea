"""Splits text into sentences, and shortens it."""

from gitwhy.text.patterns import verbose

BECAUSE = r"\b(?:because|so[ ]that|in[ ]order[ ]to|due[ ]to|since|to[ ]avoid|to[ ]prevent)\b"
"""A pattern for the conjunctions at which a sentence divides into what was chosen and why."""

_SENTENCE_END = verbose(
    r"""
    [.!?] ["')]? [ ]
    (?<!\be\.g\.[ ]) (?<!\bi\.e\.[ ]) (?<!\bvs\.[ ]) (?<!\bcf\.[ ]) (?<!\betc\.[ ])  # not an abbreviation
    (?<!\.\.[ ])  # nor an ellipsis
    """
)


def sentences(paragraph: str) -> list[str]:
    """Returns the sentences of a paragraph, each on one line."""
    marked = _SENTENCE_END.sub("\\g<0>\n", _on_one_line(paragraph)).replace("。", "。\n")
    return list(filter(None, map(str.strip, marked.split("\n"))))


def leans_on_previous(sentence: str) -> bool:
    """Returns whether a sentence, such as "This breaks…", means nothing without the one before it."""
    return sentence.startswith(("This ", "That ", "It ", "These ", "So ", "But ", "However", "Otherwise"))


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
