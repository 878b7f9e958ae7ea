"""What can be measured about a file and a record. `weights.py` says what each measure is worth."""

import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from gitwhy.linking.profiles import Profiles, rarity
from gitwhy.linking.sample import Sample
from gitwhy.linking.sources import Source, term_weights
from gitwhy.linking.topics import Topic
from gitwhy.text.filenames import is_program, is_test

_RECORDS_COMPARED = 8
_FULL_MENTION = 3
"""A file dwells fully on a term once the logarithm of its count reaches this, at about 20 times."""
_TAIL_POWER = 4
"""How fast unsampled rivals thin out above a sampled one's likeness."""


class Features(NamedTuple):
    """The measures of one pair. To add one, add a field here, fill it in, and give it a weight in `weights.py`."""

    likeness: float
    """How far the two texts share rare terms; about 0 to 0.5."""
    rivals: float
    """The logarithm of how many files resemble the record more."""
    title_in_path: float
    title_in_text: float
    rare_names: float
    """Grows with the identifiers that both hold and few other files do."""
    test: float
    program: float
    size: float
    """The logarithm of how many words the file has."""
    withdrawn: float
    title_in_subject: float = 0.0
    """How closely the subject of one of the file's commits echoes the title."""
    companion: float = 0.0
    """1 if one of the file's commits added the record or cites it."""


class Comparer:
    """Measures files against records, with the sample standing in for the rest of the tree."""

    def __init__(self, sample: Sample, profiles: Profiles) -> None:
        self._sample = sample
        self._profiles = profiles
        self._rarities: dict[str, float] = {}
        self._rivals: dict[str, tuple[dict[str, float], list[float]]] = {}

    def closest(self, source: Source) -> dict[str, float]:
        """Returns the few records that a file resembles most, each with the likeness."""
        likenesses: dict[str, float] = defaultdict(float)
        for term, weight in term_weights(source).items():
            for record, theirs in self._by_term.get(term, ()):
                likenesses[record] += weight * theirs
        ranked = sorted(likenesses.items(), key=lambda pair: (-pair[1], pair[0]))
        return dict(ranked[:_RECORDS_COMPARED])

    def features(self, source: Source, topic: Topic, likeness: float) -> Features:
        """Returns the measures that need no history."""
        return Features(
            likeness=likeness,
            rivals=math.log1p(self._rivals_ahead(source.path, topic.path, likeness)),
            title_in_path=self.echo_of_title(topic, source.path_terms),
            title_in_text=self._title_in_text(topic, source.counts),
            rare_names=math.log1p(sum(1 / files for files in self.shared_names(source, topic).values())),
            test=is_test(source.path),
            program=is_program(source.path),
            size=math.log(sum(source.counts.values())),
            withdrawn=topic.is_withdrawn,
        )

    def echo_of_title(self, topic: Topic, words: Iterable[str]) -> float:
        """Returns the cosine between a record's title and a few terms, rare ones counting more."""
        distinct = dict.fromkeys(words)
        shared = sum(self._rarity(term) ** 2 for term in topic.title if term in distinct)
        if not shared:
            return 0.0
        return shared / (math.hypot(*map(self._rarity, topic.title)) * math.hypot(*map(self._rarity, distinct)))

    def shared_names(self, source: Source, topic: Topic) -> dict[str, float]:
        """Returns the record's identifiers that the file holds, each with about how many files do."""
        scale = self._sample.draw.scale
        itself = source.path in self._sample.numbers
        unseen = (scale - 1) / 2
        return {
            name: 1 + (self._sample.holding(term) - itself) * scale + unseen
            for term, name in topic.wording.identifiers.items()
            if term in source.counts
        }

    def shared_terms(self, source: Source, topic: Topic) -> list[str]:
        """Returns the terms that make up a likeness, weightiest first."""
        ours, theirs = term_weights(source), self._profiles.weights[topic.path]
        return sorted(ours.keys() & theirs.keys(), key=lambda term: (-ours[term] * theirs[term], term))

    @cached_property
    def _by_term(self) -> dict[str, list[tuple[str, float]]]:
        found = defaultdict(list)
        for record, weights in self._profiles.weights.items():
            for term, weight in weights.items():
                found[term].append((record, weight))
        return found

    def _rarity(self, term: str) -> float:
        if term not in self._rarities:
            texts = len(self._sample.numbers) + len(self._profiles.weights)
            self._rarities[term] = rarity(texts, self._sample.holding(term) + self._profiles.holding.get(term, 0))
        return self._rarities[term]

    def _rivals_ahead(self, path: str, record: str, likeness: float) -> float:
        """Returns about how many files resemble the record more. It is a count where every file is in the sample."""
        if record not in self._rivals:
            by_path = self._sample.likenesses(self._profiles.weights[record])
            self._rivals[record] = by_path, sorted(by_path.values())
        by_path, ascending = self._rivals[record]
        # Stored weights are rounded, so a sampled file takes its stored likeness, and can't be ahead of itself.
        own = by_path.get(path, likeness)
        behind = bisect_right(ascending, own)
        closeness_of_next = ascending[behind - 1] / own if behind and own else 1.0
        scale = self._sample.draw.scale
        return (len(ascending) - behind) * scale + (scale - 1) * closeness_of_next**_TAIL_POWER

    def _title_in_text(self, topic: Topic, counts: Mapping[str, int]) -> float:
        """Returns how much of the title the file dwells on, rare terms counting more."""
        files = len(self._sample.numbers)
        worth = {
            term: math.log((files + 1) / (held + 1))
            for term in topic.title
            if (held := self._sample.holding(term)) or term in counts
        }
        dwelt = sum(each * min(1, math.log1p(counts.get(term, 0)) / _FULL_MENTION) for term, each in worth.items())
        return dwelt / (1 + sum(worth.values()))
