"""Following files forward through committed renames."""

from collections.abc import Iterable

from gitwhy.history.commit import Change
from gitwhy.history.history import History


def renames_after(history: History, prefixes: Iterable[str], since: int | None) -> list[Change]:
    """The renames after `since` of files at or under `prefixes`, and those files' later ones, oldest first."""
    found: set[Change] = set()
    pending = set(prefixes)
    while pending:
        new = {change for change in history.renames_from(pending) if history.is_after(change.commit.seq, since)} - found
        found |= new
        pending = {change.path for change in new}
    return oldest_first(found)


def oldest_first(changes: Iterable[Change]) -> list[Change]:
    """Changes in the order in which they were made."""
    return sorted(changes, key=lambda change: (change.commit.order, change.path))


def names_today(history: History, paths: Iterable[str], since: int | None) -> dict[str, str]:
    """Today's name for each file that had one of these names at `since`."""
    origins = {path: path for path in paths}
    for change in renames_after(history, origins, since):
        if change.other in origins:
            origins[change.path] = origins.pop(change.other)
    return {then: now for now, then in origins.items()}
