"""The rows of `why`: each quote with the place where a person can check it."""

from collections.abc import Iterable

from gitwhy.answers.discussions import outcome_of
from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.rows import passage_refs
from gitwhy.answers.states import state_name
from gitwhy.answers.types import WhyRow
from gitwhy.decisions.standing import Authority
from gitwhy.git.forges import Forge, forge_of
from gitwhy.git.ids import short_id
from gitwhy.reasons.judge import Rated, reasons_among
from gitwhy.reasons.passage import Passage, PassageKind
from gitwhy.reasons.quotes import Quote
from gitwhy.records.inline import plain_text
from gitwhy.text.prose import shorten

_QUESTION_CHARACTERS = 200


def why_rows(inquiry: Inquiry, rated: Iterable[Rated]) -> list[WhyRow]:
    """The rows of the best few of some sorted quotes. There are none unless one gives a reason."""
    quotes = reasons_among(rated)
    inquiry.commits.messages(filter(None, (quote.passage.commit for quote in quotes)))
    return [_row(inquiry, quote) for quote in quotes]


def _row(inquiry: Inquiry, quote: Quote) -> WhyRow:
    passage = quote.passage
    refs = passage_refs(passage)
    row: WhyRow = {
        "text": quote.text,
        "kind": passage.kind.value,
        "where": _where(passage),
        "commit": passage.commit or (quote.tie if passage.kind is PassageKind.CHANGELOG else None),
        "file": passage.file,
        "line": passage.line if passage.file else None,
        "url": _url(passage, forge_of(inquiry.snapshot.repo.remotes)),
        "provenance": refs[0]["kind"],
        "evidence_refs": refs,
    }
    if passage.commit:
        (commit,) = inquiry.commits.rows([passage.commit], explained=False)
        row |= {"date": commit["date"], "references": commit["references"]}
        if passage.kind is not PassageKind.NOTE:
            row["author"] = commit["author"]
    if passage.post and inquiry.library and (thread := inquiry.library.thread(passage.label)):
        post = passage.post
        row |= {"url": post.url or thread.url or None, "outcome": outcome_of(thread)}
        row |= {"date": post.created, "author": post.author, "is_maintainer": post.is_maintainer}
        if passage.heading:
            row["in_reply_to"] = shorten(plain_text(passage.heading), _QUESTION_CHARACTERS)
    if passage.kind is PassageKind.CHANGELOG and passage.label:
        row["version"] = passage.label
    if passage.kind is PassageKind.RECORD and (standing := inquiry.ledger.at(passage.file or "")):
        is_its_text = passage.blob == standing.blob
        row["record"] = standing.id
        row["binds"] = is_its_text and standing.authority is Authority.ACCEPTED
        row["state"] = state_name(inquiry.decision_row(standing)) if is_its_text else "an edit that nobody accepted"
    return row


def _where(passage: Passage) -> str:
    """A file's old version is named as `git show` takes it."""
    if passage.post:
        return passage.label
    if passage.commit is None:
        return f"{passage.file}:{passage.line}"
    return f"{short_id(passage.commit)}:{passage.file}" if passage.file else short_id(passage.commit)


def _url(passage: Passage, forge: Forge | None) -> str | None:
    is_on_the_forge = passage.commit and passage.kind is not PassageKind.NOTE
    return forge.commit_url(passage.commit or "") if forge and is_on_the_forge else None
