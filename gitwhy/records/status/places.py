"""A place where a record states its status, and the text there."""

from typing import NamedTuple

LINE_CHARACTERS = 3000
"""How much of one line is read for a status."""


class Span(NamedTuple):
    """Some text of one line, and the column where it starts."""

    line: int
    start: int
    text: str
    sentence_start: str = ""
    """The end of the line above, if its sentence starts there."""
    date_text: str = ""
    """The date of a history entry, which is a field of its own."""


class StatusPlace(NamedTuple):
    """A field, section or label that states a status. It has no spans if it was left empty."""

    spans: list[Span]
    line: int
    """The line of its label or heading."""
    in_body: bool = False
    """Below the header it may be about something else, so it is ignored unless it gives a clear status."""
    is_change_log: bool = False
    """An edit never changes a change log."""
    is_history: bool = False
    """It lists the statuses that the record has had."""
