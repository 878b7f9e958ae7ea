"""The forms in which a record says that it replaces another. Any other sentence withdraws nothing.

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
from typing import NamedTuple

from gitwhy.records.document import RecordReference
from gitwhy.records.headings import SectionRole
from gitwhy.records.outline import BULLET, Outline, Section
from gitwhy.records.references import MOST_REFERENCES, split_references
from gitwhy.records.relations import RelatingSentence, quoting
from gitwhy.text.patterns import holds_any, pattern, verbose

_KEYS = ("supersedes", "supercedes", "replaces", "obsoletes")
_MOST_CLAIMS = 200
_PARAGRAPH_CHARACTERS = 4000
_MOST_HINTS = 10
# Each verb holds one of these, which are far quicker to look for.
_STEMS = ("superse", "superce", "replaces", "overrid", "obsolet", "rempla", "ersetzt", "reempla", "substitui")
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
_SAYS_NO_MORE = verbose(
    rf"{_TITLE_OF_TARGET} (?:[ ](?: in[ ](?:full|its[ ]entirety) | entirely | completely ))? [*_]* (?: \.(?!\w) | $ )"
)
# After a label, the record's title or a remark may follow.
_MAY_FOLLOW_A_LABEL = verbose(r"""
    [*_`"'\]]* [ ]* (?: $ | [.,;:|()\[–—"“<-] | [A-Z] | (?: and | because | since | entirely | in[ ]full | as[ ]of )\b )
""")
_NARROWING = r"""
    \b (?: part(?:s|ly|ial|ially)? | sections? | portions? | (?<!-)only | except | aspects? | if | once | unless
         | when | pending | proposed | tbd | tbc | maybe | possibly | perhaps | not[ ](?:yet|really) ) \b | § | \?
"""
# Inside a remark, a capital letter shows a word of the other record's title.
_NARROWED = verbose(rf"[\W_]* (?i: {_NARROWING} | (?:for|on|regarding|where|not|no)\b ) | .{{0,80}}? (?:{_NARROWING})")
_TITLE_THEN_MORE = pattern(r"[*_]* \([^()]*\)(?=(?:,| and|, and) +[\[*]*ADR)")  # "ADR 3 (Use X) and ADR 4"
_LABEL_WITH_COLON = pattern(r"[*_]*[A-Z][\w -]{0,24}[*_]*:")
_CAPITALISED_VERB = pattern(r"[*_]*(?:Super[sc]ede|Replaces)")
_ENDS_IN_A_LOWER_CASE_WORD = pattern(r"\b[a-z]+$")
_END_OF_REMARK = pattern(r"[.;][*_]* |\|")

_LIKE_A_CLAIM = verbose(r"\b (?: super[sc]e+d(?:es?|ing) | replac(?:es?|ing) | obsoletes? | overrides ) \b", re.I)
_DENIAL = verbose(r"\b (?: not | no | nothing | never | neither | nor | rather[ ]than | without ) \b | n['’]t \b", re.I)
_NAMES_ITS_SUBJECT = pattern(r"(?:\b(?:adr|rfc)\W?\d+|\]\([^()]*\))[\W_]*(?:which )?$", re.I)
_OF_A_PART = verbose(rf"['’]s\b | {_NARROWING}", re.I)


class _Paragraph(NamedTuple):
    text: str
    is_set_off: bool
    """It is a quotation or a nested item, which speaks of something else."""


def supersedes(outline: Outline) -> tuple[RecordReference, ...]:
    """Returns the records that this one replaces outright, in one of the forms that count."""
    claims = [_after_label(value) for value in outline.front.values(*_KEYS)[:_MOST_CLAIMS]]
    claims += (_after_label(outline.heading[mark.end() :]) for mark in _IN_TITLE.finditer(outline.heading))
    for section in outline.sections:
        if not section.within(SectionRole.OPTIONS):
            claims += islice(_claims_in(outline, section), _MOST_CLAIMS)
    return tuple(dict.fromkeys(reference for claim in claims for reference in claim))[:MOST_REFERENCES]


def may_supersede(said: list[RelatingSentence]) -> tuple[RecordReference, ...]:
    """Returns each record that a sentence seems to replace, whatever its form. These only ever lead to advice."""
    found: dict[RecordReference, RecordReference] = {}
    for text, _ in said:
        for verb in islice(_LIKE_A_CLAIM.finditer(text), _MOST_HINTS):
            before, (references, rest) = text[: verb.start()], split_references(text[verb.end() :])
            is_partial = _OF_A_PART.match(rest.lstrip(" *(")) or "partial" in before.lower() or "partly" in before
            if not (is_partial or _DENIAL.search(before) or _NAMES_ITS_SUBJECT.search(before)):
                found |= {each: quoting(each, text) for each in references if each not in found}
    return tuple(found.values())[:_MOST_HINTS]


def _claims_in(outline: Outline, section: Section) -> Iterator[list[RecordReference]]:
    in_header = outline.in_header(section) and section.role is not SectionRole.LINKS
    if _HEADING.fullmatch(section.title.rstrip(":")):
        yield from (_after_label(text) for text, is_set_off in _paragraphs(outline, section) if not is_set_off)
    elif holds_any("\n".join(outline.source[section.start + 1 : section.stop]).lower(), _STEMS):
        for text, is_set_off in _paragraphs(outline, section):
            if in_header or not is_set_off:
                yield from _claims_of(text, in_header=in_header)


def _claims_of(text: str, *, in_header: bool) -> Iterator[list[RecordReference]]:
    if label := _LABELLED.match(text):
        yield _after_label(text[label.end() :])
    for said in (_IN_HEADER if in_header else _WHOLE_SENTENCE).finditer(text):
        # A bare "this" or "it" may mean a record that the paragraph has just named.
        if not (said["pronoun"] and _OTHER_RECORD.search(text[: said.start()])):
            yield _after_label(text[said.end() :]) if in_header else _as_whole_sentence(text[said.end() :])


def _after_label(text: str) -> list[RecordReference]:
    """Returns the references that follow a label, unless the remark after them narrows or doubts it."""
    found, rest = split_references(text)
    if not found or rest.startswith(("'s", "’s")) or not _MAY_FOLLOW_A_LABEL.match(rest):
        return []
    if _NARROWED.match(_END_OF_REMARK.split(f"{rest} ")[0]):
        return []
    title = _TITLE_THEN_MORE.match(rest)
    return [*found, *(_after_label(rest[title.end() :]) if title else [])]


def _as_whole_sentence(text: str) -> list[RecordReference]:
    found, rest = split_references(text)
    end = _SAYS_NO_MORE.match(rest)
    return found if end and not _NARROWED.match(end[0]) else []


def _paragraphs(outline: Outline, section: Section) -> list[_Paragraph]:
    """Returns a section's paragraphs, list items, rows and labelled lines, each on one line."""
    found: list[tuple[list[str], bool]] = []
    wraps_at = None
    for index, written in outline.text_lines(section):
        text = written.lstrip(" >")
        bullet = BULLET.match(text)
        if index == wraps_at and not bullet and not _starts_afresh(text, found[-1][0][-1], outline.in_header(section)):
            found[-1][0].append(text)
        else:
            found.append(([text[bullet.end() :] if bullet else text], written.startswith((">", "  "))))
        wraps_at = index + 1
    return [_Paragraph(" ".join(map(str.strip, lines))[:_PARAGRAPH_CHARACTERS], flag) for lines, flag in found]


def _starts_afresh(line: str, above: str, in_header: bool) -> bool:
    """Returns whether a line is a row or a label, which Markdown would join to the line above it."""
    if line.startswith(("|", ":")) or _LABEL_WITH_COLON.match(line):
        return True
    return in_header and bool(_CAPITALISED_VERB.match(line)) and not _ENDS_IN_A_LOWER_CASE_WORD.search(above)
