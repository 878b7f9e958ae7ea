"""A record in its own words: what it decides, why, and its prose for a search."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from gitwhy.records.outline import Outline, Section
from gitwhy.records.vocabulary import Role
from gitwhy.text.prose import CAUSE, reason_strength, sentences, shorten

_EXCERPT_CHARACTERS = 320
_TOO_SHORT_ALONE = 40
_PASSAGE_CHARACTERS = 900
_PARAGRAPHS_FOR_A_REASON = 20
_SENTENCES_FOR_A_REASON = 1000
_RECOGNISABLE_CHARACTERS = 80


class Passage(NamedTuple):
    """Some prose of one section, with that section's title and its first and last line."""

    section: str
    line: int
    end: int
    text: str


def prose_of(outline: Outline, role: Role) -> Iterator[str]:
    """Yields the paragraphs under a role's headings, but not those about options or consequences."""
    for section in outline.sections:
        if section.within(role) and not section.within(Role.OPTIONS, Role.CONSEQUENCES):
            yield from outline.paragraphs(section)


def decision_of(outline: Outline) -> str:
    """Returns the opening of the decision, or else of the section that comes closest to being one."""
    for role in (Role.DECISION, Role.SUMMARY, Role.OTHER, Role.CONTEXT):
        if opening := _opening(prose_of(outline, role)):
            return opening
    return _opening(outline.paragraphs(outline.sections[0]))


def rationale_of(outline: Outline, decision: str) -> str:
    """Returns the best reason that a record gives, preferring one that the excerpt `decision` doesn't hold."""
    if stated := _opening(prose_of(outline, Role.RATIONALE)):
        return stated
    paragraphs = islice(prose_of(outline, Role.DECISION), _PARAGRAPHS_FOR_A_REASON)
    told = (sentence.removeprefix("- ") for text in paragraphs for sentence in sentences(text))
    already_shown = ""
    for sentence in islice(told, _SENTENCES_FOR_A_REASON):
        if reason_strength(sentence) < CAUSE:
            continue
        if sentence[:_RECOGNISABLE_CHARACTERS] not in decision:
            return shorten(sentence, _EXCERPT_CHARACTERS)
        already_shown = already_shown or sentence
    if "because" not in already_shown:
        context = _opening(prose_of(outline, Role.CONTEXT))
        if context and context != decision:
            return context
    return shorten(already_shown, _EXCERPT_CHARACTERS)


def passages(outline: Outline) -> list[Passage]:
    """Returns the prose of each section, a long one in several parts. Labels such as the status are left out."""
    return [
        Passage(section.title, max(section.start, 0) + 1, max(section.stop, 1), part)
        for section in outline.sections
        if not _holds_labels(section)
        for part in _parts(outline.paragraphs(section))
    ]


def _opening(paragraphs: Iterable[str]) -> str:
    """Returns the first paragraph, and what follows if that alone says too little or only leads in."""
    text = ""
    for paragraph in paragraphs:
        is_item = paragraph.startswith("- ")
        joint = "; " if is_item and text[-1:].isalnum() else " "
        text += joint + paragraph.removeprefix("- ")
        stands_alone = len(text) > _TOO_SHORT_ALONE and not is_item and not text.endswith(":")
        if stands_alone or len(text) > _EXCERPT_CHARACTERS:
            break
    return shorten(text, _EXCERPT_CHARACTERS)


def _holds_labels(section: Section) -> bool:
    return section.within(Role.STATUS, Role.PATHS) or (section.role is Role.PREAMBLE and section.level > 0)


def _parts(paragraphs: Iterable[str]) -> list[str]:
    parts = [""]
    for paragraph in paragraphs:
        for sentence in sentences(paragraph.removeprefix("- ")):
            if len(parts[-1]) > _PASSAGE_CHARACTERS:
                parts.append("")
            parts[-1] += f" {sentence}"
    return [part.strip() for part in parts if part]
