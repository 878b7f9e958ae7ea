"""The TF-IDF weights of each record's most distinctive terms."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from gitwhy.linking.file_words import term_weight
from gitwhy.linking.record_words import RecordWords
from gitwhy.linking.sample import Sample
from gitwhy.text.words import rarity

LEAST_RARITY = 0.1
_TERMS_KEPT = 300
_LEAST_DISTINCTION = 0.3
_SIMILARITY_UNIT = 10
"""Brings a similarity to about the range of a cosine."""
_DIGITS = 5


class Profiles(NamedTuple):
    """The records that declare no scope, ready to be compared with a file."""

    weights: dict[str, dict[str, float]]
    """For each record's path, the weights of its most distinctive terms."""
    records_with: dict[str, int]
    """How many records hold each term."""


def profiles_of(records: Sequence[RecordWords], sample: Sample) -> Profiles:
    """Returns each record's terms, weighted by how rare they are in the sample and among the records."""
    holding = Counter(chain.from_iterable(record.text.counts for record in records))
    texts = len(sample.paths) + len(records)
    vocabulary = [*holding, *(term for record in records for term in record.title)]
    rarities = {term: rarity(texts, sample.files_with(term) + holding[term]) + LEAST_RARITY for term in vocabulary}
    # What every record says, such as "context" and "consequences", is the template and not the subject.
    distinction = [math.sqrt(rarity(len(records) + 1, held) + _LEAST_DISTINCTION) for held in range(len(records) + 1)]
    worth = {term: each * distinction[holding[term]] for term, each in rarities.items()}
    return Profiles({record.path: _weights(record, worth, rarities) for record in records}, dict(holding))


def _weights(record: RecordWords, worth: Mapping[str, float], rarities: Mapping[str, float]) -> dict[str, float]:
    counts = record.text.counts
    weights = {term: term_weight(times, False) * worth[term] for term, times in counts.items() if not term.isdigit()}
    weights.update((term, term_weight(counts.get(term, 0), True) * worth[term]) for term in record.title)
    length = math.hypot(*weights.values()) * _SIMILARITY_UNIT
    kept = sorted(weights, key=weights.__getitem__, reverse=True)[:_TERMS_KEPT]
    # A file's weights leave rarity out, so that no other file affects them. It is multiplied in here instead.
    return {term: round(weights[term] * rarities[term] / length, _DIGITS) for term in kept}
