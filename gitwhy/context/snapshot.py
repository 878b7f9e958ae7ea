"""A repository as of one revision. Each part of it is read when it is first asked for."""

import contextlib
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from gitwhy.context.listings import files_where
from gitwhy.context.steps import Step, step_between
from gitwhy.deadline import Deadline, OutOfTimeError
from gitwhy.errors import GitWhyError
from gitwhy.events.event import Event
from gitwhy.events.store import EventLog, Tips
from gitwhy.git.objects import Tree
from gitwhy.git.worktree import Worktree
from gitwhy.history.history import History
from gitwhy.history.significance import ignored_revisions
from gitwhy.lazy import cached_property
from gitwhy.records.discovery import ADR_DIR
from gitwhy.records.document import Record
from gitwhy.records.loading import LoadedRecords, RecordFiles, affects_discovery
from gitwhy.settings import Settings
from gitwhy.text.filenames import DOCUMENT_EXTENSIONS

if TYPE_CHECKING:
    from gitwhy.context.marks import MarkFinder
    from gitwhy.context.opened import OpenedRepository
    from gitwhy.records.catalog import Catalog

T = TypeVar("T")


class _Committed(NamedTuple):
    tip: str | None
    files: RecordFiles


class Snapshot:
    """One revision's tree, history, records and events."""

    def __init__(
        self, opened: "OpenedRepository", tip: str | None, role: str, *, until: int | None = None, lasting: bool = True
    ) -> None:
        """No `tip` means HEAD with the working tree. Events dated after `until` don't count.

        Results are cached under `role`, for one revision each, so that a review's two sides don't displace each other.
        """
        self.repo = repo = opened.repo
        self.cache = opened.cache
        self.memo = opened.memo
        self.deadline = opened.deadline
        self.loader = opened.loader
        self.warn = opened.warn
        self.worktree = Worktree(repo, repo.root) if repo.root and tip is None else None
        if self.worktree:
            self.worktree.start_listing([*DOCUMENT_EXTENSIONS, ADR_DIR.removeprefix(".")])
        self.tip = tip or repo.commit("HEAD")
        self.tree = Tree(repo, self.tip)
        self.history = History(repo, self.tip, lasting=lasting)
        self.wait_for_helper: Callable[[Deadline], None] = lambda _: None
        """Waits for the process that fills the cache beside this one, if there is any."""
        self._opened = opened
        self._role = role
        self._until = until
        self._steps: dict[str | None, Step | None] = {}

    def slot(self, *name: object) -> tuple[object, ...]:
        """The place in the memo where this kind of snapshot keeps a result."""
        return self._role, *name

    def remember(self, kind: type[T], name: object, key: object, compute: Callable[[], T]) -> T:
        """A result that is kept for as long as the commit and `key` stay the same, unless the answer is cut short."""
        return self.memo.remember(kind, self.slot(name), (self.tip, key), compute, lambda _: not self.deadline.left_out)

    def step_from(self, old: str | None) -> Step | None:
        """What has changed since a result was kept for the commit `old`; None if that is unknown or too much."""
        if old not in self._steps:
            self._steps[old] = step_between(old, self.tree, self.history)
        return self._steps[old]

    def require_worktree(self) -> Worktree:
        """The working tree, for a command that can't do without one."""
        if self.worktree is None:
            raise GitWhyError("this command edits files, and here is no working tree", "run it in a checkout")
        return self.worktree

    def expect_records(self) -> None:
        """Where there seem to be records, lets git start on the history that they need while they are parsed."""
        if self.committed.blobs:
            with contextlib.suppress(OutOfTimeError):
                self.history.expect_many_paths()

    @property
    def listed(self) -> dict[str, bool]:
        """The working tree's documents, and whether each is tracked."""
        return self.worktree.listed if self.worktree else {}

    @cached_property
    def working(self) -> RecordFiles | None:
        """The working files that may be records; None where there is no working tree."""
        return self.loader.working(self.worktree) if self.worktree else None

    @cached_property
    def committed(self) -> RecordFiles:
        """The committed files that may be records. They are only judged again if a document has changed."""
        slot, has_worktree = self.slot("committed"), self.working is not None
        last = self.memo.get(_Committed, slot, has_worktree)
        if last and last.tip == self.tip:
            return last.files
        deltas = self.tree.difference_from(last.tip) if last else None
        if last and deltas is not None and not any(affects_discovery(delta.path) for delta in deltas):
            files = last.files
        else:
            documents = files_where(self, "documents", affects_discovery)
            files = self.loader.committed(documents, has_worktree=has_worktree)
        self.memo.put(slot, has_worktree, _Committed(self.tip, files))
        return files

    @property
    def settings(self) -> Settings:
        """The settings of the working tree, or where there is none, of the commit."""
        return (self.working or self.committed).settings

    @cached_property
    def loaded(self) -> LoadedRecords:
        """The records, parsed, and the problems in them."""
        return self.loader.load(self.committed, self.working, self.worktree)

    @property
    def records(self) -> dict[str, Record]:
        """Every record by its path."""
        return self.loaded.records

    @cached_property
    def catalog(self) -> "Catalog":
        """Tells which record a link, a number or a comment means."""
        from gitwhy.records.catalog import Catalog

        files = self.committed, self.working
        paths = self.memo.remember(list[str], self.slot("record paths"), files, lambda: list(self.records))
        return Catalog(paths, self.repo.names)

    @cached_property
    def marks(self) -> "MarkFinder":
        """Finds marked decisions, and citations of this revision's records, in comments."""
        from gitwhy.context.marks import MarkFinder

        return MarkFinder(self.repo, self.memo, self.deadline, self.catalog)

    @property
    def event_tips(self) -> Tips:
        """Where the notes refs point."""
        return self._opened.event_tips

    @property
    def event_log(self) -> EventLog:
        """Every event in this clone, whether or not it counts at this revision."""
        return self._opened.event_log

    @cached_property
    def events(self) -> list[Event]:
        """The events that count at this revision, oldest first."""
        return [event for event in self.event_log.events if self._until is None or event.time <= self._until]

    @property
    def events_key(self) -> object:
        """A cache key that changes when the events do, or whether they are shared."""
        return self.event_tips, self._until, bool(self.repo.remotes)

    @cached_property
    def ignored(self) -> frozenset[str]:
        """The commits that `.git-blame-ignore-revs` lists."""
        listed = self.remember(list[str], "ignored", None, lambda: sorted(ignored_revisions(self.repo, self.tree)))
        return frozenset(listed)
