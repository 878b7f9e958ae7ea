"""Cuts a passage into the runs of whole sentences that could be quoted."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from gitwhy.reasons.passage import Features, Passage, PassageKind
from gitwhy.records.inline import plain_text
from gitwhy.text.patterns import pattern
from gitwhy.text.prose import CUT, sentences_in, shorten

QUOTE_CHARACTERS = 400
_MOST_SENTENCES = 40
_ISSUE_ROLE = pattern(r":(?:issue|pr):`#?(\d+)`")
_ADVISORY_ROLE = pattern(r":ghsa:`([\w-]{14})`")
_OTHER_ROLE = pattern(r"(?<!\w)(?::[a-z]{1,10}){1,2}:`~?")
_IN_MARKUP = (PassageKind.RECORD, PassageKind.DOC, PassageKind.CHANGELOG, PassageKind.DISCUSSION)


class Quote(NamedTuple):
    """Sentences that could be shown as the answer, and what the judge is told about them."""

    passage: Passage
    sentences: tuple[str, ...]
    matches: tuple[float, ...]
    """For each sentence, how much of what was asked it and the one before it hold, from 0 to 1."""
    features: Features
    tie: str | None = None
    """The commit that it came with, if that is known."""
    lines: tuple[int, int] = (0, 0)
    """For a hazard, the lines that it warns of."""

    @property
    def text(self) -> str:
        """The words as they are shown."""
        return shorten(without_roles(" ".join(self.sentences).removesuffix(CUT)), QUOTE_CHARACTERS)


def without_roles(text: str) -> str:
    """A text without Sphinx's roles such as `:class:`. An issue or an advisory gets its usual name."""
    return _OTHER_ROLE.sub("`", _ADVISORY_ROLE.sub(r"GHSA-\1", _ISSUE_ROLE.sub(r"#\1", text)))


def sentences_of(passage: Passage) -> list[str]:
    """A passage's sentences without markup."""
    paragraphs = passage.text.split("\n")
    return sentences_in(map(plain_text, paragraphs) if passage.kind in _IN_MARKUP else paragraphs)[:_MOST_SENTENCES]


def runs_of(told: Sequence[str]) -> Iterator[slice]:
    """Yields each run of sentences that fits a quote, and is no part of a longer one that does."""
    ends = [0, *accumulate(len(sentence) + 1 for sentence in told)]
    reached = 0
    for start in range(len(told)):
        stop = max(start + 1, reached)
        while stop < len(told) and ends[stop + 1] - ends[start] <= QUOTE_CHARACTERS + 1:
            stop += 1
        if stop > reached:
            yield slice(start, stop)
        reached = stop
