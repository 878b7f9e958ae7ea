"""`--fetch`: a few calls for just the threads that one answer points to."""

import contextlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gitwhy.actions.places import ask_about_place
from gitwhy.answers.ask import WhyRequest
from gitwhy.deadline import Deadline, Progress
from gitwhy.discussions.documents import THREAD_NAME
from gitwhy.discussions.forges.address import FetchOptions
from gitwhy.discussions.forges.api import Listed, ListedThread
from gitwhy.discussions.forges.failures import OutOfCallsError
from gitwhy.discussions.session import FetchSession, fetch_session, store_listed
from gitwhy.discussions.thread import ThreadKind
from gitwhy.errors import GitWhyError
from gitwhy.git.registry import folder_of_repository
from gitwhy.git.repository import Repository
from gitwhy.reasons.references.mentions import Mention, mentions_in

MOST_CALLS = 15


class FetchedThreads(NamedTuple):
    """The threads that were found, in the order in which they were fetched."""

    names: list[str]
    calls: int
    warnings: list[str]


class _Lead(NamedTuple):
    """A commit whose pull request is wanted, if there is one, and texts that may name more threads."""

    commit: str
    texts: Sequence[str]


def fetch_for(request: WhyRequest, progress: Progress | None) -> FetchedThreads:
    """Fetches the threads that a question's answer points to, and the issues that they close, in `MOST_CALLS`.

    A failure is an error if nothing was found, and otherwise a warning.
    """
    leads = _leads(request, progress)
    repo = Repository(request.repo and folder_of_repository(request.repo), Deadline(None, progress))
    with contextlib.closing(repo.git), fetch_session(repo, FetchOptions(), MOST_CALLS) as session:
        wanted, client = _WantedThreads(session), session.api.client
        try:
            for lead in leads:
                wanted.follow(lead)
            if not wanted.found and client.calls:
                # A forge answers alike for a thread that is not there and for a project that it hides.
                client.get(session.api.target(""))
        except OutOfCallsError:
            client.warnings.append(f"stopped after {MOST_CALLS} calls; `git why discussions fetch` brings the rest")
        except GitWhyError as error:
            if not wanted.found:
                raise
            client.warnings.append(f"not every thread was fetched: {error.message}; {error.hint}")
        if not wanted.found and THREAD_NAME.fullmatch(request.query):
            raise GitWhyError(
                f"{session.api.address.source.url} has no {request.query}, or it is confidential",
                "check the number; only on GitLab is a merge request written with !",
            )
        return FetchedThreads(wanted.found, client.calls, session.warnings)


def _leads(request: WhyRequest, progress: Progress | None) -> list[_Lead]:
    """The origin comes first, then the numbers in the code's comments and in the quotes, then the other commits."""
    if THREAD_NAME.fullmatch(request.query) and request.repo != "all":
        return [_Lead("", [request.query])]
    if not (place := ask_about_place(request, progress)):
        raise GitWhyError(
            "--fetch is for lines, a symbol, a commit or a thread",
            "ask as in `git why src/auth.py:40 --fetch`, or bring every thread with `git why discussions fetch`",
        )
    named = {row["commit"]: [each["id"] for each in row.get("references", [])] for row in place.commits}
    commits = [_Lead(*each) for each in named.items()]
    return [*commits[:1], _Lead("", [*place.comments, *(row["text"] for row in place.why)]), *commits[1:]]


class _WantedThreads:
    def __init__(self, session: FetchSession) -> None:
        self.found: list[str] = []
        self._session = session
        self._asked: set[str] = set()

    def follow(self, lead: _Lead) -> None:
        api = self._session.api
        if lead.commit and (requests := api.requests_holding(lead.commit)):
            # Later requests that were built on it hold it too.
            thread, comments = min(requests, key=lambda each: each.thread.merged_first)
            self._take(ListedThread(thread._replace(commits=(*thread.commits, lead.commit)), comments))
        self._fetch_named(each for text in lead.texts for each in mentions_in(text))

    def _fetch_named(self, mentions: Iterable[Mention]) -> None:
        api = self._session.api
        for mention in mentions:
            is_here = mention.is_in(api.address.project)
            if is_here and THREAD_NAME.fullmatch(mention.name) and mention.name not in self._asked:
                self._asked.add(mention.name)
                if listed := api.thread(mention.name):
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
        if listed.thread.kind is ThreadKind.PULL:
            described = mentions_in(f"{listed.thread.title}\n{listed.thread.posts[0].text}")
            self._fetch_named(each for each in described if each.closes)
