"""Parts of a tree's listing that are kept between commands, since a large tree takes long to list again."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from gitwhy.git.objects import Entry

if TYPE_CHECKING:
    from gitwhy.context.snapshot import Snapshot


class _Listing(NamedTuple):
    commit: str | None
    entries: dict[str, Entry]


def files_where(snapshot: "Snapshot", name: str, is_wanted: Callable[[str], bool]) -> dict[str, Entry]:
    """The files whose paths pass a test, in order. They are kept under `name`, which must always mean the same test."""
    slot, tree = snapshot.slot("listing", name), snapshot.tree
    last = snapshot.memo.get(_Listing, slot)
    deltas = tree.difference_from(last.commit) if last else None
    if last is None or deltas is None:
        entries = {path: entry for path, entry in tree.files.items() if is_wanted(path)}
    else:
        changed = {delta.path for delta in deltas if is_wanted(delta.path)}
        entries = {path: entry for path, entry in last.entries.items() if path not in changed}
        entries |= {path: entry for path, entry in tree.under(changed).items() if path in changed}
    files = dict(sorted(entries.items()))
    snapshot.memo.note(slot, None, _Listing(snapshot.tip, files))
    return files
