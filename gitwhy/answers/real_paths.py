"""The tracked file that a path stands for, when it is a symbolic link or is typed in another letter case."""

import os
import posixpath
import unicodedata

from gitwhy.context.snapshot import Snapshot
from gitwhy.git.objects import read_blob
from gitwhy.git.process import path_text
from gitwhy.text.filenames import folder_of, self_and_folders

_LINK_MODE = "120000"
_MOST_LINKS = 8
_LINK_BYTES = 4096


def real_path(snapshot: Snapshot, path: str) -> str:
    """Returns the path in the repository that `path` leads to, which is itself if it leads nowhere else there."""
    found = path
    for _ in range(_MOST_LINKS):
        other = _behind_link(snapshot, found) or _in_tracked_case(snapshot, found)
        if other is None:
            break
        found = other
    return found if found != path and snapshot.tree.under([found]) else path


def _behind_link(snapshot: Snapshot, path: str) -> str | None:
    for link in filter(None, self_and_folders(path)):
        if (target := _target_of(snapshot, link)) is not None:
            joined = posixpath.normpath(posixpath.join(folder_of(link), target) + path[len(link) :])
            return None if joined.startswith(("/", "..")) or joined == "." else joined
    return None


def _target_of(snapshot: Snapshot, path: str) -> str | None:
    if worktree := snapshot.worktree:
        if not worktree.is_link(path):
            return None
        target = os.readlink(f"{worktree.root}/{path}")
        return os.path.relpath(target, f"{worktree.root}/{folder_of(path)}") if os.path.isabs(target) else target
    entry = snapshot.tree.entry(path)
    content = read_blob(snapshot.repo, entry.oid, _LINK_BYTES) if entry and entry.mode == _LINK_MODE else None
    return None if content is None or b"\0" in content else path_text(content)


def _in_tracked_case(snapshot: Snapshot, path: str) -> str | None:
    """Git sets `core.ignoreCase` where the file system takes either case for the same file."""
    if not snapshot.repo.is_on("core.ignorecase") or not path or snapshot.tree.tracks(path):
        return None
    wanted, depth = _folded(path), path.count("/") + 1
    matches = {"/".join(each.split("/")[:depth]) for each in snapshot.tree.files if _folded(each).startswith(wanted)}
    same = [each for each in matches if _folded(each) == wanted]
    return same[0] if len(same) == 1 else None


def _folded(path: str) -> str:
    return unicodedata.normalize("NFC", path).casefold()
