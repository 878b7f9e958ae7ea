"""The layouts in which records state a status. Nothing outside them is ever read as one.

To read a new layout, write a function that yields its places, and add it to a table at the end of this file.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise

from gitwhy.records.headings import SectionRole, fold
from gitwhy.records.outline import Outline, Section
from gitwhy.records.status.histories import entries_in
from gitwhy.records.status.labels import CELL, STATUS_NAME, TABLE_RULE, label_on, labels_on, status_column
from gitwhy.records.status.places import LINE_CHARACTERS, Span, StatusPlace
from gitwhy.text.patterns import pattern

_MOST_PLACES = 200
_FIELD_COMMENT = pattern(r"(?:^|\s)#(?!\d)")  # But "#12" names an issue.
_FIELD_KEY = pattern(r"[^:=]*[:=]\s*(?:[|>][-+]?\s*$)?")  # "status: ", "status: >-"
_UPDATE_HEADING = pattern(r"\W*(?:updates?|addendum|postscript)\b[\W\d]*$")  # "Update (2024-01-05)"
_LOG_HEADING = pattern(r"change ?log|(?:revision )?history")
_HISTORY_NAME = pattern(r"history|log")
# <adr-status status="accepted">, <Status value="accepted" />, {{< status accepted >}}
_STATUS_TAG = pattern(r"""<\s*(?:adr-?)?status(?:-?badge)?\s+(?:(?:status|value|type)=)?["'{]*([^\W\d][\w -]*\w)""")
_LOG_ENTRY = pattern(r"[-*+] (?:\[\w+\]\([^()]*\) - )?")  # "- ", "- [4be91c0](link) - "
# As a heading, "Rejected" has the role of options, and "Superseded" that of links.
_SUBHEADING_ROLES = (SectionRole.OTHER, SectionRole.OPTIONS, SectionRole.LINKS)
_DISCUSSION_ROLES = (SectionRole.CONTEXT, SectionRole.OPTIONS, SectionRole.CONSEQUENCES, SectionRole.LINKS)


def status_places(outline: Outline) -> list[StatusPlace]:
    """Returns the places where a record states its status, in the order of its lines."""
    found = (place for layout in LAYOUTS for place in islice(layout(outline), _MOST_PLACES))
    places = sorted(found, key=lambda place: place.line)[:_MOST_PLACES]
    if places:
        first, *others = places
        return [first, *(place._replace(in_body=place.line >= outline.header_stop) for place in others)]
    for layout in LAST_RESORTS:
        if places := list(islice(layout(outline), _MOST_PLACES)):
            return places
    return []


def change_log(outline: Outline) -> StatusPlace | None:
    """Returns the entries of a change log in the header. Some teams record the status there and nowhere else."""
    for section in outline.sections:
        if outline.in_header(section) and _LOG_HEADING.fullmatch(fold(section.title)):
            spans = [
                Span(index, entry.end(), text[entry.end() : LINE_CHARACTERS])
                for index, text in outline.text_lines(section)
                if (entry := _LOG_ENTRY.match(text))
            ]
            return StatusPlace(spans, section.start, is_change_log=True)
    return None


def _in_front_matter(outline: Outline) -> Iterator[StatusPlace]:
    """Yields each field such as `status: accepted`."""
    for field in outline.front.fields:
        if not STATUS_NAME.fullmatch(fold(field.key)):
            continue
        if entries := entries_in([(index, outline.source[index]) for index in range(field.start + 1, field.stop)]):
            yield StatusPlace(entries, field.start, is_history=True)
        else:
            spans = []
            for index in range(field.start, field.stop):
                text = _FIELD_COMMENT.split(outline.source[index][:LINE_CHARACTERS])[0]
                key = _FIELD_KEY.match(text) if index == field.start else None
                start = key.end() if key else 0
                spans.append(Span(index, start, text[start:]))
            is_history = bool(_HISTORY_NAME.search(field.key))
            yield StatusPlace([span for span in spans if span.text.strip()], field.start, is_history=is_history)


def _in_sections(outline: Outline) -> Iterator[StatusPlace]:
    """Yields each section headed "Status", unless it is a subsection of the body, such as an option's."""
    main_level = next(
        (each.level for each in outline.sections if each.role in (SectionRole.CONTEXT, SectionRole.DECISION)), None
    )
    for section in outline.sections:
        is_the_records_own = outline.in_header(section) or not section.above or section.level == main_level
        if section.role is SectionRole.STATUS and SectionRole.STATUS not in section.above and is_the_records_own:
            yield from _section_places(outline, section)


def _in_tags(outline: Outline) -> Iterator[StatusPlace]:
    """Yields each element in the header that a site shows as the status, such as `<adr-status status="accepted">`."""
    for index, line in enumerate(outline.lines[: outline.header_stop]):
        if tag := _tag_on(outline, index):
            yield StatusPlace([Span(index, tag.start(1), line.text[tag.start(1) : tag.end(1)])], index)


def _tag_on(outline: Outline, index: int) -> re.Match[str] | None:
    line = outline.lines[index]
    return _STATUS_TAG.search(fold(line.text[:LINE_CHARACTERS])) if "<" in line.text and not line.code else None


def _in_header_labels(outline: Outline) -> Iterator[StatusPlace]:
    """Yields each label or badge in the header, such as `* Status: accepted`."""
    for section in outline.sections:
        if outline.in_header(section) and not section.within(SectionRole.STATUS):
            lines = range(max(section.start, 0), section.stop)
            yield from labels_on(outline, (index for index in lines if not _tag_on(outline, index)))


def _in_updates(outline: Outline) -> Iterator[StatusPlace]:
    """Yields each label under a later heading such as "Update 2024-01-05"."""
    for section in outline.sections:
        if not outline.in_header(section) and _UPDATE_HEADING.match(fold(section.title)):
            places = labels_on(outline, range(section.start + 1, section.stop))
            yield from (place._replace(in_body=True) for place in places)


def _in_later_headings(outline: Outline) -> Iterator[StatusPlace]:
    """Yields each heading in the body that is itself a label, such as `## Status: Accepted`."""
    for section in outline.sections:
        is_main = not outline.in_header(section) and not section.above
        if is_main and section.role is not SectionRole.STATUS and (place := label_on(outline, section.start)):
            yield place._replace(in_body=True)


def _in_columns(outline: Outline) -> Iterator[StatusPlace]:
    """Yields the Status column of each table in the header. With several rows it is a history."""
    for index, line in enumerate(outline.lines[: outline.header_stop]):
        column = status_column(outline, index) if "|" in line.text and not line.code else None
        if column is None:
            continue
        spans = []
        for row in range(index + 2, outline.header_stop):
            cell = next(islice(CELL.finditer(outline.lines[row].text[:LINE_CHARACTERS]), column, None), None)
            if cell is None:
                break
            spans.append(Span(row, cell.start(), cell[0]))
        yield StatusPlace(spans, index)


def _once_in_the_body(outline: Outline) -> list[StatusPlace]:
    """Returns a status in the summary, the decision or a closing section, if there is just one."""
    places = []
    for section in outline.sections:
        if outline.in_header(section) or section.within(*_DISCUSSION_ROLES):
            continue
        if section.role is SectionRole.STATUS:
            places += _section_places(outline, section)
        elif not section.above and section.role in (SectionRole.SUMMARY, SectionRole.DECISION, SectionRole.PREAMBLE):
            # A table in the decision holds its data, not facts about the record.
            reads_tables = section.role is not SectionRole.DECISION
            lines = (at for at, text in outline.text_lines(section) if reads_tables or "|" not in text)
            places += labels_on(outline, lines)
    return [places[0]._replace(in_body=True)] if len(places) == 1 else []


def _section_places(outline: Outline, section: Section) -> list[StatusPlace]:
    """Returns the place of a Status section. A history in it that is written as YAML is a second place."""
    lines = [(index, outline.lines[index].text) for index in range(section.start + 1, section.stop)]
    is_history = bool(_HISTORY_NAME.search(fold(section.title)))
    own = [index for index, _ in outline.text_lines(section)]
    entries = entries_in(lines)
    if not entries:
        return [_place_of_lines(outline, own or _subheading_lines(outline, section), section.start, is_history)]
    history = StatusPlace(entries, entries[0].line, is_history=True)
    first_entry = next(index for index, text in lines if text.lstrip().startswith("- "))
    above = [index for index in own if index < first_entry and not outline.lines[index].text.rstrip().endswith(":")]
    return [_place_of_lines(outline, above, section.start, False), history] if above and not is_history else [history]


def _place_of_lines(outline: Outline, indexes: Iterable[int], heading: int, is_history: bool) -> StatusPlace:
    spans = []
    for index in indexes:
        if _tag_on(outline, index):
            continue
        label = label_on(outline, index, multiline=False)
        spans += label.spans if label else [Span(index, 0, outline.lines[index].text[:LINE_CHARACTERS])]
    column_names = {span for span, after in pairwise(spans) if "|" in after.text and TABLE_RULE.match(after.text)}
    kept = [span for span in spans if span not in column_names and not TABLE_RULE.match(span.text)]
    return StatusPlace(kept, heading, is_history=is_history)


def _subheading_lines(outline: Outline, section: Section) -> list[int]:
    """Returns the lines of a status that is itself written as a subheading."""
    below = next((each for each in outline.sections if each.start == section.stop), None)
    if below is None or below.level <= section.level or below.role not in _SUBHEADING_ROLES:
        return []
    return [below.start, *(index for index, _ in outline.text_lines(below))]


LAYOUTS = (_in_front_matter, _in_sections, _in_header_labels, _in_tags, _in_updates, _in_later_headings)
"""All of these are read, and what they say must agree."""

LAST_RESORTS = (_in_columns, _once_in_the_body)
"""If `LAYOUTS` find no place, the first of these that finds one is read."""
