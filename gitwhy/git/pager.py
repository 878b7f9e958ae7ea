"""The user's own pager, as git would choose and start it."""

import contextlib
import os
import shutil
import subprocess

from gitwhy.deadline import Deadline
from gitwhy.git.process import Git


def page(text: str) -> bool:
    """Shows the text in the pager, and waits for it. Returns False if there is no pager to show it."""
    pager = Git(os.curdir, os.environ, Deadline(None)).line("var", "GIT_PAGER")
    if not pager or pager == "cat":
        return False
    is_shell_command = " " in pager
    if not is_shell_command and not shutil.which(pager):
        return False
    # These are git's own defaults: keep colour, and leave at once if the text fits the screen.
    environment = {"LESS": "FRX", "LV": "-c", **os.environ}
    with subprocess.Popen(pager, shell=True, stdin=subprocess.PIPE, env=environment) as process:
        with contextlib.suppress(BrokenPipeError, KeyboardInterrupt):
            process.communicate(text.encode("utf-8", "replace"))
        # Ctrl-C belongs to the pager while it runs.
        while process.returncode is None:
            with contextlib.suppress(KeyboardInterrupt):
                process.wait()
    return True
