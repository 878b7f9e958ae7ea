"""Results worth keeping between commands."""

import hashlib
import zlib
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from gitwhy.cache import codec
from gitwhy.cache.database import Cache, code_stamp, transaction
from gitwhy.deadline import Deadline

T = TypeVar("T")
_SCHEMA = "CREATE TABLE IF NOT EXISTS memo (slot TEXT PRIMARY KEY, key TEXT NOT NULL, value BLOB NOT NULL)"
_PRODUCERS = (
    "",
    "text",
    "git",
    "cache",
    "records",
    "events",
    "history",
    "source",
    "decisions",
    "ledger",
    "search",
    "linking",
    "answers",
)
_CHUNK = 500


def digest(value: object) -> str:
    return hashlib.sha256(codec.dump(value).encode()).hexdigest()[:32]


def memo_version() -> str:
    return str(code_stamp(*_PRODUCERS))


class Memo:
    """A slot holds one value and the key it was made for, so results for old commits don't pile up."""

    def __init__(self, cache: Cache, deadline: Deadline) -> None:
        self._deadline = deadline
        self._database = cache.connect("memo", _SCHEMA, memo_version())
        self._unsaved: dict[str, tuple[str, bytes]] = {}

    def get(self, kind: type[T], slot: object, key: object = None) -> T | None:
        name = digest(slot)
        row = (
            self._unsaved.get(name)
            or self._database.execute("SELECT key, value FROM memo WHERE slot = ?", (name,)).fetchone()
        )
        # zlib's checksum also tells when the stored bytes were damaged.
        return codec.load(kind, zlib.decompress(row[1])) if row and row[0] == digest(key) else None

    def put(self, slot: object, key: object, value: object) -> None:
        self._unsaved[digest(slot)] = digest(key), zlib.compress(codec.dump(value).encode(), 1)

    def remember(
        self,
        kind: type[T],
        slot: object,
        key: object,
        compute: Callable[[], T],
        keep: Callable[[], bool] = lambda: True,
    ) -> T:
        """The stored value, or a new one, which is stored unless `keep` says that it is incomplete."""
        value = self.get(kind, slot, key)
        if value is None:
            value = compute()
            if keep():
                self.put(slot, key, value)
        return value

    def each(
        self,
        kind: type[T],
        family: object,
        names: Iterable[str],
        compute: Callable[[list[str]], Mapping[str, T] | Iterable[tuple[str, T]]],
    ) -> dict[str, T]:
        """Values that never change for a name, such as a blob id. `compute` gets the names not yet known."""
        prefix = digest(family)[:12]
        wanted = list(dict.fromkeys(names))
        stored: dict[str, bytes] = {}
        for start in range(0, len(wanted), _CHUNK):
            slots = [prefix + name for name in wanted[start : start + _CHUNK]]
            query = f"SELECT slot, value FROM memo WHERE slot IN ({','.join('?' * len(slots))})"
            stored.update(self._database.execute(query, slots))
            stored.update((slot, self._unsaved[slot][1]) for slot in slots if slot in self._unsaved)
        found = {slot[12:]: codec.load(kind, zlib.decompress(value)) for slot, value in stored.items()}
        if missing := [name for name in wanted if name not in found]:
            computed = compute(missing)
            for name, value in computed.items() if isinstance(computed, Mapping) else computed:
                self._deadline.piece_kept()
                found[name] = value
                self._unsaved[prefix + name] = "", zlib.compress(codec.dump(value).encode(), 1)
        return found

    def save(self) -> None:
        """One short transaction at the end, so that parallel commands hardly wait for each other."""
        if self._unsaved:
            with transaction(self._database):
                rows = ((slot, key, value) for slot, (key, value) in self._unsaved.items())
                self._database.executemany("INSERT OR REPLACE INTO memo VALUES (?, ?, ?)", rows)
            self._unsaved.clear()
