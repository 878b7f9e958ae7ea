"""A repository as of one revision, with everything read lazily."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from gitwhy.cache.database import Cache, using_cache
from gitwhy.cache.memo import Memo
from gitwhy.deadline import Deadline
from gitwhy.errors import GitWhyError
from gitwhy.events.store import EventLog, Tips, read_log, tips
from gitwhy.git import log
from gitwhy.git.objects import Tree
from gitwhy.git.repository import Repository
from gitwhy.git.worktree import Worktree
from gitwhy.history.log import History
from gitwhy.history.significance import ignored_revisions
from gitwhy.records.discovery import ADR_DIR
from gitwhy.records.document import Record
from gitwhy.records.shelf import Shelf, Side
from gitwhy.settings import Settings
from gitwhy.source.marks import MarkFinder
from gitwhy.text.filenames import DOCUMENT_EXTENSIONS

if TYPE_CHECKING:
    from gitwhy.records.catalog import Catalog

T = TypeVar("T")
Progress = Callable[[int, int], None]
DEFAULT_TIMEOUT = 10.0


class Project:
    """What the views of one command share."""

    def __init__(self, repo: Repository, cache: Cache, deadline: Deadline, progress: Progress | None) -> None:
        self.repo = repo
        self.cache = cache
        self.deadline = deadline
        self.progress = progress
        self.memo = Memo(cache, deadline)
        self.shelf = Shelf(repo, self.memo)
        self.warnings: list[str] = []

    @cached_property
    def tips(self) -> Tips:
        return tips(self.repo)

    @cached_property
    def event_log(self) -> EventLog:
        return read_log(self.repo, self.tips)

    def complete(self) -> bool:
        """Whether nothing had to be skipped so far. What is incomplete is never cached."""
        return not self.deadline.missed and not self.repo.lacks_blobs

    def all_warnings(self) -> list[str]:
        """For the end of an answer."""
        found = list(self.warnings)
        if self.deadline.missed:
            found.append(
                f"history was not read in full within {self.deadline.seconds:g} seconds, "
                "so this answer may lack something; "
                "run `git why refresh` once, or raise --timeout"
            )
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
        self._listing = self.worktree.start_listing([*DOCUMENT_EXTENSIONS, ADR_DIR[1:]]) if self.worktree else None
        self.tip = tip or repo.commit("HEAD")
        self.tree = Tree(repo, self.tip)
        self.history = History(repo, project.cache, self.tip, project.deadline, lasting=lasting)
        self._role = role

    def slot(self, *name: object) -> tuple[object, ...]:
        return self.repo.git_dir, self._role, *name

    def remember(self, kind: type[T], name: object, key: object, compute: Callable[[], T]) -> T:
        """Keeps a result for as long as this view's commit and `key` stay the same."""
        return self.memo.remember(
            kind, self.slot(name), (self.tip, self.repo.shape, key), compute, self.project.complete
        )

    def warn(self, warnings: Iterable[str]) -> None:
        self.project.warnings += warnings

    def require_worktree(self) -> Worktree:
        if self.worktree is None:
            raise GitWhyError("this command edits files, and here is no working tree", "run it in a checkout")
        return self.worktree

    @cached_property
    def listed(self) -> dict[str, bool]:
        """The working tree's documents, and whether each is tracked."""
        return Worktree.listed(self._listing) if self._listing else {}

    @cached_property
    def working(self) -> Side | None:
        return self.project.shelf.working(self.worktree, list(self.listed)) if self.worktree else None

    @cached_property
    def committed(self) -> Side:
        mended = self.working is not None
        return self.remember(Side, "committed", mended, lambda: self.project.shelf.committed(self.tree, mended=mended))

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

        return Catalog(self.records, self.repo.names)

    def marks(self, signs: list[str]) -> MarkFinder:
        return MarkFinder(self.repo, self.memo, signs)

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
    repo = Repository(cwd, patience=None if timeout is None else min(max(2 * timeout, 5), 1e6))

    def attempt(cache: Cache) -> T:
        project = Project(repo, cache, Deadline(timeout), progress)
        result = work(project)
        project.memo.save()
        return result

    try:
        return using_cache(repo.common_dir, attempt)
    finally:
        repo.git.close()
