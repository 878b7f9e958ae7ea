"""Opening a repository for one command, with its cache and its deadline."""

import contextlib
from collections.abc import Callable
from typing import TypeVar

from gitwhy.cache.folder import CacheFolder
from gitwhy.cache.recovery import using_cache
from gitwhy.cache.store import Cache
from gitwhy.deadline import Deadline, Progress
from gitwhy.errors import FileChangedError
from gitwhy.git.repository import Repository
from gitwhy.problems import Problem, ProblemKind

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


def problems_of(repo: Repository) -> list[Problem]:
    """Each problem that the command has met so far, once, and then those of the clone itself."""
    gaps = [_SHALLOW] if repo.shallow else []
    if repo.lacks_blobs:
        gaps.append(_PARTIAL)
    return [*dict.fromkeys(repo.problems), *(Problem(ProblemKind.INCOMPLETE_CLONE, "", each) for each in gaps)]


def open_repository(
    work: Callable[[Repository], T],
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
        repo.problems.clear()
        repo.cache = Cache(cache, deadline, repo)
        result = work(repo)
        repo.cache.save()
        return result

    try:
        for _ in range(_TRIES_ON_CHANGING_FILES - 1):
            with contextlib.suppress(FileChangedError):
                return using_cache(repo.common_dir, attempt)
        return using_cache(repo.common_dir, attempt)
    finally:
        repo.git.close()
