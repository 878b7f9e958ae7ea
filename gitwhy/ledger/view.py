"""A repository as of one revision, with everything read lazily."""

import contextlib
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from gitwhy.cache.database import Cache
from gitwhy.cache.memo import Memo
from gitwhy.cache.recovery import using_cache
from gitwhy.deadline import Deadline, OutOfTimeError, Progress
from gitwhy.errors import FileChangedError, GitWhyError
from gitwhy.events.event import Event
from gitwhy.events.store import EventLog, Tips, read_log, tips
from gitwhy.git import log
from gitwhy.git.objects import Tree
from gitwhy.git.repository import Repository
from gitwhy.git.worktree import Worktree
from gitwhy.history.log import History
from gitwhy.history.model import Act
from gitwhy.history.significance import ignored_revisions
from gitwhy.records.discovery import ADR_DIR
from gitwhy.records.document import Record
from gitwhy.records.shelf import Shelf, Side, affects_discovery
from gitwhy.settings import Settings
from gitwhy.text.filenames import DOCUMENT_EXTENSIONS, self_and_folders

if TYPE_CHECKING:
    from gitwhy.ledger.marks import MarkFinder
    from gitwhy.records.catalog import Catalog

T = TypeVar("T")
DEFAULT_TIMEOUT = 10.0
# A git call that should be quick is given the whole deadline, within these bounds, before it counts as stalled.
_LEAST_PATIENCE, _MOST_PATIENCE = 5.0, 1e6
_LONGEST_STEP = 2000
_TRIES_ON_CHANGING_FILES = 3


class Step(NamedTuple):
    """What lies between an earlier revision and this one, in either direction."""

    commits: set[str]
    """Those that only one of the two reaches."""
    touched: set[str]
    """The files that differ, or that one of those commits changes."""
    reshaped: set[str]
    """The files that are in only one of the two trees, and their folders."""
    renamed_from: set[str]
    """The files that one of those commits renames, and their folders."""


class _Committed(NamedTuple):
    tip: str | None
    side: Side


class Project:
    """What the views of one command share."""

    def __init__(self, repo: Repository, cache: Cache, deadline: Deadline) -> None:
        self.repo = repo
        self.cache = cache
        self.deadline = deadline
        self.memo = Memo(cache, deadline)
        self.shelf = Shelf(repo, self.memo, deadline)
        self.warnings: list[str] = []

    @cached_property
    def tips(self) -> Tips:
        return tips(self.repo)

    @cached_property
    def event_log(self) -> EventLog:
        return read_log(self.repo, self.tips)

    def complete(self) -> bool:
        """Whether the clone had every blob asked for so far. What was worked out without one is never cached."""
        return not self.repo.lacks_blobs

    def all_warnings(self) -> list[str]:
        """For the end of an answer."""
        found = list(self.warnings)
        if self.repo.shallow:
            found.append(
                "this is a shallow clone, so origins, acceptances and staleness beyond its history are unknown; "
                "`git fetch --unshallow` brings them"
            )
        if self.repo.lacks_blobs:
            found.append(
                "this partial clone lacks some old file contents, so some acceptances and staleness are unknown; "
                "`git fetch --refetch --no-filter` brings them"
            )
        return list(dict.fromkeys(found))

    def view(self, at: str | None = None) -> "View":
        """`at` ignores the working tree and, unless it is a branch's tip, the events dated after it."""
        if at is None:
            return View(self, None, "here")
        tip = self.repo.require_commit(at)
        is_tip = tip in self.repo.refs("refs/heads/", "refs/remotes/").values()
        return View(self, tip, "at", until=None if is_tip else log.messages(self.repo, [tip])[tip].committed)


class View:
    def __init__(
        self, project: Project, tip: str | None, role: str, *, until: int | None = None, lasting: bool = True
    ) -> None:
        """No `tip` means HEAD with the working tree. Results are cached under `role`, one revision for each."""
        self.project = project
        self.repo = repo = project.repo
        self.memo = project.memo
        self.until = until
        self.worktree = Worktree(repo, repo.root) if repo.root and tip is None else None
        if self.worktree:
            self.worktree.start_listing([*DOCUMENT_EXTENSIONS, ADR_DIR[1:]])
        self.tip = tip or repo.commit("HEAD")
        self.tree = Tree(repo, self.tip)
        self.history = History(repo, project.cache, self.tip, project.deadline, lasting=lasting)
        self._role = role
        self._steps: dict[str, Step | None] = {}

    def slot(self, *name: object) -> tuple[object, ...]:
        return self.repo.git_dir, self._role, *name

    def remember(self, kind: type[T], name: object, key: object, compute: Callable[[], T]) -> T:
        """Keeps a result for as long as this view's commit and `key` stay the same."""
        project = self.project

        def is_whole() -> bool:
            return project.complete() and not project.deadline.left_out

        return self.memo.remember(kind, self.slot(name), (self.tip, self.repo.shape, key), compute, is_whole)

    def warn(self, warnings: Iterable[str]) -> None:
        self.project.warnings += warnings

    def require_worktree(self) -> Worktree:
        if self.worktree is None:
            raise GitWhyError("this command edits files, and here is no working tree", "run it in a checkout")
        return self.worktree

    @cached_property
    def listed(self) -> dict[str, bool]:
        """The working tree's documents, and whether each is tracked."""
        return self.worktree.listed if self.worktree else {}

    @cached_property
    def working(self) -> Side | None:
        return self.project.shelf.working(self.worktree, list(self.listed)) if self.worktree else None

    @cached_property
    def committed(self) -> Side:
        mended = self.working is not None
        last = self.memo.get(_Committed, self.slot("committed"), mended)
        if last and last.tip == self.tip:
            return last.side
        deltas = self.tree.difference_from(last.tip, self.project.deadline) if last else None
        if last and deltas is not None and not any(affects_discovery(delta.path) for delta in deltas):
            side = last.side
        else:
            side = self.project.shelf.committed(self.tree, mended=mended)
        if self.project.complete():
            self.memo.put(self.slot("committed"), mended, _Committed(self.tip, side))
        return side

    def expect_records(self) -> None:
        """Where there seem to be records, lets git start on the history that they need while they are parsed."""
        if self.committed.blobs:
            with contextlib.suppress(OutOfTimeError):
                self.history.expect_many_paths()

    @cached_property
    def events(self) -> list[Event]:
        """The events that count at this revision, oldest first."""
        return [event for event in self.project.event_log.events if self.until is None or event.time <= self.until]

    def step_from(self, old: str | None) -> Step | None:
        """What has changed since a result was kept for the commit `old`; None if that is unknown or too much."""
        if old == self.tip:
            return Step(set(), set(), set(), set())
        if old is not None and old not in self._steps:
            self._steps[old] = self._step_from(old)
        return self._steps[old] if old else None

    def _step_from(self, old: str) -> Step | None:
        between = self.history.between(old, _LONGEST_STEP)
        deltas = None if between is None else self.tree.difference_from(old, self.project.deadline)
        if between is None or deltas is None:
            return None
        changes = self.history.touched_by(between)
        one_sided = (delta.path for delta in deltas if not (delta.blob and delta.old_blob))
        return Step(
            commits=set(between.values()),
            touched={*(delta.path for delta in deltas), *(path for _, path in changes)},
            reshaped={place for path in one_sided for place in self_and_folders(path)},
            renamed_from={place for act, path in changes if act is Act.MOVED_AWAY for place in self_and_folders(path)},
        )

    @property
    def settings(self) -> Settings:
        return (self.working or self.committed).settings

    @cached_property
    def shelved(self) -> tuple[list[Record], list[str]]:
        return self.project.shelf.records(self.committed, self.working, self.worktree)

    @cached_property
    def records(self) -> dict[str, Record]:
        return {record.path: record for record in self.shelved[0]}

    @cached_property
    def catalog(self) -> "Catalog":
        from gitwhy.records.catalog import Catalog

        return Catalog(self.remember(list[str], "paths", self.working, lambda: list(self.records)), self.repo.names)

    @cached_property
    def marks(self) -> "MarkFinder":
        """Finds marked decisions, and citations of this revision's records, in comments."""
        from gitwhy.ledger.marks import MarkFinder

        return MarkFinder(self.repo, self.memo, self.project.deadline, self.catalog)

    @cached_property
    def ignored(self) -> frozenset[str]:
        return frozenset(
            self.remember(list[str], "ignored", None, lambda: sorted(ignored_revisions(self.repo, self.tree)))
        )


def open_project(
    work: Callable[[Project], T],
    *,
    cwd: str | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
    progress: Progress | None = None,
) -> T:
    """Runs `work`, again if the cache fails under it, so `work` must change nothing. No git process outlives it."""
    repo = Repository(cwd, patience=None if timeout is None else min(max(timeout, _LEAST_PATIENCE), _MOST_PATIENCE))
    deadline = Deadline(timeout, progress)

    def attempt(cache: Cache) -> T:
        deadline.left_out.clear()
        project = Project(repo, cache, deadline)
        result = work(project)
        project.memo.save()
        return result

    try:
        for _ in range(_TRIES_ON_CHANGING_FILES - 1):
            with contextlib.suppress(FileChangedError):
                return using_cache(repo.common_dir, attempt)
        return using_cache(repo.common_dir, attempt)
    finally:
        repo.git.close()
