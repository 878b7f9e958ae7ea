"""Reading commits from git into the cache, each only as deeply as a question needs."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from enum import IntEnum
from typing import NamedTuple

from gitwhy.cache.commits import ChangeRow, CommitStore
from gitwhy.git import log
from gitwhy.git.process import Job
from gitwhy.git.repository import Repository
from gitwhy.history.batches import Batch, Batches
from gitwhy.history.bits import bits_of, members
from gitwhy.history.commit import Act
from gitwhy.history.summaries import Summary

BATCH = 1000
"""How many commits are stored at a time, and so at most lost, when there is a deadline."""
# With no deadline a long history goes in this many batches, since each rewrites pages all over the indexes.
_BATCHES_WITH_NO_DEADLINE = 50
_MOST_PREFETCHED = 15_000


class Depth(IntEnum):
    """How much of a commit is stored. Each depth includes those before it."""

    CHANGES = 1
    MESSAGE = 2
    """Its author, and what its message amounts to."""
    WORDS = 3
    """The terms that a search finds it by."""


class _Jobs(NamedTuple):
    changes: log.ChangesJob | None
    messages: Job | None


class CommitReader:
    """Fills the store. Whatever it has stored stays there, even if time runs out before it has all."""

    def __init__(self, repo: Repository, store: CommitStore) -> None:
        self._repo = repo
        self._store = store
        self._prefetched: dict[Depth, tuple[int, Batches[_Jobs]]] = {}

    def lacking(self, commits: int, depth: Depth) -> int:
        """Those of a set of commits that have not been read to that depth."""
        return commits & ~self._store.coverage(depth.name)

    def prefetch(self, commits: int, depth: Depth) -> None:
        """Lets git start on the newer half of the commits that `read` will be asked for, on one core beside Python.

        The older half gets the other core once Python has nothing to do but wait for them.
        """
        if depth not in self._prefetched:
            lacking = members(self.lacking(commits, depth))
            newest = bits_of(lacking[: min(_MOST_PREFETCHED, max(BATCH, len(lacking) // 2))])
            self._prefetched[depth] = newest, self._batches(newest, depth, side_by_side=1)

    def read(self, commits: int, depth: Depth) -> None:
        """Reads a set of commits, none of them a merge, to that depth."""
        if not self.lacking(commits, depth):
            return
        self._repo.deadline.check()
        begun, first = self._prefetched.pop(depth, (0, None))
        rest = self._batches(self.lacking(commits, depth) & ~begun, depth)
        if first:
            self._store_all(first, depth)
        self._store_all(rest, depth)

    def _batches(self, commits: int, depth: Depth, side_by_side: int = 2) -> Batches[_Jobs]:
        unchanged = set(members(self.lacking(commits, Depth.CHANGES)))

        def start(batch: Batch, before: _Jobs | None) -> _Jobs:
            changes = messages = None
            if oids := [oid for seq, oid in batch.items() if seq in unchanged]:
                changes = log.ChangesJob(self._repo, oids, before.changes.job if before and before.changes else None)
            if depth >= Depth.MESSAGE:
                messages = log.start_messages(self._repo, list(batch.values()), before.messages if before else None)
            return _Jobs(changes, messages)

        size = BATCH
        if self._repo.deadline.seconds is None:
            size = max(BATCH, commits.bit_count() // _BATCHES_WITH_NO_DEADLINE)
        return Batches(self._store, commits, size, start, side_by_side)

    def _store_all(self, batches: Batches[_Jobs], depth: Depth) -> None:
        for batch, jobs in batches.in_turn(self._repo.deadline, "Reading history"):
            numbers = {oid: seq for seq, oid in batch.items()}
            if jobs.changes:
                deltas = jobs.changes.deltas()
                self._store_changes({seq: deltas.get(oid, []) for oid, seq in numbers.items()})
            if jobs.messages:
                entries = log.entries(jobs.messages.output_by_deadline())
                self._store_messages({numbers[entry.oid]: entry for entry in entries}, depth)

    def _store_changes(self, deltas: Mapping[int, list[log.Delta]]) -> None:
        with self._store.writing():
            new = self.lacking(bits_of(deltas), Depth.CHANGES)
            self._store.add_changes(_change_rows(deltas, reversed(members(new))))
            self._store.cover(Depth.CHANGES.name, new)

    def _store_messages(self, entries: Mapping[int, log.LogEntry], depth: Depth) -> None:
        paths = defaultdict(list)
        for seq, act, path, _ in self._store.paths_of(entries):
            if act != Act.MOVED_AWAY:
                paths[seq].append(path)
        summaries = {seq: Summary(seq, entry, paths[seq]) for seq, entry in entries.items()}
        commits = bits_of(entries)
        # The rows are worked out before the write lock is taken, so that a parallel question hardly waits.
        unread = members(self.lacking(commits, Depth.MESSAGE))
        appraised = {seq: (summaries[seq].commit_row(), summaries[seq].mention_rows()) for seq in unread}
        words = {seq: summary.word_row() for seq, summary in summaries.items()} if depth is Depth.WORDS else {}
        with self._store.writing():
            rows = [appraised[seq] for seq in reversed(members(self.lacking(commits, Depth.MESSAGE)))]
            self._store.add_commits([row for row, _ in rows], (each for _, mentions in rows for each in mentions))
            self._store.cover(Depth.MESSAGE.name, commits)
            if words:
                self._store.add_words(words[seq] for seq in reversed(members(self.lacking(commits, Depth.WORDS))))
                self._store.cover(Depth.WORDS.name, commits)


def _change_rows(deltas: Mapping[int, list[log.Delta]], seqs: Iterable[int]) -> list[ChangeRow]:
    """A move gives a row for each of its two names. A file that becomes a link, or the reverse, counts as modified."""
    moved_here, moved_away, modified = Act.MOVED_HERE.value, Act.MOVED_AWAY.value, Act.MODIFIED.value
    rows = []
    for seq in seqs:
        for status, path, old_path, old_blob, blob in deltas[seq]:
            if status == moved_here:
                rows.append((seq, moved_here, path, old_path, old_blob, blob))
                rows.append((seq, moved_away, old_path, path, old_blob, blob))
            else:
                rows.append((seq, modified if status == "T" else status, path, "", old_blob, blob))
    return rows
