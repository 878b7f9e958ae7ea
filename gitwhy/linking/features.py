"""What can be measured about a file and a record. `weights.py` says what each measure is worth."""

import math
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from gitwhy.decisions.standing import Authority
from gitwhy.lazy import cached_property
from gitwhy.linking.file_words import FileWords, path_terms, term_weights
from gitwhy.linking.profiles import LEAST_RARITY, Profiles
from gitwhy.linking.record_words import RecordWords
from gitwhy.linking.sample import Sample
from gitwhy.text.filenames import is_program, is_test
from gitwhy.text.words import rarity

_RECORDS_COMPARED = 8
_FULL_WEIGHT_LOG = 3
"""A term has its full weight once the logarithm of its count reaches this, at about 20 times."""
_SMOOTHING = 0.3
"""Added to a denominator, so that one common term can't cover a whole title or path."""
_SHORT_RECORD = 100
"""A record of fewer terms than this gains nothing more by being short."""
_TAIL_POWER = 4
"""Used to estimate how many unsampled files are more similar. The higher it is, the fewer."""


class Features(NamedTuple):
    """The measures of one pair. To add one, add a field here, fill it in, and run `benchmarks/fit_links.py`."""

    similarity: float
    """How far the two texts share rare terms; about 0 to 0.5."""
    margin: float
    """How much more the file resembles this record than it does the other close ones."""
    share_of_best: float
    """The similarity, as a share of that of the file which resembles the record most."""
    closer_files: float
    """The logarithm of how many files resemble the record more."""
    title_in_path: float
    title_in_text: float
    title_covered: float
    """The share of the title's terms that the file has. Terms that few records have count more."""
    path_in_record: float
    """The share of the path's terms that the record uses, weighted by how often it does."""
    rare_path_term: float
    """The score of the best single term of the path. It is high if few paths and few records have it."""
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
    """How closely the subject of one of the file's commits matches the title."""
    shared_commit: float = 0.0
    """1 if one of the file's commits added the record or cites it."""


class Comparer:
    """Measures files against records, with the sample standing in for the rest of the tree."""

    def __init__(self, sample: Sample, profiles: Profiles) -> None:
        self._sample = sample
        self._profiles = profiles
        self._rarities: dict[str, float] = {}
        self._sample_similarities: dict[str, tuple[dict[str, float], list[float]]] = {}

    def closest(self, file: FileWords) -> dict[str, float]:
        """Returns the few records that a file resembles most, each with the similarity."""
        similarities: dict[str, float] = defaultdict(float)
        for term, weight in term_weights(file).items():
            for record, theirs in self._by_term.get(term, ()):
                similarities[record] += weight * theirs
        ranked = sorted(similarities.items(), key=lambda pair: (-pair[1], pair[0]))
        return dict(ranked[:_RECORDS_COMPARED])

    def features(self, file: FileWords, record: RecordWords, closest: Mapping[str, float]) -> Features:
        """Returns the measures that need no history, given the file's similarity to each of its closest records."""
        similarity, counts = closest[record.path], record.text.counts
        in_path = {term: self._rarity_in_paths(term) for term in file.path_terms}
        weighted = {term: rare * _frequency_weight(counts.get(term, 0)) for term, rare in in_path.items()}
        title = {term: self._rarity_in_records(term) for term in record.title}
        _, in_sample = self._similarities(record.path)
        best = max([similarity, *in_sample[-1:]])
        return Features(
            similarity=similarity,
            margin=similarity - sum(closest.values()) / _RECORDS_COMPARED,
            share_of_best=similarity / best if best else 0.0,
            closer_files=math.log1p(self._count_closer_files(file.path, record.path, similarity)),
            title_in_path=self.title_similarity(record, file.path_terms),
            title_in_text=self._title_in_text(record, file.counts),
            title_covered=sum(rare for term, rare in title.items() if term in file.counts)
            / (_SMOOTHING + sum(title.values())),
            path_in_record=sum(weighted.values()) / (_SMOOTHING + sum(in_path.values())),
            rare_path_term=max((each * self._rarity_in_records(term) for term, each in weighted.items()), default=0),
            rare_names=math.log1p(sum(1 / files for files in self.shared_names(file, record).values())),
            test=is_test(file.path),
            program=is_program(file.path),
            size=math.log(sum(file.counts.values())),
            record_size=math.log(max(sum(counts.values()), _SHORT_RECORD)),
            withdrawn=record.authority is Authority.WITHDRAWN,
            undecided=record.authority is Authority.CANDIDATE,
        )

    def title_similarity(self, record: RecordWords, words: Iterable[str]) -> float:
        """Returns the cosine between a record's title and a few terms, rare ones counting more."""
        distinct = dict.fromkeys(words)
        shared = sum(self._rarity(term) ** 2 for term in record.title if term in distinct)
        if not shared:
            return 0.0
        return shared / (math.hypot(*map(self._rarity, record.title)) * math.hypot(*map(self._rarity, distinct)))

    def shared_names(self, file: FileWords, record: RecordWords) -> dict[str, float]:
        """Returns the record's identifiers that the file holds, each with an estimate of how many files do."""
        scale = self._sample.scale
        itself = file.path in self._sample.paths
        unseen = (scale - 1) / 2
        return {
            name: 1 + (self._sample.files_with(term) - itself) * scale + unseen
            for term, name in record.text.identifiers.items()
            if term in file.counts
        }

    def shared_terms(self, file: FileWords, record: RecordWords) -> list[str]:
        """Returns the terms that make up a similarity, the heaviest first."""
        ours, theirs = term_weights(file), self._profiles.weights[record.path]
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
            self._rarities[term] = LEAST_RARITY + rarity(
                texts, self._sample.files_with(term) + self._profiles.records_with.get(term, 0)
            )
        return self._rarities[term]

    @cached_property
    def _paths_holding(self) -> Counter[str]:
        return Counter(term for path in self._sample.paths for term in path_terms(path))

    def _rarity_in_paths(self, term: str) -> float:
        return _rarity_up_to_one(len(self._sample.paths), self._paths_holding[term])

    def _rarity_in_records(self, term: str) -> float:
        return _rarity_up_to_one(len(self._profiles.weights), self._profiles.records_with.get(term, 0))

    def _similarities(self, record: str) -> tuple[dict[str, float], list[float]]:
        """Returns how much each sampled file resembles a record: by path, and in ascending order."""
        if record not in self._sample_similarities:
            by_path = self._sample.similarities(self._profiles.weights[record])
            self._sample_similarities[record] = by_path, sorted(by_path.values())
        return self._sample_similarities[record]

    def _count_closer_files(self, path: str, record: str, similarity: float) -> float:
        """Returns about how many files resemble the record more. It is a count where every file is in the sample."""
        by_path, ascending = self._similarities(record)
        # Stored weights are rounded, so a sampled file takes its stored similarity, and can't be ahead of itself.
        own = by_path.get(path, similarity)
        behind = bisect_right(ascending, own)
        closeness_of_next = ascending[behind - 1] / own if behind and own else 1.0
        scale = self._sample.scale
        return (len(ascending) - behind) * scale + (scale - 1) * closeness_of_next**_TAIL_POWER

    def _title_in_text(self, record: RecordWords, counts: Mapping[str, int]) -> float:
        """Returns the share of the title's terms that a file uses, weighted by their frequency and rarity."""
        files = len(self._sample.paths)
        worth = {
            term: rarity(files, held)
            for term in record.title
            if (held := self._sample.files_with(term)) or term in counts
        }
        weighted = sum(each * _frequency_weight(counts.get(term, 0)) for term, each in worth.items())
        return weighted / (1 + sum(worth.values()))


def _frequency_weight(times: int) -> float:
    """Returns a term's weight, from 0 to 1, in a text that has it so many times."""
    return min(1, math.log1p(times) / _FULL_WEIGHT_LOG)


def _rarity_up_to_one(texts: int, holding: int) -> float:
    """Returns a rarity that means the same in a small set as in a large one: 1 if one text or none holds the term."""
    return rarity(texts + 1, max(holding - 1, 0)) / rarity(texts + 1, 0)
