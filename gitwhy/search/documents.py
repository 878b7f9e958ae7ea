"""The records or docs that answer a question. No answer is better than a wrong one."""

from collections.abc import Mapping

from gitwhy.cache.postings import PostingStore
from gitwhy.context.snapshot import Snapshot
from gitwhy.problems import Problem, ProblemKind, in_file
from gitwhy.search import model_files
from gitwhy.search.corpus import Corpus, Part
from gitwhy.search.index import KeywordIndex
from gitwhy.search.keywords import Hit, Ranking, names_in, query_terms, rank

COVERED = 0.4
"""A document that holds this share of a question answers it."""
_COVERED_WITHOUT_A_NAME = 0.5
_COVERED_IF_LONG = 0.15
_HITS_JUDGED = 3
_FEW_TERMS = 3
_ERROR_CHARACTERS = 120
_REREAD = {"records": 16, "docs": 8}
_NEAR_BEST = 0.4
_MEANING_SHARE = 2.0
_CLOSE_IN_MEANING = 0.42
_NEAR_IN_MEANING = 0.75 * _CLOSE_IN_MEANING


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
    """Keyword hits, merged with the model's where `semantic` is set and the model is installed."""
    index = KeywordIndex(PostingStore(snapshot.cache, name), snapshot.deadline, corpus.readable_pages, blobs)
    holders, problems = index.holders(query_terms(query))
    if name == "docs":
        snapshot.warn(*(in_file(ProblemKind.SKIPPED_INPUT, path, complaint) for path, complaint in problems.items()))
    ranking = rank(holders, blobs, corpus.readable_pages, len(blobs) if full else _REREAD[name])
    hits = ranking.hits
    answered = any(_answers(hit, ranking, query) for hit in hits[:_HITS_JUDGED])
    if semantic and blobs and model_files.is_ready() and (close := _closeness(snapshot, corpus, blobs, query)):
        hits = _with_meaning(hits, close)
        means_it = close[hits[0].path][0] >= _CLOSE_IN_MEANING and ranking.unknown.isdisjoint(names_in(query))
        answered = answered or means_it
        hits = [hit for hit in hits if hit.coverage or close[hit.path][0] >= _NEAR_IN_MEANING]
    return ranking._replace(hits=[hit for hit in hits if answered and hit.score >= _NEAR_BEST * hits[0].score])


def _closeness(
    snapshot: Snapshot, corpus: Corpus, blobs: Mapping[str, str], query: str
) -> dict[str, tuple[float, Part | None]]:
    """Returns nothing, with a warning, if the model can't be loaded."""
    from gitwhy.search.semantic import embed, similarities

    try:
        question = embed(query)
    except Exception as error:  # Neither library has a base class for its errors.
        hint = "`git why model remove`, then `git why model download`"
        warning = f"the semantic model can't be used ({str(error)[:_ERROR_CHARACTERS]}); {hint}"
        snapshot.warn(Problem(ProblemKind.UNUSABLE_MODEL, "", warning))
        return {}
    return similarities(snapshot.memo, snapshot.deadline, corpus.readable_pages(blobs), blobs, question)


def _with_meaning(hits: list[Hit], close: Mapping[str, tuple[float, Part | None]]) -> list[Hit]:
    """Returns every document, best first by its words and its meaning together."""
    known = {hit.path: hit for hit in hits}
    merged = []
    for path, (closeness, part) in close.items():
        hit = known.get(path, Hit(path, 0, 0, None))
        passage = hit.part if hit.coverage >= COVERED else part
        merged.append(Hit(path, hit.score + _MEANING_SHARE * closeness, hit.coverage, passage))
    return sorted(merged, key=lambda hit: -hit.score)


def _answers(hit: Hit, ranking: Ranking, query: str) -> bool:
    """A long question in everyday words shares few of them with its answer. Keywords and names must be found."""
    if ranking.unknown & names_in(query):
        return hit.coverage >= _COVERED_WITHOUT_A_NAME
    is_long = len(ranking.weights) > _FEW_TERMS
    return hit.coverage >= COVERED or (is_long and hit.matched > 1 and hit.coverage >= _COVERED_IF_LONG)
