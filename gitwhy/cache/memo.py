"""Results worth keeping between commands."""

import json
import sqlite3
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from enum import Enum, auto
from typing import Protocol, TypeVar

from gitwhy.cache import codec
from gitwhy.cache.codec import digest as digest
from gitwhy.cache.folder import CacheFolder, transaction
from gitwhy.deadline import Deadline
from gitwhy.limits import MIB

T = TypeVar("T")
_SCHEMA = "CREATE TABLE IF NOT EXISTS memo (slot TEXT PRIMARY KEY, key TEXT NOT NULL, value BLOB NOT NULL)"
_FAMILY_DIGITS = 12
# Results are written in few transactions, so that parallel commands hardly wait, but never in one that takes long.
_MOST_UNSAVED_BYTES = 2 * MIB
_ROW_BYTES = 200
FILES_IN_A_PIECE = 16


class Clone(Protocol):
    """What every cached result may depend on, so that no caller has to put it in a key."""

    git_dir: str
    """Linked worktrees share the cache, and each has slots of its own."""
    lacks_blobs: bool
    """What was worked out while a partial clone lacked a blob is not kept, since the blob may be fetched."""

    @property
    def shape(self) -> str:
        """Changes when the same commits could show another history."""


class Share(Enum):
    """Which part of some long work falls to this process."""

    ALL = auto()
    FRONT = auto()
    """It starts at the front, while a second process starts at the back."""
    BACK = auto()


class Memo:
    """A slot holds one value and the key it was made for, so results for old commits don't pile up."""

    def __init__(self, cache: CacheFolder, deadline: Deadline, clone: Clone) -> None:
        self._clone = clone
        self._database = cache.connect("memo", _SCHEMA, clone.shape, audit=_holds_only_bytes)
        self._deadline = deadline
        self._unsaved: dict[str, tuple[str, bytes]] = {}
        self._unsaved_bytes = 0
        self.share = Share.ALL

    def get(self, kind: type[T], slot: object, key: object = None) -> T | None:
        """The value in a slot, or None if there is none for `key`."""
        name = digest((self._clone.git_dir, slot))
        query = "SELECT key, value FROM memo WHERE slot = ?"
        row = self._unsaved.get(name) or self._database.execute(query, (name,)).fetchone()
        return _unpacked(kind, row[1]) if row and row[0] == digest(key) else None

    def put(self, slot: object, key: object, value: object) -> None:
        """Replaces what a slot holds, unless the clone has lacked a blob."""
        if not self._clone.lacks_blobs:
            self.note(slot, key, value)

    def note(self, slot: object, key: object, value: object) -> None:
        """Replaces what a slot holds with a value that rests on no blob."""
        self._keep(digest((self._clone.git_dir, slot)), digest(key), value)

    def piece_done(self) -> None:
        """Counts as progress a piece of a result that will be `put` whether or not it is finished."""
        if not self._clone.lacks_blobs:
            self._deadline.piece_kept()

    def remember(
        self,
        kind: type[T],
        slot: object,
        key: object,
        compute: Callable[[], T],
        keep: Callable[[T], bool] = lambda _: True,
    ) -> T:
        """The stored value, or a new one, which is stored unless `keep` says that it is incomplete."""
        value = self.get(kind, slot, key)
        if value is None:
            value = compute()
            if keep(value):
                self.put(slot, key, value)
        return value

    def each(
        self,
        kind: type[T],
        family: object,
        names: Iterable[str],
        compute: Callable[[list[str]], Mapping[str, T] | Iterable[tuple[str, T]]],
    ) -> dict[str, T]:
        """Values that never change for a name, such as a blob id. `compute` gets the names not yet known.

        If `compute` yields its pairs one by one, each is kept even though time runs out before the last.
        """
        prefix = _prefix_of(family)
        wanted = list(dict.fromkeys(names))
        found = self._stored(kind, prefix, wanted)
        missing = [name for name in wanted if name not in found]
        if not missing:
            return found
        self._deadline.check()
        computed = compute(missing)
        for name, value in computed.items() if isinstance(computed, Mapping) else computed:
            found[name] = value
            self._keep(prefix + name, "", value)
            self._deadline.piece_kept()
            if len(found) < len(wanted) and not isinstance(computed, Mapping):
                self._deadline.check()
        return found

    def each_in_pieces(
        self,
        kind: type[T],
        family: object,
        names: Collection[str],
        compute: Callable[[list[str]], Iterable[tuple[str, T]]],
        work: str,
    ) -> dict[str, T]:
        """Does what `each` does, for values that take a file's parsing. A second process can share the work."""
        found = self.known(kind, family, names)
        for piece in self.in_pieces([name for name in names if name not in found], FILES_IN_A_PIECE, work):
            found |= self.each(kind, family, piece, compute)
        return found

    def in_pieces(self, items: Sequence[T], size: int, work: str) -> Iterator[Sequence[T]]:
        """Cuts some work into pieces, and shows the progress through them.

        Where two processes share it, each saves what it has done. The caller skips what it then finds in the cache.
        """
        starts = range(0, len(items), size)
        for done, start in enumerate(reversed(starts) if self.share is Share.BACK else starts):
            self._deadline.report(work, done * size, len(items))
            self.save_if_shared()
            yield items[start : start + size]
        self.save_if_shared()

    def known(self, kind: type[T], family: object, names: Iterable[str]) -> dict[str, T]:
        """The values that `each` or `add` has already kept for these names."""
        return self._stored(kind, _prefix_of(family), list(names))

    def add(self, family: object, name: str, value: object) -> None:
        """Keeps a value that never changes for its name, whether or not there is time left."""
        self._keep(_prefix_of(family) + name, "", value)

    def one(self, kind: type[T], family: object, inputs: object, compute: Callable[[], T]) -> T:
        """A single value that never changes for the same `inputs`."""
        name = digest(inputs)
        return self.each(kind, family, [name], lambda _: [(name, compute())])[name]

    def save(self) -> None:
        """Writes what is new in one short transaction."""
        if self._unsaved:
            with transaction(self._database):
                rows = ((slot, key, value) for slot, (key, value) in self._unsaved.items())
                self._database.executemany("INSERT OR REPLACE INTO memo VALUES (?, ?, ?)", rows)
            self._unsaved.clear()
            self._unsaved_bytes = 0

    def save_if_shared(self) -> None:
        """Lets the other process see what this one has done, if two share the work."""
        if self.share is not Share.ALL:
            self.save()

    def _stored(self, kind: type[T], prefix: str, names: list[str]) -> dict[str, T]:
        if not names:
            return {}
        slots = [prefix + name for name in names]
        query = "SELECT slot, value FROM memo WHERE slot IN (SELECT value FROM json_each(?))"
        packed = dict(self._database.execute(query, (json.dumps(slots),)))
        packed.update((slot, self._unsaved[slot][1]) for slot in slots if slot in self._unsaved)
        return {name: _unpacked(kind, packed[slot]) for name, slot in zip(names, slots, strict=True) if slot in packed}

    def _keep(self, slot: str, key: str, value: object) -> None:
        packed = zlib.compress(codec.dump(value).encode(), 1)
        self._unsaved[slot] = key, packed
        self._unsaved_bytes += len(packed) + _ROW_BYTES
        if self._unsaved_bytes > _MOST_UNSAVED_BYTES:
            self.save()


def _prefix_of(family: object) -> str:
    return digest(family)[:_FAMILY_DIGITS]


def _unpacked(kind: type[T], packed: bytes) -> T:
    """zlib's checksum also tells when the stored bytes were damaged."""
    return codec.load(kind, zlib.decompress(packed))


def _holds_only_bytes(database: sqlite3.Connection) -> bool:
    return not database.execute("SELECT 1 FROM memo WHERE typeof(value) != 'blob'").fetchone()
