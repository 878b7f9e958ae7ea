"""Finds the threads that a commit came from: its pull request, and the issues that either of them names."""

from collections.abc import Iterable
from datetime import datetime
from enum import StrEnum
from itertools import pairwise, takewhile

from gitwhy.discussions.thread import Thread, ThreadKind
from gitwhy.git import log
from gitwhy.history.history import History
from gitwhy.history.other_projects import is_of_another_project
from gitwhy.reasons.references.mentions import Mention
from gitwhy.reasons.references.ranking import ranked_mentions
from gitwhy.reasons.sources.merges import merge_of
from gitwhy.reasons.threads.library import Library

_MOST_REBASED = 30
_MOST_NAMED = 3


class Tie(StrEnum):
    """How a thread belongs to some code, the closest first."""

    REQUEST = "its request"
    CLOSED = "closed by it"
    NAMED = "named by it"
    REVIEW = "reviewed elsewhere"


def threads_of(library: Library, history: History, oid: str) -> dict[str, Tie]:
    """Returns the names of a commit's threads, the closest first."""
    if is_of_another_project(history, oid):
        return {}
    merge, message = merge_of(history, oid), log.messages(history.repo, [oid])[oid].message
    own, in_passing = ranked_mentions(message)
    number = merge.request.number if merge else ""
    in_subject = [each for each in own if not each.closes]
    request = (
        _merged_first(library.holding([oid, *_brought_by(history, merge.oid if merge else oid)]))
        or _unless_merged_elsewhere(history, library.threads([number] if number else _here(library, in_subject)[-1:]))
        or _rebased_in(library, history, oid)
    )
    if number and not request:
        # The history began in another project, and its numbers mean other threads.
        return {}
    described, in_description = ranked_mentions(f"{request.title}\n{request.posts[0].text}") if request else ([], [])
    tied = {request.name: Tie.REQUEST} if request else {}
    for tie, mentions in (Tie.CLOSED, [*own, *described]), (Tie.NAMED, [*in_passing, *in_description]):
        for thread in library.threads(_here(library, mentions)[:_MOST_NAMED]):
            tied.setdefault(thread.name, tie)
    return tied


def own_threads(library: Library, history: History, oid: str) -> list[str]:
    """Returns the same without those that are only named in passing."""
    return [name for name, tie in threads_of(library, history, oid).items() if tie is not Tie.NAMED]


def commits_of(history: History, thread: Thread) -> list[str]:
    """Returns those of a pull request's known commits that are in the history."""
    return [oid for oid in thread.commits if history.number(oid) is not None]


def _here(library: Library, mentions: Iterable[Mention]) -> list[str]:
    return list(dict.fromkeys(each.name for each in mentions if each.is_in(library.store.source.project)))


def _brought_by(history: History, oid: str) -> list[str]:
    """Returns a merge and the last commit of each branch that it took in."""
    seq = history.number(oid)
    return [oid, *map(history.oid_of, () if seq is None else history.graph.node(seq).parents[1:])]


def _merged_first(requests: list[Thread]) -> Thread | None:
    return min(requests, key=lambda each: each.merged_first, default=None)


def _unless_merged_elsewhere(history: History, named: list[Thread]) -> Thread | None:
    """Returns the request that a message names, unless it is known to have become other commits."""
    return next((each for each in named if each.kind is ThreadKind.PULL and not commits_of(history, each)), None)


def _rebased_in(library: Library, history: History, oid: str) -> Thread | None:
    """A forge names only the last commit that it rebased. The others come just before, made in the same second."""
    graph, seq, top = history.graph, history.number(oid), history.number(history.tip)
    line = [] if seq is None or top is None else graph.first_parents(top, seq)[::-1][:_MOST_REBASED]
    if seq is None or line[:1] != [seq]:
        return None
    for _, later in takewhile(lambda pair: graph.node(pair[1]).rank <= graph.node(pair[0]).rank + 1, pairwise(line)):
        if request := _merged_first(library.holding([history.oid_of(later)])):
            opened = request.posts[0].created
            return request if opened and datetime.fromisoformat(opened).timestamp() <= graph.node(seq).rank else None
    return None
