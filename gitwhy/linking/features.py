"""What can be measured about a file and a record. `weights.py` says what each measure is worth."""

import math
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from gitwhy.decisions.standing import Authority
from gitwhy.lazy import cached_property
from gitwhy.linking.profiles import Profiles, rarity
from gitwhy.linking.sample import Sample
from gitwhy.linking.sources import Source, path_terms, term_weights
from gitwhy.linking.topics import Topic
from gitwhy.text.filenames import is_program, is_test

_RECORDS_COMPARED = 8
_FULL_MENTION = 3
"""A file dwells fully on a term once the logarithm of its count reaches this, at about 20 times."""
_PASSING_MENTION = 0.3
"""Keeps a title or a path of one common term from being wholly covered by it."""
_SHORT_RECORD = 100
"""A record of fewer terms than this gains nothing more by being short."""
_TAIL_POWER = 4
"""How fast unsampled rivals thin out above a sampled one's likeness."""


class Features(NamedTuple):
    """The measures of one pair. To add one, add a field here, fill it in, and run `benchmarks/fit_links.py`."""

    likeness: float
    """How far the two texts share rare terms; about 0 to 0.5."""
    lead: float
    """How much more the file resembles this record than it does the other close ones."""
    share_of_best: float
    """The likeness, as a share of that of the file which resembles the record most."""
    rivals: float
    """The logarithm of how many files resemble the record more."""
    title_in_path: float
    title_in_text: float
    title_covered: float
    """How much of the title the file holds at all. Terms that set the record apart count more."""
    path_in_record: float
    """How much of the file's folders and name the record dwells on."""
    telling_path_term: float
    """How far one term alone, rare among paths and among records, ties the two."""
    rare_names: float
    """Grows with the identifiers that both hold and few other files do."""
    test: float
    program: float
    size: float
    """The logarithm of how many words the file has."""
    record_size: float
    withdrawn: float
    undecided: float
    title_in_subject: float = 0.0
    """How closely the subject of one of the file's commits echoes the title."""
    companion: float = 0.0
    """1 if one of the file's commits added the record or cites it."""
    meaning: float = 0.0
    """How close the sentence model finds the two, if it is installed."""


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

    def features(self, source: Source, topic: Topic, closest: Mapping[str, float]) -> Features:
        """Returns the measures that need no history, given the file's likeness to each of its closest records."""
        likeness, counts = closest[topic.path], topic.wording.counts
        in_path = {term: self._rarity_in_paths(term) for term in source.path_terms}
        dwelt = {term: rare * _dwelling(counts.get(term, 0)) for term, rare in in_path.items()}
        title = {term: self._rarity_in_records(term) for term in topic.title}
        return Features(
            likeness=likeness,
            lead=likeness - sum(closest.values()) / _RECORDS_COMPARED,
            share_of_best=likeness / max([likeness, *self._likenesses(topic.path)[1][-1:]]) if likeness else 0.0,
            rivals=math.log1p(self._rivals_ahead(source.path, topic.path, likeness)),
            title_in_path=self.echo_of_title(topic, source.path_terms),
            title_in_text=self._title_in_text(topic, source.counts),
            title_covered=sum(rare for term, rare in title.items() if term in source.counts)
            / (_PASSING_MENTION + sum(title.values())),
            path_in_record=sum(dwelt.values()) / (_PASSING_MENTION + sum(in_path.values())),
            telling_path_term=max((each * self._rarity_in_records(term) for term, each in dwelt.items()), default=0),
            rare_names=math.log1p(sum(1 / files for files in self.shared_names(source, topic).values())),
            test=is_test(source.path),
            program=is_program(source.path),
            size=math.log(sum(source.counts.values())),
            record_size=math.log(max(sum(counts.values()), _SHORT_RECORD)),
            withdrawn=topic.authority is Authority.WITHDRAWN,
            undecided=topic.authority is Authority.CANDIDATE,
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
        scale = self._sample.scale
        itself = source.path in self._sample.paths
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
            texts = len(self._sample.paths) + len(self._profiles.weights)
            self._rarities[term] = rarity(texts, self._sample.holding(term) + self._profiles.holding.get(term, 0))
        return self._rarities[term]

    @cached_property
    def _paths_holding(self) -> Counter[str]:
        return Counter(term for path in self._sample.paths for term in path_terms(path))

    def _rarity_in_paths(self, term: str) -> float:
        return _rarity_up_to_one(len(self._sample.paths), self._paths_holding[term])

    def _rarity_in_records(self, term: str) -> float:
        return _rarity_up_to_one(len(self._profiles.weights), self._profiles.holding.get(term, 0))

    def _likenesses(self, record: str) -> tuple[dict[str, float], list[float]]:
        """Returns how much each sampled file resembles a record: by path, and in ascending order."""
        if record not in self._rivals:
            by_path = self._sample.likenesses(self._profiles.weights[record])
            self._rivals[record] = by_path, sorted(by_path.values())
        return self._rivals[record]

    def _rivals_ahead(self, path: str, record: str, likeness: float) -> float:
        """Returns about how many files resemble the record more. It is a count where every file is in the sample."""
        by_path, ascending = self._likenesses(record)
        # Stored weights are rounded, so a sampled file takes its stored likeness, and can't be ahead of itself.
        own = by_path.get(path, likeness)
        behind = bisect_right(ascending, own)
        closeness_of_next = ascending[behind - 1] / own if behind and own else 1.0
        scale = self._sample.scale
        return (len(ascending) - behind) * scale + (scale - 1) * closeness_of_next**_TAIL_POWER

    def _title_in_text(self, topic: Topic, counts: Mapping[str, int]) -> float:
        """Returns how much of the title the file dwells on, rare terms counting more."""
        files = len(self._sample.paths)
        worth = {
            term: math.log((files + 1) / (held + 1))
            for term in topic.title
            if (held := self._sample.holding(term)) or term in counts
        }
        dwelt = sum(each * _dwelling(counts.get(term, 0)) for term, each in worth.items())
        return dwelt / (1 + sum(worth.values()))


def _dwelling(times: int) -> float:
    """Returns how far, from 0 to 1, a text dwells on a term that it holds so many times."""
    return min(1, math.log1p(times) / _FULL_MENTION)


def _rarity_up_to_one(texts: int, holding: int) -> float:
    """Returns a rarity that means the same in a small set as in a large one: 1 if one text or none holds the term."""
    return math.log((texts + 2) / max(holding, 1)) / math.log(texts + 2)
