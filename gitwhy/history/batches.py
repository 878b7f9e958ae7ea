"""Running git on many commits a batch at a time, so that it works on the next while Python stores the last."""

from collections import deque
from collections.abc import Callable, Iterator
from typing import Generic, TypeVar

from gitwhy.cache.commits import CommitStore
from gitwhy.deadline import Deadline
from gitwhy.history.bits import members

T = TypeVar("T")

Batch = dict[int, str]
"""The numbers and ids of some commits."""

# Each batch that has been started holds its output in memory until its turn comes.
_COMMITS_AHEAD = 20_000
_FEWEST_AHEAD = 3


class Batches(Generic[T]):
    """Starts work on a set of commits at once, newest first, and hands each batch over in its turn.

    `start` is given a batch, and the work that must end before it begins, so that only `side_by_side` run at a time.
    """

    def __init__(
        self, store: CommitStore, commits: int, size: int, start: Callable[[Batch, T | None], T], side_by_side: int = 2
    ) -> None:
        self._side_by_side = side_by_side
        self._store = store
        self._start = start
        self._seqs = members(commits)
        self._waiting = deque(self._seqs[at : at + size] for at in range(0, len(self._seqs), size))
        self._started: deque[tuple[Batch, T]] = deque()
        for _ in range(max(_FEWEST_AHEAD, _COMMITS_AHEAD // size)):
            self._start_next()

    def in_turn(self, deadline: Deadline, work: str) -> Iterator[tuple[Batch, T]]:
        """Each batch with its work. The caller stores it before asking for the next."""
        done = 0
        while self._started:
            deadline.check()
            deadline.report(work, done, len(self._seqs))
            batch, started = self._started[0]
            yield batch, started
            done += len(batch)
            self._start_next()
            self._started.popleft()

    def _start_next(self) -> None:
        if self._waiting:
            seqs = self._waiting.popleft()
            oids = self._store.oids(seqs)
            batch = {seq: oids[seq] for seq in seqs}
            before = self._started[-self._side_by_side][1] if len(self._started) >= self._side_by_side else None
            self._started.append((batch, self._start(batch, before)))
