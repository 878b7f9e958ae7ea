"""Which commit reaches which."""

from bisect import bisect_right
from collections.abc import Iterable
from functools import lru_cache
from heapq import heappop, heappush
from operator import neg
from typing import NamedTuple

from gitwhy.cache.commits import CommitStore, GraphRow
from gitwhy.git.log import GraphEntry
from gitwhy.history.bits import bits_of, holds

STRIDE = 32
"""Every commit whose number is a multiple of this has its ancestors stored, so no walk goes far before it meets one."""
MERGES = "merges"
"""The name under which the store's coverage table lists the merges."""

_NODES_AT_ONCE = 8
_REMEMBERED_ANCESTRIES = 64
# A damaged commit can claim any time. This one lies 30,000 years ahead, and leaves room for descendants.
_LATEST_RANK = 2**40


class Node(NamedTuple):
    """A commit's rank, as `Commit` describes it, and its parents' numbers."""

    rank: int
    parents: tuple[int, ...]


class Graph:
    """Every commit that the cache knows, on whatever branch, by its number."""

    def __init__(self, store: CommitStore) -> None:
        self.find = store.find
        self.rank = store.rank
        self.reach = lru_cache(maxsize=_REMEMBERED_ANCESTRIES)(self._reach)
        self._store = store
        self._nodes: dict[int, Node] = {}
        self._first_parents: dict[int, list[int]] = {}

    def extend(self, entries: Iterable[GraphEntry], *, lasting: bool) -> None:
        """Stores commits, given parents first. Those that aren't `lasting` are never offered to git as known tips."""
        with self._store.writing():
            first = self._store.size()
            rows = self._numbered(entries, first)
            parents = {parent for row in rows for parent in row[3]}
            self._store.add_nodes(rows, [row[0] for row in rows if lasting and row[0] not in parents])
            self._store.cover(MERGES, bits_of(row[0] for row in rows if len(row[3]) > 1))
            for seq in range(first + -first % STRIDE, first + len(rows), STRIDE):
                self._store.add_reach(seq, self._reach(seq))
        self._nodes.clear()

    def node(self, seq: int) -> Node:
        """The commit with this number. Its neighbours are loaded with it."""
        if seq not in self._nodes:
            start = seq - seq % _NODES_AT_ONCE
            rows = self._store.nodes(start, start + _NODES_AT_ONCE)
            self._nodes.update((each, Node(rank, parents)) for each, rank, parents in rows)
        return self._nodes[seq]

    def first_parents(self, top: int, lowest: int) -> list[int]:
        """A commit, its first parent, that one's first parent and so on, as long as their numbers reach `lowest`."""
        line = self._first_parents.setdefault(top, [top])
        line += self._store.first_parents(line[-1], lowest)[1:]
        return line[: max(1, bisect_right(line, -lowest, key=neg))]

    def is_ancestor(self, ancestor: int, of: int) -> bool:
        """Whether one commit reaches another. A commit counts as its own ancestor."""
        return ancestor <= of and holds(self.reach(of), ancestor)

    def ancestors(self, seq: int) -> int:
        """A commit and all that it reaches, as a set of bits."""
        return int.from_bytes(self.reach(seq), "little")

    def descendants(self, of: int) -> int:
        """A commit and all that reach it, as a set of bits."""
        found = {of}
        for seq, _, parents in self._store.nodes(of, self._store.size()):
            if not found.isdisjoint(parents):
                found.add(seq)
        return bits_of(found)

    def _numbered(self, entries: Iterable[GraphEntry], first: int) -> list[GraphRow]:
        """The rows for those of `entries` that are not stored yet, as they may be by another process."""
        numbers: dict[str, int] = {}
        rows: list[GraphRow] = []
        for oid, committed, parent_oids in entries:
            rank = min(committed, _LATEST_RANK)
            parents = []
            for parent_oid in parent_oids:
                parent = numbers[parent_oid] if parent_oid in numbers else self.find(parent_oid)
                if parent is not None:
                    parents.append(parent)
                    rank = max(rank, self.node(parent).rank + 1)
            # A commit with a new parent is new itself, which spares nearly every look-up.
            if max(parents, default=-1) < first and self.find(oid) is not None:
                continue
            numbers[oid] = seq = first + len(rows)
            self._nodes[seq] = Node(rank, tuple(parents))
            rows.append((seq, oid, rank, parents))
        return rows

    def _reach(self, start: int) -> bytes:
        """The ancestors of `start`. The highest number goes first, so a stored set spares all that it covers."""
        size = start // 8 + 1
        bits = bytearray(size)
        queue = [-start]
        while queue:
            seq = -heappop(queue)
            if bits[seq >> 3] >> (seq & 7) & 1:
                continue
            if seq % STRIDE == 0 and seq != start:
                merged = int.from_bytes(bits, "little") | int.from_bytes(self._store.reach(seq), "little")
                bits = bytearray(merged.to_bytes(size, "little"))
                continue
            bits[seq >> 3] |= 1 << (seq & 7)
            for parent in self.node(seq).parents:
                heappush(queue, -parent)
        return bytes(bits)
