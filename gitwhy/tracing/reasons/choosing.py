"""Which one or two of all that was written best say why."""

from collections.abc import Sequence
from typing import NamedTuple

from gitwhy.source.rationale import Remark
from gitwhy.text.prose import CAUSE, shorten
from gitwhy.tracing.reasons.merges import Merge
from gitwhy.tracing.reasons.quoting import QUOTE_CHARACTERS, select
from gitwhy.tracing.reasons.reason import Excerpt, Place, Source
from gitwhy.tracing.reasons.signals import explaining, title_explains
from gitwhy.tracing.reasons.topic import Topic, repeats

SECOND_QUOTE_CHARACTERS = 240
_DESCRIPTION_CHARACTERS = 300
# In a passage longer than this, a comment below its opening lines is about a part of it.
_LONG_PASSAGE_LINES = 12
_OPENING_LINES = 3
# Of quotes that explain, the one written nearest to the code leads.
_NEARNESS = (Source.COMMENT, Source.MESSAGE, Source.MERGE, Source.CHANGELOG, Source.TEST)


class Candidate(NamedTuple):
    """Something that could be quoted."""

    excerpt: Excerpt
    explains: bool
    is_aside: bool = False
    """Whether it should lead only if nothing else explains."""
    is_detail: bool = False
    """Whether it is a comment on a small part of a long passage, which yields even to an aside."""


def from_title(excerpt: Excerpt, *, may_explain: bool) -> Candidate:
    """Returns a subject, a changelog's entry or a test's description, judged by its words."""
    explains = explaining(excerpt.text) > 0 if excerpt.kind is Source.TEST else title_explains(excerpt.text)
    return Candidate(excerpt._replace(text=shorten(excerpt.text, QUOTE_CHARACTERS)), explains and may_explain)


def from_comment(
    remark: Remark, commit: str | None, file: str, blob: str, lines: tuple[int, int] | None = None
) -> Candidate:
    """Returns a comment, which leads only if it states a cause outright, and for all of the passage on `lines`."""
    first, last = lines or (remark.line, remark.end)
    is_detail = last - first >= _LONG_PASSAGE_LINES and remark.line >= first + _OPENING_LINES
    excerpt = Excerpt(Source.COMMENT, remark.text, commit, Place(file, blob, remark.line, remark.end))
    return Candidate(excerpt, explains=remark.strength > 0, is_aside=remark.strength < CAUSE, is_detail=is_detail)


def from_merge(merge: Merge, topic: Topic) -> Candidate:
    """Returns a merge's title and the best of its description. That of a large branch is not one commit's reason."""
    request = merge.request
    said = select(request.title, request.description, topic, _DESCRIPTION_CHARACTERS)
    text = shorten(request.title, _DESCRIPTION_CHARACTERS)
    if said and request.has_title:
        text += f" {said.text}" if text.endswith(".") else f" […] {said.text}"
    elif said:
        text = said.text
    explains = bool(said and said.explains) or (request.has_title and title_explains(request.title))
    return Candidate(Excerpt(Source.MERGE, text, merge.oid, label=request.number), explains and merge.is_small)


def choose(subject: Candidate, candidates: Sequence[Candidate]) -> tuple[list[Excerpt], bool]:
    """Returns at most two quotes that don't repeat each other, and whether any of them explains.

    What only tells what was done is quoted if it is from the commit's own message, and not otherwise.
    """
    fit = [
        each
        for each in candidates
        if each.excerpt.kind is Source.MESSAGE
        or (each.explains and not repeats(each.excerpt.text, subject.excerpt.text))
    ]
    # A cause in the commit's own subject outranks what is said of its whole branch or release.
    rivals = (Source.COMMENT, Source.MESSAGE) if explaining(subject.excerpt.text) >= CAUSE else _NEARNESS
    has_rival = any(each.explains and not each.is_detail and each.excerpt.kind in rivals for each in fit)
    if subject.explains and not has_rival:
        fit = [subject, *fit]
    if not fit:
        return [], False
    first, *others = sorted(fit, key=_rank)
    for other in others:
        is_same_source = other.excerpt.kind is first.excerpt.kind and first is not subject
        if not is_same_source and not repeats(other.excerpt.text, first.excerpt.text):
            return _fitted(first.excerpt, other.excerpt), first.explains
    return [first.excerpt], first.explains


def _rank(candidate: Candidate) -> tuple[bool, bool, bool, int, bool]:
    """Of two comments, today's comes first."""
    excerpt = candidate.excerpt
    nearness = _NEARNESS.index(excerpt.kind)
    return not candidate.explains, candidate.is_detail, candidate.is_aside, nearness, excerpt.commit is not None


def _fitted(*quotes: Excerpt) -> list[Excerpt]:
    """Returns two quotes with one of them shortened. A message was chosen sentence by sentence, so it stays whole."""
    whole = max(quotes, key=lambda quote: len(quote.text) if quote.kind is Source.MESSAGE else 0)
    return [
        quote if quote is whole else quote._replace(text=shorten(quote.text, SECOND_QUOTE_CHARACTERS))
        for quote in quotes
    ]
