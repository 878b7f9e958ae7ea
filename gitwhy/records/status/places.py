"""The places where a record states its status. Nothing outside them is ever read as one."""

import itertools
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gitwhy.records.outline import Outline, Section
from gitwhy.records.vocabulary import STATUS_LABEL, Role, fold
from gitwhy.text.patterns import pattern

_LONGEST_LINE = 3000
_TAGS = r"(?:</?\w{1,8}[^<>]{0,40}>)"
_LEAD = rf"(?:[^\w`\"'<]|[_\d]|{_TAGS}){{0,24}}?"
_LABEL = pattern(
    rf"(?:^{_LEAD}|^{_LEAD}\w[\w -]{{0,20}}[*_]*:.{{0,200}}?(?:[|·•;,]|<br ?/?>| [-—–] |  | (?=\*\*))[ *_]*)"
    rf"(?:(?x:{STATUS_LABEL}))"
    rf"(?:(?:[*_ ]|{_TAGS}){{0,6}}(?:::?|\||=|[-—–] |$)|[*_]+ |  |</t[dh]>)"
)
_BADGE = pattern(
    rf"/badge/(?:(?:adr(?:_|%20))?(?:(?x:{STATUS_LABEL}))|adr|decision)[-/]([a-z][^-/?)]*)"
    rf"|!\[(?:(?x:{STATUS_LABEL})):? ([^\]]+)\]"
)
_STATUS_LABEL = pattern(f"(?x:{STATUS_LABEL})")
_CELL = pattern(r"(?<=\|)[^|]*")
_TABLE_RULE = pattern(r"[\s|:+=-]*$")
_OTHER_LABEL = pattern(r"[\s>*+_-]*(?:[a-z][a-z -]{0,24}[*_]*:|\*\*(?:date|authors?|deciders)\*\*)")
_UPDATE = pattern(r"\W*(?:updates?|addendum|postscript)\b(?:[\W\d]|$)*$")
_BODY = (Role.CONTEXT, Role.OPTIONS, Role.CONSEQUENCES, Role.LINKS)


class Span(NamedTuple):
    line: int
    start: int
    text: str


class Place(NamedTuple):
    spans: list[Span]
    line: int
    """Where its label or heading stands."""
    doubtful: bool = False
    """It stands in the body, where it may describe something else. Words that are no status are then passed over."""
    log: bool = False


def status_places(outline: Outline) -> list[Place]:
    places = [*_in_front_matter(outline)]
    main_levels = [section.level for section in outline.sections if section.role in (Role.CONTEXT, Role.DECISION)][:1]
    for section in outline.sections:
        early = section.start < outline.header_stop
        if section.role is Role.STATUS and Role.STATUS not in section.above:
            if early or not section.above or section.level in main_levels:
                places.append(_status_section(outline, section, doubtful=not early and bool(places)))
        elif early and not section.within(Role.STATUS):
            places += _labels(outline, range(max(section.start, 0), section.stop))
        elif not early and _UPDATE.match(fold(section.title)):
            places += (
                place._replace(doubtful=True) for place in _labels(outline, range(section.start + 1, section.stop))
            )
        elif not early and not section.above and (label := _label(outline, section.start)):
            places.append(label._replace(doubtful=True))
    return places or list(_in_columns(outline)) or _late(outline)


def change_log(outline: Outline) -> Place | None:
    """The entries of a change log in the header. Some teams record the verdict there and nowhere else."""
    for section in outline.sections:
        if section.start < outline.header_stop and re.fullmatch(
            r"change ?log|(?:revision )?history", fold(section.title)
        ):
            entries = (
                (at, re.match(r"[-*+] (?:\[\w+\]\([^()]*\) - )?", text), text)
                for at, text in outline.text_lines(section)
            )
            return Place(
                [Span(at, lead.end(), text[lead.end() : _LONGEST_LINE]) for at, lead, text in entries if lead],
                section.start,
                log=True,
            )
    return None


def _in_front_matter(outline: Outline) -> Iterator[Place]:
    for field in outline.front.fields:
        if _STATUS_LABEL.fullmatch(fold(field.key)):
            spans = []
            for index in range(field.start, field.stop):
                text = re.split(r"(?:^|\s)#(?!\d)", outline.source[index][:_LONGEST_LINE])[0]
                key = re.match(r"[^:=]*[:=]\s*(?:[|>][-+]?\s*$)?", text) if index == field.start else None
                spans.append(Span(index, key.end() if key else 0, text[key.end() if key else 0 :]))
            yield Place([span for span in spans if span.text.strip()], field.start)


def _status_section(outline: Outline, section: Section, doubtful: bool) -> Place:
    indexes = [index for index, _ in outline.text_lines(section)]
    if not indexes:
        # The status may itself be written as a subheading.
        below = [
            s
            for s in outline.sections
            if s.start == section.stop and s.level > section.level and s.role in (Role.OTHER, Role.OPTIONS, Role.LINKS)
        ]
        indexes = [index for each in below for index in (each.start, *(at for at, _ in outline.text_lines(each)))]
    spans = []
    for index in indexes:
        label = _label(outline, index, below=False)
        spans += label.spans if label else [Span(index, 0, outline.lines[index].text[:_LONGEST_LINE])]
    header = [span for span, after in itertools.pairwise(spans) if "|" in after.text and _TABLE_RULE.match(after.text)]
    return Place([s for s in spans if s not in header and not _TABLE_RULE.match(s.text)], section.start, doubtful)


def _labels(outline: Outline, indexes: Iterable[int]) -> list[Place]:
    found = (_label(outline, index) for index in indexes)
    # AsciiDoc shows an attribute through `Status: {status}`; the attribute is the place.
    return [
        place
        for place in found
        if place and not (place.spans and re.fullmatch(r"\W*\{[\w-]*status\}\W*", place.spans[0].text))
    ]


def _label(outline: Outline, index: int, below: bool = True) -> Place | None:
    line = outline.lines[index]
    text = "" if line.code else line.text[:_LONGEST_LINE]
    folded = fold(text)
    if "/badge/" not in folded and not _STATUS_LABEL.search(folded):
        return None
    if badges := [
        Span(index, m.start(m.lastindex or 0), text[slice(*m.span(m.lastindex or 0))]) for m in _BADGE.finditer(folded)
    ]:
        return Place(badges, index)
    label = _LABEL.search(folded[:400])
    if not label or _heads_columns(outline, index):
        return None
    value = text[label.end() :]
    ends = re.search(r"\|\s*$|[|·•]\s*[*_]*\w[\w ]{0,20}[*_]*:|\*\*[\w ]{1,20}(?::\*\*|\*\*:)", value)
    value = value[: ends.start()] if ends else value
    if re.search(r"[^\W_]", re.sub(_TAGS, "", value)):
        spans = [Span(index, label.end(), value)]
        return Place(spans + _continuation(outline, index, text) if below else spans, index)
    following = next(
        (at for at in range(index + 1, min(index + 4, len(outline.lines))) if outline.lines[at].text), None
    )
    if not below or following is None or not _holds_value(outline, following) or ends:
        return Place([], index)
    first = outline.lines[following].text[:_LONGEST_LINE]
    return Place([Span(following, 0, first), *_continuation(outline, following, text)], index)


def _holds_value(outline: Outline, index: int) -> bool:
    line = outline.lines[index]
    return bool(line.text) and not line.code and not line.level and not _OTHER_LABEL.match(fold(line.text))


def _continuation(outline: Outline, index: int, label: str) -> list[Span]:
    """The lines that go on with a label's value: wrapped text, or a list under it."""
    indent = len(label) - len(label.lstrip())
    spans = []
    for at in range(index + 1, min(index + 20, len(outline.lines))):
        text = outline.lines[at].text[:_LONGEST_LINE]
        sibling = (
            re.match(r"\s*[-*+|]", label)
            and not label.lstrip().startswith("**")
            and len(text) - len(text.lstrip()) <= indent
        )
        if sibling or not _holds_value(outline, at):
            break
        spans.append(Span(at, 0, text))
    return spans


def _heads_columns(outline: Outline, index: int) -> bool:
    """Whether a row such as `| Status | Date |` names columns. `| Status | Accepted |` as a first row doesn't."""
    if "|" not in outline.lines[index].text:
        return False
    cells = [fold(cell).strip(" *_") for cell in _CELL.findall(outline.lines[index].text)]
    names = (
        r"dates?|authors?|deciders?|owners?|version|revision|notes?|comments?|by|who|when|created|updated"
        r"|last updated|id"
    )
    return (
        any(re.fullmatch(names, cell) for cell in cells)
        and any(_STATUS_LABEL.fullmatch(cell) for cell in cells)
        and (index + 1 < len(outline.lines) and bool(_TABLE_RULE.match(outline.lines[index + 1].text)))
    )


def _in_columns(outline: Outline) -> Iterator[Place]:
    """A header table with a Status column. With several rows it is a history, so each span keeps its row's date."""
    for index in range(outline.header_stop):
        if outline.lines[index].code or not _heads_columns(outline, index):
            continue
        names = [fold(cell).strip(" *_") for cell in _CELL.findall(outline.lines[index].text)]
        column = next(at for at, name in enumerate(names) if _STATUS_LABEL.fullmatch(name))
        spans = []
        for row in range(index + 2, outline.header_stop):
            cells = list(_CELL.finditer(outline.lines[row].text[:_LONGEST_LINE]))
            if len(cells) <= column:
                break
            spans.append(Span(row, cells[column].start(), cells[column][0]))
        yield Place(spans, index)


def _late(outline: Outline) -> list[Place]:
    """With no status at the head, a single one in the summary, the decision or a closing section counts."""
    places = []
    for section in outline.sections:
        if section.start < outline.header_stop or section.within(*_BODY):
            continue
        if section.role is Role.STATUS:
            places.append(_status_section(outline, section, doubtful=True))
        elif not section.above and section.role in (Role.SUMMARY, Role.DECISION, Role.PREAMBLE):
            # A table here holds the decision's data, not facts about the record.
            lines = [
                at for at, text in outline.text_lines(section) if "|" not in text or section.role is not Role.DECISION
            ]
            places += (place._replace(doubtful=True) for place in _labels(outline, lines))
    return places if len(places) == 1 else []
