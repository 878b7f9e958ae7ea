"""`--fetch`: a few calls for just the threads that one answer points to."""

import contextlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gitwhy.discussions.documents import COMMIT_ID, THREAD_NAME
from gitwhy.discussions.forges.address import FetchOptions
from gitwhy.discussions.forges.api import Listed, ListedThread
from gitwhy.discussions.forges.failures import OutOfCallsError
from gitwhy.discussions.session import FetchSession, fetch_session, store_listed
from gitwhy.discussions.thread import Thread, ThreadKind, ThreadState
from gitwhy.errors import GitWhyError
from gitwhy.git.repository import Repository
from gitwhy.reasons.references.mentions import mentions_in

MOST_CALLS = 15


class FetchedThreads(NamedTuple):
    """The threads that were found, in the order in which they were fetched."""

    names: list[str]
    calls: int
    warnings: list[str]


def fetch_threads(
    repo: Repository, commits: Sequence[str], names: Sequence[str], options: FetchOptions | None = None
) -> FetchedThreads:
    """Fetches the pull requests that hold some commits, some threads by name, and the issues that those close.

    The first commit comes first, then the names, then the other commits, until `MOST_CALLS` are made. A failure is an
    error if nothing was found, and otherwise a warning.
    """
    commits = list(dict.fromkeys(filter(COMMIT_ID.fullmatch, commits)))
    with fetch_session(repo, options or FetchOptions(), MOST_CALLS) as session:
        wanted, client = _WantedThreads(session), session.api.client
        try:
            with contextlib.suppress(OutOfCallsError):
                wanted.fetch_requests_holding(commits[:1])
                wanted.fetch_named(filter(THREAD_NAME.fullmatch, names))
                wanted.fetch_requests_holding(commits[1:])
                if not wanted.found and client.calls:
                    # A forge answers alike for a thread that is not there and for a project that it hides.
                    client.get(session.api.target(""))
        except GitWhyError as error:
            if not wanted.found:
                raise
            client.warnings.append(f"not every thread was fetched: {error.message}; {error.hint}")
        return FetchedThreads(wanted.found, client.calls, session.warnings)


class _WantedThreads:
    def __init__(self, session: FetchSession) -> None:
        self.found: list[str] = []
        self._session = session
        self._asked: set[str] = set()

    def fetch_requests_holding(self, commits: Iterable[str]) -> None:
        for commit in commits:
            if requests := self._session.api.requests_holding(commit):
                # Later requests that were built on it hold it too.
                thread, comments = min(requests, key=lambda each: _merged_first(each.thread))
                self._take(ListedThread(thread._replace(commits=(*thread.commits, commit)), comments))

    def fetch_named(self, names: Iterable[str]) -> None:
        for name in names:
            if name not in self._asked:
                self._asked.add(name)
                if listed := self._session.api.thread(name):
                    self._take(listed)

    def _take(self, listed: Listed) -> None:
        with self._session.writing() as writer:
            store_listed(writer, [listed])
        if not isinstance(listed, ListedThread) or (name := listed.thread.name) in self.found:
            return
        self._session.repo.deadline.report(f"Fetching {name}", 0, 0)
        self.found.append(name)
        self._asked.add(name)
        if (stored := self._session.stored(name)) and stored.is_partial:
            self._session.complete(name, listed.comments)
        self.fetch_named(_closed_by(listed.thread, self._session.api.address.project))


def _merged_first(request: Thread) -> tuple[bool, str]:
    return request.state is not ThreadState.MERGED, request.closed


def _closed_by(thread: Thread, project: str) -> list[str]:
    mentions = mentions_in(f"{thread.title}\n{thread.posts[0].text}") if thread.kind is ThreadKind.PULL else ()
    here = ("", project.lower())
    return [each.name for each in mentions if each.closes and each.project.lower() in here and each.name[0] == "#"]
