"""Finds notices such as "Superseded by ADR 7" outside the status. One can withdraw a record, never accept it."""

from collections.abc import Collection, Iterator
from itertools import islice

from gitwhy.records.document import Status
from gitwhy.records.headings import SectionRole, fold
from gitwhy.records.outline import Outline, Section
from gitwhy.records.references import split_references
from gitwhy.records.status.claims import Claim, claims_in
from gitwhy.records.status.places import Span
from gitwhy.records.status.resolving import names_successor
from gitwhy.records.status.words import Vocabulary
from gitwhy.records.status.wrapping import with_sentence_start
from gitwhy.text.patterns import pattern, verbose

_MOST_NOTICES = 200
_MOST_SUCCESSORS = 20
_NOTICE_CHARACTERS = 1000
_SUCCESSOR_KEYS = ("superseded_by", "supersededby", "superceded_by", "replaced_by")
_WITHDRAWING_WORD = verbose(r"""
    super[sc]ed | replaced | deprecated | obsolete | withdrawn | rejected | remplac | ersetzt | abgelost | reemplaz
""")

_MARK_IN_TITLE = pattern(r"[\[(][^\[\]()]{5,80}[\])](?!\()")  # "[DEPRECATED]", but not a link
_THIS = pattern(r"\bthis\b")
_CALLOUT = pattern(r"note|warning|important|caution")
_BANNER = pattern(r"\s*+(?:>|\*\*|__|[^\w\s*|+-])")  # A quote, bold text or a sign such as ⚠.
_BEFORE_A_REASON = pattern(r"[*_]*(?::|\.|!| [-–—] | (?:since|as of|on|in favou?r)\b| \(?\d)")
_WHOLE_SENTENCE = verbose(r"""
    [*_]* this [ ] (?:adr|record|document) [ ] (?: is | was | has[ ]been ) [ ] (?:now[ ])?
    (?: super[sc]e+ded | replaced ) (?=[ ]by)
""")
_FULL_STOP = pattern(r"[*_]*(?:\.[*_]*(?: |$)|$)")
_LETTER = pattern(r"[^\W\d_]")
_ALPHANUMERIC = pattern(r"[^\W_]")


def notices_in(outline: Outline, words: Vocabulary, status_lines: Collection[int]) -> list[Claim]:
    """Returns the claims that withdraw the record from outside the lines of its status."""
    spans = [*_in_front_matter(outline), *_in_title(outline)]
    among_links: set[int] = set()
    for section in outline.sections:
        is_links = section.role is SectionRole.LINKS and not section.above
        if is_links or section.level == 0:
            # Among links, an indented line says something of the link above it.
            lines = [
                Span(at, 0, text[:_NOTICE_CHARACTERS])
                for at, text in outline.text_lines(section)
                if at not in status_lines and not (is_links and text.startswith("  "))
            ]
            spans += lines
            among_links.update(span.line for span in lines if is_links)
        elif not section.within(SectionRole.OPTIONS, SectionRole.STATUS):
            spans += _whole_sentences(outline, section)
    likely = (span for span in spans if _WITHDRAWING_WORD.search(fold(span.text)))
    return [
        claim
        for span in islice(likely, _MOST_NOTICES)
        for claim in claims_in(with_sentence_start(outline, span), span.text, words, is_first_line=False)[:1]
        if claim.status.withdraws and _is_about_the_record(claim, span.line in among_links)
    ]


def _whole_sentences(outline: Outline, section: Section) -> Iterator[Span]:
    """Yields each paragraph in the body whose first sentence is just "This ADR is superseded by ADR 7"."""
    for at, text in outline.text_lines(section):
        opens_paragraph = not outline.lines[at - 1].text or at - 1 == section.start
        if opens_paragraph and (sentence := _WHOLE_SENTENCE.match(fold(text))):
            successors, rest = split_references(text[sentence.end() :])
            if successors and _FULL_STOP.match(rest):
                yield Span(at, 0, text[:_NOTICE_CHARACTERS])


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
    opens_line = not _LETTER.search(_CALLOUT.sub("", claim.preceding))
    if claim.span.sentence_start and not _THIS.search(fold(claim.span.sentence_start)):
        return False
    if opens_line and names_successor(claim):
        return True
    is_banner = opens_line and _BANNER.match(claim.span.text) and _BEFORE_A_REASON.match(claim.rest)
    if is_banner and claim.status is not Status.REJECTED and not among_links:
        return True
    return not among_links and bool(_THIS.search(claim.preceding) or not _ALPHANUMERIC.search(claim.rest))
