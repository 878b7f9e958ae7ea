"""Search mode: the records, docs, commits and episodes that answer a question."""

from collections.abc import Mapping, Sequence

from gitwhy.answers import episodes
from gitwhy.answers.evidence import file_ref
from gitwhy.answers.rows import Rows
from gitwhy.answers.target import Target
from gitwhy.answers.timing import COMMENTS, HISTORY
from gitwhy.answers.types import CommitRow, DecisionRow, DocRow, EpisodeRow, SearchAnswer
from gitwhy.decisions.model import Standing
from gitwhy.history.model import Commit
from gitwhy.ledger.book import RULINGS
from gitwhy.search.commits import find_commits
from gitwhy.search.corpus import Corpus
from gitwhy.search.documents import COVERED, find
from gitwhy.search.keywords import Hit, best_part, excerpt, query_terms
from gitwhy.text.words import terms

_RECORDS = 8
_DOCS = 3
_COMMITS = 5
_EPISODES = 3


def search_answer(rows: Rows, query: str, targets: Sequence[Target]) -> SearchAnswer:
    """What answers a question. Commits are searched as far back as there was time to index them."""
    deadline = rows.view.project.deadline
    answer: SearchAnswer = {"mode": "search", "query": query, "decisions": [], "related_documentation": []}
    corpus = Corpus.of(rows.ledger)
    with deadline.part(RULINGS):
        rows.ledger.require_whole()
        answer["decisions"] = [row for _, row in record_hits(rows, corpus, query, _RECORDS, semantic=True)]
    if targets:
        _add_targets(answer, rows, targets)
    with deadline.part("docs"):
        rows.ledger.require_whole()
        answer["related_documentation"] = _docs(rows, corpus, query)
    with deadline.part("commits"):
        rows.view.history.make_searchable()
    commits: list[Commit] = []
    with deadline.part("commits"):
        commits, found = _commits(rows, query)
        if found:
            answer["commits"] = found
    with deadline.part(HISTORY):
        if facts := episodes.episodes_of(rows, targets) if targets else _episodes(rows, query, commits):
            answer["episodes"] = facts
    return answer


def _add_targets(answer: SearchAnswer, rows: Rows, targets: Sequence[Target]) -> None:
    from gitwhy.answers.comments import code_rationale
    from gitwhy.answers.path import target_context
    from gitwhy.linking.inference import Inference

    answer["target_context"] = target_context(rows, Inference(rows.ledger), targets)
    if answer["decisions"] and not rows.full:
        return
    with rows.view.project.deadline.part(COMMENTS):
        if comments := [row for each in targets for row in code_rationale(rows, each, about=answer["query"])]:
            answer["code_rationale"] = comments


def record_hits(rows: Rows, corpus: Corpus, query: str, cap: int, *, semantic: bool) -> list[tuple[float, DecisionRow]]:
    hits, weights, _ = find(rows.view, corpus, "records", corpus.records, query, semantic=semantic, full=rows.full)
    found = [(hit, standing) for hit in rows.capped(hits, cap) if (standing := rows.ledger.at(hit.path))]
    built = rows.decisions(standing for _, standing in found)
    return [
        (hit.score, _with_excerpt(row, corpus, hit, standing, weights))
        for row, (hit, standing) in zip(built, found, strict=True)
    ]


def _with_excerpt(
    row: DecisionRow, corpus: Corpus, hit: Hit, standing: Standing, weights: Mapping[str, float]
) -> DecisionRow:
    """The index reads the working file, but an excerpt comes from the text that the row stands for."""
    part = None if standing.text_changed else hit.part
    if part and corpus.records[hit.path] != standing.blob:
        part = best_part(corpus.pages({hit.path: standing.blob})[hit.path], weights)[1]
    return {
        **row,
        "excerpt": excerpt(part.text, weights) if part else row["decision"],
        "section": part.section if part else "",
    }


def _docs(rows: Rows, corpus: Corpus, query: str) -> list[DocRow]:
    hits, weights, _ = find(rows.view, corpus, "docs", corpus.docs, query, full=rows.full)
    # A long manual holds almost any words somewhere, so a doc must answer in one passage.
    shown = rows.capped((hit for hit in hits if hit.passage >= COVERED + 0.1), _DOCS)
    pages = corpus.pages({hit.path: corpus.docs[hit.path] for hit in shown})
    return [
        {
            "file": hit.path,
            "title": pages[hit.path].title or hit.path,
            "excerpt": excerpt(part.text, weights),
            "section": part.section,
            "provenance": "doc",
            "evidence_refs": [file_ref("doc", hit.path, corpus.docs[hit.path], (part.line, part.end))],
        }
        for hit in shown
        if (part := hit.part)
    ]


def _commits(rows: Rows, query: str) -> tuple[list[Commit], list[CommitRow]]:
    hits, weights = find_commits(rows.view.history, query)
    shown = rows.capped(hits, _COMMITS)
    built = rows.commits(hit.commit.oid for hit in shown)
    told = (excerpt(" ".join(hit.message.paragraphs), weights) for hit in shown)
    return [hit.commit for hit in shown], [{**row, "excerpt": text} for row, text in zip(built, told, strict=True)]


def _episodes(rows: Rows, query: str, commits: Sequence[Commit]) -> list[EpisodeRow]:
    wanted = set(query_terms(query))
    facts = [*episodes.recorded(rows.ledger.pages.episodes), *episodes.derived(rows, commits)]
    shares = [(len(wanted.intersection(terms(" ".join([row["text"], *row["paths"]])))), row) for row in facts]
    return rows.capped(
        (row for share, row in sorted(shares, key=lambda pair: -pair[0]) if share and share >= len(wanted) / 2),
        _EPISODES,
    )
