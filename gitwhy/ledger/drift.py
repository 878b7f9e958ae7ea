"""Measures how far each governing record's code has moved since acceptance."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from gitwhy import limits
from gitwhy.cache.memo import digest
from gitwhy.context.snapshot import Snapshot
from gitwhy.decisions.currency import Drift, FileDrift, drift_of
from gitwhy.decisions.standing import Standing
from gitwhy.git.linediff import LineChange, line_change
from gitwhy.git.objects import read_blobs
from gitwhy.history.commit import Commit
from gitwhy.ledger.baseline import Baseline, Baselines
from gitwhy.ledger.renames import names_today
from gitwhy.text.boilerplate import kind_of, substance
from gitwhy.text.filenames import self_and_folders

STALENESS = "staleness"
"""What an answer is said to lack when there was no time to measure."""

_FEW_FILES = 50
_PAIRS_AT_ONCE = 200
_RECORDS_AT_ONCE = 10

_Pair = tuple[str, str, str]
"""A file's kind, and its blob at acceptance and now; the last is empty if the file is gone."""


class Watch(NamedTuple):
    """What a record's drift rests on, beside its standing."""

    places: list[str]
    """The drift holds until something changes at or below one of these."""
    commits: list[str | None]
    """Those that it was accepted at. The drift holds until one of them joins or leaves the history."""
    rests_on_citations: bool
    """If so, a record that comes or goes may change which one an old comment cited."""


class _Measured(NamedTuple):
    tip: str | None
    watch: Watch
    drift: Drift


class DriftMeter:
    """Measures drift, and keeps each result until a commit touches the files that it was measured over."""

    def __init__(self, snapshot: Snapshot, purpose: str = "drift") -> None:
        """Results are kept under `purpose`, so that measuring another revision's standings displaces none."""
        self._purpose = purpose
        self._snapshot = snapshot
        self._history = snapshot.history
        self._deadline = snapshot.deadline
        self._baselines = Baselines(snapshot)
        self._drifts: dict[str, Drift] = {}
        self._watches: dict[str, Watch] = {}
        self._touched_places: dict[str | None, set[str]] = {}

    def drift(self, standing: Standing) -> Drift:
        """A record's drift. It is unknown if the record governs nothing, or if there is no time to measure it."""
        self.measure([standing])
        return self._drifts[standing.path]

    def measure(self, standings: Iterable[Standing]) -> None:
        """Measures several records together, which takes fewer git calls than one by one."""
        wanted = [standing for standing in standings if standing.path not in self._drifts]
        self._drifts.update((standing.path, Drift()) for standing in wanted)
        unmeasured = []
        for standing in wanted:
            with self._deadline.part(STALENESS):
                if standing.governs and not self._recall(standing):
                    unmeasured.append(standing)
        with self._deadline.part(STALENESS):
            for piece in self._snapshot.memo.in_pieces(unmeasured, _RECORDS_AT_ONCE, "Measuring staleness"):
                self._measure([standing for standing in piece if not self._recall(standing)])

    def watch_of(self, standing: Standing) -> Watch | None:
        """What a record's drift rests on, or None if it has not been measured."""
        return self._watches.get(standing.path)

    def is_untouched(self, watch: Watch, since: str | None) -> bool:
        """Whether the watched places and commits are as they were at the commit `since`."""
        step = self._snapshot.step_from(since)
        if step is None or not step.commits.isdisjoint(watch.commits):
            return False
        if since not in self._touched_places:
            self._touched_places[since] = {place for path in step.touched for place in self_and_folders(path)}
        return self._touched_places[since].isdisjoint(watch.places)

    def commits_since(self, standing: Standing, drift: Drift) -> list[Commit]:
        """Those that changed the files which the drift is measured over, newest first."""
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

    def _slot_and_key(self, standing: Standing) -> tuple[object, object]:
        snapshot = self._snapshot
        # Whether an old comment cited this record can depend on which others there are.
        rivals = snapshot.marks.rivals_of(standing.path) if standing.scope.cited else None
        key = (standing.scope, standing.acceptance, standing.former_acceptances, rivals)
        return snapshot.slot(self._purpose, standing.path), key

    def _recall(self, standing: Standing) -> bool:
        """Takes the drift from the cache, if nothing that it rests on has changed."""
        slot, key = self._slot_and_key(standing)
        last = self._snapshot.memo.get(_Measured, slot, key)
        if last is None or not self.is_untouched(last.watch, last.tip):
            return False
        if last.tip != self._snapshot.tip:
            self._snapshot.memo.put(slot, key, last._replace(tip=self._snapshot.tip))
        self._drifts[standing.path], self._watches[standing.path] = last.drift, last.watch
        return True

    def _measure(self, standings: Sequence[Standing]) -> None:
        starts: list[tuple[Baseline, dict[str, str]]] = []
        for standing in standings:
            self._deadline.check()
            baseline = self._baselines.of(standing)
            starts.append((baseline, names_today(self._history, baseline.files, self._history.number(baseline.commit))))
        entries = self._snapshot.tree.under(name for _, names in starts for name in names.values())
        now = {path: entry.oid for path, entry in entries.items()}
        pairs = [
            {path: (kind_of(path), blob, now.get(names.get(path, ""), "")) for path, blob in baseline.files.items()}
            for baseline, names in starts
        ]
        changes = self._line_changes({pair for each in pairs for pair in each.values()})
        for standing, (baseline, names), blobs in zip(standings, starts, pairs, strict=True):
            if baseline.commit is not None and all(pair in changes for pair in blobs.values()):
                files = [
                    FileDrift(path, names[path] if pair[2] else None, *changes[pair]) for path, pair in blobs.items()
                ]
                self._drifts[standing.path] = drift_of(baseline.commit, files)
            self._keep(standing, names.values())

    def _keep(self, standing: Standing, names: Iterable[str]) -> None:
        scope, snapshot = standing.scope, self._snapshot
        watched = {*scope.prefixes, *scope.passed, *self._history.former_names(scope.cited)}
        watched.update(name for name in names if watched.isdisjoint(self_and_folders(name)))
        acceptances = filter(None, (standing.acceptance, *standing.former_acceptances))
        watch = Watch(sorted(watched), [each.commit for each in acceptances], bool(scope.cited))
        self._watches[standing.path] = watch
        measured = _Measured(snapshot.tip, watch, self._drifts[standing.path])
        snapshot.memo.put(*self._slot_and_key(standing), measured)
        snapshot.memo.piece_done()

    def _line_changes(self, pairs: Collection[_Pair]) -> dict[_Pair, LineChange]:
        """Pairs with a blob that a partial clone lacks are left out."""
        by_name = {digest(pair): pair for pair in sorted(pairs, key=lambda pair: pair[::-1])}
        repo = self._snapshot.repo

        def compare(names: Sequence[str]) -> Iterator[tuple[str, LineChange]]:
            for start in range(0, len(names), _PAIRS_AT_ONCE):
                some = names[start : start + _PAIRS_AT_ONCE]
                blobs = (blob for name in some for blob in by_name[name][1:] if blob)
                contents = {"": b"", **dict(read_blobs(repo, blobs, limits.SOURCE_BYTES))}
                for name in some:
                    kind, *pair = by_name[name]
                    if repo.partial and not contents.keys() >= set(pair):
                        continue
                    old, new = (substance(kind, contents.get(blob) or b"") for blob in pair)
                    # A submodule, or a file past the size limit, has no lines to count. One that became so lost them.
                    yield name, line_change(old, new) if contents.get(pair[0]) is not None else LineChange(0, 0)

        known = self._snapshot.memo.each(LineChange, "lines", by_name, compare)
        return {pair: known[name] for name, pair in by_name.items() if name in known}
