"""A file as the editor holds it."""

import os
import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from itertools import accumulate

from pygls.uris import to_fs_path

from gitwhy import limits
from gitwhy.answers.target import Target
from gitwhy.context.snapshot import Snapshot
from gitwhy.git.objects import blob_id
from gitwhy.lazy import cached_property
from gitwhy.reasons.passage import FileText
from gitwhy.text.decoding import decode, encoding_of, lines_of


def path_at(uri: str) -> str | None:
    """Returns the path that an address stands for, or None if it is no file on this machine."""
    path = to_fs_path(re.sub(r"(?i)^file://localhost/", "file:///", uri))
    # Only Windows can open a file on another host, and there the path has backslashes.
    return None if path is None or path.startswith("//") else path


def folder_at(path: str) -> str:
    """Returns the folder from which git finds a path's repository. A new file's own folder may not exist yet."""
    folder = os.path.realpath(path)
    while not os.path.isdir(folder) and folder != os.path.dirname(folder):
        folder = os.path.dirname(folder)
    return folder


@dataclass
class Buffer:
    """An open file, by its absolute path, with a text that may not be saved.

    The editor counts lines from 0, and ends one at a lone carriage return too. Git counts from 1, and does not.
    """

    path: str
    text: str

    @cached_property
    def lines(self) -> list[str]:
        """The editor's lines, with their ends."""
        return re.findall(r"[^\r\n]*(?:\r\n?|\n|\Z)", self.text)

    @cached_property
    def _git_numbers(self) -> list[int]:
        return list(accumulate((line.endswith("\n") for line in self.lines[:-1]), initial=1))

    def git_line(self, index: int) -> int | None:
        """Returns git's number for one of the editor's lines, or None if it has only blanks and brackets."""
        return self._git_numbers[index] if any(map(str.isalnum, "".join(self.lines[index : index + 1]))) else None

    def editor_lines(self, number: int) -> range:
        """Returns the editor's lines that make up one of git's, or the nearest that there is."""
        number = max(1, min(number, self._git_numbers[-1]))
        return range(bisect_left(self._git_numbers, number), bisect_right(self._git_numbers, number))

    def target_in(self, snapshot: Snapshot) -> Target | None:
        """Returns the file with this text; None if it is too large or in no working tree, as git's own files are."""
        if snapshot.worktree is None or len(self.text) > limits.SOURCE_BYTES:
            return None
        target = Target(snapshot, os.path.realpath(self.path))
        on_disk = snapshot.worktree.read(target.path, limits.SOURCE_BYTES)
        saved = None if on_disk is None else target.source
        # An unchanged text is read from the disk, since the cache may know those very bytes.
        forms = {saved.content, on_disk or b""} if saved else set()
        if all(lines_of(decode(form)) != lines_of(self.text) for form in forms):
            content = self._encoded_like(saved.content if saved else b"")
            target.read_as(FileText(target.path, blob_id(snapshot.repo, content), content))
        return target

    def _encoded_like(self, saved: bytes) -> bytes:
        """Returns the text in the saved file's encoding, so that its unchanged lines are the committed bytes."""
        return self.text.encode("utf-8" if saved.isascii() else encoding_of(saved), "replace")
