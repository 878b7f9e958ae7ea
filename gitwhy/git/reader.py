"""Reading objects one after another, where each one decides which is wanted next."""

import contextlib
import subprocess
import threading
from typing import IO, NamedTuple, cast

from gitwhy.deadline import OutOfTimeError
from gitwhy.errors import GitWhyError
from gitwhy.git.repository import Repository

# Git's own defaults let a long run of reads hold hundreds of MiB.
_MEMORY = ("core.deltaBaseCacheLimit=24m", "core.packedGitWindowSize=8m", "core.packedGitLimit=64m")


class GitObject(NamedTuple):
    """An object of the repository."""

    oid: str
    kind: str
    content: bytes | None
    """None if it is over the reader's limit."""


class ObjectReader:
    """One `git cat-file`, started at the first read. It ends at `close`, or when time runs out."""

    def __init__(self, repo: Repository, limit: int) -> None:
        self._repo = repo
        self._limit = limit
        self._process: subprocess.Popen[bytes] | None = None
        self._watchdog: threading.Timer | None = None
        self._timed_out = False

    def read(self, oid: str) -> GitObject | None:
        """Returns the object with this id, or None if the clone lacks it."""
        process = self._process or self._start()
        requests, answers = cast(IO[bytes], process.stdin), cast(IO[bytes], process.stdout)
        with contextlib.suppress(OSError):
            requests.write(oid.encode() + b"\n")
            requests.flush()
        header = answers.readline().decode().split()
        if header[-1:] == ["missing"]:
            self._repo.lacks_blobs |= self._repo.partial
            return None
        if header:
            found, kind, size = header[0], header[1], int(header[2])
            if size > self._limit:
                self.close()
                return GitObject(found, kind, None)
            content = answers.read(size)
            if answers.read(1):
                return GitObject(found, kind, content)
        self.close()
        if self._timed_out:
            raise OutOfTimeError
        # In a partial clone, cat-file dies on an object that it may not fetch.
        self._repo.lacks_blobs |= self._repo.partial
        return None

    def _start(self) -> subprocess.Popen[bytes]:
        git = self._repo.git
        try:
            # However this program ends, git sees its input close and ends too.
            self._process = process = subprocess.Popen(
                git.command_line(["cat-file", "--batch"], _MEMORY),
                cwd=git.cwd,
                env=git.variables("cat-file"),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
        except OSError as error:
            raise GitWhyError(f"git could not be started: {error}", "check that git is on PATH") from None
        if (seconds := self._repo.deadline.remaining()) is not None:
            self._watchdog = threading.Timer(seconds, self._time_out, [process])
            self._watchdog.daemon = True
            self._watchdog.start()
        return process

    def _time_out(self, process: subprocess.Popen[bytes]) -> None:
        self._timed_out = True
        process.kill()

    def close(self) -> None:
        """Ends git. The next read starts it again."""
        if self._watchdog:
            self._watchdog.cancel()
        if process := self._process:
            self._process = None
            process.kill()
            # Leaving the block closes the pipes and waits. A request may still be stuck in one of them.
            with contextlib.suppress(OSError), process:
                pass
