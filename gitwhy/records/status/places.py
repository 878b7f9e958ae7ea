"""A place where a record states its status, and the text that stands there."""

from typing import NamedTuple

LINE_CHARACTERS = 3000
"""How much of one line is read for a status."""


class Span(NamedTuple):
    """Some text of one line, and the column where it starts."""

    line: int
    start: int
    text: str
    carried: str = ""
    """The start of its sentence, where that stands on the line above."""
    entry: str = ""
    """The text that holds its date, if that is not its own line."""


class StatusPlace(NamedTuple):
    """One statement of a status. It has no spans if it was left empty."""

    spans: list[Span]
    line: int
    """Where its label or heading stands."""
    doubtful: bool = False
    """It stands in the body, where it may describe something else. Words that are no status are then passed over."""
    log: bool = False
    """It is a change log, which an edit leaves alone."""
    history: bool = False
    """It lists the statuses that the record has had."""
