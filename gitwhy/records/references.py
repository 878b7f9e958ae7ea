"""How a text points at other records, and what it says of them."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from gitwhy.records.document import Reference
from gitwhy.records.markup import plain
from gitwhy.records.outline import Outline
from gitwhy.records.vocabulary import Role
from gitwhy.text.filenames import is_document
from gitwhy.text.prose import sentences, shorten

_REFERENCE = re.compile(
    r"\[(?P<text>[^\[\]]{0,300})\](?:\(<?(?P<target>[^()\s<>]{1,500})[^()]{0,200}\)|\[[^\[\]]{0,50}\])"
    r"|(?:xref|link):(?P<adoc>[^\s\[]{1,300})\[[^\]]{0,300}\]"
    r"|:(?:doc|ref):`(?:[^`<]{0,300}<)?(?P<role>[^`<>]{1,300})>?`|`(?P<label>[^`<]{1,300}) <(?P<url>[^`>]{1,500})>`_+"
    r"|(?<![\w./-])(?P<name>[\w./-]{1,200}\.(?:md|rst|adoc)|(?:[a-z]{2,8}-)?\d{3,8}(?:-\d\d-\d\d)?-[a-z][\w-]{1,200}|(?!adr)(?-i:[A-Z]{2,8})-\d{3,4})\b"
    r"|\b(?:adr|decision|record)[-_ #:]{0,3}(?P<number>\d{1,6})(?!\d|[-./]\d)",
    re.I,
)
_BARE_NUMBER = re.compile(
    r"(?:[\W_]|\b(?:by|and|par|por|durch)\b){0,12}?(?<![#\d])(\d{1,6})(?![\w]|[-./]\d| [a-z]{2,}(?<! and))"
)
_GLUE = re.compile(r"(?:[\W_]|\b(?:and|by|the|adrs?|earlier|previous|decision|in)\b)*+", re.I)
_ITSELF = (
    r"(?:^[\W_]*|[.;,(—–] *|\b(?:this|it)(?: (?:adr|decision|record|document|proposal))? (?:\w+ and )?(?:fully "
    r"|hereby |also |therefore )?)"
)
_SUPERSEDES = re.compile(
    rf"{_ITSELF}(?:super[sc]e+des?|superseding|replaces|overrides|obsoletes|remplace|ersetzt(?! durch)"
    r"|reemplaza(?: a)?|substitui)\b",
    re.I,
)
_CONFLICTS = re.compile(
    rf"(?:{_ITSELF}|\b(?:this|it) is )(?:conflicts[ _-]with|contradicts|incompatible with|in conflict with)\b", re.I
)
_GIVES_WAY = re.compile(r"(?:super[sc]e+ded|replaced|overridden|obsoleted)\b|in favou?r of", re.I)
_QUALIFIED = re.compile(
    r"['’]s\b|[)\]*_ ]*\?|[\W_]*(?:of|from|for|on|where|when|regarding|with (?:respect|regard)"
    r"|as (?:far|regards|to)|insofar|in (?:the|its|respect))\b"
    r"|.{0,80}?(?:\b(?:part(?:s|ly|ial|ially)?|sections?|portions?|only|except|aspects?)\b|§)",
    re.I,
)
_SUPERSEDES_KEYS = ("supersedes", "supercedes", "replaces", "obsoletes")
_MOST = 50


def references_in(text: str) -> list[Reference]:
    """The records that `text` opens with, as in " by [3. X](0003-x.md) and ADR 4"."""
    return split_references(text)[0]


def split_references(text: str) -> tuple[list[Reference], str]:
    """The references that `text` opens with, and what follows them."""
    found: list[Reference] = []
    text = re.sub(
        r"^[\W_]{0,8}(?:par|por|durch|door|da|av|(?:on )?\d{4}-\d\d-\d\d)\b|^ \([^()]{1,80}\)(?= by)", "", text[:1500]
    )
    while len(found) < _MOST:
        match = _REFERENCE.search(text)
        if match and _GLUE.fullmatch(text[: match.start()]):
            reference = _reference(match)
        elif match := _BARE_NUMBER.match(text):
            reference = Reference(number=int(match[1]))
        else:
            break
        if reference.target or reference.number is not None:
            found.append(reference)
        text = text[match.end() :]
    return found, text


def _reference(match: re.Match[str]) -> Reference:
    target = unquote(match["target"] or match["adoc"] or match["role"] or match["url"] or match["name"] or "")
    target = re.split(r"[#?]", target)[0]
    if "://" in target and not is_document(target):
        return Reference()
    number = re.match(
        r"(?i)[\W_]*(?:adr[-_ #]*)?(\d{1,6})(?!\d|[-./]\d)", match["number"] or match["text"] or match["label"] or ""
    )
    return Reference(target, int(number[1]) if number else None)


def supersedes(outline: Outline) -> tuple[Reference, ...]:
    """The records that this one replaces outright."""
    found = [each for value in outline.front.values(*_SUPERSEDES_KEYS) for each in _outright(value)]
    for sentence in _statements(outline):
        for verb in _SUPERSEDES.finditer(sentence):
            if not re.search(r"(?i)\bpart(?:ly|ially)\b|\bin part\b", sentence[: verb.start() + 1]):
                found += _outright(sentence[verb.end() :])
    return tuple(dict.fromkeys(found))[:_MOST]


def _outright(text: str) -> list[Reference]:
    found, rest = split_references(text)
    return [] if _QUALIFIED.match(rest) else found


def successors(outline: Outline) -> list[Reference]:
    """For a withdrawn record: those that its head says took its place."""
    head = (sentence for sentence in _statements(outline, outline.header_stop))
    return [
        each
        for sentence in head
        for verb in _GIVES_WAY.finditer(sentence)
        for each in references_in(sentence[verb.end() :])
    ]


def conflicts_with(outline: Outline) -> tuple[Reference, ...]:
    declared = [
        f"Conflicts with {value}" for value in outline.front.values("conflicts_with", "conflicts", "conflictswith")
    ]
    return tuple(
        reference._replace(quote=shorten(plain(sentence), 200))
        for sentence in [*declared, *_statements(outline)]
        for verb in _CONFLICTS.finditer(sentence)
        for reference in references_in(sentence[verb.end() :])
    )[:_MOST]


def document_links(outline: Outline) -> tuple[str, ...]:
    lines = (text for section in outline.sections for _, text in outline.text_lines(section) if "](" in text)
    targets = (
        _reference(match).target
        for text in lines
        for match in _REFERENCE.finditer(re.sub("`[^`]*`", "", text))
        if match["target"]
    )
    return tuple(dict.fromkeys(target for target in targets if is_document(target) and ":" not in target))[: 4 * _MOST]


_RELATION = re.compile(
    r"(?i)super[sc]e|repla|overrid|obsolet|rempla|ersetzt|reempla|substitui|conflict|contradict|incompat|favou?r"
)


def _statements(outline: Outline, stop: int | None = None) -> Iterator[str]:
    """The sentences that may relate records. A link's text may hold full stops, so such a paragraph stays whole."""
    for section in outline.sections:
        if section.within(Role.OPTIONS) or (stop is not None and section.start >= stop):
            continue
        head = section.start < outline.header_stop
        paragraphs = outline.raw_paragraphs(section)
        if re.fullmatch(r"(?i)super[sc]edes|replaces", section.title):
            paragraphs = [f"Supersedes {text}" for text in paragraphs]
        elif head:
            # Labels often stand on neighbouring lines, which Markdown would join.
            paragraphs = [part for text in paragraphs for part in re.split(r" (?=Super[sc]ede)(?<!ly )", text)]
        for text in filter(_RELATION.search, paragraphs):
            yield from [text[:4000]] if "](" in text else sentences(text[:4000])
