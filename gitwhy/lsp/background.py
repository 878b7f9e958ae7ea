"""Runs a question in a thread of its own, so that it holds up no other and can be cancelled."""

import asyncio
import contextlib
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from gitwhy.context.opening import open_repository
from gitwhy.deadline import OutOfTimeError
from gitwhy.git.repository import Repository

T = TypeVar("T")


async def in_repository(folder: str, work: Callable[[Repository], T], timeout: float | None) -> T | None:
    """Returns what `work` finds in a folder's repository, or None if time ran out. Cancelling it stops its git calls.

    The repository is opened afresh, so the answer is always about the current commit.
    """
    is_cancelled = threading.Event()
    running: list[Repository] = []

    def cancellable(repo: Repository) -> T | None:
        running.append(repo)
        with contextlib.suppress(OutOfTimeError):
            return None if is_cancelled.is_set() else work(repo)
        return None

    try:
        return await in_thread(lambda: open_repository(cancellable, cwd=folder, timeout=timeout))
    except asyncio.CancelledError:
        is_cancelled.set()
        for repo in running:
            repo.cancel()
        raise


async def in_thread(work: Callable[[], T]) -> T:
    """Returns the result of `work`. It gets a new thread, since a pool that is full would make it wait."""
    thread = ThreadPoolExecutor(max_workers=1)
    try:
        return await asyncio.wrap_future(thread.submit(work))
    finally:
        thread.shutdown(wait=False)
