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
_POLL_SECONDS = 2.0
_GIT_TIMEOUT_SECONDS = 10.0


class _OpenFile(NamedTuple):
    root: str
    needs_check: asyncio.Event
    task: asyncio.Task[None]


class Watcher:
    """Calls `check` for an open file after each change. Changes during a check cause only one more check."""

    def __init__(self, check: Callable[[str], Awaitable[None]]) -> None:
        self._check = check
        self._files: dict[str, _OpenFile] = {}
        self._pollers: dict[str, asyncio.Task[None]] = {}
        # A repository's files are checked in turn, so that the first check fills the cache for all the others.
        self._locks: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    def opened(self, uri: str, root: str) -> None:
        """Starts watching a file in the working tree at `root`."""
        self.closed(uri)
        needs_check = asyncio.Event()
        self._files[uri] = _OpenFile(
            root, needs_check, asyncio.create_task(self._check_when_needed(uri, root, needs_check))
        )
        if root in self._pollers:
            needs_check.set()
        else:
            self._pollers[root] = asyncio.create_task(self._poll(root))

    def changed(self, uri: str) -> None:
        """Notes that a file's text has changed."""
        if uri in self._files:
            self._files[uri].needs_check.set()

    def closed(self, uri: str) -> None:
        """Stops all work on a file, and on its repository if none of its files is still open."""
        if file := self._files.pop(uri, None):
            file.task.cancel()
            if all(other.root != file.root for other in self._files.values()):
                self._pollers.pop(file.root).cancel()

    async def _check_when_needed(self, uri: str, root: str, needs_check: asyncio.Event) -> None:
        while await needs_check.wait():
            await asyncio.sleep(_TYPING_PAUSE_SECONDS)
            async with self._locks[root]:
                needs_check.clear()
                await self._check(uri)

    async def _poll(self, root: str) -> None:
        """Checks the open files at first, and whenever git's state changes. Few editors report changes in `.git`."""
        last: object = object()
        while True:
            state = await in_thread(lambda: _state_of(root))
            for file in self._files.values():
                if file.root == root and state != last:
                    file.needs_check.set()
            last = state
            await asyncio.sleep(_POLL_SECONDS)


def root_of(folder: str) -> str | None:
    """Returns the root of the working tree that a folder is in, if it is in one."""
    with contextlib.suppress(GitWhyError):
        repo = Repository(folder, Deadline(_GIT_TIMEOUT_SECONDS))
        repo.git.close()
        return repo.root
    return None


def _state_of(root: str) -> object:
    """Returns a value that changes when HEAD or the events do."""
    with contextlib.suppress(GitWhyError):
        repo = Repository(root, Deadline(_GIT_TIMEOUT_SECONDS))
        with contextlib.closing(repo.git):
            return repo.commit("HEAD"), tips(repo)
    return None
