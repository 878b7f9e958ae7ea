"""Finds the records that one amends or is amended by. The page links them; an amendment changes no authority."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gitwhy.records.document import RecordReference
from gitwhy.records.headings import SectionRole
from gitwhy.records.outline import Outline
from gitwhy.records.references import references_in
from gitwhy.records.relations import find_verbs
from gitwhy.text.patterns import pattern, verbose

_IN_PART = r"(?: partially | partly )[ ]"
# The record itself is the subject where the verb opens a clause, or follows "this ADR".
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
_HAS_A_VERB = pattern("amend|narrow|refine|part", re.I)  # `_STATEMENT` is slow on a text full of punctuation.
_ENDS_IN_ANOTHER_RECORD = verbose(r"(?: \badr\W?\d+ | \]\([^()]*\) ) [*_ ]* $", re.I)


class Amendments(NamedTuple):
    """The amendments that one record states."""

    amends: list[RecordReference]
    amended_by: list[RecordReference]


def amendments(outline: Outline) -> Amendments:
    """Returns the records that this one changes in part, and those that change it in part."""
    found = Amendments([], [])
    for verb in find_verbs(_STATEMENT, filter(_HAS_A_VERB.search, _texts(outline))):
        # In "ADR 3, amended by ADR 4" the subject is another record.
        follows_record = _ENDS_IN_ANOTHER_RECORD.search(verb.string, max(0, verb.start() - 200), verb.start())
        if not follows_record or verb[0][0] in ".;|":
            listed = found.amended_by if verb["passive"] else found.amends
            listed += references_in(verb.string[verb.end() :])
    return found


def _texts(outline: Outline) -> Iterator[str]:
    """Yields each text that may state an amendment."""
    yield outline.heading
    yield from (f"{field.key} {value}" for field in outline.front.fields for value in field.values)
    for section in outline.sections:
        if not section.within(SectionRole.OPTIONS):
            label = f"{section.title} " if section.title.lower().rstrip(":") in ("amends", "amended by") else ""
            yield from (label + block.text for block in outline.blocks(section))
            if outline.in_header(section):
                yield from (line for _, line in outline.text_lines(section))
