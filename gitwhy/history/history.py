"""The one route to history: questions are answered from the cache, which is filled as far as each one needs."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice

from gitwhy.cache.commits import ChangeRow, CommitStore
from gitwhy.git import log
from gitwhy.git.repository import Repository
from gitwhy.history.bits import bits_of, holds
from gitwhy.history.commit import Change, Commit
from gitwhy.history.graph import MERGES, Graph
from gitwhy.history.prefilter import Prefilter
from gitwhy.history.reading import CommitReader, Depth
from gitwhy.lazy import cached_property

READ_WHOLE = 20_000
"""Up to this many unread commits have all their changes read for a question about any path. More are prefiltered."""
COMMITS_AT_ONCE = 20_000


class History:
    """The commits that `tip` reaches. Merges are in the graph, but have no changes of their own.

    Any method may have to read from git first, and raises `OutOfTimeError` if it can't finish that in time.
    """

    def __init__(self, repo: Repository, tip: str | None, *, lasting: bool = True) -> None:
        """A tip that is not `lasting` will be gone after this command, as a staged change's commit is."""
        self.repo = repo
        self.cache = repo.cache
        self.cache_key = repo, tip
        self.tip = tip
        self.deadline = repo.deadline
        self._lasting = lasting
        self._store = CommitStore(repo.cache.folder, repo.shape)
        self._reader = CommitReader(repo, self._store)
        self._prefilter = Prefilter(repo, self._store, self._reader)
        self._commits: dict[int, Commit] = {}
        self._moves_to = lru_cache(maxsize=None)(self._store.moves_to)
        self._has_all_changes = False
        is_new = tip is not None and self._store.find(tip) is None
        known = self._store.tips() if is_new else []
        self._walk = log.start_walk(repo, tip, known) if tip and is_new else None

    @cached_property
    def graph(self) -> Graph:
        """The graph, with every commit that the tip reaches."""
        graph = Graph(self._store)
        if self._walk is None:
            return graph
        self.deadline.report("Listing commits", 0, 0)
        if listing := self._walk.output_by_deadline():
            # Each part of a late answer comes here again, and a long history is slow even to split into lines.
            self.deadline.check()
        lines = listing.splitlines()
        for start in range(0, len(lines), COMMITS_AT_ONCE):
            self.deadline.check()
            self.deadline.report("Listing commits", start, len(lines))
            graph.extend(log.graph_entries(lines[start : start + COMMITS_AT_ONCE]), lasting=self._lasting)
        self._walk = None
        return graph

    @cached_property
    def size(self) -> int:
        """How many commits the tip reaches."""
        return int.from_bytes(self._reach).bit_count()

    def number(self, oid: str | None) -> int | None:
        """A commit's number, if the tip reaches it. What else this clone happens to hold never matters."""
        seq = self.graph.find(oid) if oid else None
        return seq if seq is not None and holds(self._reach, seq) else None

    def rank_of(self, oid: str) -> int:
        """A commit's rank, as `Commit` describes it. It is 0 for an id that is empty or unknown."""
        return self.graph.rank(oid)

    def oid_of(self, seq: int) -> str:
        """The id of the commit with this number, which may be a merge."""
        return self._store.oids([seq])[seq]

    def is_after(self, seq: int, base: int | None) -> bool:
        """Whether `base` knows nothing of this commit."""
        return base is None or not self.graph.is_ancestor(seq, base)

    def prefetch_changes(self) -> None:
        """Lets git start on the changes of all commits, to run beside other work."""
        if unread := self._unread_changes():
            self._reader.prefetch(unread, Depth.CHANGES)

    def prefetch_mentions(self, *phrases: str) -> None:
        """Lets git start looking through the messages for `mentioning` or `deciding`, to run beside other work."""
        self._prefilter.prefetch_matching(phrases, self._ordinary)

    def read_all_changes(self) -> None:
        """Reads what every commit changes, where prefiltering for path after path would take longer."""
        self._reader.read(self._unread_changes(), Depth.CHANGES)

    def make_searchable(self) -> None:
        """Reads every commit in full, newest first. `holding` finds only those that have been."""
        self._reader.read(self._ordinary, Depth.WORDS)

    def changes(self, paths: Iterable[str], before: int | None = None) -> list[Change]:
        """Changes at or below `paths`, newest first; with `before`, none from that commit or its descendants."""
        rows = self._rows_under(paths, before)
        if before is not None:
            rows = [row for row in rows if not self.graph.is_ancestor(before, row[0])]
        return self._changes(rows)

    def prepare(self, paths: Iterable[str]) -> None:
        """Reads at once all that several paths will need, where each would otherwise call git for itself."""
        self.commits(row[0] for row in self._rows_under(paths, None))

    def renames_from(self, paths: Iterable[str]) -> list[Change]:
        """The renames of files that lay at or below `paths`, newest first."""
        self.read_all_changes()
        return self._changes([row for path in set(paths) for row in self._store.renames_from(path)])

    def paths_ever(self) -> list[str]:
        """Every path that a file has had in this history, and perhaps on other branches."""
        self.read_all_changes()
        return self._store.all_paths()

    def former_names(self, paths: Iterable[str]) -> set[str]:
        """These paths, and every name that a file had before it came to one of them."""
        self.read_all_changes()
        names = set(paths)
        pending: list[tuple[str, int | None]] = [(name, None) for name in names]
        seen = set()
        while pending:
            name, until = pending.pop()
            for seq, other in self._moves_to(name):
                rank = self.graph.node(seq).rank
                if holds(self._reach, seq) and (until is None or rank <= until) and (seq, other) not in seen:
                    seen.add((seq, other))
                    names.add(other)
                    pending.append((other, rank))
        return names

    def newest(self, most: int) -> list[int]:
        """The numbers of the newest commits that are not merges, newest first."""
        reach = self._reach
        return list(islice((seq for seq in self._store.newest_first() if holds(reach, seq)), most))

    def with_paths(self, seqs: Sequence[int]) -> Iterator[tuple[Commit, list[tuple[int, str, str, str]]]]:
        """Some commits that are not merges, each with its changes as its number, the act, the path and the other."""
        commits = self.commits(seqs)
        changes: dict[int, list[tuple[int, str, str, str]]] = {seq: [] for seq in seqs}
        for row in self._store.paths_of(seqs):
            changes[row[0]].append(row)
        return ((commits[seq], changes[seq]) for seq in seqs)

    def changes_of(self, seqs: Sequence[int]) -> list[Change]:
        """The changes that these commits make, newest first."""
        return self._changes(self._store.changes_of(self.commits(seqs)))

    def mentioning(self, name: str, phrase: str) -> list[tuple[Commit, str]]:
        """The commits whose message mentions `name`, each with the path as written. All such messages hold `phrase`."""
        self._prefilter.read_matching([phrase], self._ordinary)
        rows = self._store.mentions(name)
        commits = self.commits(seq for seq, _ in rows)
        return [(commits[seq], written) for seq, written in rows if seq in commits]

    def mentioning_among(self, name: str, commits: Iterable[Commit]) -> list[Commit]:
        """Those of some commits whose message mentions `name`. It needs no look through the other messages."""
        seqs = {seq for seq, _ in self._store.mentions(name)}
        return [commit for commit in commits if commit.seq in seqs]

    def deciding(self, phrases: Sequence[str]) -> list[Commit]:
        """The commits that state a decision, newest first. Each holds one of `phrases`."""
        self._prefilter.read_matching(phrases, self._ordinary)
        return sorted(self.commits(self._store.deciding()).values(), key=lambda commit: commit.order, reverse=True)

    def holding(self, term: str, column: str = "") -> list[int]:
        """The searchable commits that hold a search term."""
        bits, limit = self._reach, len(self._reach) * 8
        # A term can have tens of thousands of commits, so this spells `holds` out.
        return [seq for seq in self._store.holding(term, column) if seq < limit and bits[seq >> 3] >> (seq & 7) & 1]

    def commits(self, seqs: Iterable[int]) -> dict[int, Commit]:
        """The commits with these numbers. Merges, and commits that the tip doesn't reach, are left out."""
        wanted = {seq for seq in seqs if holds(self._reach, seq)}
        if missing := wanted - self._commits.keys():
            rows = self._store.commits(missing)
            if len(rows) < len(missing):
                self._reader.read(bits_of(missing) & self._ordinary, Depth.MESSAGE)
                rows = self._store.commits(missing)
                if len(rows) < (bits_of(missing) & self._ordinary).bit_count():
                    raise LookupError("the cache lacks a commit that it has read")
            self._commits.update((row[0], Commit._make((*row, row[1] in self.repo.shallow))) for row in rows)
        return {seq: self._commits[seq] for seq in wanted if seq in self._commits}

    @cached_property
    def _reach(self) -> bytes:
        seq = self.graph.find(self.tip) if self.tip else None
        return b"" if seq is None else self.graph.reach(seq)

    @cached_property
    def _ordinary(self) -> int:
        """The commits that the tip reaches and that are not merges."""
        return int.from_bytes(self._reach, "little") & ~self._store.coverage(MERGES)

    def _unread_changes(self) -> int:
        unread = 0 if self._has_all_changes else self._reader.lacking(self._ordinary, Depth.CHANGES)
        self._has_all_changes = not unread
        return unread

    def _rows_under(self, paths: Iterable[str], before: int | None) -> list[ChangeRow]:
        wanted = sorted(set(paths))
        unread = self._unread_changes() if wanted else 0
        if unread.bit_count() > READ_WHOLE:
            needless = 0 if before is None else self.graph.descendants(before)
            self._prefilter.read_touching(wanted, unread & ~needless)
        elif unread:
            self._reader.read(unread, Depth.CHANGES)
        return [row for path in wanted for row in self._store.changes_under(path)]

    def _changes(self, rows: Sequence[ChangeRow]) -> list[Change]:
        commits = self.commits(row[0] for row in rows)
        found = [Change(commits[row[0]], *row[1:]) for row in set(rows) if row[0] in commits]
        return sorted(
            found, key=lambda change: (change.commit.rank, change.commit.oid, change.path, change.act), reverse=True
        )
