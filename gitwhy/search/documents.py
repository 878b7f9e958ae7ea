"""The records or docs that answer a question. No answer is better than a wrong one."""

from collections.abc import Mapping

from gitwhy.context.snapshot import Snapshot
from gitwhy.problems import ProblemKind, in_file
from gitwhy.search.corpus import Corpus
from gitwhy.search.index import KeywordIndex
from gitwhy.search.judging import COVERED, answers, touches
from gitwhy.search.keywords import Hit, Ranking, query_terms, rank, terms_to_look_up, without_pieces
from gitwhy.search.meaning import meaning_for

_HITS_JUDGED = 3
_REREAD = {"records": 16, "docs": 8}
_NEAR_BEST = 0.4
_BEST_MEANING_SHARE = 0.8
_OUTSET_MEANING_SHARE = 1.1
_NEAR_IN_MEANING = 0.3


def find(
    snapshot: Snapshot,
    corpus: Corpus,
    name: str,
    blobs: Mapping[str, str],
    query: str,
    *,
    semantic: bool = False,
    full: bool = False,
) -> Ranking:
    """Returns the hits by keyword, merged with the model's where `semantic` is set and the model is installed."""
    index = KeywordIndex(snapshot, name, corpus.readable_pages, blobs)
    holders, problems = index.holders(terms_to_look_up(query_terms(query)))
    asked = without_pieces(query, holders)
    if name == "docs":
        snapshot.repo.warn(
            *(in_file(ProblemKind.SKIPPED_INPUT, path, complaint) for path, complaint in problems.items())
        )
    ranking = rank(asked, holders, blobs, corpus.readable_pages, len(blobs) if full else _REREAD[name])
    hits = ranking.hits
    if semantic and blobs and meaning_for(snapshot.repo):
        hits = _with_meaning(snapshot, corpus, blobs, query, hits)
    if not any(touches(hit, ranking, query) for hit in hits[:_HITS_JUDGED]):
        return ranking._replace(hits=[])
    near = (hit for hit in hits if hit.score >= _NEAR_BEST * hits[0].score)
    return ranking._replace(hits=[hit._replace(answers=answers(hit, hits[0], ranking, query)) for hit in near])


def _with_meaning(
    snapshot: Snapshot, corpus: Corpus, blobs: Mapping[str, str], query: str, hits: list[Hit]
) -> list[Hit]:
    """Returns the documents that share words with the question or come near it, best first by both together."""
    from gitwhy.search.semantic import embed, similarities

    known = {hit.path: hit for hit in hits}
    merged = []
    pages = corpus.readable_pages(blobs)
    for path, close in similarities(snapshot.repo, pages, embed(query)).items():
        if path in known or close.best >= _NEAR_IN_MEANING:
            hit = known.get(path, Hit(path, 0, 0, None))
            score = hit.score + _BEST_MEANING_SHARE * close.best + _OUTSET_MEANING_SHARE * close.outset
            part = hit.part if hit.coverage >= COVERED else close.part
            merged.append(hit._replace(score=score, part=part, closeness=close.best))
    return sorted(merged, key=lambda hit: -hit.score)
