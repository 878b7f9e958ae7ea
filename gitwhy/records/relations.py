"""What a record says of other records: which replace it, which it conflicts with, and which it links to."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from gitwhy.records.document import RecordReference
from gitwhy.records.headings import SectionRole
from gitwhy.records.markup import plain_text
from gitwhy.records.outline import Outline, Section
from gitwhy.records.references import MOST_REFERENCES, link_targets, references_in
from gitwhy.text.filenames import is_document
from gitwhy.text.patterns import holds_any, pattern, verbose
from gitwhy.text.prose import sentences, shorten

_CONFLICTS_KEYS = ("conflicts_with", "conflicts", "conflictswith")
_MOST_LINKS = 200
_MOST_STATEMENTS = 500
_MOST_VERBS = 200
_PARAGRAPH_CHARACTERS = 4000
_QUOTE_CHARACTERS = 200

# Each verb below holds one of these, which are far quicker to look for.
_STEMS = ("superse", "superce", "repla", "overrid", "obsolet", "conflict", "contradict", "incompat", "favor", "favour")
# The record itself is the subject where the verb opens a clause, or follows "this" or "it".
_CONFLICTS = verbose(
    r"""
    (?: ^[\W_]*+ | [.;,(—–] [ ]*+
      | \b (?:this|it) (?:[ ](?:adr|decision|record|document|proposal))? [ ] (?: is[ ] | also[ ] | therefore[ ] )? )
    (?: conflicts[ _-]with | contradicts | incompatible[ ]with | in[ ]conflict[ ]with ) \b
    """,
    re.I,
)
_GIVES_WAY = pattern(r"(?:super[sc]e+ded|replaced|overridden|obsoleted)\b|in favou?r of", re.I)
_CODE = pattern("`[^`]*`")


class RelatingSentence(NamedTuple):
    """A sentence that may relate the record to another."""

    text: str
    in_header: bool = False


def statements(outline: Outline) -> list[RelatingSentence]:
    """Returns the sentences that may relate records. What is said of an option is not said of the record."""
    found = (
        RelatingSentence(sentence, outline.in_header(section))
        for section in outline.sections
        if not section.within(SectionRole.OPTIONS)
        for sentence in _relating_sentences(outline, section)
    )
    return list(islice(found, _MOST_STATEMENTS))


def successors(said: list[RelatingSentence]) -> list[RecordReference]:
    """Returns the records that the header of a withdrawn record says took its place."""
    header = (statement.text for statement in said if statement.in_header)
    return [each for verb in _verbs(_GIVES_WAY, header) for each in references_in(_after(verb))]


def conflicts_with(outline: Outline, said: list[RelatingSentence]) -> tuple[RecordReference, ...]:
    """Returns the records that this one says it conflicts with, each with the sentence that says so."""
    declared = [f"Conflicts with {value}" for value in outline.front.values(*_CONFLICTS_KEYS)]
    found = (
        quoting(reference, verb.string)
        for verb in _verbs(_CONFLICTS, [*declared, *(statement.text for statement in said)])
        for reference in references_in(_after(verb))
    )
    return tuple(islice(found, MOST_REFERENCES))


def quoting(reference: RecordReference, sentence: str) -> RecordReference:
    """Returns a reference with the sentence that it stands in."""
    return reference._replace(quote=shorten(plain_text(sentence[:_PARAGRAPH_CHARACTERS]), _QUOTE_CHARACTERS))


def document_links(outline: Outline) -> tuple[str, ...]:
    """Returns the relative links to other documents, leaving out those in code."""
    lines = (text for text, level, code in outline.lines if "](" in text and not level and not code)
    targets = (target for text in lines for target in link_targets(_CODE.sub("", text)))
    return tuple(dict.fromkeys(target for target in targets if is_document(target) and ":" not in target))[:_MOST_LINKS]


def _verbs(verb: re.Pattern[str], texts: Iterable[str]) -> Iterator[re.Match[str]]:
    return islice((match for text in texts for match in verb.finditer(text)), _MOST_VERBS)


def _after(verb: re.Match[str]) -> str:
    return verb.string[verb.end() :]


def _may_relate(text: str) -> bool:
    return holds_any(text.lower(), _STEMS)


def _relating_sentences(outline: Outline, section: Section) -> Iterator[str]:
    if not _may_relate("\n".join(outline.source[section.start + 1 : section.stop])):
        return
    for text in filter(_may_relate, outline.raw_paragraphs(section)):
        opening = text[:_PARAGRAPH_CHARACTERS]
        # A link's text may hold full stops, so such a paragraph stays whole.
        yield from filter(_may_relate, [opening] if "](" in text else sentences(opening))
