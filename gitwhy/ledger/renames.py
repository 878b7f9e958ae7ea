"""Every committed rename, arranged for following files forward."""

from bisect import bisect_left
from collections.abc import Iterable
from functools import cached_property

from gitwhy.history.log import History
from gitwhy.history.model import Change
from gitwhy.text.filenames import within


class Renames:
    def __init__(self, history: History) -> None:
        self._history = history

    @cached_property
    def _by_source(self) -> list[Change]:
        return sorted(self._history.renames(), key=lambda change: change.other)

    def leaving(self, prefixes: Iterable[str], since: int | None) -> list[Change]:
        """The renames after `since` of files at or under `prefixes`, and those files' later ones, oldest first."""
        found: set[Change] = set()
        pending = list(prefixes)
        while pending:
            prefix = pending.pop()
            start = bisect_left(self._by_source, prefix, key=lambda change: change.other)
            stop = bisect_left(self._by_source, prefix + "0", key=lambda change: change.other) if prefix else None
            for change in self._by_source[start:stop]:
                if (
                    change not in found
                    and within(change.other, prefix)
                    and self._history.is_after(change.commit.seq, since)
                ):
                    found.add(change)
                    pending.append(change.path)
        return sorted(found, key=lambda change: (change.commit.order, change.path))

    def forward(self, paths: Iterable[str], since: int | None) -> dict[str, str]:
        """Today's name for each file that had one of these names at `since`."""
        origins = {path: path for path in paths}
        for change in self.leaving(list(origins), since):
            if change.other in origins:
                origins[change.path] = origins.pop(change.other)
        return {then: now for now, then in origins.items()}

    def former_names(self, paths: Iterable[str]) -> set[str]:
        names = set(paths)
        for change in sorted(self._by_source, key=lambda change: change.commit.order, reverse=True) if names else ():
            if change.path in names:
                names.add(change.other)
        return names
