"""What sets each record apart: its most telling terms, weighted."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from gitwhy.linking.sample import Sample
from gitwhy.linking.sources import emphasis
from gitwhy.linking.topics import Topic

_TERMS_KEPT = 300
_LEAST_RARITY = 0.1
_LEAST_DISTINCTION = 0.3
_LIKENESS_UNIT = 10
"""Brings a likeness to about the range of a cosine."""
_DIGITS = 5


class Profiles(NamedTuple):
    """The records that declare no scope, ready to be compared with a file."""

    weights: dict[str, dict[str, float]]
    """For each record's path, the weights of its most telling terms."""
    holding: dict[str, int]
    """How many records hold each term."""


def rarity(texts: int, holding: int) -> float:
    """Returns the inverse document frequency of a term that `holding` of the `texts` hold."""
    return math.log((1 + texts) / (1 + holding)) + _LEAST_RARITY


def profiles_of(topics: Sequence[Topic], sample: Sample) -> Profiles:
    """Returns each record's terms, weighted by how rare they are in the sample and among the records."""
    holding = Counter(chain.from_iterable(topic.wording.counts for topic in topics))
    texts = len(sample.paths) + len(topics)
    vocabulary = [*holding, *(term for topic in topics for term in topic.title)]
    rarities = {term: rarity(texts, sample.holding(term) + holding[term]) for term in vocabulary}
    # What every record says, such as "context" and "consequences", is the template and not the subject.
    distinction = [
        math.sqrt(math.log((2 + len(topics)) / (1 + held)) + _LEAST_DISTINCTION) for held in range(len(topics) + 1)
    ]
    worth = {term: each * distinction[holding[term]] for term, each in rarities.items()}
    return Profiles({topic.path: _weights(topic, worth, rarities) for topic in topics}, dict(holding))


def _weights(topic: Topic, worth: Mapping[str, float], rarities: Mapping[str, float]) -> dict[str, float]:
    counts = topic.wording.counts
    weights = {term: emphasis(times, False) * worth[term] for term, times in counts.items() if not term.isdigit()}
    weights.update((term, emphasis(counts.get(term, 0), True) * worth[term]) for term in topic.title)
    length = math.hypot(*weights.values()) * _LIKENESS_UNIT
    kept = sorted(weights, key=weights.__getitem__, reverse=True)[:_TERMS_KEPT]
    # A file's weights leave rarity out, so that they never go stale. It is counted for them here.
    return {term: round(weights[term] * rarities[term] / length, _DIGITS) for term in kept}
