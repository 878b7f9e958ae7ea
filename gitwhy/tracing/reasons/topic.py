"""The words that some code is about, and how much of them a text shares."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from gitwhy.text.words import terms

# Keywords, and the words of every commit message. Sharing one says nothing.
_EMPTY_WORDS = """add added and any auto bool boolean break bug case catch change char class code commit const continue
def define defined do elif else end endif err except false file final finally fix fn for func function get if ifdef
ifndef import in include int interface issue len let long make mut new nil none not null number object ok or override
package private protected pub public raise ref remove return self set should some src static str string struct test this
throw true try type typeof undefined unsigned update use val value var void while work"""
_CHARACTERS_READ = 4000
_NEARLY_ALL = 0.8

Topic = Mapping[str, float]
"""Each term with its weight, which is 1 for those of the code that is asked about."""


@cache
def _empty_terms() -> frozenset[str]:
    return frozenset(terms(_EMPTY_WORDS))


def telling_terms(text: str) -> set[str]:
    """Returns the search terms of a text, without those that all code and all messages have."""
    return set(terms(text[:_CHARACTERS_READ])) - _empty_terms()


def topic_of(*parts: tuple[str, float]) -> Topic:
    """Returns the terms of these texts, each with the highest weight given to a text that holds it."""
    lightest_first = sorted(parts, key=lambda part: part[1])
    return {term: weight for text, weight in lightest_first for term in telling_terms(text)}


def closeness(topic: Topic, rivals: Sequence[Iterable[str]]) -> list[float]:
    """Returns the weight that each set of terms shares with the topic. A term counts for less the more sets have it."""
    shared = [topic.keys() & rival for rival in rivals]
    holders = Counter(term for each in shared for term in each)
    return [math.fsum(topic[term] / math.sqrt(holders[term]) for term in each) for each in shared]


def repeats(text: str, other: str, share: float = _NEARLY_ALL) -> bool:
    """Returns whether `other` has this share of the words of `text`, which then says next to nothing new."""
    own = {term for term in telling_terms(text) if not term.isdigit()}
    return len(own & telling_terms(other)) >= share * len(own)
