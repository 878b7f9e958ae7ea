"""The ledger: every record's standing at one revision, of which a question fetches only those it needs."""

from collections.abc import Iterable, Iterator

from gitwhy.context.snapshot import Snapshot
from gitwhy.deadline import OutOfTimeError
from gitwhy.decisions.scope import Match, for_folder
from gitwhy.decisions.standing import Standing
from gitwhy.lazy import cached_property
from gitwhy.ledger.index import NOTHING_KNOWN, LedgerIndex
from gitwhy.ledger.shelf import fetch

RULINGS = "rulings"
"""What an answer is said to lack when the ledger is not whole."""

Matched = tuple[Standing, Match]
"""A record, and how its scope takes in some file."""


class Ledger:
    """Where the records stand. If time ran out it holds only the certain ones, and `is_whole` is false."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.index = _index_of(snapshot)
        self.is_whole = self.index.is_whole
        self.paths = self.index.paths
        self.ids = self.index.ids
        self.episodes = self.index.episodes
        self._fetched: dict[str, Standing] = {}
        snapshot.warn(*self.index.problems)
        if not self.is_whole:
            snapshot.deadline.leave_out(RULINGS)

    def __iter__(self) -> Iterator[Standing]:
        return iter(self.standings(range(len(self.paths))))

    def require_whole(self) -> None:
        """Raises `OutOfTimeError` unless every record is known. Whatever rests on a record's absence calls it first."""
        if not self.is_whole:
            raise OutOfTimeError

    def standings(self, positions: Iterable[int]) -> list[Standing]:
        """The standings of the records at these positions of the index."""
        names = [self.index.standings[position] for position in positions]
        if missing := [name for name in names if name not in self._fetched]:
            self._fetched |= fetch(self.snapshot.memo, missing)
        return [self._fetched[name] for name in names]

    def at(self, path: str) -> Standing | None:
        """The standing of the record in this file, or None if it is no record."""
        return next(iter(self.at_each([path])), None)

    def called(self, record_id: str) -> Standing | None:
        """The standing of the record with exactly this id, or None if there is none."""
        return self.at(self.paths[self.ids.index(record_id)]) if record_id in self.ids else None

    def at_each(self, paths: Iterable[str]) -> list[Standing]:
        """The standings of those of the files that are records."""
        return self.standings(self._positions[path] for path in paths if path in self._positions)

    def with_checks(self) -> list[Standing]:
        """The standings of the records that have checks, whatever their authority."""
        return self.standings(self.index.with_checks)

    def differing_from(self, other: "Ledger") -> list[Standing]:
        """The standings that another ledger doesn't have exactly as they are here."""
        theirs = set(other.index.standings)
        return self.standings(position for position, name in enumerate(self.index.standings) if name not in theirs)

    def matching(self, path: str) -> list[Matched]:
        """The records whose scope takes in a file."""
        return [(standing, match) for standing in self._near(path) if (match := standing.scope.match(path))]

    def matching_folder(self, folder: str, files: Iterable[str]) -> list[Matched]:
        """The records that take in any of a folder's files, each once."""
        found: dict[str, Matched] = {}
        for path in files if self.index.by_prefix else ():
            for standing in self._near(path):
                if standing.id not in found and (match := standing.scope.match(path)):
                    found[standing.id] = standing, for_folder(match, folder)
        return list(found.values())

    def governed(self, path: str) -> bool:
        """Whether any record governs a file."""
        self.require_whole()
        return any(standing.governs and standing.scope.match(path) for standing in self._near(path))

    def _near(self, path: str) -> list[Standing]:
        return self.standings(self.index.near(path))

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {path: position for position, path in enumerate(self.paths)}


def is_stored(snapshot: Snapshot) -> bool:
    """Whether the cache holds a revision's whole ledger. Another process may be working it out."""
    return snapshot.memo.get(LedgerIndex, snapshot.slot("ledger"), _key_of(snapshot)) is not None


def _key_of(snapshot: Snapshot) -> object:
    return snapshot.tip, snapshot.working, snapshot.events_key, snapshot.repo.names


def _index_of(snapshot: Snapshot) -> LedgerIndex:
    try:
        key = _key_of(snapshot)
    except OutOfTimeError:
        return NOTHING_KNOWN

    def built() -> LedgerIndex:
        from gitwhy.ledger.building import build

        return build(snapshot)

    return snapshot.memo.remember(LedgerIndex, snapshot.slot("ledger"), key, built, keep=lambda index: index.is_whole)
