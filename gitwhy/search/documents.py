"""The records or docs that answer a question. No answer is better than a wrong one."""

from collections.abc import Mapping

from gitwhy.ledger.view import View
from gitwhy.search import model
from gitwhy.search.corpus import Corpus
from gitwhy.search.keywords import Hit, Ranking, rank

COVERED = 0.4
_NEAR_BEST = 0.5
_MEANING_SHARE = 1.6
_CLOSE_IN_MEANING = 0.42


def find(view: View, corpus: Corpus, name: str, blobs: Mapping[str, str], query: str, *, semantic: bool = False) -> Ranking:
    """Keyword hits, merged with the model's where `semantic` is set and the model is installed."""
    ranking = rank(view, corpus, name, blobs, query)
    hits = ranking.hits
    answered = any(hit.coverage >= COVERED for hit in hits[:3])
    if semantic and blobs and model.is_ready():
        from gitwhy.search.semantic import similarities

        if close := similarities(view, corpus, blobs, query):
            known = {hit.path: hit for hit in hits}
            merged = (
                Hit(path, hit.score + _MEANING_SHARE * closeness, hit.coverage, hit.part if hit.coverage >= COVERED else part)
                for path, (closeness, part) in close.items()
                for hit in [known.get(path, Hit(path, 0, 0, None))]
            )
            hits = sorted(merged, key=lambda hit: -hit.score)
            answered = answered or close[hits[0].path][0] >= _CLOSE_IN_MEANING
            hits = [hit for hit in hits if hit.coverage or close[hit.path][0] >= _CLOSE_IN_MEANING - 0.1]
    return ranking._replace(hits=[hit for hit in hits if answered and hit.score >= _NEAR_BEST * hits[0].score])
