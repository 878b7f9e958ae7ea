"""Ranks the commits and the documents that a question is about, whether or not they give its reason."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from gitwhy.reasons.judge import Rated, Task, fitted_weights, score_of
from gitwhy.reasons.passage import Features
from gitwhy.reasons.quotes import Quote


def by_source(quotes: Iterable[Quote]) -> dict[str, list[Quote]]:
    """Returns the quotes that were found by their words, under their commit or their file."""
    found = defaultdict(list)
    for quote in quotes:
        if "bm25" in quote.features:
            found[quote.passage.commit or quote.passage.file or ""].append(quote)
    return found


def pooled(quotes: Sequence[Quote]) -> Features:
    """Returns the features of a commit or a file: the highest of each among its quotes, and those of the first."""
    highest: Features = {}
    for quote in quotes:
        for name, value in quote.features.items():
            highest[name] = max(value, highest.get(name, value))
    best = max(quotes, key=lambda quote: quote.features["bm25"])
    return highest | {f"{name}, at its best": value for name, value in best.features.items()}


def sources_about(rated: Iterable[Rated]) -> list[Rated]:
    """Returns each commit's and each file's first quote with the score of the whole, the best first."""
    weights = fitted_weights()[Task.ABOUT]
    sources = by_source(each.quote for each in rated).values()
    return sorted((Rated(each[0], score_of(pooled(each), weights)) for each in sources), key=lambda each: -each.score)
