"""Which of the recent commits are about each file. After new commits only those are read."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from gitwhy.context.snapshot import Snapshot
from gitwhy.history.commit import Act, Commit
from gitwhy.history.history import History
from gitwhy.history.significance import SWEEPING, is_noise

_RECENT = 5000


class _Tally(NamedTuple):
    tip: str | None
    ages: dict[str, list[int]]
    """For each file, by the name that it has at the tip, the positions of its commits among the recent ones."""


class Churn:
    """How much each file has changed lately, through renames. Deleted files are among them."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._history = snapshot.history
        self._recent = snapshot.history.newest(_RECENT)
        self._ages = _ages(snapshot, self._recent)

    def count(self, path: str) -> int:
        """How many recent commits are about a file."""
        return len(self._ages[path])

    def ranked(self, fewest: int) -> list[str]:
        """The files with at least so many commits, those with the most first."""
        often_changed = (path for path in self._ages if self.count(path) >= fewest)
        return sorted(often_changed, key=lambda path: (-self.count(path), path))

    def commits(self, path: str) -> list[Commit]:
        """The recent commits that are about a file, newest first."""
        seqs = [self._recent[age] for age in sorted(self._ages[path])]
        found = self._history.commits(seqs)
        return [found[seq] for seq in seqs]


def _ages(snapshot: Snapshot, recent: Sequence[int]) -> dict[str, list[int]]:
    slot, key = snapshot.slot("churn"), sorted(snapshot.ignored)
    last = snapshot.memo.get(_Tally, slot, key)
    if last and last.tip == snapshot.tip:
        return last.ages
    new = _new_since(last.tip, snapshot.history, recent) if last else None
    ages, today = _tallied(snapshot, recent if new is None else new)
    if last and new is not None:
        for path, earlier in last.ages.items():
            if still_recent := [age + len(new) for age in earlier if age + len(new) < _RECENT]:
                ages[today.get(path, path)] += still_recent
    snapshot.memo.put(slot, key, _Tally(snapshot.tip, ages))
    return ages


def _new_since(old: str | None, history: History, recent: Sequence[int]) -> Sequence[int] | None:
    """The recent commits that `old` doesn't reach. None unless it is an ancestor, and they come before all of its."""
    between = history.between(old, _RECENT) if old and history.number(old) is not None else None
    if between is None:
        return None
    new = [seq for seq in recent if seq in between]
    return new if new == recent[: len(new)] else None


def _tallied(snapshot: Snapshot, seqs: Sequence[int]) -> tuple[dict[str, list[int]], dict[str, str]]:
    """Each file's positions among some commits, which are given newest first; and today's name for each former one."""
    ages: dict[str, list[int]] = defaultdict(list)
    today: dict[str, str] = {}
    added, moved_here, ending = Act.ADDED.value, Act.MOVED_HERE.value, (Act.DELETED.value, Act.MOVED_AWAY.value)
    for age, (commit, changes) in enumerate(snapshot.history.with_paths(seqs)):
        counts = not is_noise(commit, snapshot.ignored)
        is_sweeping = commit.width > SWEEPING
        for _, act, path, other in reversed(changes):
            if act == moved_here:
                today[other] = today.get(path, path)
            if counts and act not in ending and (act == added or not is_sweeping):
                ages[today.get(path, path)].append(age)
    return ages, today
