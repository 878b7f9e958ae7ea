"""What a record says of other records: which it replaces, which replace it, and which it conflicts with."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from gitwhy.records.document import Reference
from gitwhy.records.markup import plain
from gitwhy.records.outline import Outline, Section
from gitwhy.records.references import MOST_REFERENCES, link_targets, references_in, split_references
from gitwhy.records.vocabulary import Role
from gitwhy.text.filenames import is_document
from gitwhy.text.patterns import holds_any, pattern, verbose
from gitwhy.text.prose import sentences, shorten

_SUPERSEDES_KEYS = ("supersedes", "supercedes", "replaces", "obsoletes")
_CONFLICTS_KEYS = ("conflicts_with", "conflicts", "conflictswith")
_MOST_LINKS = 200
_MOST_STATEMENTS = 500
_MOST_VERBS = 200
_PARAGRAPH_CHARACTERS = 4000
_QUOTE_CHARACTERS = 200

# Each verb below holds one of these, which are far quicker to look for.
_STEMS = (
    "superse",
    "superce",
    "repla",
    "overrid",
    "obsolet",
    "rempla",
    "ersetzt",
    "reempla",
    "substitui",
    "conflict",
    "contradict",
    "incompat",
    "favor",
    "favour",
)
# The record itself is the subject where a verb opens a clause, or follows "this" or "it".
_ITSELF = r"""(?:
    ^[\W_]*+
  | [.;,(—–] [ ]*+
  | \b (?:this|it) (?:[ ](?:adr|decision|record|document|proposal))? [ ]
    (?:\w+[ ]and[ ])? (?: fully[ ] | hereby[ ] | also[ ] | therefore[ ] )?        # "this ADR amends and fully"
)"""
_SUPERSEDES = verbose(
    rf"""{_ITSELF}
    (?: super[sc]e+des? | superseding | replaces | overrides | obsoletes
      | remplace | ersetzt(?![ ]durch) | reemplaza(?:[ ]a)? | substitui ) \b
    """,
    re.I,
)
_CONFLICTS = verbose(
    rf"""(?: {_ITSELF} | \b(?:this|it)[ ]is[ ] )
    (?: conflicts[ _-]with | contradicts | incompatible[ ]with | in[ ]conflict[ ]with ) \b
    """,
    re.I,
)
_GIVES_WAY = pattern(r"(?:super[sc]e+ded|replaced|overridden|obsoleted)\b|in favou?r of", re.I)
_PARTLY = pattern(r"\bpart(?:ly|ially)\b|\bin part\b", re.I)
# What, after "supersedes ADR 3", shows that only some of it is meant.
_QUALIFIED = verbose(
    r"""
    ['’]s\b                                                 # ADR 3's retry rule
  | [)\]*_ ]* \?
  | [\W_]* (?: of | from | for | on | where | when | regarding | with[ ](?:respect|regard)
             | as[ ](?:far|regards|to) | insofar | in[ ](?:the|its|respect) ) \b
  | .{0,80}? (?: \b (?:part(?:s|ly|ial|ially)?|sections?|portions?|only|except|aspects?) \b | § )
    """,
    re.I,
)
_SUPERSEDES_HEADING = pattern(r"super[sc]edes|replaces", re.I)
_BEFORE_SUPERSEDES_LABEL = pattern(r" (?=Super[sc]ede)(?<!ly )")
_CODE = pattern("`[^`]*`")


class Statement(NamedTuple):
    """A sentence that may relate the record to another."""

    text: str
    in_header: bool = False


def statements(outline: Outline) -> list[Statement]:
    """Returns the sentences that may relate records. What is said of an option is not said of the record."""
    found = (
        Statement(sentence, outline.in_header(section))
        for section in outline.sections
        if not section.within(Role.OPTIONS)
        for sentence in _relating_sentences(outline, section)
    )
    return list(islice(found, _MOST_STATEMENTS))


def supersedes(outline: Outline, said: list[Statement]) -> tuple[Reference, ...]:
    """Returns the records that this one replaces outright."""
    objects = outline.front.values(*_SUPERSEDES_KEYS)[:_MOST_VERBS]
    for verb in _verbs(_SUPERSEDES, (statement.text for statement in said)):
        if not _PARTLY.search(verb.string[: verb.start() + 1]):
            objects.append(_after(verb))
    return tuple(dict.fromkeys(each for text in objects for each in _outright(text)))[:MOST_REFERENCES]


def successors(said: list[Statement]) -> list[Reference]:
    """Returns the records that the header of a withdrawn record says took its place."""
    header = (statement.text for statement in said if statement.in_header)
    return [each for verb in _verbs(_GIVES_WAY, header) for each in references_in(_after(verb))]


def conflicts_with(outline: Outline, said: list[Statement]) -> tuple[Reference, ...]:
    """Returns the records that this one says it conflicts with, each with the sentence that says so."""
    declared = [f"Conflicts with {value}" for value in outline.front.values(*_CONFLICTS_KEYS)]
    found = (
        reference._replace(quote=shorten(plain(verb.string[:_PARAGRAPH_CHARACTERS]), _QUOTE_CHARACTERS))
        for verb in _verbs(_CONFLICTS, [*declared, *(statement.text for statement in said)])
        for reference in references_in(_after(verb))
    )
    return tuple(islice(found, MOST_REFERENCES))


def document_links(outline: Outline) -> tuple[str, ...]:
    """Returns the relative links to other documents, leaving out those in code."""
    lines = (text for text, level, code in outline.lines if "](" in text and not level and not code)
    targets = (target for text in lines for target in link_targets(_CODE.sub("", text)))
    return tuple(dict.fromkeys(target for target in targets if is_document(target) and ":" not in target))[:_MOST_LINKS]


def _verbs(verb: re.Pattern[str], texts: Iterable[str]) -> Iterator[re.Match[str]]:
    return islice((match for text in texts for match in verb.finditer(text)), _MOST_VERBS)


def _after(verb: re.Match[str]) -> str:
    return verb.string[verb.end() :]


def _outright(text: str) -> list[Reference]:
    found, rest = split_references(text)
    return [] if not found or _QUALIFIED.match(rest) else found


def _may_relate(text: str) -> bool:
    return holds_any(text.lower(), _STEMS)


def _relating_sentences(outline: Outline, section: Section) -> Iterator[str]:
    if _SUPERSEDES_HEADING.fullmatch(section.title):
        paragraphs = [f"Supersedes {text}" for text in outline.raw_paragraphs(section)]
    elif not _may_relate("\n".join(outline.source[section.start + 1 : section.stop])):
        return
    elif outline.in_header(section):
        # Labels often stand on neighbouring lines, which Markdown would join.
        paragraphs = [part for text in outline.raw_paragraphs(section) for part in _BEFORE_SUPERSEDES_LABEL.split(text)]
    else:
        paragraphs = outline.raw_paragraphs(section)
    for text in filter(_may_relate, paragraphs):
        opening = text[:_PARAGRAPH_CHARACTERS]
        # A link's text may hold full stops, so such a paragraph stays whole.
        yield from filter(_may_relate, [opening] if "](" in text else sentences(opening))
