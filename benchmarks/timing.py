"""Timing whole processes in a temporary clone. It needs a POSIX system."""

import contextlib
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

MIB = 1024 * 1024
NO_DEADLINE = ("--timeout", "3600")
IDENTITY = {
    f"GIT_{role}_{key}": value
    for role in ("AUTHOR", "COMMITTER")
    for key, value in (("NAME", "Bench"), ("EMAIL", "bench@example.com"))
}


class Bench:
    """Runs git, and through it git why, in one clone. With `cpu` it counts CPU seconds, for a busy machine."""

    def __init__(self, repo, runs, cpu=False):
        self.cpu = cpu
        self.repo = repo
        self.runs = runs
        self.cache = repo / ".git" / "gitwhy"
        self.printed = b""

    def once(self, *args, program="git"):
        """Returns the seconds that a command takes, and the peak memory of its largest process in MiB."""
        start = time.perf_counter()
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with subprocess.Popen([program, *args], cwd=self.repo, env=os.environ | IDENTITY, **pipes) as process:
            self.printed = process.stdout.read()
            _, process.returncode, usage = os.wait4(process.pid, 0)
        if process.returncode:
            raise SystemExit(f"{program} {' '.join(args)} failed: {self.printed.decode(errors='replace')}")
        seconds = usage.ru_utime + usage.ru_stime if self.cpu else time.perf_counter() - start
        return seconds, usage.ru_maxrss / (MIB if sys.platform == "darwin" else 1024)

    def time(self, *args, before=lambda: None, runs=None, program="git"):
        """Returns the median seconds of several runs, and the most memory."""
        results = [(before(), self.once(*args, program=program))[1] for _ in range(runs or self.runs)]
        return statistics.median(seconds for seconds, _ in results), max(memory for _, memory in results)

    def answer(self):
        """Returns the JSON that the last command printed."""
        return json.loads(self.printed)

    def forget(self):
        """Deletes the cache."""
        shutil.rmtree(self.cache, ignore_errors=True)

    def edit(self, *paths, line="\n"):
        """Adds a line to each file, and stages it."""
        for path in paths:
            with open(self.repo / path, "a") as file:
                file.write(line)
        self.once("add", "--", *paths)

    def commit(self, *paths, line="\n"):
        """Commits what is staged, with a line added to each of these files."""
        if paths:
            self.edit(*paths, line=line)
        self.once("commit", "--quiet", "--message", "Change it")


@contextlib.contextmanager
def cloned(repository, runs, cpu=False):
    """Yields a `Bench` in a fresh clone with the notes, so that the repository is left as it was."""
    with tempfile.TemporaryDirectory() as folder:
        options = ["--quiet", "--shared", "--no-checkout", "--config", "gc.auto=0"]
        subprocess.run(["git", "clone", *options, repository, folder], check=True)
        subprocess.run(["git", "fetch", "--quiet", "origin", "refs/notes/*:refs/notes/*"], cwd=folder, check=True)
        subprocess.run(["git", "read-tree", "HEAD"], cwd=folder, check=True)
        # A copy that lacks its largest files can still be measured.
        subprocess.run(["git", "checkout-index", "--all", "--index"], cwd=folder, stderr=subprocess.DEVNULL)
        yield Bench(Path(folder), runs, cpu)
