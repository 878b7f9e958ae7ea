"""Starting Python again: this program in the background, or a module that may have to be stopped."""

import os
import subprocess
import sys
from collections.abc import Sequence


def start_detached(*args: str) -> None:
    """Starts `git why` with these arguments, to go on after this process has ended."""
    command, nowhere = _command("gitwhy", args), subprocess.DEVNULL
    subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere, env=_environment(), start_new_session=True)


def output_of_module(module: str, args: Sequence[str], stdin: bytes, seconds: float) -> bytes | None:
    """Returns what a module prints, or None if it fails. After `seconds` it is killed, with a `TimeoutError`."""
    environment = _environment() | {"PYTHONIOENCODING": "utf-8"}
    try:
        done = subprocess.run(
            _command(module, args), input=stdin, capture_output=True, env=environment, timeout=seconds
        )
    except subprocess.TimeoutExpired:
        raise TimeoutError from None
    return None if done.returncode else done.stdout


def _command(module: str, args: Sequence[str]) -> list[str]:
    # -P keeps the untrusted current folder off the import path.
    return [sys.executable, "-P", "-m", module, *args]


def _environment() -> dict[str, str]:
    # In a commit hook this names a temporary index, which is soon gone.
    environment = {name: value for name, value in os.environ.items() if name != "GIT_INDEX_FILE"}
    # Another copy of this package would fill another cache, so the new process looks for it where this one did.
    return environment | {"PYTHONPATH": os.pathsep.join(filter(os.path.isabs, sys.path))}
