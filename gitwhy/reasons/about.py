"""Ranks the commits and the documents that a question is about, whether or not they give its reason."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from gitwhy.reasons.judge import Rated, Task, fitted_weights, score_of
from gitwhy.reasons.passage import Features
from gitwhy.reasons.quotes import Quote

_POOLED = (
    *("bm25", "share of best", "hits beside it", "in passage", "in one sentence", "in heading", "together"),
    *("spelled in quote", "terms in passage", "needed but lacking", "lacks a name", "has the names", "closeness"),
    *("terms asked", "weight asked", "nowhere", "most in any passage"),
    *("bm25 of file", "in file", "in title", "in opening", "passages of file", "kind changelog"),
    *("bm25 of message", "in message or paths", "in passage or diff", "in added lines", "subject", "source size"),
    *("files changed", "chore", "surely a reason"),
)
# Where the sentence model is installed: what its cosine adds to a score, and the cosine that adds nothing.
_MEANING, _CLOSE = 7.0, 0.4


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


def sources_about(task: Task, rated: Iterable[Rated]) -> list[Rated]:
    """Returns each commit's or file's first quote with the features and the score of the whole, best first."""
    found = []
    for quotes in by_source(each.quote for each in rated).values():
        features = pooled(quotes)
        by_meaning = _MEANING * (features.get("closeness", _CLOSE) - _CLOSE)
        found.append(
            Rated(quotes[0]._replace(features=features), score_of(features, fitted_weights()[task]) + by_meaning)
        )
    return sorted(found, key=lambda each: -each.score)
