"""The one route to history: what the cache holds, plus a live log over the commits that it lacks."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property
from heapq import merge
from itertools import islice

from gitwhy.cache.commits import ChangeRow, CommitStore
from gitwhy.cache.database import Cache
from gitwhy.deadline import Deadline
from gitwhy.git import log
from gitwhy.git.process import Job
from gitwhy.git.repository import Repository
from gitwhy.history.graph import Graph, holds
from gitwhy.history.model import Change, Commit
from gitwhy.history.scanner import Scanner

# A question stores up to this many missing commits in passing. That costs no more than reading them live.
ABSORBED = 2000
RECENT = 5000


class History:
    """The commits that `tip` reaches. Merges are in the graph, but have no changes of their own."""

    def __init__(
        self, repo: Repository, cache: Cache, tip: str | None, deadline: Deadline, *, lasting: bool = True
    ) -> None:
        self.repo = repo
        self.tip = tip
        self.deadline = deadline
        self._cache = cache
        self._lasting = lasting
        self._store = CommitStore(cache, repo.shape)
        self._greps: dict[tuple[str, ...], Job] = {}
        self._forget()

    def _forget(self) -> None:
        self._read: set[int] = set()
        self._commits: dict[int, Commit] = {}
        for name in ("_reach", "_live", "_scanner"):
            vars(self).pop(name, None)

    @cached_property
    def graph(self) -> Graph:
        graph = Graph(self._store)
        if self.tip is None or graph.find(self.tip) is not None:
            return graph
        with self._cache.lock("history", give_up=lambda: True) as won:
            return self._catch_up(ABSORBED if won and self._lasting else 0, None)

    @property
    def is_unread(self) -> bool:
        return self._store.state()[0] == 0

    def store_everything(self, progress: Callable[[int, int], None] | None) -> None:
        """Waits until the cache holds every commit. The deadline limits each step, not the whole."""
        if self.tip is None or (self._store.find(self.tip) is not None and not self.graph.fresh):
            return
        stored = self._store.state()[0]

        def stalled() -> bool:
            nonlocal stored
            if stored != (stored := self._store.state()[0]):
                self.deadline.renew()
            return self.deadline.passed()

        def advance(done: int, total: int) -> None:
            self.deadline.renew()
            if progress:
                progress(done, total)

        with self._cache.lock("history", give_up=stalled) as won:
            if won:
                # Commits that were numbered for a live log may be stored under other numbers.
                self._forget()
                self.graph = self._catch_up(None, advance)

    @cached_property
    def _reach(self) -> bytes:
        seq = self.graph.find(self.tip) if self.tip else None
        return b"" if seq is None else self.graph.reach(seq)

    @cached_property
    def size(self) -> int:
        return int.from_bytes(self._reach).bit_count()

    def number(self, oid: str | None) -> int | None:
        """A commit's number, if the tip reaches it. What else this clone happens to hold never matters."""
        seq = self.graph.find(oid) if oid else None
        return seq if seq is not None and holds(self._reach, seq) else None

    def is_after(self, seq: int, base: int | None) -> bool:
        """Whether `base` knows nothing of this commit."""
        return base is None or not self.graph.is_ancestor(seq, base)

    def changes(self, paths: Iterable[str], before: int | None = None) -> list[Change]:
        """Changes at or below `paths`, newest first; with `before`, none from that commit or its descendants."""
        wanted = sorted(set(paths))
        self._load(self._scanner.touching(wanted, before))
        found = self._changes(lambda store: [row for path in wanted for row in store.changes_under(path)])
        return [c for c in found if before is None or not self.graph.is_ancestor(before, c.commit.seq)]

    def prepare(self, paths: Iterable[str]) -> None:
        """One live pass for several paths that are about to be asked for."""
        self._load(self._scanner.touching(sorted(set(paths)), None))

    def expect_many_paths(self) -> None:
        """Makes one live pass over all paths, where several would otherwise follow."""
        self._scanner.scan_all()

    def renames(self) -> list[Change]:
        self._load(self._scanner.deleting())
        return self._changes(CommitStore.renames)

    def recent(self) -> list[Change]:
        """The changes of the newest commits, which is what churn and likeness are judged by."""
        stored = (
            row for row in self._store.newest_first() if row[2] < self.graph.stored and holds(self._reach, row[2])
        )
        fresh = sorted(
            ((self.graph.fresh[s].rank, self.graph.fresh[s].oid, s) for s in self.graph.fresh_changes()), reverse=True
        )
        seqs = [seq for _, _, seq in islice(merge(stored, fresh, reverse=True), RECENT)]
        self._load(seqs)
        return self.changes_of(seqs)

    def changes_of(self, seqs: Sequence[int]) -> list[Change]:
        return self._changes(lambda store: store.changes_of(seqs))

    def touched_by(self, seqs: Collection[int]) -> list[tuple[str, str]]:
        """Each change of these commits as its act and path, whether or not the tip reaches them."""
        self._load(seqs)
        return [(row[1], row[2]) for store in self._stores() for row in store.changes_of(seqs)]

    def expect_search_for(self, *phrases: str) -> None:
        """Starts the live search of messages early, to run beside the rest."""
        if self.tip and phrases not in self._greps and self._store.find(self.tip) is None:
            self._greps[phrases] = log.start_grep(self.repo, self.tip, self._store.state()[1], phrases)

    def mentioning(self, name: str, phrase: str) -> list[tuple[Commit, str]]:
        """The commits whose message mentions `name`, each with the path as written. All such messages hold `phrase`."""
        self._search_for(phrase)
        rows = [row for store in self._stores() for row in store.mentions(name) if self._has(store, row[0])]
        commits = self.commits(seq for seq, _ in rows)
        return [(commits[seq], written) for seq, written in rows]

    def deciding(self, phrases: Sequence[str]) -> list[Commit]:
        """The commits that state a decision. Each holds one of `phrases`."""
        self._search_for(*phrases)
        seqs = [seq for store in self._stores() for seq in store.deciding() if self._has(store, seq)]
        return sorted(self.commits(seqs).values(), key=lambda commit: commit.order, reverse=True)

    def holding(self, term: str, column: str = "") -> list[int]:
        """The stored commits that hold a search term."""
        bits, limit = self._reach, min(self.graph.stored, len(self._reach) * 8)
        return [seq for seq in self._store.holding(term, column) if seq < limit and bits[seq >> 3] >> (seq & 7) & 1]

    def commits(self, seqs: Iterable[int]) -> dict[int, Commit]:
        """Merges are left out."""
        wanted = set(seqs)
        if missing := wanted - self._commits.keys():
            self._load(missing)
            for store in self._stores():
                self._commits.update(
                    (row[0], Commit(*row)) for row in store.commits(missing) if self._has(store, row[0])
                )
        return {seq: self._commits[seq] for seq in wanted if seq in self._commits}

    def _catch_up(self, most: int | None, progress: Callable[[int, int], None] | None) -> Graph:
        graph = Graph(self._store)
        if self.tip and graph.find(self.tip) is None and not self.deadline.passed():
            graph.extend(log.links(self.repo, self.tip, graph.tips, self.deadline))
        if not graph.fresh or (most is not None and len(graph.fresh) > most):
            return graph

        from gitwhy.history.index import store_all

        store_all(self.repo, graph, self._store, self.deadline, progress)
        return graph if self.deadline.missed and most else Graph(self._store)

    @cached_property
    def _live(self) -> CommitStore:
        return CommitStore(self._cache.scratch(), "")

    def _stores(self) -> list[CommitStore]:
        return [self._store, self._live] if self._read else [self._store]

    def _has(self, store: CommitStore, seq: int) -> bool:
        return holds(self._reach, seq) and (seq < self.graph.stored) == (store is self._store)

    @cached_property
    def _scanner(self) -> Scanner:
        return Scanner(self.repo, self.graph, self.deadline)

    def _changes(self, query: Callable[[CommitStore], list[ChangeRow]]) -> list[Change]:
        rows = {row for store in self._stores() for row in query(store) if self._has(store, row[0])}
        commits = self.commits(row[0] for row in rows)
        found = [Change(commits[row[0]], *row[1:]) for row in rows]
        return sorted(
            found, key=lambda change: (change.commit.rank, change.commit.oid, change.path, change.act), reverse=True
        )

    def _load(self, seqs: Iterable[int]) -> None:
        if wanted := sorted({seq for seq in seqs if seq >= self.graph.stored} - self._read, reverse=True):
            from gitwhy.history.index import store_some

            self._read.update(wanted)
            # Commits that were found in time get a moment to be read, or the finding would be wasted.
            grace = Deadline(1.0) if self.deadline.missed else self.deadline
            store_some(self.repo, self.graph, self._live, wanted, grace)

    def _search_for(self, *phrases: str) -> None:
        if self.tip and self.graph.fresh:
            if phrases not in self._greps:
                self._greps[phrases] = log.start_grep(self.repo, self.tip, self.graph.tips, phrases)
            found = map(self.graph.find, log.listed(self._greps[phrases], self.deadline))
            self._load(seq for seq in found if seq is not None)
