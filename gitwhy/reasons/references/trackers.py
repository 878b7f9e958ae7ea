"""The tickets that a text names, by the patterns under `[links]` in the settings."""

from collections.abc import Iterator, Sequence
from itertools import islice
from string import digits
from typing import NamedTuple
from urllib.parse import quote

from gitwhy.settings import Tracker
from gitwhy.text.safe_regex import safe_regex

_MOST_MATCHES = 100
_LONGEST_ID = 60


class Ticket(NamedTuple):
    """Where a text names a ticket, and the ticket's address."""

    start: int
    stop: int
    url: str


def tickets_in(text: str, trackers: Sequence[Tracker]) -> Iterator[Ticket]:
    """Yields each match that is a whole word, for one tracker after another."""
    for tracker in trackers:
        for start, stop in islice(safe_regex(tracker.pattern).spans(text), _MOST_MATCHES):
            if 0 < stop - start <= _LONGEST_ID and not _is_within_a_word(text, start, stop):
                name = text[start:stop]
                number = name[len(name.rstrip(digits)) :]
                yield Ticket(start, stop, tracker.url.replace("{number}", number).replace("{id}", quote(name, safe="")))


def _is_within_a_word(text: str, start: int, stop: int) -> bool:
    """Scripts that have no spaces may touch a ticket's name."""
    neighbours = text[start - 1 : start] + text[stop : stop + 1]
    return any(letter.isascii() and letter.isalnum() for letter in neighbours)
