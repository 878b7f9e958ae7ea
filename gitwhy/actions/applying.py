"""Carrying out planned edits and events: all of them, or none."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from gitwhy import limits
from gitwhy.errors import GitWhyError, UnreadableError
from gitwhy.events.event import Event
from gitwhy.events.store import append
from gitwhy.git.repository import Repository
from gitwhy.git.worktree import Worktree


class Edit(NamedTuple):
    path: str
    before: bytes | None
    """None for a new file."""
    after: bytes


@contextmanager
def editing(path: str, hint: str) -> Iterator[None]:
    try:
        yield
    except UnreadableError as error:
        raise GitWhyError(f"{path} can't be edited: {error}", hint) from None


def current_content(worktree: Worktree, path: str) -> bytes:
    content = worktree.read(path, limits.DOCUMENT_BYTES)
    if content is None:
        raise GitWhyError(
            f"{path} is not a plain file in the working tree, so it can't be edited",
            "check it out first; a status can also be recorded without editing, with --no-edit",
        )
    return content


def apply(repo: Repository, edits: Sequence[Edit], events: Sequence[Event] = (), summary: str = "") -> list[Event]:
    """Files go first. Killed halfway, that leaves an uncommitted edit with no event, which changes no authority."""
    worktree = Worktree(repo, repo.root or "")
    edits = [edit for edit in edits if edit.after != edit.before]
    for edit in edits:
        now = worktree.read(edit.path, limits.DOCUMENT_BYTES)
        if now not in (edit.before, edit.after) or (now is None and worktree.exists(edit.path)):
            raise GitWhyError(f"{edit.path} changed while this command ran", "nothing was changed; run it again")
    written: list[Edit] = []
    try:
        for edit in edits:
            worktree.write(edit.path, edit.after)
            written.append(edit)
        blobs = worktree.blob_ids([edit.path for edit in edits])
        stamped = [
            event._replace(record=event.record._replace(blob=blobs[event.record.path]))
            if event.record and event.record.path in blobs
            else event
            for event in events
        ]
        return append(repo, stamped, summary) if stamped else []
    except GitWhyError:
        for edit in written:
            if edit.before is None:
                worktree.remove(edit.path)
            else:
                worktree.write(edit.path, edit.before)
        raise
