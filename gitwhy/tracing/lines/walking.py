"""Going back through a file's versions to the next commit that touched some lines."""

from itertools import islice
from typing import NamedTuple

from gitwhy.git.hunks import line_before
from gitwhy.history.bits import holds
from gitwhy.history.commit import Act, Change
from gitwhy.history.history import History
from gitwhy.tracing.lines.credits import Mark, Spot
from gitwhy.tracing.lines.versions import Version, Versions

_CONTEXT_LINES = 2
_STRETCH = 150
"""A walk pauses after this many versions, so that what it did can be kept."""
_BRANCHES_TRIED = 24


class Stop(NamedTuple):
    """Where a walk ended."""

    spot: Spot
    change: Change | None
    """The change that touched the lines. None if a merge made this version, or if the walk only paused."""
    is_pause: bool = False


class _Position:
    """Some lines, as they are found again in one version after another."""

    def __init__(self, version: Version, marks: list[Mark]) -> None:
        self.version = version
        self._marks = marks
        self._texts = {version.lines[mark.line] for mark in marks}
        self._first = max(0, marks[0].line - _CONTEXT_LINES)
        around = version.lines[self._first : marks[-1].line + _CONTEXT_LINES + 1]
        self._landmark = b"\n".join([*around, b""])
        self._offset = _only_place(self._landmark, version.text)

    @property
    def marks(self) -> list[Mark]:
        shift = 0 if self._offset is None else self.version.text.count(b"\n", 0, self._offset) - self._first
        return [Mark(line + shift, place, weight, acts) for line, place, weight, acts in self._marks]

    def moved_to(self, old: Version) -> "_Position | None":
        """Returns the position in another version, or None if any of the lines differs there. It may return itself."""
        # Most commits change other parts of the file, and one search shows that at far less cost than a diff.
        if self._offset is not None and (offset := _only_place(self._landmark, old.text)) is not None:
            self.version, self._offset = old, offset
            return self
        if not all(text in old.text for text in self._texts):
            return None
        marks, lines = self.marks, self.version.lines
        hunks = self.version.changes_since(old)
        before = {}
        for line in {mark.line for mark in marks}:
            if (was := line_before(hunks, line)) is None or old.lines[was] != lines[line]:
                return None
            before[line] = was
        return _Position(old, [Mark(before[line], place, weight, acts) for line, place, weight, acts in marks])


def _only_place(landmark: bytes, text: bytes) -> int | None:
    offset = text.find(landmark)
    starts_a_line = offset == 0 or text[offset - 1 : offset] == b"\n"
    return offset if offset >= 0 and starts_a_line and text.find(landmark, offset + 1) < 0 else None


class Walker:
    """Walks along the changes that the history knows of a path, with no help from git's own walk."""

    def __init__(self, history: History, versions: Versions) -> None:
        self._history = history
        self._versions = versions
        self._changes: dict[str, list[Change]] = {}

    def changes_up_to(self, commit: str, path: str) -> list[Change]:
        """Returns the changes to a path that a commit reaches, its own included, newest first."""
        if path not in self._changes:
            self._changes[path] = [change for change in self._history.changes([path]) if change.path == path]
        tip = self._history.number(commit)
        reached = b"" if tip is None else self._history.graph.reach(tip)
        return [change for change in self._changes[path] if holds(reached, change.commit.seq)]

    def walk(self, spot: Spot, version: Version) -> Stop:
        """Returns the newest commit that changed the marked lines or the file's name, and the lines' place in it."""
        changes = [change for change in self.changes_up_to(spot.commit, spot.path) if not change.ends]
        makers: dict[str, list[int]] = {}
        for index, change in enumerate(changes):
            makers.setdefault(change.blob, []).append(index)
        position = _Position(version, spot.marks)
        passed: Change | None = None
        start = 0
        for walked in range(len(changes) + 1):
            self._history.deadline.check()
            found = self._maker(changes, [i for i in makers.get(position.version.blob, ()) if i >= start], passed)
            if found is None:
                found, position = self._across_merge(changes, start, position)
            if found is None:
                break
            change = changes[found]
            is_pause = walked == _STRETCH
            old = self._versions.get(change.old_blob) if change.act == Act.MODIFIED and not is_pause else None
            moved = position.moved_to(old) if old else None
            if moved is None:
                return Stop(Spot(change.commit.oid, spot.path, change.blob, position.marks), change, is_pause)
            position, passed, start = moved, change, found + 1
        commit = f"{passed.commit.oid}^" if passed else spot.commit
        return Stop(Spot(commit, spot.path, position.version.blob, position.marks), None)

    def _maker(self, changes: list[Change], indexes: list[int], child: Change | None) -> int | None:
        """Returns which of several changes that made the same blob comes before `child`."""
        if len(indexes) > 1 and child:
            indexes = [i for i in indexes if not self._history.is_after(changes[i].commit.seq, child.commit.seq)]
        return indexes[0] if indexes else None

    def _across_merge(self, changes: list[Change], start: int, position: _Position) -> tuple[int | None, _Position]:
        """Returns a change on one of a merge's branches that has all the lines, which spares finding the merge."""
        for index, change in islice(enumerate(changes), start, start + _BRANCHES_TRIED):
            version = self._versions.get(change.blob)
            if version and (moved := position.moved_to(version)):
                return index, moved
        return None, position
