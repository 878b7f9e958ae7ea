"""Search mode: the reason that a question asks for, and the records, docs, commits and episodes that are about it."""

from collections.abc import Sequence

from gitwhy.answers.discussions import discussion_rows
from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.rows import passage_refs
from gitwhy.answers.sections import episodes
from gitwhy.answers.sections.comments import comment_rows
from gitwhy.answers.sections.commits_found import commit_hits, line_hits
from gitwhy.answers.sections.records_found import record_hits
from gitwhy.answers.sections.symbols import symbols_called
from gitwhy.answers.sections.targets import target_contexts
from gitwhy.answers.target import Target
from gitwhy.answers.timing import COMMENTS, DISCUSSIONS, HISTORY, SYMBOLS
from gitwhy.answers.types import CommitRow, DecisionRow, DocRow, EpisodeRow, SearchAnswer
from gitwhy.answers.why import why_rows
from gitwhy.ledger.ledger import RULINGS
from gitwhy.linking.inference import Inference
from gitwhy.reasons.judge import Rated, each_once
from gitwhy.reasons.passage import PassageKind
from gitwhy.reasons.question import Question, question_of
from gitwhy.reasons.search import Findings
from gitwhy.reasons.threads.judged import on_question
from gitwhy.reasons.ties import commit_called
from gitwhy.source.symbols.names import could_be_name, name_in
from gitwhy.text.wording import gives_a_reason
from gitwhy.text.words import terms

_RECORDS = 8
_DOCS = 3
_EPISODES = 3


def search_answer(inquiry: Inquiry, query: str, targets: Sequence[Target], symbol: bool | str = False) -> SearchAnswer:
    """What answers a question. The records come first, since the rest may take long to index."""
    if worktree := inquiry.snapshot.worktree:
        worktree.prefetch_tracked()
    deadline, question = inquiry.deadline, question_of(query)
    answer: SearchAnswer = {"mode": "search", "query": query, "why": [], "decisions": [], "related_documentation": []}
    of_symbol: list[Rated] = []
    with deadline.part(RULINGS):
        inquiry.ledger.require_whole()
        found = inquiry.search(question, inquiry.record_files)
        answer["decisions"] = [row for _, row in record_hits(inquiry, found, _RECORDS)]
        answer["why"] = why_rows(inquiry, found.rated)
    answer["has_records"] = inquiry.has_records
    with deadline.part(SYMBOLS):
        of_symbol = _add_symbols(answer, inquiry, question, symbol)
        answer["why"] = why_rows(inquiry, of_symbol) or answer["why"]
    if targets:
        _add_targets(answer, inquiry, targets)
    with deadline.part("commits"):
        inquiry.history.make_searchable()
    with deadline.part("docs"):
        inquiry.ledger.require_whole()
        found = inquiry.search(question, inquiry.source_files, with_commits=True)
        _add_findings(answer, inquiry, _with_discussions(answer, inquiry, found), of_symbol)
    with deadline.part(HISTORY):
        commits = answer.get("commits", [])
        if facts := episodes.episodes_of(inquiry, targets) if targets else _episodes(inquiry, question, commits):
            answer["episodes"] = facts
    return answer


def _with_discussions(answer: SearchAnswer, inquiry: Inquiry, found: Findings) -> Findings:
    """Sets `discussions`, if any are fetched, and returns the findings with their quotes."""
    if inquiry.library:
        answer["discussions"] = []
        with inquiry.deadline.part(DISCUSSIONS):
            threads, rated, unknown = on_question(inquiry.library, found.question)
            answer["discussions"] = discussion_rows(inquiry, (each.name for each in threads))
            nowhere = [term for term in found.unknown if term in unknown]
            return found._replace(rated=each_once([*found.rated, *rated]), unknown=nowhere)
    return found


def _add_findings(answer: SearchAnswer, inquiry: Inquiry, found: Findings, of_symbol: Sequence[Rated]) -> None:
    """Sets `why`, the docs and the commits. A reason for the symbol that was asked about leads."""
    leading = [each for each in of_symbol if each.score >= 0]
    answer["why"] = why_rows(inquiry, [*leading, *found.rated]) or why_rows(inquiry, _decided(found, answer))
    answer["related_documentation"] = _docs(inquiry, found, answer["decisions"])
    if unknown := [word for word in found.question.text.split() if set(terms(word)[-1:]).intersection(found.unknown)]:
        answer["unknown_words"] = [word.strip("?,.`'\"") for word in unknown]
    with inquiry.deadline.part("commits"):
        if commits := commit_hits(inquiry, found, answer["decisions"]):
            answer["commits"] = commits
        if not answer["why"]:
            rated, authors = line_hits(inquiry, found)
            answer["why"] = why_rows(inquiry, rated)
            if authors:
                led = {row["commit"] for row in authors}
                answer["commits"] = [*authors, *(row for row in commits if row["commit"] not in led)]


def _decided(found: Findings, answer: SearchAnswer) -> list[Rated]:
    """The quotes from the records that answer. A reason that such a record gives is about the question."""
    files = {row["file"] for row in answer["decisions"] if row["answers_question"]}
    quotes = (each.quote for each in found.rated if each.quote.passage.file in files)
    return [Rated(each, 0) for each in quotes if gives_a_reason(each.text)]


def _add_symbols(answer: SearchAnswer, inquiry: Inquiry, question: Question, symbol: bool | str) -> list[Rated]:
    """Sets `symbols` if the question names one. Returns the quotes about its origin or removal, if that was asked."""
    removed = next(filter(could_be_name, question.names), None) if question.is_about_removal else None
    name = symbol if isinstance(symbol, str) and symbol else name_in(question.text) or removed
    if not name:
        return []
    is_the_question = bool(symbol) or len(question.text.split()) == 1
    or_removed = is_the_question or question.is_about_removal
    rows, rated = symbols_called(inquiry, name, or_removed=or_removed, is_surely_code=bool(symbol))
    if rows:
        answer["symbols"] = rows
    return rated if is_the_question or any("removed" in row for row in rows) else []


def _add_targets(answer: SearchAnswer, inquiry: Inquiry, targets: Sequence[Target]) -> None:
    answer["target_context"] = target_contexts(inquiry, targets, Inference(inquiry.ledger))
    if answer["decisions"] and not inquiry.full:
        return
    with inquiry.deadline.part(COMMENTS):
        if comments := [row for each in targets for row in comment_rows(inquiry, each, about=answer["query"])]:
            answer["code_rationale"] = comments


def _docs(inquiry: Inquiry, found: Findings, records: Sequence[DecisionRow]) -> list[DocRow]:
    """The docs that are about the question. Of copies, as for old versions, that with the shortest path stays."""
    rows: dict[str, DocRow] = {}
    for quote, _ in found.files(PassageKind.DOC, PassageKind.CHANGELOG):
        passage, path = quote.passage, quote.passage.file or ""
        if quote.text not in rows or len(path) < len(rows[quote.text]["file"]):
            rows[quote.text] = {
                "file": path,
                "title": passage.label if passage.label and passage.kind is PassageKind.DOC else path,
                "excerpt": quote.text,
                "section": passage.heading if passage.kind is PassageKind.DOC else passage.label,
                "provenance": "doc",
                "evidence_refs": passage_refs(passage),
            }
    quoted = {row.get("excerpt") for row in records}
    return inquiry.capped((row for text, row in rows.items() if text not in quoted), _DOCS)


def _episodes(inquiry: Inquiry, question: Question, rows: Sequence[CommitRow]) -> list[EpisodeRow]:
    """The recorded episodes, and those in the commits found, that hold at least half of the question."""
    commits = [commit for row in rows if (commit := commit_called(inquiry.history, row["commit"]))]

    def share(row: EpisodeRow) -> float:
        held = set(terms(" ".join([row["text"], *row["paths"]])))
        return sum(needed for term, needed in question.needed.items() if term in held)

    facts = [*episodes.recorded(inquiry.ledger.episodes), *episodes.derived(inquiry, commits)]
    about = (row for row in facts if share(row) and 2 * share(row) >= sum(question.needed.values()))
    return inquiry.capped(sorted(about, key=share, reverse=True), _EPISODES)
