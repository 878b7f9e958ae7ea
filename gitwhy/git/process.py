"""Starting git, bounding how long it runs, and making sure it ends."""

import contextlib
import os
import re
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from gitwhy.deadline import Deadline, OutOfTimeError
from gitwhy.errors import GitWhyError
from gitwhy.git import isolation
from gitwhy.lazy import cached_property

if sys.platform == "win32":
    # Windows would otherwise look for git.exe in the current folder first, and that folder is untrusted.
    os.environ.setdefault("NoDefaultCurrentDirectoryInExePath", "1")


# How long a killed process is given to close its pipes.
_STOPPING_SECONDS = 2
# A call that should be quick is given the whole timeout, within these bounds, before it counts as stalled.
_LEAST_STALL_SECONDS, _MOST_STALL_SECONDS = 5.0, 1e6
_UNWRITABLE = (
    ("the disk is full", "No space left on device|Disk quota exceeded", "free some space, and run the command again"),
    ("it is read-only", "Read-only file system", "mount it for writing, or use another clone"),
    (
        "you lack permission",
        "insufficient permission|unable to create directory for|(?:create|lock|write|append).*: Permission denied",
        "check the owner and permissions of .git, or use another clone",
    ),
)


class GitFailedError(GitWhyError):
    """Git ended with an error, which `stderr` holds."""

    def __init__(self, command: str, stderr: bytes) -> None:
        self.stderr = stderr.decode("utf-8", "replace").strip()
        super().__init__(f"git {command} failed: {self.stderr}", "`git fsck` tells whether the repository is whole")


class GitStalledError(GitWhyError, OutOfTimeError):
    """A call that takes no time in a working repository did not end. An answer goes on without it, where it can."""


class Job:
    """A git command. A thread starts it and drains its pipes, so several can run side by side."""

    def __init__(self, command: str, patience: float | None, deadline: Deadline) -> None:
        self.stdout = self.stderr = b""
        self._command = command
        self._patience = patience
        self._deadline = deadline
        self._process: subprocess.Popen[bytes] | None = None
        self._stopped = False
        self._starting = threading.Lock()
        self._done = threading.Event()

    def run(self, spawn: Callable[[], subprocess.Popen[bytes]], stdin: bytes, after: "Job | None") -> None:
        """Runs in the job's own thread, once the job `after` has ended.

        Signals reach only the main thread, so here none can fall between starting a process and knowing of it.
        """
        try:
            if after:
                after._done.wait()
            with self._starting:
                if self._stopped:
                    return
                self._process = spawn()
            self.stdout, self.stderr = self._process.communicate(stdin)
        except (OSError, ValueError) as error:
            self.stderr = str(error).encode()
        finally:
            self._done.set()

    @property
    def running(self) -> bool:
        """Whether it has yet to end."""
        return not self._done.is_set()

    def succeeded(self) -> bool:
        """Waits for a call that should be quick, and tells whether its status is 0."""
        if not self._done.wait(self._patience):
            self.stop()
            raise GitStalledError(
                f"git {self._command} did not answer within {self._patience:g} seconds",
                "check that git works here, or allow more time with --timeout",
            )
        if self._stopped:
            raise OutOfTimeError
        if self._process is None:
            raise GitWhyError(f"git could not be started: {self.stderr.decode()}", "check that git is on PATH")
        return self._process.returncode == 0

    def output(self) -> bytes:
        """What a call that should be quick printed."""
        if not self.succeeded():
            self.raise_if_unwritable()
            raise GitFailedError(self._command, self.stderr)
        return self.stdout

    def raise_if_unwritable(self) -> None:
        """Raises an error that gives the cause, if the command failed because it could not write."""
        for cause, signs, hint in _UNWRITABLE:
            if line := re.search(rf"(?im)^(?!remote:).*(?:{signs}).*", self.stderr.decode("utf-8", "replace")):
                raise GitWhyError(f"the git directory can't be written, since {cause} ({line[0].strip()})", hint)

    def output_by_deadline(self) -> bytes:
        """What a call that may be long printed. If it doesn't end in time, this raises `OutOfTimeError`."""
        if not self._done.wait(self._deadline.remaining()):
            self.stop()
            raise OutOfTimeError
        return self.output()

    def stop(self) -> None:
        """Ends the process and its children, or keeps it from starting. A job that has ended keeps its output."""
        with self._starting:
            if not self.running:
                return
            self._stopped = True
        if self._process:
            if sys.platform != "win32":
                with contextlib.suppress(OSError):
                    os.killpg(self._process.pid, signal.SIGKILL)
            self._process.kill()
            self._done.wait(_STOPPING_SECONDS)


class Git:
    """Runs git in one folder, cut off from the network and from settings that would change its output."""

    def __init__(self, cwd: str, environment: Mapping[str, str], deadline: Deadline) -> None:
        self.cwd = cwd
        self.environment = dict(environment)
        self.deadline = deadline
        self.patience = (
            None if deadline.seconds is None else min(max(deadline.seconds, _LEAST_STALL_SECONDS), _MOST_STALL_SECONDS)
        )
        self._jobs: list[Job] = []

    def prefetch_config(self) -> None:
        """Lets git start on `config`."""
        _ = self._listing_config

    @cached_property
    def _listing_config(self) -> Job:
        return self.start("config", "-z", "--list")

    @cached_property
    def config(self) -> list[tuple[str, str]]:
        """Every setting in order. Section and key are in lower case."""
        entries = (entry.partition("\n") for entry in fields(self._listing_config.output()))
        return [(key, value) for key, _, value in entries]

    def command_line(self, args: Sequence[str], settings: Sequence[str] = ()) -> list[str]:
        """Returns the words that start git with these arguments. `settings` win over those that are always pinned."""
        if args[0] in isolation.COMPARING_COMMANDS:
            settings = [*isolation.without_own_attributes(key for key, _ in self.config), *settings]
        options = [part for setting in (*isolation.PINNED_SETTINGS, *settings) for part in ("-c", setting)]
        return ["git", *options, *args]

    def variables(self, command: str, *, online: bool = False) -> dict[str, str]:
        """Returns the environment that a command is started in."""
        return isolation.isolated_variables(self.environment, command, online=online)

    def start(
        self,
        *args: str,
        stdin: bytes = b"",
        settings: Sequence[str] = (),
        env: Mapping[str, str] | None = None,
        online: bool = False,
        after: Job | None = None,
    ) -> Job:
        """Starts a command in the background: at once, or when the job `after` has ended."""
        spawn = partial(
            subprocess.Popen,
            self.command_line(args, settings),
            cwd=self.cwd,
            env=self.variables(args[0], online=online) | dict(env or {}),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            # In a session of its own it can be stopped with its children; transport needs the terminal to log in.
            start_new_session=not online,
        )
        job = Job(args[0], self.patience, self.deadline)
        self._jobs = [*(other for other in self._jobs if other.running), job]
        threading.Thread(target=job.run, args=(spawn, stdin, after), daemon=True).start()
        return job

    def run(self, *args: str, stdin: bytes = b"", settings: Sequence[str] = ()) -> bytes:
        """What a quick command prints. Its failure is an error."""
        return self.start(*args, stdin=stdin, settings=settings).output()

    def line(self, *args: str) -> str | None:
        """The one line that a command prints, or None if it fails."""
        job = self.start(*args)
        return path_text(job.stdout).rstrip("\n") if job.succeeded() else None

    def close(self) -> None:
        """Stops every job. The newest go first, so that none starts because the one before it has ended."""
        for job in reversed(self._jobs):
            job.stop()


def path_text(raw: bytes) -> str:
    """Decodes a path from git so that even one that is not UTF-8 can be encoded back."""
    return raw.decode("utf-8", "surrogateescape")


def fields(output: bytes) -> list[str]:
    """The complete NUL-terminated fields of `output`."""
    return path_text(output).split("\0")[:-1]


def one_per_line(items: Sequence[str]) -> bytes:
    """Items as the standard input of a git command."""
    return "\n".join([*items, ""]).encode("utf-8", "surrogateescape")
