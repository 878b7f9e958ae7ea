"""Measures how far each governing record's code has moved since acceptance."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gitwhy import limits
from gitwhy.cache.cached import cached_each
from gitwhy.context.snapshot import Snapshot
from gitwhy.decisions.currency import Drift, FileDrift, drift_of
from gitwhy.decisions.standing import Standing
from gitwhy.git.linediff import LineChange, line_change
from gitwhy.git.objects import Tree, read_blobs
from gitwhy.git.repository import Repository
from gitwhy.history.commit import Commit
from gitwhy.lazy import cached_property
from gitwhy.ledger.baseline import Baselines
from gitwhy.ledger.renames import names_today
from gitwhy.text.boilerplate import kind_of, substance

STALENESS = "staleness"
"""The name under which an answer lists drift as incomplete."""

_FEW_FILES = 50
_PAIRS_AT_ONCE = 200


class _Pair(NamedTuple):
    """A file's blob at acceptance and now, and its kind. The second is empty if the file is gone."""

    then: str
    now: str
    kind: str


class DriftMeter:
    """Measures drift at one revision, as far as there is time."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._history = snapshot.history
        self._drifts: dict[Standing, Drift] = {}

    def drift(self, standing: Standing) -> Drift:
        """A record's drift. It is unknown if the record governs nothing, or if there is no time to measure it."""
        self.measure([standing])
        return self._drifts.get(standing, Drift())

    def measure(self, standings: Iterable[Standing]) -> None:
        """Measures several records together, which is quicker than one by one."""
        if wanted := [standing for standing in standings if standing.governs and standing not in self._drifts]:
            with self._history.deadline.part(STALENESS):
                self._drifts |= _measure(self._baselines, wanted, self._snapshot.tree)

    def commits_since(self, standing: Standing, drift: Drift) -> list[Commit]:
        """Returns the commits that changed a record's files since its baseline, newest first."""
        if not drift.base:
            return []
        base = self._history.number(drift.base)
        names = set(self._baselines.files_at(standing.path, standing.scope, drift.base))
        asked = names if len(names) < _FEW_FILES else {*standing.scope.prefixes, *standing.scope.passed}
        found: set[Commit] = set()
        while asked:
            changes = self._history.changes(asked)
            later = [each for each in changes if each.path in names and self._history.is_after(each.commit.seq, base)]
            found.update(change.commit for change in later)
            asked = {change.other for change in later if change.ends and change.other} - names
            names = names | asked
        return sorted(found, key=lambda commit: commit.order, reverse=True)

    @cached_property
    def _baselines(self) -> Baselines:
        return Baselines(self._history, self._snapshot.marks)


@cached_each("Measuring staleness")
def _measure(baselines: Baselines, standings: list[Standing], tree: Tree) -> Iterator[tuple[Standing, Drift]]:
    history = baselines.history
    if len(standings) > 1:
        tree.prefetch()
    for standing in standings:
        base, files = baselines.of(standing)
        names = names_today(history, files, history.number(base))
        now = {path: entry.oid for path, entry in tree.under(names.values()).items()}
        pairs = {path: _Pair(blob, now.get(names.get(path, ""), ""), kind_of(path)) for path, blob in files.items()}
        changes = _line_changes(tree.repo, pairs.values())
        if base is None or not all(pair in changes for pair in pairs.values()):
            yield standing, Drift()
        else:
            moved = [FileDrift(path, names[path] if pair.now else None, *changes[pair]) for path, pair in pairs.items()]
            yield standing, drift_of(base, moved)


@cached_each("Comparing files")
def _line_changes(repo: Repository, pairs: list[_Pair]) -> Iterator[tuple[_Pair, LineChange]]:
    """Pairs with a blob that a partial clone lacks are left out."""
    for start in range(0, len(pairs), _PAIRS_AT_ONCE):
        some = pairs[start : start + _PAIRS_AT_ONCE]
        blobs = (blob for pair in some for blob in (pair.then, pair.now) if blob)
        contents = {"": b"", **dict(read_blobs(repo, blobs, limits.SOURCE_BYTES))}
        for pair in some:
            if not repo.partial or (pair.then in contents and pair.now in contents):
                old, new = (substance(pair.kind, contents.get(blob) or b"") for blob in (pair.then, pair.now))
                # A submodule, or a file past the size limit, has no lines to count. One that became so lost them.
                yield pair, line_change(old, new) if contents.get(pair.then) is not None else LineChange(0, 0)
