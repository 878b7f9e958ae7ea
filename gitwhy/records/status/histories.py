"""Reads a status history that is written as a YAML list, with a date and a status in each entry."""

from collections.abc import Sequence

from gitwhy.records.headings import fold
from gitwhy.records.status.places import LINE_CHARACTERS, Span
from gitwhy.text.patterns import pattern

_STATUS_FIELD = pattern(r"(?:\s*+(?:- +)?|.*?[{,] *)(?:status|state|to): *")  # "  - status: ", "- {date: x, status: "
_DATE_FIELD = pattern(r"(?:\s*+(?:- +)?|.*?[{,] *)(?:date|on|at|when|changed_at): *([^,}]*)")
_NEW_ENTRY = pattern(r"\s*+- ")
_END_OF_VALUE = pattern(r"[,}]| #")


def entries_in(lines: Sequence[tuple[int, str]]) -> list[Span]:
    """Returns the status of each entry in some numbered lines, or nothing if they are not such a history."""
    entries: list[list[tuple[int, str]]] = []
    for index, text in lines:
        if _NEW_ENTRY.match(text):
            entries.append([])
        if entries:
            entries[-1].append((index, text[:LINE_CHARACTERS]))
    spans = [span for entry in entries if (span := _status_of(entry))]
    return spans if len(spans) > 1 or any(span.date_text for span in spans) else []


def _status_of(entry: Sequence[tuple[int, str]]) -> Span | None:
    when = next((field[1] for _, text in entry if (field := _DATE_FIELD.match(fold(text)))), "")
    for index, text in entry:
        if field := _STATUS_FIELD.match(fold(text)):
            value = text[field.end() :]
            return Span(index, field.end(), _END_OF_VALUE.split(value)[0] if "{" in field[0] else value, date_text=when)
    return None
