"""Carrying out planned edits and events: all of them, or none."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from gitwhy import limits
from gitwhy.cache.recovery import holding_lock
from gitwhy.errors import GitWhyError, UnreadableError
from gitwhy.events.event import Event
from gitwhy.events.store import append
from gitwhy.git.repository import Repository
from gitwhy.git.worktree import Worktree


class PlannedEdit(NamedTuple):
    """A planned change to one file, with the content that the plan was made from."""

    path: str
    before: bytes | None
    """None for a new file."""
    after: bytes


@contextmanager
def editing(path: str, hint: str) -> Iterator[None]:
    """Turns a text that can't be read, inside the block, into a refusal to edit `path`."""
    try:
        yield
    except UnreadableError as error:
        raise GitWhyError(f"{path} can't be edited: {error}", hint) from None


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Keeps every other command that edits records in this clone waiting, from its planning to its last write."""
    repo = Repository()
    repo.git.close()
    with holding_lock(repo.common_dir, "edits"):
        yield


def current_content(worktree: Worktree, path: str) -> bytes:
    """Returns a file's bytes in the working tree, or refuses if it is no plain file there."""
    content = worktree.read(path, limits.DOCUMENT_BYTES)
    if content is None:
        raise GitWhyError(
            f"{path} is not a plain file in the working tree, so it can't be edited",
            "check it out first; a status can also be recorded without editing, with --no-edit",
        )
    return content


def apply(
    repo: Repository,
    edits: Sequence[PlannedEdit],
    events: Sequence[Event] = (),
    summary: str = "",
    *,
    has_approvers: bool = False,
) -> list[Event]:
    """Writes the files and stores the events, and returns the events with their ids.

    Files go first. Killed halfway, that leaves an uncommitted edit with no event, which changes no authority.
    """
    worktree = Worktree(repo, repo.root or "")
    edits = [edit for edit in edits if edit.after != edit.before]
    for edit in edits:
        if _changed_since_planning(worktree, edit):
            raise GitWhyError(f"{edit.path} changed while this command ran", "nothing was changed; run it again")
    written: list[PlannedEdit] = []
    try:
        for edit in edits:
            worktree.write(edit.path, edit.after)
            written.append(edit)
        blobs = worktree.blob_ids([edit.path for edit in edits])
        events = [_with_edited_blob(event, blobs) for event in events]
        return append(repo, events, summary, has_approvers=has_approvers) if events else []
    except GitWhyError:
        for edit in written:
            _undo(worktree, edit)
        raise


def _changed_since_planning(worktree: Worktree, edit: PlannedEdit) -> bool:
    """Tells whether somebody else has written there. A parallel command that made the same edit does no harm."""
    now = worktree.read(edit.path, limits.DOCUMENT_BYTES)
    is_no_plain_file = now is None and worktree.exists(edit.path)
    return is_no_plain_file or now not in (edit.before, edit.after)


def _with_edited_blob(event: Event, blobs: Mapping[str, str]) -> Event:
    """Returns the event, naming the blob that its record will have once the edit is committed."""
    if event.record and event.record.path in blobs:
        return event._replace(record=event.record._replace(blob=blobs[event.record.path]))
    return event


def _undo(worktree: Worktree, edit: PlannedEdit) -> None:
    if edit.before is None:
        worktree.remove(edit.path)
    else:
        worktree.write(edit.path, edit.before)
