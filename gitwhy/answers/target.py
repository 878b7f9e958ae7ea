"""The file or folder that a question is about."""

import os
import posixpath
import re
from functools import cached_property

from gitwhy import limits
from gitwhy.answers.timing import HISTORY
from gitwhy.errors import GitWhyError
from gitwhy.git.objects import Entry, read_blobs
from gitwhy.history.lineage import Lineage, follow, follow_folder
from gitwhy.ledger.view import View
from gitwhy.text.filenames import name_of

_LINES = re.compile(r"(.+?)(?::(\d{1,9})(?:[-,](\d{1,9})|:\d*:?)?|#L(\d{1,9})(?:-L(\d{1,9}))?)", re.S)


def from_root(view: View, typed: str) -> str | None:
    """A path as typed in the current folder, relative to the root; None if it leads outside."""
    if "\0" in typed:
        return None
    if os.path.isabs(typed) and view.repo.root:
        folder, name = os.path.split(os.path.normpath(typed))
        inside = [os.path.join(os.path.realpath(folder), name), os.path.realpath(typed)]
        found = next((path for path in inside if (path + os.sep).startswith(os.path.join(view.repo.root, ""))), None)
        path = os.path.relpath(found, view.repo.root).replace(os.sep, "/") if found else ".."
    else:
        path = posixpath.normpath(posixpath.join(view.repo.prefix, typed.replace(os.sep, "/")))
    return None if path.startswith(("../", "/")) or path == ".." else "" if path == "." else path


def is_present(view: View, typed: str) -> bool:
    path = from_root(view, typed) if typed else None
    return path is not None and (bool(view.worktree and view.worktree.exists(path)) or bool(view.tree.under([path])))


def without_lines(view: View, typed: str) -> tuple[str, tuple[int, int] | None]:
    """Takes `:40`, `:40-62`, an editor's `:40:7` and a forge's `#L40` off a path, unless they are part of its name."""
    match = _LINES.fullmatch(typed)
    if not match or is_present(view, typed):
        return typed, None
    start = int(match[2] or match[4])
    return match[1], (start, int(match[3] or match[5] or start))


class Target:
    def __init__(self, view: View, typed: str) -> None:
        name, self.lines = without_lines(view, typed)
        path = from_root(view, name) if name else None
        if path is None:
            raise GitWhyError(
                f'"{typed}" is not a path inside this repository',
                "give a path below its root, or end a question with ?",
            )
        if self.lines and not 0 < self.lines[0] <= self.lines[1]:
            raise GitWhyError(
                f'"{typed}" is not a range of lines', f"count from 1 and put the lower number first, as in {name}:40-62"
            )
        self.path = path
        self.shown = path or "."
        self._view = view

    @cached_property
    def files(self) -> dict[str, Entry]:
        """The committed files: itself, or those in the folder."""
        return self._view.tree.under([self.path])

    @cached_property
    def exists(self) -> bool:
        worktree = self._view.worktree
        return bool(self.files) or bool(worktree and worktree.exists(self.path))

    @cached_property
    def is_folder(self) -> bool:
        if self.files or not self.path:
            return self.path not in self.files
        worktree = self._view.worktree
        if worktree and worktree.exists(self.path):
            return os.path.isdir(f"{worktree.root}/{self.path}") and not worktree.is_link(self.path)
        with self._view.project.deadline.part(HISTORY):
            return any(change.path != self.path for change in self._view.history.changes([self.path])[:1])
        return False

    @cached_property
    def lineage(self) -> Lineage:
        """A shallow clone's boundary seems to add every file, and is left out."""
        lineage = (follow_folder if self.is_folder else follow)(self._view.history, self.path)
        shallow = self._view.repo.shallow
        changes = (
            [change for change in lineage.changes if change.commit.oid not in shallow] if shallow else lineage.changes
        )
        return lineage._replace(changes=changes, birth=lineage.birth if lineage.birth in changes[-1:] else None)

    @cached_property
    def source(self) -> tuple[str, bytes] | None:
        """The file's blob id and content: the working file where there is one."""
        worktree, entry = self._view.worktree, self.files.get(self.path)
        content = worktree.read(self.path, limits.SOURCE_BYTES) if worktree else None
        found: dict[str, bytes | None]
        if worktree and content is not None:
            found = {worktree.id_of(self.path, content): content} if len(content) <= limits.SOURCE_BYTES else {"": None}
        else:
            found = dict(
                read_blobs(self._view.repo, [entry.oid] if entry and entry.is_file else [], limits.SOURCE_BYTES)
            )
        for blob, text in found.items():
            if text is not None:
                return blob, text
            self._view.warn([f"{self.path}: its comments were not read: {limits.too_large(limits.SOURCE_BYTES)}"])
        return None

    def near_misses(self) -> list[str]:
        """For a path that doesn't exist: where it went, or what may have been meant."""
        from difflib import get_close_matches

        from gitwhy.ledger.renames import names_today

        files = self._view.tree.files
        if self.lineage.changes:
            last = self.lineage.changes[0]
            moved = (
                names_today(self._view.history, [last.other], last.commit.seq)
                if last.other and not self.is_folder
                else {}
            )
            return [path for path in moved.values() if path in files]
        by_name: dict[str, list[str]] = {}
        for path in (*files, *{path.rpartition("/")[0] for path in files} - {""}):
            by_name.setdefault(name_of(path).lower(), []).append(path)
        name = name_of(self.path).lower()[:100]
        names = [name] if name in by_name else get_close_matches(name, by_name, 5, 0.7)
        paths = sorted(path for each in names for path in by_name[each])
        return get_close_matches(self.path[:300], paths, 3, 0)
