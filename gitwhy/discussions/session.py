"""What every fetch does: connect to the forge, store what it lists, and read the rest of a thread."""

import contextlib
from collections import defaultdict
from collections.abc import Iterable, Iterator

from gitwhy.discussions.database import connected, database_path
from gitwhy.discussions.documents import post_from_document, post_to_document
from gitwhy.discussions.forges.address import FetchOptions, choose_address
from gitwhy.discussions.forges.api import ConfidentialIssue, ForgeApi, Listed, ListedPost, ListedThread
from gitwhy.discussions.forges.gitea import GiteaApi
from gitwhy.discussions.forges.github import GitHubApi
from gitwhy.discussions.forges.gitlab import GitLabApi
from gitwhy.discussions.forges.tokens import find_token
from gitwhy.discussions.merging import refreshed, with_more, with_only
from gitwhy.discussions.store import ForgeKind, read_thread, write_fact
from gitwhy.discussions.thread import Post, Thread
from gitwhy.discussions.times import seconds_between
from gitwhy.discussions.writing import Writer, writing
from gitwhy.git.repository import Repository
from gitwhy.text.words import count

_APIS: dict[ForgeKind, type[ForgeApi]] = {
    ForgeKind.GITHUB: GitHubApi,
    ForgeKind.GITLAB: GitLabApi,
    ForgeKind.GITEA: GiteaApi,
}


class FetchSession:
    """A connection to a forge, and what it has changed in the store. No call is made within a transaction."""

    def __init__(self, repo: Repository, api: ForgeApi) -> None:
        self.repo = repo
        self.api = api
        self.changed: set[str] = set()
        self._is_remembered = False

    @property
    def warnings(self) -> list[str]:
        """What went wrong without ending the fetch."""
        skipped = f"skipped {count(self.api.malformed, 'item')} that {self.api.address.api} sent in an unknown form"
        return [*dict.fromkeys(self.api.client.warnings), *([skipped] if self.api.malformed else [])]

    @contextlib.contextmanager
    def writing(self) -> Iterator[Writer]:
        """Yields a transaction. The first remembers the address, which has answered by then."""
        with writing(self.repo, self.api.address.source) as writer:
            if not self._is_remembered:
                write_fact(writer.database, "address", self.api.address)
                write_fact(writer.database, "source", self.api.address.source)
            yield writer
        self._is_remembered = True
        self.changed |= writer.changed

    def stored(self, name: str) -> Thread | None:
        """Returns a thread from the store, which must have been written to."""
        with connected(database_path(self.repo)) as database:
            return read_thread(database, name)

    def complete(self, name: str, comments: int | None, listed_from: str | None = None) -> None:
        """Reads a stored thread's posts. If that fails midway, those that were read are kept.

        `listed_from` is the time from which on the project's lists have just been read, if they have.
        """
        if not (before := self.stored(name)):
            return
        is_listed = listed_from is not None and before.posts[0].created >= listed_from
        started, posts, is_whole = self.api.client.now, [], False
        try:
            for post in self.api.posts(before, comments, is_listed=is_listed):
                posts.append(post)
            is_whole = True
        finally:
            with self.writing() as writer:
                thread = read_thread(writer.database, name)
                if thread and is_whole and thread.updated == before.updated:
                    writer.put(with_only(thread, posts)._replace(is_partial=False))
                    writer.database.execute("DELETE FROM queue WHERE name = ?", (name,))
                    if 0 <= seconds_between(thread.updated, started) < self.api.settling_seconds:
                        _enqueue(writer, name, None)
                elif thread:
                    writer.put(with_more(thread, posts))


@contextlib.contextmanager
def fetch_session(repo: Repository, options: FetchOptions, most_calls: int | None = None) -> Iterator[FetchSession]:
    """Yields a session with the forge that the options, the last fetch or the remotes point to."""
    from gitwhy.discussions.forges.client import ApiClient

    address = choose_address(repo, options)
    with contextlib.closing(ApiClient(address, find_token(repo, address), repo.deadline, most_calls)) as client:
        yield FetchSession(repo, _APIS[address.forge](client))


def store_listed(writer: Writer, items: Iterable[Listed]) -> None:
    """Stores rows of a project's lists. A post whose thread is not here yet waits for it."""
    posts: dict[str, list[Post]] = defaultdict(list)
    for item in items:
        match item:
            case ListedThread():
                _store_thread(writer, item)
            case ListedPost(name, post):
                posts[name].append(post)
            case ConfidentialIssue(name):
                writer.remove(name)
                writer.database.execute("INSERT OR IGNORE INTO withheld VALUES (?)", (name,))
    for name, found in posts.items():
        if thread := read_thread(writer.database, name):
            writer.put(with_more(thread, found))
        else:
            rows = [(name, post.id, post_to_document(post)) for post in found]
            writer.database.executemany("INSERT OR REPLACE INTO early_posts VALUES (?, ?, ?)", rows)


def _store_thread(writer: Writer, listed: ListedThread) -> None:
    database, name = writer.database, listed.thread.name
    early = database.execute("SELECT document FROM early_posts WHERE thread = ?", (name,)).fetchall()
    thread = refreshed(read_thread(database, name), listed.thread)
    writer.put(with_more(thread, [post_from_document(document) for (document,) in early]))
    database.execute("DELETE FROM early_posts WHERE thread = ?", (name,))
    database.execute("DELETE FROM withheld WHERE name = ?", (name,))
    if thread.is_partial and listed.comments is not None:
        _enqueue(writer, name, listed.comments)


def _enqueue(writer: Writer, name: str, comments: int | None) -> None:
    """Has the next whole fetch read a thread's posts. `comments` is how many the forge says there are."""
    writer.database.execute("INSERT OR REPLACE INTO queue VALUES (?, ?)", (name, comments))
