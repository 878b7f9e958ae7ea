"""The stored results of cached functions, and their pruning."""

import json
import sqlite3
import time
import zlib
from collections.abc import Collection
from typing import Protocol

from gitwhy.cache.folder import KEPT_DAYS, CacheFolder, transaction
from gitwhy.deadline import Deadline
from gitwhy.lazy import cached_property
from gitwhy.limits import MIB

MOST_BYTES = 256 * MIB
"""Past this size, the half of the results that were used longest ago is deleted."""

_SCHEMA = """
CREATE TABLE IF NOT EXISTS results (key TEXT PRIMARY KEY, value BLOB NOT NULL, day_used INTEGER, packs TEXT);
CREATE INDEX IF NOT EXISTS results_by_use ON results (day_used)
"""
_BYTES_IN_USE = """
SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size
"""
# Results are written in few transactions, so that parallel commands hardly wait, but never in one that takes long.
_MOST_UNSAVED_BYTES = 2 * MIB
_ROW_BYTES = 200


class Clone(Protocol):
    """What the cache needs to know of a repository."""

    lacks_blobs: bool
    """Whether this command has asked a partial clone for a blob that it lacks."""

    @property
    def packs(self) -> str:
        """A text that changes when the clone fetches more objects."""

    @property
    def shape(self) -> str:
        """A text that changes when the same commits could show another history."""


class Cache:
    """Results by their keys. One that was computed while a blob was missing holds only until the next fetch."""

    def __init__(self, folder: CacheFolder, deadline: Deadline, clone: Clone) -> None:
        self.folder = folder
        self.deadline = deadline
        self._clone = clone
        self._today = int(time.time() // 86_400)
        self._unsaved: dict[str, tuple[bytes, str | None]] = {}
        self._unsaved_bytes = 0

    @cached_property
    def _database(self) -> sqlite3.Connection:
        return self.folder.connect("results", _SCHEMA, self._clone.shape, audit=_holds_only_bytes)

    def get(self, keys: Collection[str]) -> dict[str, bytes]:
        """Returns the results that there are for some keys. zlib's checksum raises an error for a damaged one."""
        found = {key: self._unsaved[key][0] for key in keys if key in self._unsaved}
        query = "SELECT * FROM results WHERE key IN (SELECT value FROM json_each(?))"
        for key, value, day_used, packs in self._database.execute(query, (json.dumps(list(keys)),)).fetchall():
            if packs is None or packs == self._clone.packs:
                found[key] = value
                self._clone.lacks_blobs |= packs is not None
                if day_used != self._today:
                    self._unsaved[key] = value, packs
        return {key: zlib.decompress(value) for key, value in found.items()}

    def put(self, key: str, result: bytes) -> None:
        """Stores a result."""
        value = zlib.compress(result, 1)
        self._unsaved[key] = value, self._clone.packs if self._clone.lacks_blobs else None
        self._unsaved_bytes += len(value) + _ROW_BYTES
        if self._unsaved_bytes > _MOST_UNSAVED_BYTES:
            self.save()

    def save(self) -> None:
        """Writes what is new, and prunes what is old, in one short transaction."""
        if not self._unsaved:
            return
        with transaction(self._database):
            self._prune()
            rows = ((key, value, self._today, packs) for key, (value, packs) in self._unsaved.items())
            self._database.executemany("INSERT OR REPLACE INTO results VALUES (?, ?, ?, ?)", rows)
        self._unsaved.clear()
        self._unsaved_bytes = 0

    def _prune(self) -> None:
        self._database.execute("DELETE FROM results WHERE day_used < ?", (self._today - KEPT_DAYS,))
        if self._database.execute(_BYTES_IN_USE).fetchone()[0] > MOST_BYTES:
            oldest = "SELECT rowid FROM results ORDER BY day_used, rowid LIMIT (SELECT count(*) / 2 FROM results)"
            self._database.execute(f"DELETE FROM results WHERE rowid IN ({oldest})")


def _holds_only_bytes(database: sqlite3.Connection) -> bool:
    return not database.execute("SELECT 1 FROM results WHERE typeof(value) != 'blob'").fetchone()
