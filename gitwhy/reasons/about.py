"""Ranks the commits and the documents that a question is about, whether or not they give its reason."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from gitwhy.reasons.judge import Rated, Task, fitted_weights, score_of
from gitwhy.reasons.passage import Features
from gitwhy.reasons.quotes import Quote

_POOLED = (
    *("bm25", "share of best", "hits beside it", "in passage", "in one sentence", "together", "spelled in quote"),
    *("terms in passage", "needed but lacking", "lacks a name", "has the names", "terms asked", "weight asked"),
    *("nowhere", "most in any passage", "bm25 of file", "in file", "in title", "in opening", "passages of file"),
    *("score of message", "in passage or diff"),
)
FAR_BEHIND = 3.0
_HALF_AS_GOOD = 0.5
MOST_OF_IT = 0.62
"""A search for a few keywords expects a passage that has this much of them, whatever the judge says."""
_HALF_OF_IT, _SOME_OF_IT = 0.45, 0.25


def by_source(quotes: Iterable[Quote]) -> dict[str, list[Quote]]:
    """Returns the quotes that were found by their words, under their commit or their file."""
    found = defaultdict(list)
    for quote in quotes:
        if "bm25" in quote.features:
            found[quote.passage.commit or quote.passage.file or ""].append(quote)
    return found


def pooled(quotes: Sequence[Quote]) -> Features:
    """Returns the features of a commit or a file: the highest of each among its quotes."""
    return {
        name: max(held)
        for name in _POOLED
        if (held := [each.features[name] for each in quotes if name in each.features])
    }


def files_about(quotes: Iterable[Quote], *, trust_the_judge: bool) -> list[Rated]:
    """Returns each file's first quote and score, best first; none unless the first is about the question."""
    weights = fitted_weights()[Task.DOCUMENT]
    found = _ranked(quotes, lambda features: score_of(features, weights))
    if found and ((trust_the_judge and found[0].score >= 0) or found[0].quote.features["in passage"] >= MOST_OF_IT):
        return [each for each in found if each.score >= found[0].score - FAR_BEHIND]
    return []


def commits_about(quotes: Iterable[Quote]) -> list[Rated]:
    """Returns the same for commits. One word of several is not enough, unless it is about half of the question."""
    found = _ranked(quotes, lambda features: features["score of message"])

    def holds_enough(features: Features) -> bool:
        has_two_words = features["terms in passage"] > math.log1p(1)
        return features["in passage or diff"] >= (_SOME_OF_IT if has_two_words else _HALF_OF_IT)

    is_about = any(holds_enough(each.quote.features) for each in found)
    return [each for each in found if is_about and each.score >= _HALF_AS_GOOD * found[0].score]


def _ranked(quotes: Iterable[Quote], score: Callable[[Features], float]) -> list[Rated]:
    firsts = (each[0]._replace(features=pooled(each)) for each in by_source(quotes).values())
    return sorted((Rated(each, score(each.features)) for each in firsts), key=lambda each: -each.score)
