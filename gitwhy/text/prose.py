"""Sentences, and which of them give a reason."""

import re

_SENTENCE_END = re.compile(
    r"(?<!\be\.g\.)(?<!\bi\.e\.)(?<!\bvs\.)(?<!\bcf\.)(?<!\betc\.)(?<!\.\.)(?:(?<=[.!?])|(?<=[.!?][\"')]))\s+|(?<=。)"
)

# Substring tests on spaced-out text: they run on every commit of a history, and cost a tenth of a regular expression.
_PUNCTUATION = str.maketrans(dict.fromkeys('\n\r\t.,;:!?()"*`', " ") | {"’": "'"})
_CAUSES = (
    " because ", " so that ", " otherwise ", " in order to ", " to avoid ", " to prevent ", " due to ", " the reason",
    " workaround", " work around ", " works around ", " on purpose ", " deliberately ", " intentionally ",
    " trade-off", " tradeoff", " rationale ", " motivation ", " that's why ", " which is why ", " this is why ",
    " so we ", " so it ", " lest ", " therefore ", " hence ", " this avoids ", " this prevents ", " which avoids ",
    " since we ", " since it ", " since the ", " since they ", " since this ", " since there ", " since some ",
    " parce que ", " afin de ", " weil ", " porque ",
)  # fmt: skip
_HINTS = (
    " instead of ", " rather than ", " to ensure ", " to allow ", " to keep ", " to make ", " to reduce ",
    " this allows ", " this makes ", " this lets ", " this means ", " this way ", " which means ", " however ",
    " unfortunately ", " turns out ", " no longer ", " cannot ", " can't ", " would ", " caus", " leads to ",
    " results in ", " resulted in ", " regression", " race ", " deadlock", " crash", " leak", " fails ", " broke",
    " too slow ", " expensive ", " unsafe ", " compatib", " security ", " problem", " so the ", " so a ", " avoid",
    " prevent", " required by ", " needed for ", " needed to ",
)  # fmt: skip
CAUSE = 3


def sentences(paragraph: str) -> list[str]:
    return [sentence for sentence in _SENTENCE_END.split(" ".join(paragraph.split())) if sentence]


def reason_strength(text: str) -> int:
    """`CAUSE` for each phrase that states a cause, and up to 2 for those that only hint at one."""
    spaced = f" {text.lower().translate(_PUNCTUATION)} "
    return CAUSE * sum(map(spaced.__contains__, _CAUSES)) + min(2, sum(map(spaced.__contains__, _HINTS)))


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
