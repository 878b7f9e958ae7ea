"""Splits text into sentences, and shortens it."""

from collections.abc import Iterable

from gitwhy.text.patterns import verbose

BECAUSE = r"\b(?:because|so[ ]that|in[ ]order[ ]to|due[ ]to|since|to[ ]avoid|to[ ]prevent)\b"
"""A pattern for the conjunctions at which a sentence divides into what was chosen and why."""

CUT = " …"
"""It ends a paragraph after which something was left out."""

_SENTENCE_END = verbose(
    r"""
    [.!?] ["')]? [ ]
    (?<!\be\.g\.[ ]) (?<!\bi\.e\.[ ]) (?<!\bvs\.[ ]) (?<!\bcf\.[ ]) (?<!\betc\.[ ])  # not an abbreviation
    (?<!\.\.[ ])  # nor an ellipsis
    (?!…$)  # The mark of a cut stays with the last sentence.
    """
)


def sentences(paragraph: str) -> list[str]:
    """Returns the sentences of a paragraph, each on one line."""
    marked = _SENTENCE_END.sub("\\g<0>\n", _on_one_line(paragraph)).replace("。", "。\n")
    return list(filter(None, map(str.strip, marked.split("\n"))))


def sentences_in(paragraphs: Iterable[str]) -> list[str]:
    """Returns the sentences of some paragraphs. A paragraph with no full stop is set off from the next by `…`."""
    found: list[str] = []
    for paragraph in paragraphs:
        own = sentences(paragraph)
        if own and found and found[-1][-1] not in ".!?:;,…。":
            found[-1] += CUT
        found += own
    return found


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
