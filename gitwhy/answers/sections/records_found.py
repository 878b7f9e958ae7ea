"""The records that a question is about, and whether each one's decision answers it."""

from collections.abc import Sequence

from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.types import DecisionRow
from gitwhy.decisions.standing import Authority, Standing
from gitwhy.ledger.ledger import Ledger
from gitwhy.reasons.files import SourceFile, passages_in
from gitwhy.reasons.judge import Rated
from gitwhy.reasons.passage import PassageKind, passage_terms
from gitwhy.reasons.quotes import Quote
from gitwhy.reasons.search import Findings
from gitwhy.text.words import terms

WITHDRAWN_PENALTY = 0.3
_DECIDED_SHARE = 0.4
"""A record answers if its title and its decision hold this much of the question."""
_NEAR_THE_BEST = 1.0
_SURE = 10.0


def record_hits(inquiry: Inquiry, found: Findings, cap: int) -> list[tuple[float, DecisionRow]]:
    """The rows of the records that are about a question, best first, each with its score."""
    hits = found.files(PassageKind.RECORD)
    shown = inquiry.capped(_in_force_first(inquiry.ledger, hits), cap)
    rows = inquiry.decision_rows(standing for _, standing, _ in shown)
    for row, (score, standing, quote) in zip(rows, shown, strict=True):
        if quote and quote.passage.blob != standing.blob:
            quote = _from_its_own_text(inquiry, found, standing)
        row["excerpt"] = quote.text if quote and not standing.text_changed else row["decision"]
        row["section"] = quote.passage.heading if quote and not standing.text_changed else ""
        row["answers_question"] = bool(quote) and score >= hits[0].score - _NEAR_THE_BEST and _decides(found, row)
    scored = [(score, row) for row, (score, _, _) in zip(rows, shown, strict=True)]
    by_number = inquiry.decision_rows(inquiry.ledger.at_each(sorted(_cited(inquiry, found))))
    for row in by_number:
        row["excerpt"], row["section"], row["answers_question"] = row["decision"], "", True
    others = (each for each in scored if all(each[1]["id"] != row["id"] for row in by_number))
    return inquiry.capped([*((_SURE, row) for row in by_number), *others], cap)


def _cited(inquiry: Inquiry, found: Findings) -> set[str]:
    """The record that a question asks for by its number, as "what is ADR 10?" does."""
    names_only_a_record = all(term == "adr" or term[-1].isdigit() for term in found.question.needed)
    return inquiry.snapshot.catalog.cited("", found.question.text) if names_only_a_record else set()


def _decides(found: Findings, row: DecisionRow) -> bool:
    """Whether what a record decides is what was asked. A word in its context is only a mention."""
    decided = set(terms(f"{row['title']} {row['decision']}"))
    quoted = decided.union(terms(f"{row['section']} {row['excerpt']}"))
    has_the_names = all(quoted.intersection(terms(name)[-1:]) for name in found.question.names)
    is_more_than_a_word = len(quoted & found.topic.shares.keys()) >= min(2, len(found.topic.shares))
    return has_the_names and is_more_than_a_word and found.topic.share_in(decided) >= _DECIDED_SHARE


def _in_force_first(ledger: Ledger, hits: Sequence[Rated]) -> list[tuple[float, Standing, Quote | None]]:
    """Returns the hits with their records. A record in force comes just before the one that it replaced."""
    found = [(hit, standing) for hit in hits if (standing := ledger.at(hit.quote.passage.file or ""))]
    found.sort(key=lambda pair: WITHDRAWN_PENALTY * (pair[1].authority is Authority.WITHDRAWN) - pair[0].score)
    quotes = {standing.path: hit.quote for hit, standing in found}
    ordered: dict[str, tuple[float, Standing, Quote | None]] = {}
    for hit, standing in found:
        for each in filter(None, [heir_of(ledger, standing), standing]):
            ordered.setdefault(each.path, (hit.score, each, quotes.get(each.path)))
    return list(ordered.values())


def heir_of(ledger: Ledger, standing: Standing) -> Standing | None:
    """Returns the accepted record at the end of a chain of supersessions, if there is one."""
    seen = {standing.id}
    while standing.superseded_by and standing.superseded_by not in seen:
        seen.add(standing.superseded_by)
        if not (successor := ledger.called(standing.superseded_by)):
            return None
        standing = successor
    return standing if len(seen) > 1 and standing.authority is Authority.ACCEPTED else None


def _from_its_own_text(inquiry: Inquiry, found: Findings, standing: Standing) -> Quote | None:
    """The index reads the working file, but an excerpt comes from the text that the row stands for."""
    file = SourceFile(PassageKind.RECORD, standing.path, standing.blob)
    passages = passages_in(inquiry.snapshot.repo, [file], inquiry.snapshot.worktree).get(file, [])
    best = max(passages, key=lambda each: found.topic.share_in(passage_terms(each)), default=None)
    return max(found.topic.quotes(best, {}), key=lambda each: each.features["in quote"], default=None) if best else None
