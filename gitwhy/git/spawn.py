"""Starting this program again, in the background."""

import os
import subprocess
import sys


def start_detached(*args: str) -> None:
    """Starts `git why` with these arguments, to go on after this process has ended."""
    # In a commit hook this names a temporary index, which is soon gone.
    environment = {name: value for name, value in os.environ.items() if name != "GIT_INDEX_FILE"}
    # Another copy of this package would fill another cache, so the new process looks for it where this one did.
    environment["PYTHONPATH"] = os.pathsep.join(filter(os.path.isabs, sys.path))
    # -P keeps the untrusted current folder off the import path.
    command, nowhere = [sys.executable, "-P", "-m", "gitwhy", *args], subprocess.DEVNULL
    subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere, env=environment, start_new_session=True)
