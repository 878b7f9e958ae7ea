"""Slow work shows its progress at a terminal, and nowhere else."""

import contextlib
import os
import pty
import sys

from gitwhy.cli import progress
from gitwhy.cli.progress import progress_line


@contextlib.contextmanager
def errors_to(ends):
    """Sends standard error to the second of two descriptors, and yields the first, to read it from."""
    with open(ends[0], "rb", buffering=0) as screen, open(ends[1], "w") as errors, contextlib.redirect_stderr(errors):
        yield screen


def read_until(screen, words):
    shown = b""
    while words not in shown:
        shown += screen.read(4096)
    return shown


def written_before_a_mark(screen):
    """All that is still unread. The mark makes sure that there is something to read."""
    print("<end>", end="", file=sys.stderr, flush=True)
    return read_until(screen, b"<end>").removesuffix(b"<end>")


def test_a_terminal_is_told_of_the_work_on_one_line_that_is_then_wiped(monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)

    with errors_to(pty.openpty()) as screen:
        with progress_line() as tell:
            tell("Reading commits", 1200, 5000)
            shown = read_until(screen, b"Reading commits: 1,200 of 5,000")
        shown += written_before_a_mark(screen)

    *drawn, last = filter(None, shown.split(b"\r"))
    assert b"\n" not in shown
    assert last == b" " * max(map(len, drawn))


def test_work_that_ends_soon_shows_nothing(monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 3600)

    with errors_to(pty.openpty()) as screen:
        with progress_line() as tell:
            tell("Reading commits", 1, 2)

        assert written_before_a_mark(screen) == b""


def test_a_pipe_gets_no_progress(monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)

    with errors_to(os.pipe()) as screen:
        with progress_line() as tell:
            assert tell is None

        assert written_before_a_mark(screen) == b""
