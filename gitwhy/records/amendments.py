"""The records that one says it amends, or is amended by. It only leads readers on, and changes no authority."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from gitwhy.records.document import RecordReference
from gitwhy.records.headings import SectionRole
from gitwhy.records.outline import Outline
from gitwhy.records.references import references_in
from gitwhy.text.patterns import verbose

_MOST_STATEMENTS = 100
_IN_PART = r"(?: partially | partly )[ ]"
_STATEMENT = verbose(
    rf"""
    (?: ^ | [.;,(|—–] | \b(?:status|accepted)\b | \b this [ ](?:adr|decision|record|document|proposal) | \b and )
    (?: [\W\d_] | \b(?:is|was|also|on|later|now)\b ){{0,30}}?
    (?: (?P<passive> amended | narrowed | refined
                   | {_IN_PART} (?:superseded|replaced|amended) | superseded[ ]in[ ]part )
        (?: [ _-]by\b | (?=[ ](?:on[ ])?\d{{4}}-) )
      | (?: amends | narrows | refines
          | {_IN_PART} (?:supersedes|replaces|amends) | supersedes[ ](?:in[ ]part|parts?[ ]of) )\b )
    """,
    re.I | re.M,
)
_ENDS_IN_ANOTHER_RECORD = verbose(r"(?: \badr\W?\d+ | \]\([^()]*\) ) [*_ ]* $", re.I)


class Amendments(NamedTuple):
    """What one record says, in either direction."""

    amends: list[RecordReference]
    amended_by: list[RecordReference]


def amendments(outline: Outline) -> Amendments:
    """Returns the records that this one changes in part, and those that change it in part."""
    found = Amendments([], [])
    for said in islice(_statements(outline), _MOST_STATEMENTS):
        listed = found.amended_by if said["passive"] else found.amends
        listed += references_in(said.string[said.end() :])
    return found


def _statements(outline: Outline) -> Iterator[re.Match[str]]:
    """Yields each verb whose subject is the record itself: it opens a clause, or follows "this ADR"."""
    texts = [outline.heading, *(f"{field.key} {value}" for field in outline.front.fields for value in field.values)]
    for section in outline.sections:
        if not section.within(SectionRole.OPTIONS):
            label = f"{section.title} " if section.title.lower().rstrip(":") in ("amends", "amended by") else ""
            texts += (label + paragraph for paragraph in outline.raw_paragraphs(section))
            if outline.in_header(section):
                texts += (line for _, line in outline.text_lines(section))
    for text in texts:
        if any(stem in text.lower() for stem in ("amend", "narrow", "refine", "part")):
            for said in _STATEMENT.finditer(text):
                if (
                    not _ENDS_IN_ANOTHER_RECORD.search(text, max(0, said.start() - 200), said.start())
                    or said[0][0] in ".;|"
                ):
                    yield said
