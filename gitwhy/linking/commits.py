"""Finds the commits that connect a file with a record."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from gitwhy.history.commit import Act, Commit, Kind
from gitwhy.history.history import History
from gitwhy.history.lineage import follow
from gitwhy.lazy import cached_property
from gitwhy.records.naming import number_of
from gitwhy.text.words import terms

_SMALL_COMMIT = 25
"""A commit that changes more files than this is about none of them in particular."""
_NEWEST_COMMITS = 300


class SharedCommit(NamedTuple):
    """A commit that changed the file, and added the record or cites it."""

    commit: str
    added_it: bool


class SmallCommits(NamedTuple):
    """The small commits that changed one file."""

    commits: list[Commit]
    """Newest first."""
    subjects: dict[str, list[str]]
    """The terms of each subject, except for chores."""


class CommitFinder:
    """Reads the history of files and records, to find the commits that they share."""

    def __init__(self, history: History, record_paths: Sequence[str]) -> None:
        self._history = history
        self._record_paths = record_paths
        self._changes_to = cache(lambda record: history.changes([record]))

    def small_commits(self, path: str) -> SmallCommits:
        """Returns a file's newest small commits, under every name that it has had."""
        small = [commit for commit in follow(self._history, path).commits if self._is_small(commit)][:_NEWEST_COMMITS]
        return SmallCommits(
            small, {commit.subject: terms(commit.subject) for commit in small if commit.kind != Kind.NOISE}
        )

    def prepare(self, paths: Sequence[str]) -> None:
        """Reads the history of several files and records in one pass."""
        self._history.prepare(paths)

    def shared_commit(self, small: SmallCommits, record: str) -> SharedCommit | None:
        """Returns the newest of a file's commits that added the record or cites it."""
        if not small.commits:
            return None
        about = self._commits_about(record, small)
        return next((about[commit.oid] for commit in small.commits if commit.oid in about), None)

    def _is_small(self, commit: Commit) -> bool:
        """Returns whether a commit changed few files. A shallow clone's oldest commit never counts."""
        return commit.width <= _SMALL_COMMIT and not commit.is_boundary

    @cached_property
    def _numbers(self) -> Counter[int | None]:
        return Counter(map(number_of, self._record_paths))

    def _commits_about(self, record: str, small: SmallCommits) -> dict[str, SharedCommit]:
        first = self._changes_to(record)[-1:]
        found = [SharedCommit(change.commit.oid, added_it=True) for change in first if change.act == Act.ADDED]
        number = number_of(record)
        if number is not None and self._numbers[number] == 1:
            citing = self._history.mentioning_among(f"ADR {number}", small.commits)
            found += [SharedCommit(commit.oid, added_it=False) for commit in citing]
        return {each.commit: each for each in found}
