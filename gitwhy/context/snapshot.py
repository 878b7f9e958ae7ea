"""A repository as of one revision. Each part of it is read when it is first asked for."""

from gitwhy.cache.cached import cached
from gitwhy.context.events import Events
from gitwhy.context.marks import MarkFinder
from gitwhy.errors import GitWhyError
from gitwhy.git import log
from gitwhy.git.objects import Tree
from gitwhy.git.repository import Repository
from gitwhy.git.worktree import Worktree
from gitwhy.history.history import History
from gitwhy.history.significance import ignored_revisions
from gitwhy.lazy import cached_property
from gitwhy.records.catalog import Catalog
from gitwhy.records.discovery import ADR_DIR
from gitwhy.records.document import Record
from gitwhy.records.loading import LoadedRecords, RecordFiles, committed_files, load_records, working_files
from gitwhy.settings import Settings
from gitwhy.text.filenames import DOCUMENT_EXTENSIONS


class Snapshot:
    """One revision's tree, history, records and events."""

    def __init__(
        self,
        repo: Repository,
        tip: str | None = None,
        *,
        until: int | None = None,
        lasting: bool = True,
        untracked: bool = True,
        gate_base: str | None = None,
    ) -> None:
        """No `tip` means HEAD with the working tree, and there, unless told otherwise, the `untracked` records too.

        Events dated after `until` don't count. A tip that is not `lasting` will be gone after this command.
        A review or a gate gives its `gate_base`. That commit lists the approvers, and no event counts for being ours.
        """
        self.repo = repo
        self.cache = repo.cache
        self.deadline = repo.deadline
        self.worktree = Worktree(repo, repo.root) if repo.root and tip is None else None
        if self.worktree:
            self.worktree.start_listing([*DOCUMENT_EXTENSIONS, ADR_DIR.removeprefix(".")], untracked=untracked)
        self.tip = tip or repo.commit("HEAD")
        self.tree = Tree(repo, self.tip)
        self.history = History(repo, self.tip, lasting=lasting)
        self._until = until
        self._untracked = untracked
        self._gate_base = gate_base

    @property
    def cache_key(self) -> object:
        """Everything that the records' standings depend on."""
        return self.tree, self.working, self.events

    def require_worktree(self) -> Worktree:
        """The working tree, for a command that can't do without one."""
        if self.worktree is None:
            raise GitWhyError("this command edits files, and here is no working tree", "run it in a checkout")
        return self.worktree

    @property
    def listed(self) -> dict[str, bool]:
        """The working tree's documents, and whether each is tracked."""
        return self.worktree.listed if self.worktree else {}

    @cached_property
    def working(self) -> RecordFiles | None:
        """The working files that may be records; None where there is no working tree."""
        return working_files(self.worktree, untracked=self._untracked) if self.worktree else None

    @cached_property
    def committed(self) -> RecordFiles:
        """The committed files that may be records."""
        return committed_files(self.tree, has_worktree=self.worktree is not None)

    @property
    def settings(self) -> Settings:
        """The settings of the working tree, or where there is none, of the commit."""
        return (self.working or self.committed).settings

    @property
    def names_approvers(self) -> bool:
        """Whether the settings name approvers, even if that is not committed yet. New events are then signed."""
        return bool(self.settings.approvals.signers or self.committed.settings.approvals.signers)

    @cached_property
    def loaded(self) -> LoadedRecords:
        """The records, parsed, and the problems in them."""
        return load_records(self.repo, self.committed, self.working, self.worktree)

    @property
    def records(self) -> dict[str, Record]:
        """Every record by its path."""
        return self.loaded.records

    @cached_property
    def catalog(self) -> Catalog:
        """Tells which record a link, a number or a comment means."""
        return Catalog(_record_paths(self.repo, self.committed, self.working, self.worktree), self.repo.names)

    @cached_property
    def marks(self) -> MarkFinder:
        """Finds marked decisions, and citations of this revision's records, in comments."""
        return MarkFinder(self.repo, self.catalog)

    @cached_property
    def events(self) -> Events:
        """The events, and what vouches for each."""
        tree = self.tree if self._gate_base is None else Tree(self.repo, self._gate_base)
        files = self.committed if self._gate_base is None else committed_files(tree, has_worktree=False)
        return Events(tree, files.settings.approvals, until=self._until, counts_own=self._gate_base is None)

    @cached_property
    def ignored(self) -> frozenset[str]:
        """The commits that `.git-blame-ignore-revs` lists."""
        return ignored_revisions(self.tree, self.worktree)


def snapshot_at(repo: Repository, revision: str | None) -> Snapshot:
    """HEAD with the working tree, or some revision. One that is no branch's tip ignores later events."""
    if revision is None:
        return Snapshot(repo)
    tip = repo.require_commit(revision)
    if tip in repo.refs("refs/heads/", "refs/remotes/").values():
        return Snapshot(repo, tip)
    return Snapshot(repo, tip, until=log.messages(repo, [tip])[tip].committed)


@cached
def _record_paths(
    repo: Repository, committed: RecordFiles, working: RecordFiles | None, worktree: Worktree | None
) -> list[str]:
    return list(load_records(repo, committed, working, worktree).records)
