"""Writing threads into a clone's store."""

import contextlib
import hashlib
from collections.abc import Iterable, Iterator

from gitwhy.discussions.database import Connection, connected, database_path
from gitwhy.discussions.documents import to_document
from gitwhy.discussions.store import PART_SIZE, ThreadSource, read_fact, write_fact
from gitwhy.discussions.thread import Thread
from gitwhy.errors import GitWhyError
from gitwhy.git.repository import Repository


class Writer:
    """One transaction on the store."""

    def __init__(self, database: Connection) -> None:
        self.database = database
        self.changed: set[str] = set()
        """The names of the threads that it has added, changed or removed."""

    def put(self, thread: Thread) -> None:
        """Stores a thread in place of the one with its name."""
        document = to_document(thread)
        if not self.holds(thread.name, document.encode()):
            digest = _digest(document.encode())
            row = (thread.name, _part_of(thread.name), thread.updated, thread.is_partial, digest, document)
            self.database.execute("INSERT OR REPLACE INTO threads VALUES (?, ?, ?, ?, ?, ?)", row)
            self.changed.add(thread.name)

    def holds(self, name: str, document: bytes) -> bool:
        """Tells whether a thread is stored as exactly this JSON."""
        row = self.database.execute("SELECT digest FROM threads WHERE name = ?", (name,)).fetchone()
        return bool(row == (_digest(document),))

    def remove(self, name: str) -> None:
        """Deletes a thread, if it is here."""
        if self.database.execute("DELETE FROM threads WHERE name = ?", (name,)).rowcount:
            self.changed.add(name)

    def renew_tokens(self) -> None:
        """Gives each part that has changed the checksum of its threads."""
        for first in set(map(_part_of, self.changed)):
            rows = self.database.execute("SELECT digest FROM threads WHERE part = ? ORDER BY name", (first,))
            if digests := "".join(str(digest) for (digest,) in rows):
                self.database.execute("INSERT OR REPLACE INTO parts VALUES (?, ?)", (first, _digest(digests.encode())))
            else:
                self.database.execute("DELETE FROM parts WHERE first = ?", (first,))


@contextlib.contextmanager
def writing(repo: Repository, source: ThreadSource) -> Iterator[Writer]:
    """Yields a transaction on the store, which is made if there is none. It holds one project's threads."""
    with connected(database_path(repo), writes=True, creates=True) as database:
        if held := read_fact(database, "source", ThreadSource):
            require_same_project(held, source)
        else:
            write_fact(database, "source", source)
        writer = Writer(database)
        yield writer
        writer.renew_tokens()


def write_threads(repo: Repository, source: ThreadSource, threads: Iterable[Thread]) -> None:
    """Stores threads as they are."""
    with writing(repo, source) as writer:
        for thread in threads:
            writer.put(thread)


def require_same_project(held: ThreadSource, wanted: ThreadSource) -> None:
    """Refuses to mix two projects, whose numbers would clash."""
    if held.url.lower() != wanted.url.lower():
        raise GitWhyError(
            f"this clone holds the discussions of {held.url}, not those of {wanted.url}",
            "to change projects, run `git why discussions drop` first",
        )


def _part_of(name: str) -> int:
    return int(name[1:]) // PART_SIZE * PART_SIZE


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]
