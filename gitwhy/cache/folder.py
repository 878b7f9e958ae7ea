"""The cache's folder in the git directory, and the SQLite files in it."""

import contextlib
import os
import sqlite3
import time
import zlib
from collections.abc import Callable, Iterator
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

from gitwhy.cache.version import code_version
from gitwhy.errors import GitWhyError

Audit = Callable[[sqlite3.Connection], bool]
"""Tells whether a database's rows are the ones that were written."""

KEPT_DAYS = 14
"""What has not been used for this long is deleted."""
_KEPT_VERSIONS = 6
"""How many installations can share a clone, such as the user's, an editor's and pre-commit's."""
_BUSY_SECONDS = 5
_LOCK_POLL_SECONDS = 0.05
_JOURNAL_TRIES = 1000
# Each batch of a long history rewrites most of an index, which takes a quarter less time than with the usual 4 KiB.
_PAGE_BYTES = 16_384


class _Opened(NamedTuple):
    database: sqlite3.Connection
    schema: str
    audit: Audit | None


class CacheFolder:
    """One folder of SQLite files. With no folder, the databases live in memory for one command."""

    def __init__(self, folder: str | None) -> None:
        self.folder = folder
        self.lasting = folder is not None
        self._connections: list[sqlite3.Connection] = []
        self._opened: dict[str, _Opened] = {}

    def connect(self, name: str, schema: str, variant: str = "", audit: Audit | None = None) -> sqlite3.Connection:
        """The database of that name for this code. `variant` is whatever else would make its content wrong.

        Both are in the file's name, so each installation has files of its own.
        """
        version = zlib.crc32(f"{code_version()} {variant}".encode())
        file = f"{name}-{version:08x}.sqlite"
        if file not in self._opened:
            database = self._on_disk(name, file) or self._in_memory(file)
            if not database.execute("PRAGMA user_version").fetchone()[0]:
                _create_tables(database, schema)
            self._opened[file] = _Opened(database, schema, audit)
        return self._opened[file].database

    @contextlib.contextmanager
    def lock(self, name: str) -> Iterator[None]:
        """Waits for a lock and holds it. It is a database's own lock, so it ends with the process that holds it."""
        path = self._writable_path(f"{name}.lock") or ":memory:"
        with contextlib.closing(sqlite3.connect(path, timeout=_LOCK_POLL_SECONDS, isolation_level=None)) as holder:
            while not succeeds_unless_busy(holder, "BEGIN EXCLUSIVE"):
                pass
            yield

    def is_damaged(self) -> bool:
        """Reads every open database through, which is slow, and tells whether one is not as it was written."""
        try:
            return not all(map(_is_whole, self._opened.values()))
        except sqlite3.Error:
            return True

    def close(self) -> None:
        """Closes every database."""
        for database in self._connections:
            database.close()
        self._connections.clear()
        self._opened.clear()

    def discard(self, prefix: str = "") -> None:
        """Deletes the files whose names start with `prefix`."""
        with contextlib.suppress(OSError):
            for entry in os.scandir(self.folder) if self.folder else ():
                if entry.name.startswith(prefix):
                    os.unlink(entry.path)

    def _prune_versions(self, name: str) -> None:
        """Makes room for a new database of that name, by deleting those that other code has not opened lately."""
        with contextlib.suppress(OSError):
            files = [each for each in os.scandir(self.folder) if fnmatchcase(each.name, f"{name}-*.sqlite")]
            files.sort(key=lambda each: each.stat().st_mtime, reverse=True)
            for position, file in enumerate(files, 1):
                if position >= _KEPT_VERSIONS or file.stat().st_mtime < time.time() - KEPT_DAYS * 86_400:
                    self.discard(file.name)

    def _writable_path(self, file: str) -> str | None:
        """Makes the folder, and returns a file's path in it. None if nothing can be written there."""
        if self.folder is None:
            return None
        path = os.path.join(self.folder, file)
        with contextlib.suppress(OSError):
            os.mkdir(self.folder)
        if not os.path.isdir(self.folder) or not os.access(path if os.path.exists(path) else self.folder, os.W_OK):
            self.lasting = False
            return None
        return path

    def _on_disk(self, name: str, file: str) -> sqlite3.Connection | None:
        path = self._writable_path(file)
        if path is None:
            return None
        if not os.path.exists(path):
            self._prune_versions(name)
        else:
            with contextlib.suppress(OSError):
                os.utime(path)
        database = self._connect(path)
        # Changing the journal mode doesn't wait for other connections as statements do.
        for _ in range(_JOURNAL_TRIES):
            if succeeds_unless_busy(database, "PRAGMA journal_mode = WAL"):
                break
        database.execute("PRAGMA synchronous = NORMAL")
        return database

    def _in_memory(self, file: str) -> sqlite3.Connection:
        """Starts from the stored database where there is one that can be read but not written."""
        database = self._connect(":memory:")
        if self.folder and os.path.isfile(path := os.path.join(self.folder, file)):
            with contextlib.closing(sqlite3.connect(f"{Path(path).as_uri()}?immutable=1", uri=True)) as stored:
                stored.backup(database)
        return database

    def _connect(self, path: str) -> sqlite3.Connection:
        database = sqlite3.connect(path, timeout=_BUSY_SECONDS, isolation_level=None)
        self._connections.append(database)
        database.execute(f"PRAGMA page_size = {_PAGE_BYTES}")
        return database


def result_code(error: Exception) -> int | None:
    """SQLite's primary code for an error, or None if the error isn't SQLite's."""
    extended: int | None = getattr(error, "sqlite_errorcode", None)
    return None if extended is None else extended & 0xFF


def succeeds_unless_busy(database: sqlite3.Connection, statement: str) -> bool:
    """Runs a statement, and returns False if another process holds a lock that it needs."""
    try:
        database.execute(statement)
    except sqlite3.OperationalError as error:
        if result_code(error) == sqlite3.SQLITE_BUSY:
            return False
        raise
    return True


@contextlib.contextmanager
def transaction(database: sqlite3.Connection) -> Iterator[None]:
    """Holds the write lock for the block, and stores all that it writes or nothing."""
    database.execute("BEGIN IMMEDIATE")
    with database:
        yield


def _create_tables(database: sqlite3.Connection, schema: str) -> None:
    try:
        database.executescript(f"BEGIN IMMEDIATE; {schema}; PRAGMA user_version = 1; COMMIT")
    except sqlite3.OperationalError as error:
        if "no such module" not in str(error):
            raise
        raise GitWhyError(f"SQLite failed: {error}", "check that this Python's sqlite3 module has FTS5") from None


def _is_whole(opened: _Opened) -> bool:
    tables = "SELECT name, sql FROM sqlite_master ORDER BY name"
    with contextlib.closing(sqlite3.connect(":memory:")) as fresh:
        fresh.executescript(opened.schema)
        if fresh.execute(tables).fetchall() != opened.database.execute(tables).fetchall():
            return False
    if opened.database.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        return False
    return opened.audit is None or opened.audit(opened.database)
