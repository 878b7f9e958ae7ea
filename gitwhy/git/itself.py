"""Starting this program again."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager


def _start(args: tuple[str, ...], *, detached: bool) -> subprocess.Popen[bytes]:
    # In a commit hook this names a temporary index, which is soon gone.
    environment = {name: value for name, value in os.environ.items() if name != "GIT_INDEX_FILE"}
    quiet = subprocess.DEVNULL
    # -P keeps the untrusted current folder off the import path.
    command = [sys.executable, "-P", "-m", "gitwhy", *args]
    return subprocess.Popen(
        command, stdin=quiet, stdout=quiet, stderr=quiet, env=environment, start_new_session=detached
    )


def start_detached(*args: str) -> None:
    """Starts `git why` with these arguments, to go on after this process has ended."""
    _start(args, detached=True)


@contextmanager
def meanwhile(*args: str) -> Iterator[None]:
    """Runs beside the block and is waited for, or is stopped if the block fails. Its own failure is of no account."""
    with _start(args, detached=False) as process:
        try:
            yield
        except BaseException:
            process.terminate()
            raise
