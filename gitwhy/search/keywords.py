"""Keyword search over records or docs: TF-IDF from stored postings, then the best passage of each hit."""

import math
import re
import struct
from collections import defaultdict
from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from gitwhy.cache.memo import digest
from gitwhy.cache.postings import PostingStore
from gitwhy.ledger.view import View
from gitwhy.search.corpus import Corpus, Page, Part
from gitwhy.text.filenames import stem_of
from gitwhy.text.prose import sentences, shorten
from gitwhy.text.words import terms

POSTING = "<If"
_TITLE_BOOST = 4
_PASSAGE_SHARE = 0.12
_SHORTEST_PREFIX = 4
_EXCERPT = 360
# How people frame a question. These say nothing of its subject.
_FRAMING = frozenset(
    terms(
        "use choose chose chosen pick decide decision reason happen come get got need want like way thing go "
        "make made instead tell explain"
    )
)


class Hit(NamedTuple):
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
    hits: list[Hit]
    weights: dict[str, float]
    """Each term's share of the question."""
    unknown: set[str]
    """The terms that no document holds."""


def query_terms(query: str) -> list[str]:
    found = list(dict.fromkeys(terms(query)))
    return [term for term in found if term not in _FRAMING] or found


def names_in(query: str) -> set[str]:
    """The terms that are written as names, such as Kafka or DKIM."""
    return {term for word in re.findall(r"\w+", query)[1:] if not word.islower() for term in terms(word)[-1:]}


def page_terms(path: str, page: Page) -> list[str]:
    title = set(terms(f"{page.title} {re.sub(r'^[0-9_.-]+', '', stem_of(path))}"))
    headings = " ".join(dict.fromkeys(part.section for part in page.parts))
    body = terms(" ".join([headings, headings, *(part.text for part in page.parts)]))
    return [*sorted(title) * _TITLE_BOOST, *body, *terms(page.code)]


def _postings(view: View, corpus: Corpus, name: str, blobs: Mapping[str, str], wanted: list[str]) -> dict[str, bytes]:
    """The wanted terms and their longer forms. Refits the index first if any of its documents has changed."""
    if not blobs:
        return {}
    store = PostingStore(view.project.cache)
    slot, key = digest(view.slot(name)), digest(blobs)
    ranges = [(term, term + "\uffff" if len(term) >= _SHORTEST_PREFIX else term) for term in wanted]
    found = store.read(slot, key, [*ranges, ("", "")])
    if found is None:
        from gitwhy.search.fitting import fit

        pages = corpus.pages(blobs)
        found = fit(list(pages.items()))
        # The empty term holds the warnings, so that they are repeated on every answer from this index.
        found[""] = "\0".join(f"{path}: {page.problem}" for path, page in pages.items() if page.problem).encode(
            "utf-8", "replace"
        )
        if not view.repo.lacks_blobs:
            store.write(slot, key, found)
    if name == "docs":
        view.warn(filter(None, found[""].decode().split("\0")))
    return {term: data for term, data in found.items() if any(low <= term <= high for low, high in ranges)}


def _holders(term: str, postings: Mapping[str, bytes]) -> dict[int, float]:
    """A term that no document holds is taken as short for a longer one, as `auth` is for `authentication`."""
    forms = (
        [term]
        if term in postings or len(term) < _SHORTEST_PREFIX
        else [each for each in postings if each.startswith(term)]
    )
    entries = sorted(entry for form in forms for entry in struct.iter_unpack(POSTING, postings.get(form, b"")))
    return dict(entries)


def rank(view: View, corpus: Corpus, name: str, blobs: Mapping[str, str], query: str, most: int) -> Ranking:
    wanted = query_terms(query)
    postings = _postings(view, corpus, name, blobs, wanted)
    lists = {term: _holders(term, postings) for term in wanted}
    # A few imagined documents keep the weights sensible in a set of two or three.
    size = len(blobs) + 4
    idf = {term: math.log(1 + (size - (held := max(len(lists[term]), 0.75)) + 0.5) / (held + 0.5)) for term in wanted}
    weights = {term: value / sum(idf.values()) for term, value in idf.items()}
    scores: dict[int, float] = defaultdict(float)
    coverage: dict[int, float] = defaultdict(float)
    for term, entries in lists.items():
        for document, weight in entries.items():
            scores[document] += weights[term] * weight
            coverage[document] += weights[term]
    paths = list(blobs)
    best = sorted(scores, key=lambda document: (-scores[document], document))[:most]
    pages = corpus.pages({paths[document]: blobs[paths[document]] for document in best})
    hits = []
    for document in best:
        share, part = best_part(pages[paths[document]], weights)
        matched = sum(document in entries for entries in lists.values())
        hits.append(
            Hit(paths[document], scores[document] + _PASSAGE_SHARE * share, coverage[document], part, share, matched)
        )
    return Ranking(sorted(hits, key=lambda hit: -hit.score), weights, {term for term in wanted if not lists[term]})


def best_part(page: Page, weights: Mapping[str, float]) -> tuple[float, Part | None]:
    """The passage that holds most of the question, and how much. Words that stand together count extra."""
    title = set(terms(page.title))
    pairs = set(pairwise(weights))

    def share(part: Part) -> float:
        words = terms(f"{part.section} {part.text}")
        held = set(words)
        together = sum(weights[a] + weights[b] for a, b in pairs & set(pairwise(words)))
        return (
            sum(weight * (1 if term in held else 0.7 * (term in title)) for term, weight in weights.items())
            + together / 4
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
        return round(sum(weights[term] for term in sorted(found)) + 0.01 * bool(held[start]), 6)

    start = max(range(len(told)), key=worth, default=0) if len(text) > _EXCERPT else 0
    return shorten(" ".join(told[start:]), _EXCERPT)
