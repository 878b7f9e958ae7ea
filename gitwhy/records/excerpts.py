"""Quotes from a record: what it decides, and why."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from gitwhy.records.headings import SectionRole
from gitwhy.records.outline import Outline
from gitwhy.text.patterns import pattern, verbose
from gitwhy.text.prose import sentences, shorten
from gitwhy.text.wording import gives_a_reason

_EXCERPT_CHARACTERS = 320
_TOO_SHORT_ALONE = 40
_PASSAGE_CHARACTERS = 900
_PARAGRAPHS_FOR_A_REASON = 20
_RECOGNISABLE_CHARACTERS = 80
_PARAGRAPHS_FOR_A_DECISION = 8

# A sentence that points at other parts of the record, where it could have said what is decided.
_LEAD_IN = verbose(
    r"""
    \b (?: (?:outlined|described|discussed|listed|mentioned|shown|explained|noted|stated) [ ] (?:above|below|earlier)
         | the[ ](?:above|foregoing|preceding) | (?:issues?|problems?|points?|options?|reasons?)[ ](?:above|below)
         | (?:this|the[ ]following|the[ ]next)[ ]sections? | before[ ](?:we|going|describing) | first,[ ]some
         | (?:several|many|a[ ]few)[ ](?:options|alternatives|approaches) ) \b
    """,
    re.I,
)
_DECIDES = verbose(
    r"""
    \b (?: we (?:'ll|'ve)? [ ] (?:have[ ]|therefore[ ])? (?: will | shall | decided? | cho+se | chosen | propose
                                                           | adopt | use | are[ ]going | agreed? )
         | chosen[ ]option | proposed[ ]solution[ ](?!are|is[ ]not) | decided[ ]to | decision[ ]is
         | (?:will|shall|must|should)[ ](?!be[ ](?:describ|discuss)) ) \b
    """,
    re.I,
)
_PROMPT = pattern(r"\{[^{}]* [^{}]*\}|\[[^\[\]]* [^\[\]]*\](?![(\[])|^\W*(?:todo|tbd)\W*$|^what is the change", re.I)


def prose_of(outline: Outline, role: SectionRole) -> Iterator[str]:
    """Yields the paragraphs under a role's headings, but not those about options or consequences."""
    for section in outline.sections:
        if section.within(role) and not section.within(SectionRole.OPTIONS, SectionRole.CONSEQUENCES):
            yield from outline.paragraphs(section)


def decision_of(outline: Outline) -> str:
    """Returns the opening of the decision, or else of the section that comes closest to being one."""
    paragraphs = list(islice(prose_of(outline, SectionRole.DECISION), _PARAGRAPHS_FOR_A_REASON))
    if opening := _opening(_skip_lead_in(paragraphs)):
        return opening
    for role in (SectionRole.SUMMARY, SectionRole.OTHER, SectionRole.CONTEXT):
        if opening := _opening(prose_of(outline, role)):
            return opening
    return _opening(outline.paragraphs(outline.sections[0]))


def is_unfilled(outline: Outline) -> bool:
    """Returns whether a record has a section for its decision that is empty, or holds only a template's prompt."""
    sections = [section for section in outline.sections if section.within(SectionRole.DECISION)]
    lines = (line for section in sections for line in outline.lines[section.start + 1 : section.stop])
    first = next((line for line in lines if line.text.strip()), None)
    return bool(sections) and (first is None or (not first.code and _is_prompt(first.text)))


def _is_prompt(text: str) -> bool:
    """Returns whether placeholders, or a template's question, make up most of a line."""
    text = text[:_PASSAGE_CHARACTERS].strip()
    placeholders = _PROMPT.findall(text)
    return bool(placeholders) and (text.endswith("?") or sum(map(len, placeholders)) * 2 > len(text))


def _skip_lead_in(paragraphs: list[str]) -> list[str]:
    """Drops an introduction such as "The options are described above", up to the first sentence that decides."""
    split = [sentences(text[:_PASSAGE_CHARACTERS]) for text in paragraphs[:_PARAGRAPHS_FOR_A_DECISION]]
    first = split[0][0] if split else ""
    if not _LEAD_IN.search(first) or _DECIDES.search(first) or first.endswith(":"):
        return paragraphs
    later = [(at, index) for at, each in enumerate(split) for index in range(len(each))][1:]
    if not later:
        return paragraphs
    at, index = next(((at, index) for at, index in later if _DECIDES.search(split[at][index])), later[0])
    return [" ".join(split[at][index:]), *paragraphs[at + 1 :]]


def rationale_of(outline: Outline, decision: str) -> str:
    """Returns the best reason that a record gives, preferring one that the excerpt `decision` doesn't hold."""
    if stated := _opening(prose_of(outline, SectionRole.RATIONALE)):
        return stated
    paragraphs = islice(prose_of(outline, SectionRole.DECISION), _PARAGRAPHS_FOR_A_REASON)
    already_shown = ""
    for sentence in (each for text in paragraphs for each in sentences(text.removeprefix("- "))):
        if not gives_a_reason(sentence):
            continue
        if sentence[:_RECOGNISABLE_CHARACTERS] not in decision:
            return shorten(sentence, _EXCERPT_CHARACTERS)
        already_shown = already_shown or sentence
    if "because" not in already_shown:
        context = _opening(prose_of(outline, SectionRole.CONTEXT))
        if context and context != decision:
            return context
    return shorten(already_shown, _EXCERPT_CHARACTERS)


def _opening(paragraphs: Iterable[str]) -> str:
    """Returns the first paragraph, and what follows if it is short, is a list item or ends in a colon."""
    text = ""
    for paragraph in paragraphs:
        is_item = paragraph.startswith("- ")
        gap = "; " if is_item and text[-1:].isalnum() else " "
        text += gap + paragraph.removeprefix("- ")
        stands_alone = len(text) > _TOO_SHORT_ALONE and not is_item and not text.endswith(":")
        if stands_alone or len(text) > _EXCERPT_CHARACTERS:
            break
    return shorten(text, _EXCERPT_CHARACTERS)
