"""The SQLite file that holds a clone's discussions. Its failures become errors with a hint.

It is apart from the cache, since fetching again can take hours, and outside every ref, so that no push publishes it.
"""

import contextlib
import os
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from gitwhy.cache.folder import result_code, succeeds_unless_busy
from gitwhy.discussions.documents import VERSION
from gitwhy.errors import GitWhyError, UnreadableError
from gitwhy.git.repository import Repository

Connection = sqlite3.Connection

_FILE = "gitwhy-discussions.sqlite"
_BUSY_SECONDS = 10
_TABLES = (
    "threads (name TEXT PRIMARY KEY, part INTEGER, updated TEXT, is_partial INTEGER, digest TEXT, document TEXT)",
    "parts (first INTEGER PRIMARY KEY, token TEXT)",
    "facts (name TEXT PRIMARY KEY, value TEXT)",
    "queue (name TEXT PRIMARY KEY, comments INTEGER)",
    "early_posts (thread TEXT, id TEXT, document TEXT, PRIMARY KEY (thread, id))",
    "withheld (name TEXT PRIMARY KEY)",
)
_INDEX = "CREATE INDEX threads_by_part ON threads (part, name, digest, updated, is_partial)"
# The file may be whole, but the disk or another process keeps this one from using it.
_UNAVAILABLE = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_READONLY,
)


class StoreError(GitWhyError):
    """The stored discussions can't be read or written."""


def database_path(repo: Repository) -> str:
    """Returns where the discussions are, for all of a clone's worktrees."""
    return os.path.join(repo.common_dir, _FILE)


@contextlib.contextmanager
def connected(path: str, *, writes: bool = False, creates: bool = False) -> Iterator[Connection]:
    """Yields the database for one transaction. All that the block writes is stored, or nothing."""
    address = f"{Path(path).as_uri()}?mode={'rwc' if creates else 'rw'}"
    with _explaining_failures(path), contextlib.closing(sqlite3.connect(address, _BUSY_SECONDS, uri=True)) as database:
        # What was deleted or made confidential on the forge must not stay in the file's free space.
        database.execute("PRAGMA secure_delete = ON")
        database.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
        with database:
            if version_of(database) > VERSION:
                raise StoreError(
                    "the discussions in this clone were stored by a newer git why",
                    "upgrade gitwhy, or run `git why discussions drop` and fetch them again",
                )
            if creates and not version_of(database):
                for statement in (*(f"CREATE TABLE {table}" for table in _TABLES), _INDEX):
                    database.execute(statement)
                database.execute(f"PRAGMA user_version = {VERSION}")
            yield database


def version_of(database: Connection) -> int:
    """Returns the version of the stored form, or 0 if the process that made the file never wrote to it."""
    return int(database.execute("PRAGMA user_version").fetchone()[0])


@contextlib.contextmanager
def fetch_lock(path: str) -> Iterator[None]:
    """Holds the lock of a whole fetch, or refuses. It is a database's own lock, so it ends with its process."""
    with contextlib.ExitStack() as held:
        with _explaining_failures(path):
            holder = held.enter_context(contextlib.closing(sqlite3.connect(f"{path}.lock", timeout=0.2)))
            if not succeeds_unless_busy(holder, "BEGIN IMMEDIATE"):
                raise GitWhyError(
                    "another `git why discussions fetch` is running in this clone",
                    "let it finish; questions are answered meanwhile from what it has stored",
                )
        yield


def delete_database(path: str) -> bool:
    """Deletes the file, whatever its state, and tells whether there was one."""
    existed = os.path.lexists(path)
    with _explaining_failures(path):
        for file in (path, f"{path}-journal"):
            Path(file).unlink(missing_ok=True)
    return existed


@contextlib.contextmanager
def _explaining_failures(path: str) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError, UnreadableError, UnicodeDecodeError) as error:
        if isinstance(error, OSError) or result_code(error) in _UNAVAILABLE:
            raise StoreError(
                f"the stored discussions can't be used: {error}",
                f"check that {path} can be written and that its disk has room, and try again",
            ) from error
        raise StoreError(
            f"the stored discussions are damaged: {error}",
            "run `git why discussions drop`, and then `git why discussions fetch` or `git why sync`",
        ) from error
