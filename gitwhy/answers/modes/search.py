"""Search mode: the records, docs, commits and episodes that answer a question."""

from collections.abc import Mapping, Sequence

from gitwhy.answers.evidence import file_ref
from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.lanes import episodes
from gitwhy.answers.target import Target
from gitwhy.answers.timing import COMMENTS, HISTORY, SYMBOLS
from gitwhy.answers.types import CommitRow, DecisionRow, DocRow, EpisodeRow, SearchAnswer
from gitwhy.decisions.standing import Standing
from gitwhy.history.commit import Commit
from gitwhy.ledger.ledger import RULINGS
from gitwhy.search.commits import find_commits
from gitwhy.search.corpus import Corpus
from gitwhy.search.documents import COVERED, find
from gitwhy.search.keywords import Hit, best_part, excerpt, query_terms
from gitwhy.source.symbols.names import name_in
from gitwhy.text.words import terms

_RECORDS = 8
_DOCS = 3
_COMMITS = 5
_EPISODES = 3
# A long manual holds almost any words somewhere, so a doc must answer in one passage.
_COVERED_BY_A_PASSAGE = COVERED + 0.1


def search_answer(inquiry: Inquiry, query: str, targets: Sequence[Target], symbol: bool | str = False) -> SearchAnswer:
    """What answers a question. Commits are searched as far back as there was time to index them."""
    deadline = inquiry.deadline
    answer: SearchAnswer = {"mode": "search", "query": query, "decisions": [], "related_documentation": []}
    corpus = Corpus.of(inquiry.ledger)
    with deadline.part(RULINGS):
        inquiry.ledger.require_whole()
        answer["decisions"] = [row for _, row in record_hits(inquiry, corpus, query, _RECORDS, semantic=True)]
    answer["has_records"] = inquiry.has_records
    with deadline.part(SYMBOLS):
        _add_symbols(answer, inquiry, symbol)
    if targets:
        _add_targets(answer, inquiry, targets)
    with deadline.part("docs"):
        inquiry.ledger.require_whole()
        answer["related_documentation"] = _docs(inquiry, corpus, query)
    with deadline.part("commits"):
        inquiry.history.make_searchable()
    commits: list[Commit] = []
    with deadline.part("commits"):
        commits, found = _commits(inquiry, query)
        if found:
            answer["commits"] = found
    with deadline.part(HISTORY):
        facts = episodes.episodes_of(inquiry, targets) if targets else _episodes(inquiry, query, commits)
        if facts:
            answer["episodes"] = facts
    return answer


def _add_symbols(answer: SearchAnswer, inquiry: Inquiry, symbol: bool | str) -> None:
    """Sets `symbols` if one was asked for, or if the question is a name or has one in it."""
    name = symbol if isinstance(symbol, str) and symbol else name_in(answer["query"])
    if name:
        from gitwhy.answers.lanes.symbols import symbols_called

        is_the_question = bool(symbol) or len(answer["query"].split()) == 1
        if rows := symbols_called(inquiry, name, or_removed=is_the_question, is_surely_code=bool(symbol)):
            answer["symbols"] = rows


def _add_targets(answer: SearchAnswer, inquiry: Inquiry, targets: Sequence[Target]) -> None:
    from gitwhy.answers.lanes.comments import comment_rows
    from gitwhy.answers.lanes.targets import target_contexts
    from gitwhy.linking.inference import Inference

    answer["target_context"] = target_contexts(inquiry, targets, Inference(inquiry.ledger))
    if answer["decisions"] and not inquiry.full:
        return
    with inquiry.deadline.part(COMMENTS):
        if comments := [row for each in targets for row in comment_rows(inquiry, each, about=answer["query"])]:
            answer["code_rationale"] = comments


def record_hits(
    inquiry: Inquiry, corpus: Corpus, query: str, cap: int, *, semantic: bool
) -> list[tuple[float, DecisionRow]]:
    """The rows of the records that answer a question, best first, each with its score."""
    hits, weights, _ = find(
        inquiry.snapshot, corpus, "records", corpus.records, query, semantic=semantic, full=inquiry.full
    )
    found = [(hit, standing) for hit in inquiry.capped(hits, cap) if (standing := inquiry.ledger.at(hit.path))]
    built = inquiry.decision_rows(standing for _, standing in found)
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


def _docs(inquiry: Inquiry, corpus: Corpus, query: str) -> list[DocRow]:
    hits, weights, _ = find(inquiry.snapshot, corpus, "docs", corpus.docs, query, full=inquiry.full)
    shown = inquiry.capped((hit for hit in hits if hit.passage >= _COVERED_BY_A_PASSAGE), _DOCS)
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


def _commits(inquiry: Inquiry, query: str) -> tuple[list[Commit], list[CommitRow]]:
    hits, weights = find_commits(inquiry.history, query)
    shown = inquiry.capped(hits, _COMMITS)
    built = inquiry.commits.rows(hit.commit.oid for hit in shown)
    told = (excerpt(" ".join(hit.message.paragraphs), weights) for hit in shown)
    return [hit.commit for hit in shown], [{**row, "excerpt": text} for row, text in zip(built, told, strict=True)]


def _episodes(inquiry: Inquiry, query: str, commits: Sequence[Commit]) -> list[EpisodeRow]:
    """The recorded episodes, and those in the commits found, that hold at least half of the question's terms."""
    wanted = set(query_terms(query))
    facts = [*episodes.recorded(inquiry.ledger.episodes), *episodes.derived(inquiry, commits)]
    shares = [(len(wanted.intersection(terms(" ".join([row["text"], *row["paths"]])))), row) for row in facts]
    return inquiry.capped(
        (row for share, row in sorted(shares, key=lambda pair: -pair[0]) if share and share >= len(wanted) / 2),
        _EPISODES,
    )
