"""Walking back through the changes of the files that a symbol has lived in."""

import contextlib
from collections import defaultdict

from gitwhy.errors import UnreadableError
from gitwhy.git import log
from gitwhy.git.objects import Tree
from gitwhy.git.repository import Repository
from gitwhy.history.commit import Change, Commit
from gitwhy.history.history import History
from gitwhy.tracing.symbols.finder import Finder, Found
from gitwhy.tracing.symbols.moves import Moves, edits_of
from gitwhy.tracing.symbols.steps import Aspect, Edit, Gap, Step
from gitwhy.tracing.symbols.survival import Survival, Turn
from gitwhy.tracing.symbols.versions import Version, aspects_between

_VERSIONS_TRIED = 6
_MOST_MERGES = 20
# Once a file has changed this often since a symbol left it, no branch that still has the symbol there is expected.
_MOST_LATER_CHANGES = 20


class Walk:
    """Takes changes newest first, on all branches, and compares the symbol on both sides of each.

    A change's new blob is usually the old blob of one that was already taken. Where a merge blended it with another
    branch's, the symbol is looked for there by the versions that are known.
    """

    def __init__(self, repo: Repository, history: History, finder: Finder) -> None:
        self.gap: Gap | None = None
        self.moves = Moves(repo, history, finder)
        self._repo = repo
        self._history = history
        self._finder = finder
        self._pending: list[Change] = []
        self._turns: dict[int, Turn] = {}
        self._queued: dict[tuple[int, str], Change] = {}
        self._heads: dict[tuple[str, str], int | None] = {}
        self._unplaced: list[Change] = []
        self._in_blob: dict[tuple[str, str], Version] = {}
        # For each file, the symbol's distinct versions, the one seen last at the end.
        self._seen: dict[str, dict[str, Version]] = defaultdict(dict)
        # For each file, the commits that brought the symbol to it. What came before them is another symbol's story.
        self._arrivals: dict[str, list[int]] = defaultdict(list)
        self._oldest: tuple[Version, str] | None = None

    def run(self, version: Version, commit: str, before: int | None) -> list[Step]:
        """Returns the steps of a version that `commit` has, newest first; with `before`, those before that commit."""
        self._enter(version, before)
        self._oldest = version, commit
        self._take_all()
        survival = Survival(self._history, self._queued.values(), self._heads)
        return survival.surviving(list(self._turns.values()), version.digests.text)

    def _take_all(self) -> None:
        for _ in range(_MOST_MERGES):
            while self._pending:
                change = self._pending.pop()
                try:
                    self._take(change)
                except UnreadableError:
                    self.gap = self.gap or Gap.UNREADABLE
            if self.gap or any(Aspect.INTRODUCED in turn.step.changes for turn in self._turns.values()):
                return
            try:
                if not self._oldest or not self._cross_merge(*self._oldest):
                    break
            except UnreadableError:
                self.gap = Gap.UNREADABLE
                return
        self.gap = Gap.MERGE

    def _enter(self, version: Version, before: int | None) -> None:
        """Queues the changes of a file that the symbol was in."""
        self._note(version)
        # A symbol can return to a file, and then its earlier stay there is part of its story.
        arrivals = self._arrivals[version.path]
        arrivals[:] = [arrival for arrival in arrivals if not self._history.is_after(arrival, before)]
        changes = [
            change
            for change in self._changes_before(version.path, before)
            if (change.commit.seq, change.path) not in self._queued
        ]
        self._queued.update(((change.commit.seq, change.path), change) for change in changes)
        self._heads[version.path, version.blob] = before
        self._finder.contents.expect(blob for change in changes for blob in (change.blob, change.old_blob))
        self._queue(changes)

    def _queue(self, changes: list[Change]) -> None:
        self._pending = sorted([*self._pending, *changes], key=lambda change: (change.commit.order, change.path))

    def _changes_before(self, path: str, before: int | None) -> list[Change]:
        """Returns a file's changes, newest first, that know nothing of a commit: its ancestors and other branches."""
        found, knowing = [], 0
        graph = self._history.graph
        for change in reversed(self._history.changes([path])):
            if change.path != path:
                continue
            is_older = before is None or change.commit.rank < graph.node(before).rank
            if is_older or (before is not None and self._history.is_after(before, change.commit.seq)):
                found.append(change)
            elif (knowing := knowing + 1) > _MOST_LATER_CHANGES:
                break
        return found[::-1]

    def _note(self, version: Version) -> None:
        self._in_blob[version.path, version.blob] = version
        seen = self._seen[version.path]
        seen.pop(version.window, None)
        seen[version.window] = version

    def _take(self, change: Change) -> None:
        commit, path = change.commit, change.path
        new = self._in_blob.get((path, change.blob))
        passed = [arrival for arrival in self._arrivals[path] if not self._history.is_after(commit.seq, arrival)]
        if change.ends or (passed and new is None):
            return
        # A blob that is known to hold the symbol shows that it was here before, and those commits only brought it back.
        self._arrivals[path] = [arrival for arrival in self._arrivals[path] if arrival not in passed]
        new = new or self._finder.beside(list(self._seen[path].values())[: -_VERSIONS_TRIED - 1 : -1], change.blob)
        if new is None:
            self._unplaced.append(change)
            return
        self._note(new)
        if commit.oid in self._repo.shallow:
            self.gap = Gap.SHALLOW
            return
        old, changed_owner = (
            self._finder.before(new, change.other or path, change.old_blob) if change.old_blob else Found(None)
        )
        if old is not None and old.path == path:
            self._note(old)
            aspects = aspects_between(old, new, moved=changed_owner)
            self._record(change, old, new, aspects)
            if Aspect.RENAMED in aspects:
                # Later changes on other branches may have it under the old name.
                self._queue(self._unplaced)
                self._unplaced = []
            self._oldest = old, f"{commit.oid}^"
            return
        self._arrivals[path].append(commit.seq)
        source = (old, commit) if old else self._source(new, commit)
        if source is None:
            self._record(change, None, new, (Aspect.INTRODUCED,))
            return
        old, left = source
        # Putting a symbol back where it was changes the file's code, though the symbol may be as before.
        self._record(change, old, new, aspects_between(old, new, moved=False) or (Aspect.BODY,))
        self._oldest = old, f"{left.oid}^"
        self._enter(old, left.seq)

    def _source(self, version: Version, commit: Commit) -> tuple[Version, Commit] | None:
        """Returns the symbol as it was before it came to its file, and the commit before which that was."""
        if moved := self.moves.within(version, edits_of(self._history.changes_of([commit.seq]))):
            return moved, commit
        # A move in two commits is too rare for a file that a partial clone lacks to cast doubt on an origin.
        with contextlib.suppress(UnreadableError):
            if removed := self.moves.removed_before(version, commit):
                return removed
            if original := self.moves.removed_after(version, commit):
                return original, commit
        return None

    def _record(self, change: Change, old: Version | None, new: Version, aspects: tuple[Aspect, ...]) -> None:
        if aspects and change.commit.seq not in self._turns:
            step = Step(change.commit, aspects, new.path, self._finder.name_of(new), new.start, new.end, new.blob)
            self._turns[change.commit.seq] = Turn(step, change, old.digests.text if old else None, new.digests.text)

    def _cross_merge(self, version: Version, revision: str) -> bool:
        """Goes on behind the merge that moved or renamed a version which no other commit explains, if there is one."""
        merge = next(iter(log.shaping(self._repo, revision, version.path, "--max-count=1")), None)
        entry = Tree(self._repo, merge.oid).under([version.path]).get(version.path) if merge else None
        merged = self._finder.beside([version], entry.oid) if entry else None
        if merge is None or merged is None:
            return False
        for parent in merge.parents:
            deltas = log.difference(self._repo, parent, merge.oid)
            edits = [Edit(delta.old_path, delta.old_blob, delta.path, delta.blob) for delta in deltas]
            own = next((edit for edit in edits if edit.path == merged.path and edit.old_blob), None)
            old = self._finder.before(merged, own.old_path, own.old_blob).version if own else None
            if old := old or self.moves.within(merged, edits):
                self._queued = {key: change for key, change in self._queued.items() if change.path != old.path}
                self._oldest = old, parent
                self._enter(old, self._history.number(merge.oid))
                return True
        return False
