"""Banners such as "Superseded by ADR 7" outside any status. One can withdraw a record, but never accept it."""

from collections.abc import Collection, Iterator
from itertools import islice

from gitwhy.records.outline import Outline
from gitwhy.records.status.claims import Claim, claims_in
from gitwhy.records.status.places import Span
from gitwhy.records.status.settling import names_successor
from gitwhy.records.status.words import Vocabulary
from gitwhy.records.vocabulary import Role, fold
from gitwhy.text.patterns import holds_any, pattern

_MOST_NOTICES = 200
_MOST_SUCCESSORS = 20
_NOTICE_CHARACTERS = 1000
_SUCCESSOR_KEYS = ("superseded_by", "supersededby", "superceded_by", "replaced_by")
_STEMS = ("supersed", "superced", "replaced", "deprecated", "obsolete", "withdrawn", "rejected")
_STEMS_IN_OTHER_LANGUAGES = ("remplac", "ersetzt", "abgelost", "reemplaz")

_MARK_IN_TITLE = pattern(r"[\[(][^\[\]()]{5,80}[\])](?!\()")  # "[DEPRECATED]", but not a link
_THIS = pattern(r"\bthis\b")
_CALLOUT = pattern(r"note|warning|important")
_LETTER = pattern(r"[^\W\d_]")
_ALPHANUMERIC = pattern(r"[^\W_]")


def notices_in(outline: Outline, words: Vocabulary, taken: Collection[int]) -> list[Claim]:
    """Returns the claims that withdraw the record from outside its status, whose lines are `taken`."""
    spans = [*_in_front_matter(outline), *_in_title(outline)]
    among_links: set[int] = set()
    for section in outline.sections:
        is_links = section.role is Role.LINKS and not section.above
        if is_links or section.level == 0:
            lines = [
                Span(at, 0, text[:_NOTICE_CHARACTERS]) for at, text in outline.text_lines(section) if at not in taken
            ]
            spans += lines
            among_links.update(span.line for span in lines if is_links)
    likely = (span for span in spans if holds_any(fold(span.text), _STEMS + _STEMS_IN_OTHER_LANGUAGES))
    return [
        claim
        for span in islice(likely, _MOST_NOTICES)
        for claim in claims_in(span, span.text, words, opens=False)[:1]
        if claim.status.withdraws and _is_about_the_record(claim, span.line in among_links)
    ]


def _in_front_matter(outline: Outline) -> Iterator[Span]:
    for field in outline.front.fields:
        if field.key in _SUCCESSOR_KEYS and field.values:
            yield Span(field.start, 0, f"superseded by {', '.join(field.values[:_MOST_SUCCESSORS])}")


def _in_title(outline: Outline) -> Iterator[Span]:
    if outline.title_line is not None:
        for mark in _MARK_IN_TITLE.finditer(outline.lines[outline.title_line].text[:_NOTICE_CHARACTERS]):
            yield Span(outline.title_line, mark.start(), mark[0])


def _is_about_the_record(claim: Claim, among_links: bool) -> bool:
    """Returns False for a word that may describe something else, as in a link to "ADR 3 (deprecated)"."""
    opens_line = not _LETTER.search(_CALLOUT.sub("", claim.lead))
    if opens_line and names_successor(claim):
        return True
    return not among_links and bool(_THIS.search(claim.lead) or not _ALPHANUMERIC.search(claim.rest))
