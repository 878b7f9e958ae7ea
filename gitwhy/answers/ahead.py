"""Decides whether a question that finds the cache empty is worth a second process, and starts it.

That process, `answers/helper.py`, only fills the cache. Whatever it fails to do, the question does itself, so the
answer is the same.
"""

import contextlib
import os
from collections.abc import Iterator, Sequence
from enum import StrEnum, auto

from gitwhy.answers.routing import Mode, route
from gitwhy.answers.target import from_root
from gitwhy.cache.memo import Share
from gitwhy.context.snapshot import Snapshot
from gitwhy.deadline import OutOfTimeError
from gitwhy.records.naming import is_numbered

# In a smaller repository there is less to do than it takes to start Python again.
_FEWEST_FILES = 300
_FEWEST_DOCS = 100


class Task(StrEnum):
    """What the second process prepares."""

    FILE = auto()
    SEARCH = auto()
    DASHBOARD = auto()
    RULINGS = auto()
    """Only what every question needs."""


@contextlib.contextmanager
def reading_ahead(snapshot: Snapshot, words: Sequence[str], targets: Sequence[str]) -> Iterator[None]:
    """Starts the second process where it pays, and ends it with the block."""
    typed = next(iter((*words, *targets)), "")
    with contextlib.ExitStack() as running:
        with contextlib.suppress(OutOfTimeError, OSError):
            if task := _task_for(snapshot, words, typed):
                from gitwhy.git.itself import helped_by

                path = typed if task is Task.FILE else ""
                snapshot.wait_for_helper = running.enter_context(helped_by("gitwhy.answers.helper", task, path))
                snapshot.memo.share = Share.FRONT
        yield


def _task_for(snapshot: Snapshot, words: Sequence[str], typed: str) -> Task | None:
    """None where the question is better off alone. In a huge tree, git needs the other core."""
    if not (snapshot.history.is_unread and snapshot.cache.lasting and snapshot.worktree):
        return None
    if (os.cpu_count() or 1) == 1 or snapshot.worktree.is_huge:
        return None
    must_rule = snapshot.history.is_first and snapshot.committed.blobs and len(snapshot.tree.files) >= _FEWEST_FILES
    if (must_rule or len(snapshot.listed) >= _FEWEST_DOCS) and _is_search(snapshot, words):
        return Task.SEARCH
    if not must_rule:
        return None
    if not typed:
        return Task.DASHBOARD
    return Task.FILE if from_root(snapshot, typed.partition(":")[0]) in snapshot.tree.files else Task.RULINGS


def _is_search(snapshot: Snapshot, words: Sequence[str]) -> bool:
    """The records are not read yet, so one word that starts with a number is taken for the id of one."""
    if not words or (len(words) == 1 and is_numbered(words[0])):
        return False
    return route(snapshot, words, ()) is Mode.SEARCH
