"""The forms in which a record says that it replaces another. No other wording counts.

| form | example |
| --- | --- |
| front matter | `supersedes: [ADR-3]` |
| the title | `Use JWT (supersedes ADR 3)` |
| the status, or a banner above the first section | `Accepted. Supersedes ADR 3.` |
| a labelled line, row or list item, or a section of that name | `**Supersedes:** ADR 3` |
| a whole sentence that says just that | `This ADR supersedes ADR 3.` |
"""

import re
from collections.abc import Iterator
from itertools import islice

from gitwhy.records.document import RecordReference
from gitwhy.records.headings import SectionRole
from gitwhy.records.outline import Block, Outline, Section, is_label_or_row
from gitwhy.records.references import MOST_REFERENCES, split_references
from gitwhy.records.relations import PARAGRAPH_CHARACTERS, find_verbs, sentences_in, with_quote
from gitwhy.text.patterns import pattern, verbose

_KEYS = ("supersedes", "supercedes", "replaces", "obsoletes")
_MOST_CLAIMS = 200
_MOST_HINTS = 10
_VERB = r"""(?: super[sc]e+des | replaces | overrides | obsoletes
              | remplace | ersetzt(?![ ]durch) | reemplaza(?:[ ]a)? | substitui ) \b"""
_ADVERB = r"(?: (?: fully | hereby | also | therefore | formally | now )[ ] | \w+s[ ]and[ ] )?"  # "amends and "
_THIS_RECORD = r"this [ ] (?:adr|decision|record|document|proposal) [ ]"
_SENTENCE_START = r"(?: ^ | (?<=[.!][ ]) | (?<=[.!]\*\*[ ]) ) [*_]*"

_LABELLED = verbose(rf"[\s|:*_-]*+ (?:[^\w\s\"'`“(][ ]*+)? [*_]* {_VERB}", re.I)
_WHOLE_SENTENCE = verbose(
    rf"{_SENTENCE_START} (?: {_THIS_RECORD} | (?P<pronoun>this)[ ] ) [*_]* {_ADVERB} {_VERB}", re.I
)
# In the header, a statement may also follow the verdict and its date, or another label.
_IN_HEADER = verbose(
    rf"""
    (?: {_SENTENCE_START} (?: (?:note|update)[*_]*:[*_]*[ ] )? (?: {_THIS_RECORD} | (?P<pronoun>this|it)[ ] )?
      | (?: ^ | status\W+ ) [\W_]* (?: accepted | approved | adopted ) (?: [\W\d_] | \b(?:on|and)\b )*
      | [|·•] [ ]* )
    [*_]* {_ADVERB} (?: {_VERB} | superseding\b )
    """,
    re.I,
)
_IN_TITLE = verbose(rf"[(\[] {_VERB}", re.I)
_HEADING = verbose(_VERB, re.I)
_OTHER_RECORD = pattern(r"\b(?:adr|rfc)\W?\d|\]\(", re.I)

_TITLE_OF_TARGET = r"(?: [*_]* [ ] \( [^()]* \) )?"
_END_OF_SENTENCE = verbose(
    rf"{_TITLE_OF_TARGET} (?:[ ](?: in[ ](?:full|its[ ]entirety) | entirely | completely ))? [*_]* (?: \.(?!\w) | $ )"
)
# After a label, the record's title or a remark may follow.
_MAY_FOLLOW_A_LABEL = verbose(r"""
    [*_`"'\]]* [ ]* (?: $ | [.,;:|()\[–—"“<-] | [A-Z] | (?: and | because | since | entirely | in[ ]full | as[ ]of )\b )
""")
_QUALIFIER = r"""
    \b (?: part(?:s|ly|ial|ially)? | sections? | portions? | (?<!-)only | except | aspects? | if | once | unless
         | when | pending | proposed | tbd | tbc | maybe | possibly | perhaps | not[ ](?:yet|really) ) \b | § | \?
"""
# Inside a remark, a capital letter shows a word of the other record's title.
_QUALIFIED = verbose(rf"[\W_]* (?i: {_QUALIFIER} | (?:for|on|regarding|where|not|no)\b ) | .{{0,80}}? (?:{_QUALIFIER})")
_TITLE_THEN_MORE = pattern(r"[*_]* \([^()]*\)(?=(?:,| and|, and) +[\[*]*ADR)")  # "ADR 3 (Use X) and ADR 4"
_CAPITALISED_VERB = pattern(r"[*_]*(?:Super[sc]ede|Replaces)")
_ENDS_IN_A_LOWER_CASE_WORD = pattern(r"\b[a-z]+$")
_END_OF_REMARK = pattern(r"[.;][*_]* |\|")

_LIKE_A_CLAIM = verbose(r"\b (?: super[sc]e+d(?:es?|ing) | replac(?:es?|ing) | obsoletes? | overrides ) \b", re.I)
_DENIAL = verbose(r"\b (?: not | no | nothing | never | neither | nor | rather[ ]than | without ) \b | n['’]t \b", re.I)
_NAMES_ITS_SUBJECT = pattern(r"(?:\b(?:adr|rfc)\W?\d+|\]\([^()]*\))[\W_]*(?:which )?$", re.I)
_OF_A_PART = verbose(rf"['’]s\b | {_QUALIFIER}", re.I)


def supersedes(outline: Outline) -> tuple[RecordReference, ...]:
    """Returns the records that this one replaces in full, in one of the forms above."""
    claims = [_after_label(value) for value in outline.front.values(*_KEYS)[:_MOST_CLAIMS]]
    claims += (_after_label(outline.heading[mark.end() :]) for mark in _IN_TITLE.finditer(outline.heading))
    for section in outline.sections:
        if not section.within(SectionRole.OPTIONS):
            claims += islice(_claims_in(outline, section), _MOST_CLAIMS)
    return tuple(dict.fromkeys(reference for claim in claims for reference in claim))[:MOST_REFERENCES]


def may_supersede(outline: Outline) -> tuple[RecordReference, ...]:
    """Returns each record that any sentence seems to replace. These only lead to advice, and withdraw nothing."""
    found: dict[RecordReference, RecordReference] = {}
    for verb in find_verbs(_LIKE_A_CLAIM, sentences_in(outline, outline.sections)):
        before, (references, rest) = verb.string[: verb.start()], split_references(verb.string[verb.end() :])
        is_partial = _OF_A_PART.match(rest.lstrip(" *(")) or "partial" in before.lower() or "partly" in before
        if not (is_partial or _DENIAL.search(before) or _NAMES_ITS_SUBJECT.search(before)):
            found |= {each: with_quote(each, verb.string) for each in references if each not in found}
    return tuple(found.values())[:_MOST_HINTS]


def _claims_in(outline: Outline, section: Section) -> Iterator[list[RecordReference]]:
    """Yields the records that each statement in a section replaces. Quotes and nested items in the body are skipped."""
    in_header = outline.in_header(section) and section.role is not SectionRole.LINKS
    is_list_of_replaced = _HEADING.fullmatch(section.title.rstrip(":"))
    for block in _blocks(outline, section):
        text = block.text[:PARAGRAPH_CHARACTERS]
        if is_list_of_replaced and not block.is_nested:
            yield _after_label(text)
        elif not is_list_of_replaced and (in_header or not block.is_nested):
            yield from _claims_of(text, in_header=in_header)


def _claims_of(text: str, *, in_header: bool) -> Iterator[list[RecordReference]]:
    if label := _LABELLED.match(text):
        yield _after_label(text[label.end() :])
    for statement in (_IN_HEADER if in_header else _WHOLE_SENTENCE).finditer(text):
        # A bare "this" or "it" may mean a record that the paragraph has just named.
        if not (statement["pronoun"] and _OTHER_RECORD.search(text[: statement.start()])):
            yield _after_label(text[statement.end() :]) if in_header else _as_whole_sentence(text[statement.end() :])


def _after_label(text: str) -> list[RecordReference]:
    """Returns the references that follow a label, unless a remark such as "in part" or "if accepted" follows."""
    found, rest = split_references(text)
    if not found or rest.startswith(("'s", "’s")) or not _MAY_FOLLOW_A_LABEL.match(rest):
        return []
    if _QUALIFIED.match(_END_OF_REMARK.split(f"{rest} ")[0]):
        return []
    title = _TITLE_THEN_MORE.match(rest)
    return [*found, *(_after_label(rest[title.end() :]) if title else [])]


def _as_whole_sentence(text: str) -> list[RecordReference]:
    found, rest = split_references(text)
    end = _END_OF_SENTENCE.match(rest)
    return found if end and not _QUALIFIED.match(end[0]) else []


def _blocks(outline: Outline, section: Section) -> list[Block]:
    """Returns a section's blocks. In the header, a line that opens with "Supersedes" is one by itself."""

    def starts_block(line: str, above: str) -> bool:
        opens_with_verb = _CAPITALISED_VERB.match(line) and not _ENDS_IN_A_LOWER_CASE_WORD.search(above)
        return is_label_or_row(line) or (outline.in_header(section) and bool(opens_with_verb))

    return outline.blocks(section, starts_block)
