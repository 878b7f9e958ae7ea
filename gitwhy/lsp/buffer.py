"""A file as the editor holds it."""

import os
from typing import NamedTuple

from gitwhy import limits
from gitwhy.answers.target import Target
from gitwhy.context.snapshot import Snapshot
from gitwhy.git.objects import blob_id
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
