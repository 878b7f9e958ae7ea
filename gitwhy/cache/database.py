"""Opening the cache's databases, and carrying on when they can't be used."""

import contextlib
import os
import sqlite3
import zlib
from collections.abc import Callable, Iterator
from functools import cache
from typing import TypeVar

from gitwhy.errors import GitWhyError

T = TypeVar("T")
_PACKAGE = os.path.dirname(os.path.dirname(__file__))
_BUSY_SECONDS = 5
_DAMAGE = (sqlite3.Error, zlib.error)


@cache
def code_stamp(*parts: str) -> int:
    """A checksum of the code that fills a database. Any other version of that code starts afresh."""
    stamp = 0
    for part in parts:
        for entry in sorted(os.scandir(os.path.join(_PACKAGE, part)), key=lambda entry: entry.name):
            if entry.name.endswith(".py"):
                with open(entry.path, "rb") as file:
                    stamp = zlib.crc32(file.read(), stamp)
    return stamp


class Cache:
    """One folder of SQLite files. With no folder, the databases live in memory for one command."""

    def __init__(self, folder: str | None) -> None:
        self.folder = folder
        self.lasting = folder is not None
        self._open: list[sqlite3.Connection] = []

    def connect(self, name: str, schema: str, version: str) -> sqlite3.Connection:
        """The version is in the file's name, so a running older program never sees its tables change."""
        file = f"{name}-{zlib.crc32(version.encode()):08x}.sqlite"
        database = self._on_disk(name, file) or self._in_memory(file)
        if not database.execute("PRAGMA user_version").fetchone()[0]:
            database.executescript(f"BEGIN IMMEDIATE; {schema}; PRAGMA user_version = 1; COMMIT")
        return database

    @contextlib.contextmanager
    def lock(self, name: str, give_up: Callable[[], bool]) -> Iterator[bool]:
        """Yields whether the lock was won. It is a database's own lock, so it ends with the process that holds it."""
        path = os.path.join(self.folder, f"{name}.lock") if self.folder and self.lasting else ":memory:"
        with contextlib.closing(sqlite3.connect(path, timeout=0.05, isolation_level=None)) as holder:
            while not (won := succeeds_unless_busy(holder, "BEGIN EXCLUSIVE")) and not give_up():
                pass
            yield won

    def scratch(self) -> "Cache":
        """A cache in memory that is closed with this one."""
        scratch = Cache(None)
        scratch._open = self._open
        return scratch

    def close(self) -> None:
        for database in self._open:
            database.close()
        self._open.clear()

    def discard(self, prefix: str = "", keep: str = "\0") -> None:
        with contextlib.suppress(OSError):
            for entry in os.scandir(self.folder) if self.folder else ():
                if entry.name.startswith(prefix) and not entry.name.startswith(keep):
                    os.unlink(entry.path)

    def _on_disk(self, name: str, file: str) -> sqlite3.Connection | None:
        if self.folder is None:
            return None
        path = os.path.join(self.folder, file)
        with contextlib.suppress(OSError):
            os.mkdir(self.folder)
        if not os.path.isdir(self.folder) or not os.access(path if os.path.exists(path) else self.folder, os.W_OK):
            self.lasting = False
            return None
        if not os.path.exists(path):
            self.discard(f"{name}-", keep=file)
        database = self._connect(path)
        # Changing the journal mode doesn't wait for other connections as statements do.
        for _ in range(1000):
            if succeeds_unless_busy(database, "PRAGMA journal_mode = WAL"):
                break
        database.execute("PRAGMA synchronous = NORMAL")
        return database

    def _in_memory(self, file: str) -> sqlite3.Connection:
        """Starts from the stored database where there is one that can be read but not written."""
        database = self._connect(":memory:")
        if self.folder and os.path.isfile(path := os.path.join(self.folder, file)):
            from pathlib import Path

            with contextlib.closing(sqlite3.connect(f"{Path(path).as_uri()}?immutable=1", uri=True)) as stored:
                stored.backup(database)
        return database

    def _connect(self, path: str) -> sqlite3.Connection:
        database = sqlite3.connect(path, timeout=_BUSY_SECONDS, isolation_level=None)
        self._open.append(database)
        return database


def is_busy(error: sqlite3.Error) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY


def succeeds_unless_busy(database: sqlite3.Connection, statement: str) -> bool:
    try:
        database.execute(statement)
    except sqlite3.OperationalError as error:
        if is_busy(error):
            return False
        raise
    return True


@contextlib.contextmanager
def transaction(database: sqlite3.Connection) -> Iterator[None]:
    database.execute("BEGIN IMMEDIATE")
    with database:
        yield


def using_cache(git_dir: str, work: Callable[[Cache], T]) -> T:
    """Runs `work`. If the cache fails, runs it again on a fresh one, and then with none."""
    folder = os.path.join(git_dir, "gitwhy")
    failure = None
    for place in (folder, folder, None):
        with contextlib.closing(Cache(place)) as store:
            try:
                return work(store)
            except _DAMAGE as error:
                failure = error
            except Exception as error:
                if place is None or type(error) is GitWhyError:
                    raise
                break
        if not (isinstance(failure, sqlite3.Error) and is_busy(failure)):
            store.discard()
    else:
        raise GitWhyError(f"SQLite failed: {failure}", "check that this Python's sqlite3 module has FTS5")
    # SQLite keeps no checksums, so a damaged value fails later and in any way. If all is well without it, that was it.
    with contextlib.closing(Cache(None)) as nothing:
        result = work(nothing)
    store.discard()
    return result
