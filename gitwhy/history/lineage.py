"""One file's line through history: its changes under every name it has had."""

from collections.abc import Sequence
from typing import NamedTuple

from gitwhy.history.commit import Act, Change, Commit
from gitwhy.history.history import History
from gitwhy.text.filenames import counterpart_folder, within


class Lineage(NamedTuple):
    """A file's or folder's changes under every name that it has had, and the one that began it."""

    changes: list[Change]
    """Newest first."""
    former_paths: list[str]
    birth: Change | None
    """None if the file came in with a merge, or the history at hand doesn't go back to it."""

    @property
    def commits(self) -> list[Commit]:
        """The commits of its changes, each once, newest first."""
        return list({change.commit.seq: change.commit for change in self.changes}.values())


def follow(history: History, path: str, *, past_deletion: bool = True) -> Lineage:
    """A file's lineage, through renames and not past a copy. With `past_deletion`, one that was put back goes on."""
    found: dict[tuple[int, str], Change] = {}
    pending: list[tuple[str, int | None]] = [(path, None)]
    while pending:
        name, before = pending.pop()
        at_name = [change for change in history.changes([name], before) if change.path == name]
        for change in _latest_life(history, at_name, past_deletion):
            if (change.commit.seq, name) not in found:
                found[change.commit.seq, name] = change
                if change.act == Act.MOVED_HERE:
                    pending.append((change.other, change.commit.seq))
    changes = sorted(found.values(), key=lambda change: (change.commit.order, change.path), reverse=True)
    former = dict.fromkeys(c.other for c in changes if c.act == Act.MOVED_HERE and c.other != path)
    return Lineage(changes, list(former), _birth(changes))


def follow_folder(history: History, folder: str) -> Lineage:
    """A folder's lineage. It was renamed if it began with files that mostly came from one other folder."""
    changes = history.changes([folder])
    former: list[str] = []
    current, latest = folder, changes
    while latest and current:
        first = [change for change in latest if change.commit == latest[-1].commit]
        moves = [(change.path, change.other) for change in first if change.act == Act.MOVED_HERE]
        source = counterpart_folder(current, moves)
        if source is None or sum(within(other, source) for _, other in moves) * 2 < len(first):
            break
        current = source
        left = {c.path for c in history.changes_of([first[0].commit.seq]) if c.ends}
        latest = history.changes([current], first[0].commit.seq)
        newest = {change.path: change for change in reversed(latest)}
        if any(not change.ends and path not in left for path, change in newest.items()):
            break
        former.append(current)
        changes = changes + latest
    return Lineage(changes, former, _birth(changes))


def _birth(changes: Sequence[Change]) -> Change | None:
    first = changes[-1] if changes else None
    return first if first and first.begins else None


def _latest_life(history: History, changes: Sequence[Change], past_deletion: bool) -> list[Change]:
    """Of the changes at one name, newest first, drops those to an earlier file that had the name."""
    kept: list[Change] = []
    bounds: list[int] = []
    for change in changes:
        seq = change.commit.seq
        if any(history.graph.is_ancestor(seq, bound) for bound in bounds):
            continue
        replaced = change.ends and any(c.begins and history.graph.is_ancestor(seq, c.commit.seq) for c in kept)
        if replaced and (change.act == Act.MOVED_AWAY or not past_deletion):
            bounds.append(seq)
            continue
        kept.append(change)
        if change.act == Act.MOVED_HERE:
            bounds.append(seq)
    return kept
