"""How each version of a file came to be: by which commit, and from which earlier versions.

The history's cache knows what each ordinary commit changed, but not what merges did. A version that no ordinary commit
made is therefore taken as a join of the latest version on each branch. Git is asked for the merge itself only when
some code is on none of those branches, since that takes a process for each merge.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from gitwhy.git import log
from gitwhy.git.objects import Tree
from gitwhy.history.bits import bits_of
from gitwhy.history.chores import is_restyling
from gitwhy.history.commit import Act, Change
from gitwhy.history.history import History
from gitwhy.history.other_projects import is_of_another_project
from gitwhy.tracing.versions import FileAt


class Step(NamedTuple):
    """A version of a file, and the versions that it was made from."""

    file: FileAt
    """Its revision is the commit that made it. For a join it is only some revision that holds it."""
    sources: list[FileAt]
    """The file in each parent of that commit, or on each branch of a join."""
    change: Change | None = None
    """None for a merge, a join, and an edit that is not committed."""
    is_join: bool = False

    @property
    def says_it_restyles(self) -> bool:
        """Whether its commit's subject announces a change of style."""
        return self.change is not None and is_restyling(self.change.commit.subject)


class FileEdit(NamedTuple):
    """A file before and after a commit changed, renamed or deleted it."""

    old: FileAt
    new: FileAt


class _PathChanges:
    """The changes that left a file at one path."""

    def __init__(self, history: History, path: str, before: int | None) -> None:
        changes = [each for each in history.changes([path], before) if each.path == path and not each.ends]
        self.by_commit = {change.commit.seq: change for change in changes}
        self.commits = bits_of(self.by_commit)
        self.renames = [change for change in changes if change.act == Act.MOVED_HERE]
        self.by_blob: dict[str, list[Change]] = defaultdict(list)
        for change in changes:
            self.by_blob[change.blob].append(change)


class StepFinder:
    """Finds the step that made a version."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._changes = lru_cache(maxsize=None)(lambda path, before: _PathChanges(history, path, before))

    def step_to(self, file: FileAt) -> Step:
        """Returns the step that made a committed version."""
        makers = self._makers(file)
        if len(makers) == 1:
            return Step(file_after(makers[0]), [file_before(makers[0])], makers[0])
        if branches := makers or self._latest_on_each_branch(file):
            branches.sort(key=lambda change: (change.path != file.path, change.commit.order))
            return Step(file, list(map(file_after, branches)), is_join=True)
        return merge_that_made(self._history, file)

    def _makers(self, file: FileAt) -> list[Change]:
        """Returns the last change that gave a file this content, or several if that happened on several branches."""
        rank = self._history.rank_of(file.commit)
        makers = [
            change
            for change in self._changes(file.path, None).by_blob[file.blob]
            if change.commit.rank < rank or change.commit.oid == file.revision
        ]
        if len(makers) > 1:
            latest = self._latest(bits_of(change.commit.seq for change in makers) & self._ancestors(file))
            makers = [change for change in makers if change.commit.seq in latest]
        return makers

    def _latest_on_each_branch(self, file: FileAt) -> list[Change]:
        """A branch may still have the file under a name that it had before."""
        ancestors = self._ancestors(file)
        names = [self._changes(file.path, None)]
        commits = 0
        for name in names:
            commits |= name.commits
            for rename in name.renames:
                former = self._changes(rename.other, rename.commit.seq) if ancestors >> rename.commit.seq & 1 else None
                if former and former not in names:
                    names.append(former)
        latest = self._latest(commits & ancestors)
        return [next(name.by_commit[seq] for name in names if seq in name.by_commit) for seq in latest]

    def _ancestors(self, file: FileAt) -> int:
        seq = self._history.number(file.commit)
        if seq is None:
            return 0
        return self._history.graph.ancestors(seq) & ~((file.revision != file.commit) << seq)

    def _latest(self, commits: int) -> list[int]:
        """Returns those of a set of commits from which no other of them descends."""
        found = []
        while commits:
            found.append(commits.bit_length() - 1)
            commits &= ~self._history.graph.ancestors(found[-1])
        return found


def step_from_tip(history: History, file: FileAt, committed_path: str) -> Step:
    """Returns the step from the tip's file at `committed_path` to content that may have uncommitted edits."""
    entry = Tree(history.repo, history.tip).entry(committed_path)
    return Step(file, [FileAt(history.tip or "", committed_path, entry.oid if entry and entry.is_file else "")])


def merge_that_made(history: History, file: FileAt) -> Step:
    """Asks git which merge made a version, and what its parents held."""
    merge = next(iter(log.shaping(history.repo, file.revision, file.path, "--max-count=1")), None)
    if merge is None:
        return Step(file, [])
    sources = [_in_parent(history, merge.oid, parent, file.path) for parent in merge.parents]
    return Step(file._replace(revision=merge.oid), sources)


def _in_parent(history: History, merge: str, parent: str, path: str) -> FileAt:
    """Returns a merge's file as a parent had it. A project that is merged into a folder has it without that folder."""
    names = path.split("/")
    starts = range(len(names) if is_of_another_project(history, parent) else 1)
    for there in ("/".join(names[start:]) for start in starts):
        if (entry := Tree(history.repo, parent).entry(there)) and entry.is_file:
            return FileAt(parent, there, entry.oid)
    renames = (delta for delta in log.difference(history.repo, parent, merge) if delta.path == path)
    return next((FileAt(parent, delta.old_path, delta.old_blob) for delta in renames), FileAt(parent, path, ""))


def files_changed_in(history: History, step: Step, source: FileAt) -> list[FileEdit]:
    """Returns the files that a step's commit changed since one of its parents, but for those that it added."""
    if step.change:
        return changed_files(history.changes_of([step.change.commit.seq]))
    if not step.file.revision:
        return []
    return [
        FileEdit(FileAt(source.revision, old_path, old_blob), FileAt(step.file.revision, path, blob))
        for _, path, old_path, old_blob, blob in log.difference(history.repo, source.revision, step.file.revision)
        if old_blob not in ("", blob)
    ]


def changed_files(changes: Iterable[Change]) -> list[FileEdit]:
    """Returns the files from which these changes may have taken code."""
    return [
        FileEdit(file_before(change), file_after(change))
        for change in changes
        if change.act != Act.MOVED_AWAY and change.old_blob not in ("", change.blob)
    ]


def changes_before(history: History, file: FileAt) -> Sequence[Change]:
    """Returns the changes at a file's path that its revision reaches, newest first."""
    seq = history.number(file.commit)
    return [
        change
        for change in history.changes([file.path])
        if change.path == file.path
        and not history.is_after(change.commit.seq, seq)
        and f"{change.commit.oid}^" != file.revision
    ]


def file_before(change: Change) -> FileAt:
    """Returns the file as a change found it."""
    return FileAt(f"{change.commit.oid}^", change.old_path, change.old_blob)


def file_after(change: Change) -> FileAt:
    """Returns the file as a change left it."""
    return FileAt(change.commit.oid, change.path, change.blob)
