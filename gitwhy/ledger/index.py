"""The ledger as it is cached: small enough to load for every question, since it only names the standings."""

from typing import NamedTuple

from gitwhy.events.event import Event
from gitwhy.problems import Problem
from gitwhy.text.filenames import self_and_folders


class EventFacts(NamedTuple):
    """What the event log says beside the records' standings."""

    episodes: list[Event]
    dismissed: list[str]
    """The ids of the mined candidates that were turned down."""
    unshared: int
    problems: list[Problem]


class LedgerIndex(NamedTuple):
    """Every record's standing at one revision. The lists of paths, ids and standings run side by side."""

    checksum: str
    """Changes when any standing does."""
    paths: list[str]
    ids: list[str]
    standings: list[str]
    """Their names on the shelf, from which a question fetches only those it needs."""
    by_prefix: dict[str, list[int]]
    undeclared: list[int]
    cycles: list[list[str]]
    episodes: list[Event]
    settled_candidates: list[str]
    """Mined candidates that were dismissed or written out."""
    unshared: int
    problems: list[Problem]
    with_checks: list[int]
    is_whole: bool = True
    """If not, time ran out, and it holds only the records that are in force whatever remains to be read."""
    unknown: int = 0
    """How many records were found but left out for want of time."""

    def near(self, path: str) -> list[int]:
        """The records whose scope could take in a file."""
        return sorted({index for prefix in self_and_folders(path) for index in self.by_prefix.get(prefix, ())})


NOTHING_KNOWN = LedgerIndex("", [], [], [], {}, [], [], [], [], 0, [], [], is_whole=False)
