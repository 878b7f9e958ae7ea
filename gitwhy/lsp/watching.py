"""Keeps the diagnostics of open files up to date, as their text changes and as their repository does."""

import asyncio
import contextlib
from collections import defaultdict
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from gitwhy.deadline import Deadline
from gitwhy.errors import GitWhyError
from gitwhy.events.store import tips
from gitwhy.git.repository import Repository
from gitwhy.lsp.background import in_thread

_TYPING_PAUSE_SECONDS = 0.15
_LOOK_SECONDS = 2.0
_PATIENCE_SECONDS = 10.0


class _OpenFile(NamedTuple):
    root: str
    is_due: asyncio.Event
    task: asyncio.Task[None]


class Watcher:
    """Calls `check` for an open file whenever it is due. Changes that come during a check lead to just one more."""

    def __init__(self, check: Callable[[str], Awaitable[None]]) -> None:
        self._check = check
        self._files: dict[str, _OpenFile] = {}
        self._looks: dict[str, asyncio.Task[None]] = {}
        # A repository's files are checked in turn, so that the first check fills the cache for all the others.
        self._turns: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    def opened(self, uri: str, root: str) -> None:
        """Starts on a file in the working tree at `root`."""
        self.closed(uri)
        is_due = asyncio.Event()
        self._files[uri] = _OpenFile(root, is_due, asyncio.create_task(self._check_when_due(uri, root, is_due)))
        if root in self._looks:
            is_due.set()
        else:
            self._looks[root] = asyncio.create_task(self._look_for_changes(root))

    def changed(self, uri: str) -> None:
        """Notes that a file's text has changed."""
        if uri in self._files:
            self._files[uri].is_due.set()

    def closed(self, uri: str) -> None:
        """Stops all work on a file, and on its repository if no other file of that is open."""
        if file := self._files.pop(uri, None):
            file.task.cancel()
            if all(other.root != file.root for other in self._files.values()):
                self._looks.pop(file.root).cancel()

    async def _check_when_due(self, uri: str, root: str, is_due: asyncio.Event) -> None:
        while await is_due.wait():
            await asyncio.sleep(_TYPING_PAUSE_SECONDS)
            async with self._turns[root]:
                is_due.clear()
                await self._check(uri)

    async def _look_for_changes(self, root: str) -> None:
        """Asks git now and then, since few editors report changes below `.git`. The first look makes every file due."""
        last: object = object()
        while True:
            state = await in_thread(lambda: _state_of(root))
            for file in self._files.values():
                if file.root == root and state != last:
                    file.is_due.set()
            last = state
            await asyncio.sleep(_LOOK_SECONDS)


def root_of(folder: str) -> str | None:
    """Returns the root of the working tree that a folder is in, if it is in one."""
    with contextlib.suppress(GitWhyError):
        repo = Repository(folder, Deadline(_PATIENCE_SECONDS))
        repo.git.close()
        return repo.root
    return None


def _state_of(root: str) -> object:
    """Returns something that changes with the commit and the acceptances, on which it depends what binds."""
    with contextlib.suppress(GitWhyError):
        repo = Repository(root, Deadline(_PATIENCE_SECONDS))
        with contextlib.closing(repo.git):
            return repo.commit("HEAD"), tips(repo)
    return None
