"""Keyword search over records or docs: TF-IDF from stored postings, then the best passage of each hit."""

import math
import re
from collections import defaultdict
from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from gitwhy.search.corpus import Page, Part
from gitwhy.search.index import PageReader
from gitwhy.text.prose import sentences, shorten
from gitwhy.text.words import terms

_PASSAGE_SHARE = 0.12
_TITLE_SHARE = 0.7
"""What a term of the title counts for in a passage that lacks it."""
_TOGETHER_SHARE = 0.25
_IMAGINED_DOCUMENTS = 4
"""They keep the weights sensible in a set of two or three."""
_LEAST_HOLDERS = 0.75
"""A term that no document holds weighs only a little more than one that a single document does."""
_EXCERPT = 360
_OPENING_BONUS = 0.01
_DIGITS = 6
# How people frame a question. These say nothing of its subject.
_FRAMING = frozenset(
    terms(
        "use choose chose chosen pick decide decision reason happen come get got need want like way thing go "
        "make made instead tell explain"
    )
)


class Hit(NamedTuple):
    """A document that may answer a question."""

    path: str
    score: float
    coverage: float
    """The share of the question that the document holds, rare words counting more."""
    part: Part | None
    passage: float = 0.0
    """The share that its best passage holds."""
    matched: int = 0
    """How many of the question's terms it holds."""


class Ranking(NamedTuple):
    """The hits for a question, best first."""

    hits: list[Hit]
    weights: dict[str, float]
    """Each term's share of the question."""
    unknown: set[str]
    """The terms that no document holds."""


def query_terms(query: str) -> list[str]:
    """Returns a question's terms, each once, without those that only frame it."""
    found = list(dict.fromkeys(terms(query)))
    return [term for term in found if term not in _FRAMING] or found


def names_in(query: str) -> set[str]:
    """The terms that are written as names, such as Kafka or DKIM."""
    return {term for word in re.findall(r"\w+", query)[1:] if not word.islower() for term in terms(word)[-1:]}


def rank(holders: Mapping[str, Mapping[str, float]], blobs: Mapping[str, str], read: PageReader, most: int) -> Ranking:
    """Returns the best `most` of the documents, given each term's weight in those that hold it."""
    idf = {term: _idf(len(blobs) + _IMAGINED_DOCUMENTS, len(paths)) for term, paths in holders.items()}
    weights = {term: value / sum(idf.values()) for term, value in idf.items()}
    scores: dict[str, float] = defaultdict(float)
    coverage: dict[str, float] = defaultdict(float)
    for term, paths in holders.items():
        for path, weight in paths.items():
            scores[path] += weights[term] * weight
            coverage[path] += weights[term]
    best = sorted(filter(scores.__contains__, blobs), key=lambda path: -scores[path])[:most]
    pages = read({path: blobs[path] for path in best})
    hits = []
    for path in best:
        share, part = best_part(pages.get(path, Page()), weights)
        matched = sum(path in paths for paths in holders.values())
        hits.append(Hit(path, scores[path] + _PASSAGE_SHARE * share, coverage[path], part, share, matched))
    return Ranking(sorted(hits, key=lambda hit: -hit.score), weights, {term for term in holders if not holders[term]})


def _idf(documents: int, holders: int) -> float:
    """Returns BM25's inverse document frequency."""
    held = max(holders, _LEAST_HOLDERS)
    return math.log(1 + (documents - held + 0.5) / (held + 0.5))


def best_part(page: Page, weights: Mapping[str, float]) -> tuple[float, Part | None]:
    """The passage that holds most of the question, and how much. Words that stand together count extra."""
    title = set(terms(page.title))
    pairs = set(pairwise(weights))

    def share(part: Part) -> float:
        words = terms(f"{part.section} {part.text}")
        held = set(words)
        together = sum(weights[a] + weights[b] for a, b in pairs & set(pairwise(words)))
        return (
            sum(weight * (1 if term in held else _TITLE_SHARE * (term in title)) for term, weight in weights.items())
            + _TOGETHER_SHARE * together
        )

    return max(((share(part), part) for part in page.parts), key=lambda pair: pair[0], default=(0.0, None))


def excerpt(text: str, weights: Mapping[str, float]) -> str:
    """The run of sentences that holds most of the question."""
    told = sentences(text)
    held = [weights.keys() & terms(sentence) for sentence in told]

    def worth(start: int) -> float:
        found: set[str] = set()
        length = 0
        for index in range(start, len(told)):
            length += len(told[index])
            if length > _EXCERPT and index > start:
                break
            found |= held[index]
        return round(sum(weights[term] for term in sorted(found)) + _OPENING_BONUS * bool(held[start]), _DIGITS)

    start = max(range(len(told)), key=worth, default=0) if len(text) > _EXCERPT else 0
    return shorten(" ".join(told[start:]), _EXCERPT)
