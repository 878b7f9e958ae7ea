"""The time that one question has, and what had to be left out of its answer."""

import contextlib
import threading
import time
from collections.abc import Callable, Iterator

Progress = Callable[[str, int, int], None]
"""Is told what is being done, how many of its steps are finished, and how many there are."""


LEAST_SECONDS = 0.5
"""A shorter limit counts as this one, so that asking again gets further."""


class OutOfTimeError(Exception):
    """The deadline has passed. It ends one part of an answer, never the command."""


class Deadline:
    """One limit for all the work of a question, git's and Python's alike.

    Long work goes in pieces, keeps each finished piece in the cache, and calls `check` between them. Nothing returns
    a partial result in place of a whole one: it raises, and the `part` around it notes what the answer lacks.
    """

    def __init__(self, seconds: float | None, progress: Progress | None = None) -> None:
        self.seconds = seconds
        self.left_out: list[str] = []
        self._progress = progress
        self._start = time.monotonic()
        self._is_cancelled = False

    def remaining(self) -> float | None:
        """The seconds that are left, or None if there is no limit."""
        if self._is_cancelled:
            return 0.0
        if self.seconds is None:
            return None
        end = self._start + max(self.seconds, LEAST_SECONDS)
        return min(threading.TIMEOUT_MAX, max(0.0, end - time.monotonic()))

    def check(self) -> None:
        """Raises `OutOfTimeError` if no time is left."""
        if self.remaining() == 0:
            raise OutOfTimeError

    def cancel(self) -> None:
        """Leaves no time at all, whatever the limit. Another thread may call it."""
        self._is_cancelled = True

    def report(self, work: str, done: int, total: int) -> None:
        """Tells whoever shows progress how far some work is."""
        if self._progress:
            self._progress(work, done, total)

    @contextlib.contextmanager
    def part(self, name: str) -> Iterator[None]:
        """Runs one part of an answer. If time runs out in it, it is named as left out and the rest goes on."""
        try:
            yield
        except OutOfTimeError:
            self.leave_out(name)

    @contextlib.contextmanager
    def limited_to(self, seconds: float | None) -> Iterator[None]:
        """Runs some work under another limit, which also counts from the start of the question."""
        usual, self.seconds = self.seconds, seconds
        try:
            yield
        finally:
            self.seconds = usual

    @contextlib.contextmanager
    def paused(self) -> Iterator[None]:
        """Doesn't count the time of a step that can't be interrupted or cached, such as a slow import."""
        start = time.monotonic()
        yield
        self._start += time.monotonic() - start

    def leave_out(self, name: str) -> None:
        """Names something that the answer lacks for want of time."""
        if name not in self.left_out:
            self.left_out.append(name)
