"""Measures how far each governing record's code has moved since acceptance."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from gitwhy import limits
from gitwhy.cache.memo import digest
from gitwhy.decisions.currency import Drift, FileDrift, digest_of
from gitwhy.decisions.model import Standing
from gitwhy.decisions.scope import Scope
from gitwhy.git.linediff import LineChange, line_change
from gitwhy.git.objects import Tree, read_blobs
from gitwhy.history.model import Change, Commit
from gitwhy.ledger.book import Ledger
from gitwhy.ledger.renames import Renames

_SEARCHED_FOR_DIGEST = 60
_WORST = 10
_FEW_FILES = 50
_PAIRS_AT_ONCE = 200


class Gauge:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._view = ledger.view
        self._history = ledger.view.history
        self._renames = Renames(self._history)

    def drift(self, standing: Standing) -> Drift:
        if not standing.governs:
            return Drift()
        pages, view = self._ledger.pages, self._view
        key = (pages.touched_at.get(standing.path, pages.built_at), view.repo.shape, standing)
        return view.memo.remember(
            Drift, view.slot("drift", standing.path), key, lambda: self._measure(standing), view.project.complete
        )

    def commits_since(self, standing: Standing, drift: Drift) -> list[Commit]:
        """Those that changed the files which the drift is measured over, newest first."""
        if not drift.base:
            return []
        base = self._history.number(drift.base)
        names = set(self.files_at(standing.path, standing.scope, drift.base))
        asked = names if len(names) < _FEW_FILES else {*standing.scope.prefixes, *standing.scope.passed}
        found: set[Commit] = set()
        while asked:
            later = [
                c
                for c in self._history.changes(asked)
                if c.path in names and self._history.is_after(c.commit.seq, base)
            ]
            found.update(change.commit for change in later)
            asked = {change.other for change in later if change.ends and change.other} - names
            names = names | asked
        return sorted(found, key=lambda commit: commit.order, reverse=True)

    def files_at(self, record: str, scope: Scope, commit: str) -> dict[str, str]:
        """The files in scope at a commit, with their blobs."""
        cited = sorted(self._renames.former_names(scope.cited))
        key = digest((commit, scope, cited))

        def listed(_: list[str]) -> dict[str, dict[str, str]]:
            entries = Tree(self._view.repo, commit).under([*scope.prefixes, *scope.passed, *cited])
            return {key: {path: entry.oid for path, entry in entries.items() if _binds(scope, path) or path in cited}}

        files = self._view.memo.each(dict[str, str], "files in scope", [key], listed)[key]
        citing = self._citing(record, (pair for pair in files.items() if not _binds(scope, pair[0])))
        return {
            path: blob
            for path, blob in files.items()
            if path != record and (_binds(scope, path) or (path, blob) in citing)
        }

    def _measure(self, standing: Standing) -> Drift:
        base = self._base(standing)
        if base is None:
            return Drift()
        then = self.files_at(standing.path, standing.scope, base) if base else {}
        if not then:
            base = self._first_in_scope(standing, base) or base
            then = self.files_at(standing.path, standing.scope, base) if base else {}
        names = self._renames.forward(then, self._history.number(base))
        now = self._view.tree.under(names.values())
        pairs = {path: (blob, now[names[path]].oid if names.get(path) in now else "") for path, blob in then.items()}
        changes = self._line_changes(pairs.values())
        if self._view.project.deadline.missed or any(pair not in changes for pair in pairs.values()):
            return Drift()
        files = [FileDrift(path, names[path] if pair[1] else None, *changes[pair]) for path, pair in pairs.items()]
        worst = sorted(
            (file for file in files if file.changed or not file.now), key=lambda file: (-file.changed, file.then)
        )
        changed, total = sum(file.changed for file in files), sum(file.total for file in files)
        return Drift(
            base or "", len(files), changed, total, sum(file.now is None for file in files), tuple(worst[:_WORST])
        )

    def _base(self, standing: Standing) -> str | None:
        """Empty for a confirm made before anything was in scope; None where it can't be told."""
        acceptance = standing.acceptance
        if acceptance is None or acceptance.at is None:
            return None
        if self._history.number(acceptance.commit) is not None:
            return acceptance.commit
        if not acceptance.digest:
            return None if self._view.repo.shallow else ""
        # A squash or a rebase took the confirm's commit away, or its branch has not merged yet.
        moment = datetime.fromisoformat(acceptance.at).timestamp()
        commits = list(dict.fromkeys(change.commit for change in self._changes_in_scope(standing.scope)))
        nearest = sorted(commits, key=lambda commit: abs(datetime.fromisoformat(commit.date).timestamp() - moment))
        for commit in sorted(nearest[:_SEARCHED_FOR_DIGEST], key=lambda commit: commit.order):
            if digest_of(self.files_at(standing.path, standing.scope, commit.oid)) == acceptance.digest:
                return commit.oid
        return None if self._view.repo.shallow else nearest[0].oid if nearest else ""

    def _changes_in_scope(self, scope: Scope) -> list[Change]:
        """Newest first."""
        cited = self._renames.former_names(scope.cited)
        changes = self._history.changes([*scope.prefixes, *scope.passed, *cited])
        return [change for change in changes if change.path in cited or _binds(scope, change.path)]

    def _first_in_scope(self, standing: Standing, base: str) -> str | None:
        since = self._history.number(base)
        changes = self._changes_in_scope(standing.scope)
        later = [
            c
            for c in reversed(changes)
            if not c.ends and c.path != standing.path and self._history.is_after(c.commit.seq, since)
        ]
        citing = self._citing(standing.path, ((c.path, c.blob) for c in later if not _binds(standing.scope, c.path)))
        return next((c.commit.oid for c in later if _binds(standing.scope, c.path) or (c.path, c.blob) in citing), None)

    def _citing(self, record: str, blobs: Iterable[tuple[str, str]]) -> set[tuple[str, str]]:
        marked = self._ledger.marks.in_blobs(blobs).items()
        return {
            pair
            for pair, marks in marked
            if any(record in self._view.catalog.cited(pair[0], each.text) for each in marks.citing)
        }

    def _line_changes(self, pairs: Iterable[tuple[str, str]]) -> dict[tuple[str, str], LineChange]:
        def diffed(names: Sequence[str]) -> dict[str, LineChange]:
            found = {}
            for start in range(0, len(names), _PAIRS_AT_ONCE):
                sides = [name.split(":") for name in names[start : start + _PAIRS_AT_ONCE]]
                contents = dict(
                    read_blobs(self._view.repo, (blob for pair in sides for blob in pair if blob), limits.SOURCE_BYTES)
                )
                for old, new in sides:
                    if self._view.repo.partial and not {old, new} <= {"", *contents}:
                        continue
                    texts = [contents.get(blob) if blob else b"" for blob in (old, new)]
                    # A submodule, or a file past the size limit, has no lines to count.
                    found[f"{old}:{new}"] = (
                        LineChange(0, 0) if texts[0] is None or texts[1] is None else line_change(texts[0], texts[1])
                    )
            return found

        names = {pair: ":".join(pair) for pair in pairs}
        known = self._view.memo.each(LineChange, "lines", names.values(), diffed)
        return {pair: known[name] for pair, name in names.items() if name in known}


def _binds(scope: Scope, path: str) -> bool:
    return scope.includes(path) or path in scope.moved or path in scope.passed
