"""Reading the threads that a clone holds. Each call is its own transaction, so a fetch can run meanwhile."""

import json
import os
from enum import StrEnum
from typing import Any, NamedTuple, TypeVar

from gitwhy.discussions.database import Connection, StoreError, connected, database_path, version_of
from gitwhy.discussions.documents import from_document
from gitwhy.discussions.thread import Thread
from gitwhy.errors import UnreadableError
from gitwhy.git.repository import Repository
from gitwhy.problems import Problem, ProblemKind

T = TypeVar("T")
PART_SIZE = 200


class ForgeKind(StrEnum):
    """The values of `--forge`. Forgejo has Gitea's API."""

    GITHUB = "github"
    GITLAB = "gitlab"
    GITEA = "gitea"


class ThreadSource(NamedTuple):
    """The project that threads came from."""

    forge: ForgeKind
    site: str
    """Such as `https://github.com`."""
    project: str
    """Such as `owner/name`."""

    @property
    def url(self) -> str:
        """The project's web address."""
        return f"{self.site}/{self.project}"


class Part(NamedTuple):
    """The threads whose numbers are from `first` to just below `first + PART_SIZE`."""

    first: int
    token: str
    """A checksum of those threads."""


class Store:
    """A clone's threads. Where they can't be read, the repository gets a warning, and the question goes on."""

    def __init__(self, repo: Repository, source: ThreadSource) -> None:
        self.source = source
        self.path = database_path(repo)
        self.cache = repo.cache
        self.cache_key = source
        self.deadline = repo.deadline
        self._repo = repo

    def parts(self) -> list[Part]:
        """Returns the parts that hold a thread, from the lowest numbers on."""
        try:
            with connected(self.path) as database:
                return [Part(*row) for row in database.execute("SELECT first, token FROM parts ORDER BY first")]
        except StoreError as error:
            _warn(self._repo, error)
            return []

    def threads_in(self, part: Part) -> list[Thread]:
        """Returns a part's threads by number.

        After its warning this raises `StoreError`, so that no cache takes a part that can't be read for an empty one.
        """
        try:
            with connected(self.path) as database:
                rows = database.execute("SELECT document FROM threads WHERE part = ?", (part.first,))
                threads = [from_document(document) for (document,) in rows]
        except StoreError as error:
            _warn(self._repo, error)
            raise
        return sorted(threads, key=lambda thread: (thread.number, thread.name))

    def thread(self, name: str) -> Thread | None:
        """Returns the thread with a name such as `#12`, if it is here."""
        try:
            with connected(self.path) as database:
                return read_thread(database, name)
        except StoreError as error:
            _warn(self._repo, error)
            return None


def open_store(repo: Repository) -> Store | None:
    """Returns the clone's threads, or None if there are none or they can't be read, which is a warning."""
    try:
        return open_store_or_fail(repo)
    except StoreError as error:
        _warn(repo, error)
        return None


def open_store_or_fail(repo: Repository) -> Store | None:
    """Returns the clone's threads, or None if there are none. Raises `StoreError` if they can't be read."""
    path = database_path(repo)
    if not os.path.exists(path):
        return None
    with connected(path) as database:
        source = read_fact(database, "source", ThreadSource) if version_of(database) else None
        if source and source.forge not in list(ForgeKind):
            raise UnreadableError("their forge is unknown")
    return Store(repo, source._replace(forge=ForgeKind(source.forge))) if source else None


def read_thread(database: Connection, name: str) -> Thread | None:
    """Returns one thread, within a transaction."""
    row = database.execute("SELECT document FROM threads WHERE name = ?", (name,)).fetchone()
    return from_document(row[0]) if row else None


def read_fact(database: Connection, name: str, kind: type[T]) -> T | None:
    """Returns the named tuple that `write_fact` stored under a name."""
    row = database.execute("SELECT value FROM facts WHERE name = ?", (name,)).fetchone()
    try:
        return kind(**json.loads(row[0])) if row else None
    except (ValueError, TypeError) as error:
        raise UnreadableError(f'"{name}" is not in the documented form') from error


def write_fact(database: Connection, name: str, value: Any) -> None:
    """Stores a named tuple of plain values."""
    database.execute("INSERT OR REPLACE INTO facts VALUES (?, ?)", (name, json.dumps(value._asdict())))


def _warn(repo: Repository, error: StoreError) -> None:
    repo.warn(Problem(ProblemKind.UNREADABLE_DISCUSSIONS, "", f"{error.message}; {error.hint}"))
