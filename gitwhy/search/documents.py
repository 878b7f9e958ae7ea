"""The records or docs that answer a question. No answer is better than a wrong one."""

from collections.abc import Mapping

from gitwhy.ledger.view import View
from gitwhy.search import model
from gitwhy.search.corpus import Corpus
from gitwhy.search.keywords import Hit, Ranking, names_in, rank

COVERED = 0.4
_FEW_TERMS = 3
_REREAD = {"records": 16, "docs": 8}
_NEAR_BEST = 0.4
_MEANING_SHARE = 2.0
_CLOSE_IN_MEANING = 0.42


def find(
    view: View,
    corpus: Corpus,
    name: str,
    blobs: Mapping[str, str],
    query: str,
    *,
    semantic: bool = False,
    full: bool = False,
) -> Ranking:
    """Keyword hits, merged with the model's where `semantic` is set and the model is installed."""
    ranking = rank(view, corpus, name, blobs, query, len(blobs) if full else _REREAD[name])
    hits = ranking.hits
    answered = any(_answers(hit, ranking, query) for hit in hits[:3])
    if semantic and blobs and model.is_ready():
        from gitwhy.search.semantic import similarities

        if close := similarities(view, corpus, blobs, query):
            known = {hit.path: hit for hit in hits}
            merged = (
                Hit(
                    path,
                    hit.score + _MEANING_SHARE * closeness,
                    hit.coverage,
                    hit.part if hit.coverage >= COVERED else part,
                )
                for path, (closeness, part) in close.items()
                for hit in [known.get(path, Hit(path, 0, 0, None))]
            )
            hits = sorted(merged, key=lambda hit: -hit.score)
            answered = answered or (
                close[hits[0].path][0] >= _CLOSE_IN_MEANING and ranking.unknown.isdisjoint(names_in(query))
            )
            hits = [hit for hit in hits if hit.coverage or close[hit.path][0] >= _CLOSE_IN_MEANING * 0.75]
    return ranking._replace(hits=[hit for hit in hits if answered and hit.score >= _NEAR_BEST * hits[0].score])


def _answers(hit: Hit, ranking: Ranking, query: str) -> bool:
    """A long question in everyday words shares few of them with its answer. Keywords and names must be found."""
    if ranking.unknown & names_in(query):
        return hit.coverage >= COVERED + 0.1
    return hit.coverage >= COVERED or (len(ranking.weights) > _FEW_TERMS and hit.matched >= 2 and hit.coverage >= 0.15)
