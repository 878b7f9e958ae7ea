"""Sentences, and which of them give a reason."""

import re

_SENTENCE_END = re.compile(
    r" (?:(?<=[.!?] )|(?<=[.!?][\"')] ))(?<!\be\.g\. )(?<!\bi\.e\. )(?<!\bvs\. )(?<!\bcf\. )(?<!\betc\. )(?<!\.\. )"
)

CAUSE = 3
_CAUSES = (
    "because, so that, otherwise, in order to, to avoid, to prevent, due to, the reason, workaround, work around, "
    "works around, on purpose, deliberately, intentionally, trade-off, tradeoff, rationale, motivation, that's why, "
    "which is why, this is why, so we, so it, lest, therefore, hence, this avoids, this prevents, which avoids, since"
    " we, since it, since the, since they, since this, since there, since some, parce que, afin de, weil, porque"
)
_HINTS = (
    "instead of, rather than, to ensure, to allow, to keep, to make, to reduce, this allows, this makes, this lets, "
    "this means, this way, which means, however, unfortunately, turns out, no longer, cannot, can't, would, cause, "
    "causes, caused, causing, leads to, results in, resulted in, regression, race, deadlock, deadlocks, crash, "
    "crashes, crashed, leak, leaks, fails, broke, broken, too slow, expensive, unsafe, compatible, compatibility, "
    "security, problem, problems, so the, so a, avoid, avoids, prevent, prevents, required by, needed for, needed to"
)
_PUNCTUATION = str.maketrans(dict.fromkeys('.,;:!?()"*`', " ") | {"’": "'"})


def _by_longest_word() -> dict[str, list[tuple[str, bool]]]:
    """This runs on every commit of a history, so a phrase is only looked for where its longest word occurs."""
    found: dict[str, list[tuple[str, bool]]] = {}
    for phrases in (_CAUSES, _HINTS):
        for phrase in phrases.split(", "):
            found.setdefault(max(phrase.split(), key=len), []).append((f" {phrase} ", phrases is _CAUSES))
    return found


_PHRASES = _by_longest_word()


def sentences(paragraph: str) -> list[str]:
    text = " ".join(paragraph.split())
    return [
        sentence.strip()
        for part in _SENTENCE_END.split(text)
        for sentence in part.replace("。", "。\n").split("\n")
        if sentence.strip()
    ]


def reason_strength(text: str) -> int:
    """`CAUSE` for each phrase that states a cause, and up to 2 for those that only hint at one."""
    words = text.lower().translate(_PUNCTUATION).split()
    spaced = f" {' '.join(words)} "
    found = [is_cause for word in _PHRASES.keys() & words for phrase, is_cause in _PHRASES[word] if phrase in spaced]
    return CAUSE * found.count(True) + min(2, found.count(False))


def shorten(text: str, limit: int) -> str:
    """At most `limit` characters on one line, cut after a sentence if that keeps half of them, else after a word."""
    text = " ".join(text.split())
    if len(text) <= limit:
        return text
    head = text[: limit - 1]
    stop = max((end.start() for end in _SENTENCE_END.finditer(head)), default=0)
    if stop > limit // 2:
        return head[:stop]
    return head.rsplit(" ", 1)[0].rstrip(",;:") + "…"
