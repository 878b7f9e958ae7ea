"""Search mode: the records, docs, commits and episodes that answer a question."""

from collections.abc import Mapping, Sequence

from gitwhy.answers.evidence import file_ref
from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.sections import episodes
from gitwhy.answers.sections.comments import comment_rows
from gitwhy.answers.sections.symbols import symbols_called
from gitwhy.answers.sections.targets import target_contexts
from gitwhy.answers.target import Target
from gitwhy.answers.timing import COMMENTS, HISTORY, SYMBOLS
from gitwhy.answers.types import CommitRow, DecisionRow, DocRow, EpisodeRow, SearchAnswer
from gitwhy.decisions.standing import Authority, Standing
from gitwhy.history.commit import Act, Commit
from gitwhy.ledger.ledger import RULINGS, Ledger
from gitwhy.linking.inference import Inference
from gitwhy.search.commits import find_commits
from gitwhy.search.corpus import Corpus
from gitwhy.search.documents import find
from gitwhy.search.judging import COVERED_BY_A_PASSAGE
from gitwhy.search.keywords import Hit, best_part, excerpt, query_terms
from gitwhy.source.symbols.names import name_in
from gitwhy.text.filenames import is_document, name_of
from gitwhy.text.words import terms

_RECORDS = 8
_DOCS = 3
_COMMITS = 5
_OWN_COMMITS = 3
"""How many more commits are looked at for each record, in case they are its own."""
_EXPLAINED = 2
_EPISODES = 3
_WITHDRAWN_SHARE = 0.9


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
        answer["related_documentation"] = _docs(inquiry, corpus, query, answer["decisions"])
    with deadline.part("commits"):
        inquiry.history.make_searchable()
    commits: list[Commit] = []
    with deadline.part("commits"):
        commits, found = _commits(inquiry, query, answer["decisions"])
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
        is_the_question = bool(symbol) or len(answer["query"].split()) == 1
        if rows := symbols_called(inquiry, name, or_removed=is_the_question, is_surely_code=bool(symbol)):
            answer["symbols"] = rows


def _add_targets(answer: SearchAnswer, inquiry: Inquiry, targets: Sequence[Target]) -> None:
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
    found = inquiry.capped(_in_force_first(inquiry.ledger, hits), cap)
    built = inquiry.decision_rows(standing for _, standing in found)
    return [
        (hit.score, _with_excerpt(row, corpus, hit, standing, weights))
        for row, (hit, standing) in zip(built, found, strict=True)
    ]


def _in_force_first(ledger: Ledger, hits: Sequence[Hit]) -> list[tuple[Hit, Standing]]:
    """Returns the hits with their records. A record in force comes just before the one that it replaced."""
    found = [(hit, standing) for hit in hits if (standing := ledger.at(hit.path))]
    found.sort(key=lambda pair: -pair[0].score * (_WITHDRAWN_SHARE if pair[1].authority is Authority.WITHDRAWN else 1))
    by_path = {hit.path: hit for hit in hits}
    ordered: dict[str, tuple[Hit, Standing]] = {}
    for hit, standing in found:
        if heir := _heir_of(ledger, standing):
            own = by_path.get(heir.path, Hit(heir.path, 0, 0, None))
            ordered.setdefault(heir.path, (own._replace(score=max(own.score, hit.score)), heir))
        ordered.setdefault(hit.path, (hit, standing))
    return list(ordered.values())


def _heir_of(ledger: Ledger, standing: Standing) -> Standing | None:
    """Returns the accepted record at the end of a chain of supersessions, if there is one."""
    seen = {standing.id}
    while standing.superseded_by and standing.superseded_by not in seen:
        seen.add(standing.superseded_by)
        if not (successor := ledger.called(standing.superseded_by)):
            return None
        standing = successor
    return standing if len(seen) > 1 and standing.authority is Authority.ACCEPTED else None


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
        "answers_question": hit.answers,
    }


def _docs(inquiry: Inquiry, corpus: Corpus, query: str, records: Sequence[DecisionRow]) -> list[DocRow]:
    """The docs that answer in one passage. A passage that was shown already, in a record or a doc, is a copy."""
    hits, weights, _ = find(inquiry.snapshot, corpus, "docs", corpus.docs, query, full=inquiry.full)
    answering = [(hit.path, hit.part) for hit in hits if hit.part and hit.passage >= COVERED_BY_A_PASSAGE]
    pages = corpus.pages({path: corpus.docs[path] for path, _ in answering})
    rows: dict[str, DocRow] = {}
    for path, part in answering:
        text = excerpt(part.text, weights)
        if text not in rows or _is_plainer(path, rows[text]["file"]):
            rows[text] = {
                "file": path,
                "title": pages[path].title or path,
                "excerpt": text,
                "section": part.section,
                "provenance": "doc",
                "evidence_refs": [file_ref("doc", path, corpus.docs[path], (part.line, part.end))],
            }
    quoted = {row.get("excerpt") for row in records}
    return inquiry.capped((row for text, row in rows.items() if text not in quoted), _DOCS)


def _is_plainer(path: str, other: str) -> bool:
    """The original of a doc has a shorter path than its copies for older versions or other languages."""
    return (len(path), path) < (len(other), other)


def _commits(inquiry: Inquiry, query: str, records: Sequence[DecisionRow]) -> tuple[list[Commit], list[CommitRow]]:
    hits, weights = find_commits(inquiry.snapshot, query)
    hits = inquiry.capped(hits, _COMMITS + len(records) * _OWN_COMMITS)
    own = _own_commits(inquiry, [hit.commit for hit in hits], records)
    shown = inquiry.capped((hit for hit in hits if hit.commit not in own), _COMMITS)
    rows = []
    for rank, (hit, row) in enumerate(zip(shown, inquiry.commits.rows(hit.commit.oid for hit in shown), strict=True)):
        if rank < _EXPLAINED and not hit.message.paragraphs:
            row = inquiry.explainer.row(hit.commit.oid)
        row["excerpt"] = excerpt(" ".join(hit.message.paragraphs), weights)
        if hit.wrote:
            row["wrote"] = {"file": hit.wrote.path, "line": hit.wrote.line, "text": hit.wrote.text}
        rows.append(row)
    return [hit.commit for hit in shown], rows


def _own_commits(inquiry: Inquiry, commits: Sequence[Commit], records: Sequence[DecisionRow]) -> set[Commit]:
    """The commits that added one of the records shown, or changed it and no code. They say nothing more than it."""
    names = {name_of(row["file"]) for row in records if row["file"]}
    changes = inquiry.history.changes_of([commit.seq for commit in commits]) if names else []
    with_code = {change.commit for change in changes if not is_document(change.path)}
    own = (change for change in changes if name_of(change.path) in names)
    return {change.commit for change in own if change.act == Act.ADDED or change.commit not in with_code}


def _episodes(inquiry: Inquiry, query: str, commits: Sequence[Commit]) -> list[EpisodeRow]:
    """The recorded episodes, and those in the commits found, that hold at least half of the question's terms."""
    wanted = set(query_terms(query))
    facts = [*episodes.recorded(inquiry.ledger.episodes), *episodes.derived(inquiry, commits)]
    shares = [(len(wanted.intersection(terms(" ".join([row["text"], *row["paths"]])))), row) for row in facts]
    return inquiry.capped(
        (row for share, row in sorted(shares, key=lambda pair: -pair[0]) if share and share >= len(wanted) / 2),
        _EPISODES,
    )
