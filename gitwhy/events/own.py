"""Which events were made in this clone. Only the clone can tell that: an event's name and address are just text.

The ids of their notes are listed in a file in the git directory, which no fetch, push or clone carries.
"""

import contextlib
from collections.abc import Iterable
from pathlib import Path

from gitwhy.cache.cached import cached
from gitwhy.git.notes import NotesUpdate, notes_added_by, updates_of
from gitwhy.git.repository import NOTES_REF, Repository

_FILE = "gitwhy-own-events"
_BY_GIT_NOTES = "notes: Notes added by"
_BY_VERSION_0_1 = "git why"
_SECONDS_TO_RECORD = 5


def own_notes(repo: Repository, tip: str | None) -> frozenset[str]:
    """Returns the blobs of the notes that were written here. `tip` is where the local notes ref points."""
    listed: set[str] = set()
    with contextlib.suppress(OSError):
        listed = set(Path(repo.common_dir, _FILE).read_text("ascii", "replace").split())
    found = set(_in_reflog(repo, tip) if tip else ()) - listed
    # A reflog expires, so what it shows is copied. Where nothing can be written, it is read again next time.
    with contextlib.suppress(OSError):
        add_own_notes(repo, sorted(found))
    return frozenset(listed | found)


def add_own_notes(repo: Repository, blobs: Iterable[str]) -> None:
    """Lists notes as written here."""
    if lines := "".join(f"{blob}\n" for blob in blobs):
        with open(Path(repo.common_dir, _FILE), "a", encoding="ascii") as file:
            file.write(lines)


@cached
def _in_reflog(repo: Repository, tip: str) -> list[str]:
    """The notes that `git notes add` wrote here, or version 0.1, which kept no list. `tip` renews the result."""
    updates = updates_of(repo, NOTES_REF)
    return notes_added_by(repo, [update.commit for update in updates if _was_written_here(update, repo)])


def _was_written_here(update: NotesUpdate, repo: Repository) -> bool:
    if update.message.startswith(_BY_GIT_NOTES):
        return True
    # Version 0.1 logged `sync` with the same words. But there, the commit was made earlier and by another user.
    is_fresh = 0 <= update.time - update.commit_time <= _SECONDS_TO_RECORD
    is_by_this_user = update.email == update.commit_email or not repo.remotes
    return update.message == _BY_VERSION_0_1 and is_fresh and is_by_this_user
