"""A repository opened for one command, with its cache and its deadline."""

import contextlib
from collections.abc import Callable
from typing import TypeVar

from gitwhy.cache.folder import CacheFolder
from gitwhy.cache.memo import Memo
from gitwhy.cache.recovery import using_cache
from gitwhy.cache.store import Cache
from gitwhy.context.snapshot import Snapshot
from gitwhy.deadline import Deadline, Progress
from gitwhy.errors import FileChangedError
from gitwhy.events.store import EventLog, Tips, read_log, tips
from gitwhy.git import log
from gitwhy.git.repository import Repository
from gitwhy.lazy import cached_property
from gitwhy.problems import Problem, ProblemKind
from gitwhy.records.loading import RecordLoader

T = TypeVar("T")
DEFAULT_TIMEOUT = 10.0
_TRIES_ON_CHANGING_FILES = 3
_SHALLOW = (
    "this is a shallow clone, so origins, acceptances and staleness beyond its history are unknown; "
    "`git fetch --unshallow` brings them"
)
_PARTIAL = (
    "this partial clone lacks some old file contents, so some acceptances and staleness are unknown; "
    "`git fetch --refetch --no-filter` brings them, from git 2.36 on, and so does a clone without --filter"
)


class OpenedRepository:
    """What all the snapshots of one command share."""

    def __init__(self, repo: Repository, cache: CacheFolder, deadline: Deadline) -> None:
        self.repo = repo
        self.cache = cache
        self.deadline = deadline
        self.memo = Memo(cache, deadline, repo)
        self.loader = RecordLoader(repo, self.memo)
        self._problems: list[Problem] = []

    @cached_property
    def event_tips(self) -> Tips:
        """Where the notes refs point."""
        return tips(self.repo)

    @cached_property
    def event_log(self) -> EventLog:
        """Every event in this clone. A log with problems is read again each time, since the cause may be gone."""
        return self.memo.remember(
            EventLog,
            "event log",
            (self.event_tips, bool(self.repo.remotes)),
            lambda: read_log(self.repo, self.event_tips),
            keep=lambda events: not events.problems,
        )

    def snapshot(self, at: str | None = None) -> Snapshot:
        """HEAD with the working tree, or the revision `at`. One that is no branch's tip ignores later events."""
        if at is None:
            return Snapshot(self, None, "here")
        tip = self.repo.require_commit(at)
        if tip in self.repo.refs("refs/heads/", "refs/remotes/").values():
            return Snapshot(self, tip, "at")
        return Snapshot(self, tip, "at", until=log.messages(self.repo, [tip])[tip].committed)

    def cancel(self) -> None:
        """Ends the work from another thread, as if its time had run out. The pieces that are finished are kept."""
        self.deadline.cancel()
        self.repo.git.close()

    def warn(self, *problems: Problem) -> None:
        """Notes problems for the end of the answer."""
        self._problems += problems

    def problems(self) -> list[Problem]:
        """Each problem met so far, once, and then those of the clone itself."""
        gaps = [_SHALLOW] if self.repo.shallow else []
        if self.repo.lacks_blobs:
            gaps.append(_PARTIAL)
        return [*dict.fromkeys(self._problems), *(Problem(ProblemKind.INCOMPLETE_CLONE, "", each) for each in gaps)]

    def warnings(self) -> list[str]:
        """The problems as an answer shows them."""
        return [problem.message for problem in self.problems()]


def open_repository(
    work: Callable[[OpenedRepository], T],
    *,
    cwd: str | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
    progress: Progress | None = None,
) -> T:
    """Runs `work`, and returns its result. No git process outlives it.

    It is run again if the cache fails or a file changes under it, so `work` must change nothing itself.
    """
    deadline = Deadline(timeout, progress)
    repo = Repository(cwd, deadline)

    def attempt(cache: CacheFolder) -> T:
        deadline.left_out.clear()
        repo.cache = Cache(cache, deadline, repo)
        opened = OpenedRepository(repo, cache, deadline)
        result = work(opened)
        opened.memo.save()
        repo.cache.save()
        return result

    try:
        for _ in range(_TRIES_ON_CHANGING_FILES - 1):
            with contextlib.suppress(FileChangedError):
                return using_cache(repo.common_dir, attempt)
        return using_cache(repo.common_dir, attempt)
    finally:
        repo.git.close()
