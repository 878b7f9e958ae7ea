"""A line on the terminal that shows what a slow command is doing."""

import contextlib
import sys
import threading
from collections.abc import Iterator

from gitwhy.deadline import Progress

QUIET_SECONDS = 1.0
"""A command that ends sooner shows nothing."""
_REDRAW_SECONDS = 0.15
_SPINNER = "|/-\\"


class _ProgressLine:
    def __init__(self) -> None:
        self.ended = threading.Event()
        self._text = "Working"

    def update(self, work: str, done: int, total: int) -> None:
        self._text = f"{work}: {done:,} of {total:,}" if total > 1 else work

    def show_until_ended(self) -> None:
        """Runs in a thread of its own, so that the line moves while git or a library is busy."""
        if self.ended.wait(QUIET_SECONDS):
            return
        widest = turn = 0
        while not self.ended.is_set():
            line = f"{_SPINNER[turn % len(_SPINNER)]} {self._text}"
            widest, turn = max(widest, len(line)), turn + 1
            _draw(line.ljust(widest))
            self.ended.wait(_REDRAW_SECONDS)
        _draw(" " * widest)


def _draw(line: str) -> None:
    with contextlib.suppress(OSError):
        sys.stderr.write(f"\r{line}\r")
        sys.stderr.flush()


@contextlib.contextmanager
def progress_line() -> Iterator[Progress | None]:
    """Yields a progress callback, or None if standard error is not a terminal. The line is erased at the end."""
    if not sys.stderr.isatty():
        yield None
        return
    line = _ProgressLine()
    drawing = threading.Thread(target=line.show_until_ended, daemon=True)
    drawing.start()
    try:
        yield line.update
    finally:
        line.ended.set()
        drawing.join()
