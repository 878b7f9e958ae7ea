"""Letting git pick out the few commits that a question needs, where reading them all would take too long."""

from collections.abc import Callable, Sequence

from gitwhy.cache.commits import CommitStore
from gitwhy.git import log
from gitwhy.git.process import Job
from gitwhy.git.repository import Repository
from gitwhy.history.batches import Batch, Batches
from gitwhy.history.bits import bits_of
from gitwhy.history.reading import CommitReader, Depth
from gitwhy.text.filenames import self_and_folders

BATCH = 4000
FEW = 300
"""Up to this many commits are simply read, which also serves every later question."""
_MOST_PATHSPECS = 50


class Prefilter:
    """Reads the commits that touch a path or hold a phrase, and notes in the store which have been looked through."""

    def __init__(self, repo: Repository, store: CommitStore, reader: CommitReader) -> None:
        self._repo = repo
        self._store = store
        self._reader = reader
        self._prefetched: dict[str, Batches[Job]] = {}

    def _unchecked_for(self, path: str, commits: int) -> int:
        """Those of a set of commits that may touch a path and have not been read."""
        commits = self._reader.lacking(commits, Depth.CHANGES)
        for place in self_and_folders(path):
            commits &= ~self._store.coverage(_touching(place))
        return commits

    def read_touching(self, paths: Sequence[str], commits: int) -> None:
        """Reads those of a set of commits that change something at or under `paths`."""
        unchecked = 0
        for path in paths[:_MOST_PATHSPECS]:
            unchecked |= self._unchecked_for(path, commits)
        if "" in paths or len(paths) > _MOST_PATHSPECS:
            self._reader.read(commits, Depth.CHANGES)
        elif unchecked.bit_count() <= FEW:
            self._reader.read(unchecked, Depth.CHANGES)
        else:
            batches = self._batches(unchecked, lambda oids, after: log.start_touching(self._repo, oids, paths, after))
            self._read_found(batches, [_touching(path) for path in paths], Depth.CHANGES)

    def prefetch_matching(self, phrases: Sequence[str], commits: int) -> None:
        """Lets git start on a search that `read_matching` will be asked for, while Python does something else."""
        work = _matching(phrases)
        unchecked = self._unchecked_messages(work, commits)
        if work not in self._prefetched and unchecked.bit_count() > FEW:
            self._prefetched[work] = self._batches(
                unchecked, lambda oids, after: log.start_matching(self._repo, oids, phrases, after)
            )

    def read_matching(self, phrases: Sequence[str], commits: int) -> None:
        """Reads the messages of those of a set of commits that hold any of `phrases`."""
        work = _matching(phrases)
        self.prefetch_matching(phrases, commits)
        if work in self._prefetched:
            self._read_found(self._prefetched.pop(work), [work], Depth.MESSAGE)
        self._reader.read(self._unchecked_messages(work, commits), Depth.MESSAGE)

    def _unchecked_messages(self, work: str, commits: int) -> int:
        return self._reader.lacking(commits, Depth.MESSAGE) & ~self._store.coverage(work)

    def _batches(self, commits: int, start: Callable[[list[str], Job | None], Job]) -> Batches[Job]:
        self._repo.deadline.check()

        def start_batch(batch: Batch, before: Job | None) -> Job:
            return start(list(batch.values()), before)

        return Batches(self._store, commits, BATCH, start_batch)

    def _read_found(self, batches: Batches[Job], works: Sequence[str], depth: Depth) -> None:
        for batch, job in batches.in_turn(self._repo.deadline, "Searching history"):
            found = set(log.listed(job))
            self._reader.read(bits_of(seq for seq, oid in batch.items() if oid in found), depth)
            with self._store.writing():
                for work in works:
                    self._store.cover(work, bits_of(batch))


def _touching(path: str) -> str:
    return f"touching\0{path}"


def _matching(phrases: Sequence[str]) -> str:
    return "\0".join(["saying", *phrases])
