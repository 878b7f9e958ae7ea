"""Which commit reaches which: the stored graph, with the commits that it lacks numbered after it."""

from collections.abc import Iterable
from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from gitwhy.cache.commits import CommitStore
from gitwhy.git.log import Link

# Every STRIDE-th commit has the set of its ancestors worked out, so no walk goes far before it meets one.
STRIDE = 256


class Node(NamedTuple):
    oid: str
    rank: int
    parents: tuple[int, ...]


def holds(bits: bytes | bytearray, seq: int) -> bool:
    return seq >> 3 < len(bits) and bool(bits[seq >> 3] >> (seq & 7) & 1)


class Graph:
    def __init__(self, store: CommitStore) -> None:
        self.stored, self.tips = store.state()
        self.fresh: dict[int, Node] = {}
        self._store = store
        self._numbers: dict[str, int] = {}
        self._loaded: dict[int, Node] = {}
        self._marks: list[bytes] = []
        self.reach = lru_cache(maxsize=64)(self._reach)

    def extend(self, links: Iterable[Link]) -> None:
        for link in links:
            if self.find(link.oid) is None:
                parents = tuple(seq for seq in map(self.find, link.parents) if seq is not None)
                rank = max([min(link.committed, 2**40), *(self.node(parent).rank + 1 for parent in parents)])
                self._numbers[link.oid] = seq = self.stored + len(self.fresh)
                self.fresh[seq] = Node(link.oid, rank, parents)

    def find(self, oid: str) -> int | None:
        seq = self._numbers.get(oid)
        if seq is None and self.stored:
            seq = self._store.find(oid)
            # Another process may have stored more since this graph was read, under numbers in use here.
            return seq if seq is not None and seq < self.stored else None
        return seq

    def node(self, seq: int) -> Node:
        """A stored node comes without its id."""
        if seq >= self.stored:
            return self.fresh[seq]
        if seq not in self._loaded:
            start = seq - seq % 64
            rows = self._store.nodes(start, start + 64)
            self._loaded.update((each, Node("", rank, parents)) for each, rank, parents in rows)
        return self._loaded[seq]

    def is_ancestor(self, ancestor: int, of: int) -> bool:
        """A commit counts as its own ancestor."""
        return ancestor <= of and holds(self.reach(of), ancestor)

    def between(self, one: int, other: int, most: int) -> set[int] | None:
        """The commits that only one of the two reaches; None if there are more than `most`."""
        bits = int.from_bytes(self.reach(one), "little") ^ int.from_bytes(self.reach(other), "little")
        if bits.bit_count() > most:
            return None
        found = set()
        while bits:
            found.add(seq := bits.bit_length() - 1)
            bits ^= 1 << seq
        return found

    def fresh_changes(self) -> list[int]:
        """The fresh commits that are not merges, newest first."""
        return [seq for seq, node in reversed(self.fresh.items()) if len(node.parents) < 2]

    def fresh_descendants(self, of: int) -> set[int]:
        found = {of}
        for seq, node in self.fresh.items():
            if not found.isdisjoint(node.parents):
                found.add(seq)
        return found

    def mark(self, seq: int) -> bytes:
        """The ancestors of a commit whose number is a multiple of STRIDE."""
        if seq < self.stored:
            return self._store.reach(seq)
        first = -(-self.stored // STRIDE)
        while first + len(self._marks) <= seq // STRIDE:
            self._marks.append(self._reach((first + len(self._marks)) * STRIDE))
        return self._marks[seq // STRIDE - first]

    def _reach(self, start: int) -> bytes:
        """The ancestors of `start`, one bit each. The highest number goes first, so a mark spares all it covers."""
        size = start // 8 + 1
        bits = bytearray(size)
        queue = [-start]
        while queue:
            seq = -heappop(queue)
            if holds(bits, seq):
                continue
            if seq % STRIDE == 0 and seq != start:
                merged = int.from_bytes(bits, "little") | int.from_bytes(self.mark(seq), "little")
                bits = bytearray(merged.to_bytes(size, "little"))
                continue
            bits[seq >> 3] |= 1 << (seq & 7)
            for parent in self.node(seq).parents:
                heappush(queue, -parent)
        return bytes(bits)
