"""A file as the editor holds it."""

import os
from typing import NamedTuple

from gitwhy import limits
from gitwhy.answers.target import Target
from gitwhy.context.snapshot import Snapshot
from gitwhy.reasons.passage import FileText
from gitwhy.text.decoding import decode, encoding_of, lines_of


class Buffer(NamedTuple):
    """An open file, by its absolute path, with a text that may not be saved."""

    path: str
    text: str

    @property
    def folder(self) -> str:
        """The folder from which git finds its repository. A new file's own folder may not exist yet."""
        folder = os.path.dirname(os.path.realpath(self.path))
        while not os.path.isdir(folder) and folder != os.path.dirname(folder):
            folder = os.path.dirname(folder)
        return folder

    def target_in(self, snapshot: Snapshot) -> Target | None:
        """Returns the file with this text; None if it is too large or in no working tree, as git's own files are."""
        if snapshot.worktree is None or len(self.text) > limits.SOURCE_BYTES:
            return None
        target = Target(snapshot, os.path.realpath(self.path))
        saved = target.source if snapshot.worktree.exists(target.path) else None
        # An unchanged text is read from the disk, since the cache may know those very bytes.
        if saved is None or lines_of(decode(saved.content)) != lines_of(self.text):
            content = self._encoded_like(saved.content if saved else b"")
            target.read_as(FileText(target.path, snapshot.worktree.id_of(target.path, content), content))
        return target

    def _encoded_like(self, saved: bytes) -> bytes:
        """Returns the text in the saved file's encoding, so that its unchanged lines are the committed bytes."""
        return self.text.encode("utf-8" if saved.isascii() else encoding_of(saved), "replace")
