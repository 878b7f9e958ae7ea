"""Finds, live, which of the uncached commits touch some paths."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from gitwhy.deadline import Deadline
from gitwhy.git import log
from gitwhy.git.repository import Repository
from gitwhy.history.graph import Graph
from gitwhy.history.model import Act
from gitwhy.text.filenames import self_and_folders

_WORKERS = 2
_RUN = 2000
_MOST_PATHSPECS = 50


class Scanner:
    def __init__(self, repo: Repository, graph: Graph, deadline: Deadline) -> None:
        self._repo = repo
        self._graph = graph
        self._deadline = deadline
        self._scanned: set[str] = set()

    def touching(self, paths: Sequence[str], before: int | None) -> list[int]:
        """With `before`, that commit and its descendants may be left out. What an earlier call found may be too."""
        paths = (
            [path for path in paths if self._scanned.isdisjoint(self_and_folders(path))] if self._graph.fresh else []
        )
        if not paths:
            return []
        if "" in paths:
            return self._graph.fresh_changes()
        if "_everything" in vars(self) or len(paths) > _MOST_PATHSPECS:
            return [seq for path in paths for seq in self._everything[0].get(path, ())]
        skipped = set() if before is None else self._graph.fresh_descendants(before)
        self._scanned.update(paths if before is None else ())
        return [
            seq for seq, _, _ in self._pass([seq for seq in self._graph.fresh_changes() if seq not in skipped], paths)
        ]

    def deleting(self) -> set[int]:
        """Only these can hold a rename."""
        return self._everything[1]

    def scan_all(self) -> None:
        self.deleting()

    @cached_property
    def _everything(self) -> tuple[dict[str, list[int]], set[int]]:
        """The commits under each file and folder, and those that delete something."""
        by_file: dict[str, list[int]] = defaultdict(list)
        deleting = set()
        for seq, status, path in self._pass(self._graph.fresh_changes(), []):
            by_file[path].append(seq)
            if status == Act.DELETED:
                deleting.add(seq)
        found: dict[str, list[int]] = defaultdict(list)
        for path, seqs in by_file.items():
            for place in self_and_folders(path):
                found[place] += seqs
        return found, deleting

    def _pass(self, seqs: Sequence[int], paths: Sequence[str]) -> Iterator[tuple[int, str, str]]:
        if not seqs or self._deadline.passed():
            return
        oids = [self._graph.fresh[seq].oid for seq in seqs]
        # Neighbours share their trees. Dealing runs of them out in turn gives each worker old and new ones alike.
        shares = [
            [oid for at in range(n * _RUN, len(oids), _WORKERS * _RUN) for oid in oids[at : at + _RUN]]
            for n in range(_WORKERS)
        ]
        for job in [log.start_touching(self._repo, share, paths) for share in shares if share]:
            for oid, status, path in log.touches(job, self._deadline):
                if (seq := self._graph.find(oid)) is not None:
                    yield seq, status, path
