"""The file or folder that a question is about."""

import os
import posixpath
import re
from typing import NamedTuple

from gitwhy import limits
from gitwhy.answers.real_paths import real_path
from gitwhy.answers.timing import HISTORY
from gitwhy.context.snapshot import Snapshot
from gitwhy.errors import GitWhyError
from gitwhy.git.objects import Entry, blob_id, read_blobs
from gitwhy.history.commit import Act
from gitwhy.history.lineage import Lineage, follow, follow_folder
from gitwhy.history.other_projects import is_of_another_project
from gitwhy.lazy import cached_property
from gitwhy.problems import Problem, ProblemKind, in_file
from gitwhy.reasons.passage import FileText
from gitwhy.text.filenames import is_source
from gitwhy.tracing.lines.surviving import SurvivingWork, surviving_work

_WITH_LINES = re.compile(
    r"""(?P<name>.+?) (?:
        :(?P<start>\d{1,9}) (?: [-,](?P<end>\d{1,9})                # :40, :40-62, :40,62
                              | :\d*:? )?                           # an editor's :40:7
        | \#L(?P<link_start>\d{1,9}) (?:-L(?P<link_end>\d{1,9}))?   # a forge's #L40-L62
    )""",
    re.S | re.X,
)
_BEFORE_A_SYMBOL = re.compile(r"::?(?=[^\d\s:-])")
# A file's name may have colons too. Each one that is tried costs a look at the tree.
_COLONS_TRIED = 4


class TypedPath(NamedTuple):
    """A path as it was typed, and the lines or the symbol's name that was written behind it."""

    name: str
    lines: tuple[int, int] | None = None
    symbol: str | None = None


def from_root(snapshot: Snapshot, typed: str) -> str | None:
    """A path as typed in the current folder, relative to the root; None if it leads outside."""
    repo = snapshot.repo
    if "\0" in typed:
        return None
    if os.path.isabs(typed) and repo.root:
        path = _inside(repo.root, typed)
    else:
        path = posixpath.normpath(posixpath.join(repo.prefix, typed.replace(os.sep, "/")))
    if path is None or path == ".." or path.startswith(("../", "/")):
        return None
    return "" if path == "." else path


def is_present(snapshot: Snapshot, typed: str) -> bool:
    """Whether a path, as typed, is in the working tree or the commit."""
    path = from_root(snapshot, typed) if typed else None
    if path is None:
        return False
    if (snapshot.worktree and snapshot.worktree.exists(path)) or snapshot.tree.under([path]):
        return True
    return " " not in path and real_path(snapshot, path) != path


def place_of(snapshot: Snapshot, typed: str) -> TypedPath:
    """A path taken apart from what is written behind it, unless that is part of an existing file's name."""
    with_lines, colons = _WITH_LINES.fullmatch(typed), list(_BEFORE_A_SYMBOL.finditer(typed, 1))
    if not (with_lines or colons) or is_present(snapshot, typed):
        return TypedPath(typed)
    if with_lines:
        start = int(with_lines["start"] or with_lines["link_start"])
        return TypedPath(with_lines["name"], (start, int(with_lines["end"] or with_lines["link_end"] or start)))
    for colon in colons[:_COLONS_TRIED]:
        if _names_a_file(snapshot, typed[: colon.start()]):
            return TypedPath(typed[: colon.start()], symbol=typed[colon.end() :])
    return TypedPath(typed)


def _names_a_file(snapshot: Snapshot, typed: str) -> bool:
    """Tells `auth.py::login` and `Makefile:install` from `std::vec`, even where there is a folder `std`."""
    path = from_root(snapshot, typed)
    if not path:
        return False
    return (is_source(path) and " " not in path) or (
        is_present(snapshot, typed) and not Target(snapshot, typed).is_folder
    )


class Target:
    """A file or folder, which need not exist any more, and perhaps some lines or a symbol. The root's path is empty."""

    def __init__(self, snapshot: Snapshot, typed: str) -> None:
        name, lines, self.symbol_name = place_of(snapshot, typed)
        self.lines: tuple[int, int] | None = lines
        path = from_root(snapshot, name) if name else None
        if path is None:
            raise GitWhyError(
                f'"{typed}" is not a path inside this repository',
                "give a path below its root, or end a question with ?",
            )
        if self.lines and not 0 < self.lines[0] <= self.lines[1]:
            raise GitWhyError(
                f'"{typed}" is not a range of lines', f"count from 1 and put the lower number first, as in {name}:40-62"
            )
        self.path: str = real_path(snapshot, path)
        self.shown = self.path or "."
        if self.path != path:
            message = f"{path} is {self.path}, which this answer is about"
            snapshot.repo.warn(Problem(ProblemKind.OTHER_NAME, path, message))
        self.means_symbol: bool = self.symbol_name is not None
        """Whether a symbol is asked about: the one named, or else the one around the lines."""
        self._snapshot = snapshot
        self._worktree = snapshot.worktree
        self._history = snapshot.history

    @property
    def is_part(self) -> bool:
        """Whether some lines or a symbol are asked about, and not the whole file."""
        return self.lines is not None or self.means_symbol

    @cached_property
    def files(self) -> dict[str, Entry]:
        """The committed files: itself, or those in the folder."""
        return self._snapshot.tree.under([self.path])

    @cached_property
    def exists(self) -> bool:
        """Whether it is in the commit or the working tree."""
        return bool(self.files) or bool(self._worktree and self._worktree.exists(self.path))

    @cached_property
    def is_folder(self) -> bool:
        """Whether it is a folder or, if it is gone, was one."""
        if self.files or not self.path:
            return self.path not in self.files
        worktree = self._worktree
        if worktree and worktree.exists(self.path):
            return os.path.isdir(f"{worktree.root}/{self.path}") and not worktree.is_link(self.path)
        with self._snapshot.deadline.part(HISTORY):
            changes = self._history.changes([self.path])
            return bool(changes) and changes[0].path != self.path
        return False

    @cached_property
    def lineage(self) -> Lineage:
        """Its changes under every name that it has had, without a shallow clone's boundary."""
        lineage = follow_folder(self._history, self.path) if self.is_folder else self._of_the_file()
        changes = [change for change in lineage.changes if not change.commit.is_boundary]
        return lineage._replace(changes=changes, birth=lineage.birth if lineage.birth in changes[-1:] else None)

    @cached_property
    def source(self) -> FileText | None:
        """The working file as git would commit it, or else the committed one. None, with a warning, if it is huge."""
        worktree, entry = self._worktree, self.files.get(self.path)
        if worktree and (working := worktree.read_as_stored(self.path, limits.SOURCE_BYTES)) is not None:
            if len(working) <= limits.SOURCE_BYTES:
                return FileText(self.path, blob_id(worktree.repo, working), working)
            self._warn_of_size()
        elif entry and entry.is_file:
            for blob, content in read_blobs(self._snapshot.repo, [entry.oid], limits.SOURCE_BYTES):
                if content is not None:
                    return FileText(self.path, blob, content)
                self._warn_of_size()
        return None

    @cached_property
    def surviving(self) -> SurvivingWork:
        """Which commit each of its lines came from. It is empty for a folder, and for a file that is gone."""
        if self.is_folder or self.source is None:
            return SurvivingWork([], {})
        return surviving_work(self._history, self.path, self.source.content)

    def read_as(self, source: FileText) -> None:
        """Takes an editor's unsaved text for the file, which then need not be on the disk."""
        self.source, self.exists, self.is_folder = source, True, False

    def require_file(self, parts: str) -> None:
        """Raises an error unless it is an existing file, which alone has such parts as lines or symbols."""
        if self.is_folder or not self.exists:
            raise GitWhyError(
                f"{self.shown} is not an existing file, so it has no {parts}", f"ask without them: git why {self.shown}"
            )

    def _of_the_file(self) -> Lineage:
        """A project that was merged in may have had a file of the same name, whose changes are not this one's."""
        lineage = follow(self._history, self.path)
        added = [change.commit.oid for change in lineage.changes if change.act == Act.ADDED]
        if len(added) < 2 or len({is_of_another_project(self._history, oid) for oid in added}) < 2:
            return lineage
        own = [change for change in lineage.changes if not is_of_another_project(self._history, change.commit.oid)]
        return lineage._replace(changes=own, birth=own[-1] if own[-1].begins else None)

    def _warn_of_size(self) -> None:
        complaint = f"its comments were not read: {limits.too_large(limits.SOURCE_BYTES)}"
        self._snapshot.repo.warn(in_file(ProblemKind.SKIPPED_INPUT, self.path, complaint))


def _inside(root: str, absolute: str) -> str | None:
    """An absolute path relative to the root, seen through links to its folder or else to itself."""
    folder, name = os.path.split(os.path.normpath(absolute))
    for path in (os.path.join(os.path.realpath(folder), name), os.path.realpath(absolute)):
        if (path + os.sep).startswith(os.path.join(root, "")):
            return os.path.relpath(path, root).replace(os.sep, "/")
    return None
