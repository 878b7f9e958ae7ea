"""Finds the records that replace this one, conflict with it, or are linked from it."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from gitwhy.records.document import RecordReference
from gitwhy.records.headings import SectionRole
from gitwhy.records.inline import plain_text
from gitwhy.records.outline import Outline, Section
from gitwhy.records.references import MOST_REFERENCES, link_targets, references_in
from gitwhy.text.filenames import is_document
from gitwhy.text.patterns import pattern, verbose
from gitwhy.text.prose import sentences, shorten

PARAGRAPH_CHARACTERS = 4000
"""How much of one paragraph is searched for relations."""

_CONFLICTS_KEYS = ("conflicts_with", "conflicts", "conflictswith")
_MOST_LINKS = 200
_MOST_VERBS = 500
_QUOTE_CHARACTERS = 200

# The record itself is the subject where the verb opens a clause, or follows "this" or "it".
_CONFLICTS = verbose(
    r"""
    (?: ^[\W_]*+ | [.;,(—–] [ ]*+
      | \b (?:this|it) (?:[ ](?:adr|decision|record|document|proposal))? [ ] (?: is[ ] | also[ ] | therefore[ ] )? )
    (?: conflicts[ _-]with | contradicts | incompatible[ ]with | in[ ]conflict[ ]with ) \b
    """,
    re.I,
)
_REPLACED = pattern(r"(?:super[sc]e+ded|replaced|overridden|obsoleted)\b|in favou?r of", re.I)
_CODE = pattern("`[^`]*`")


def successors(outline: Outline) -> list[RecordReference]:
    """Returns the records that the header of a withdrawn record names as its replacement."""
    header = sentences_in(outline, filter(outline.in_header, outline.sections))
    return [each for verb in find_verbs(_REPLACED, header) for each in references_in(verb.string[verb.end() :])]


def conflicts_with(outline: Outline) -> tuple[RecordReference, ...]:
    """Returns the records that this one says it conflicts with, each with the sentence that says so."""
    declared = [f"Conflicts with {value}" for value in outline.front.values(*_CONFLICTS_KEYS)]
    found = (
        with_quote(reference, verb.string)
        for verb in find_verbs(_CONFLICTS, [*declared, *sentences_in(outline, outline.sections)])
        for reference in references_in(verb.string[verb.end() :])
    )
    return tuple(islice(found, MOST_REFERENCES))


def document_links(outline: Outline) -> tuple[str, ...]:
    """Returns the relative links to other documents, leaving out those in code."""
    lines = (text for text, level, code in outline.lines if "](" in text and not level and not code)
    targets = (target for text in lines for target in link_targets(_CODE.sub("", text)))
    return tuple(dict.fromkeys(target for target in targets if is_document(target) and ":" not in target))[:_MOST_LINKS]


def sentences_in(outline: Outline, sections: Iterable[Section]) -> Iterator[str]:
    """Yields the sentences of some sections, with their markup. Those about options are not about the record."""
    for section in sections:
        if not section.within(SectionRole.OPTIONS):
            for block in outline.blocks(section):
                text = block.text[:PARAGRAPH_CHARACTERS]
                # A link's text may hold full stops, so a paragraph with a link stays whole.
                yield from [text] if "](" in text else sentences(text)


def find_verbs(verb: re.Pattern[str], texts: Iterable[str]) -> Iterator[re.Match[str]]:
    """Yields the matches of `verb` in the texts, up to a limit."""
    return islice((match for text in texts for match in verb.finditer(text)), _MOST_VERBS)


def with_quote(reference: RecordReference, sentence: str) -> RecordReference:
    """Returns a reference with the sentence that it was found in."""
    return reference._replace(quote=shorten(plain_text(sentence), _QUOTE_CHARACTERS))
