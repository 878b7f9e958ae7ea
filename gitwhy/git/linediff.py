"""How many lines differ between two versions of a file."""

from typing import NamedTuple


class LineChange(NamedTuple):
    changed: int
    """Lines added plus lines deleted."""
    total: int
    """Lines before plus lines after."""


def line_change(old: bytes, new: bytes) -> LineChange:
    """Diffs in this process, where no attribute, driver or diff setting applies. A binary file has no lines."""
    if b"\0" in old[:8000] or b"\0" in new[:8000]:
        return LineChange(0, 0)
    old, new = old.replace(b"\r\n", b"\n"), new.replace(b"\r\n", b"\n")
    total = sum(side.count(b"\n") + (side[-1:] not in b"\n") for side in (old, new))
    if old == new or not old or not new:
        return LineChange(0 if old == new else total, total)

    import pygit2

    _, added, deleted = pygit2.Patch.create_from(old, new, context_lines=0).line_stats
    return LineChange(added + deleted, total)
