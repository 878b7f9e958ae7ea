"""Exchanging events with a remote: fetch, take the union, push without force."""

import time
from typing import NamedTuple

from gitwhy.errors import GitWhyError
from gitwhy.events.store import advance, merged_commit, tips, tracking_ref
from gitwhy.git import transport
from gitwhy.git.notes import read_notes, swap_ref
from gitwhy.git.people import Person, identity
from gitwhy.git.repository import NOTES_REF, Repository

_TRIES = 20


class Exchange(NamedTuple):
    remote: str
    received: int
    sent: int


def refspec(remote: str) -> str:
    """A glob, since an exact refspec fails while the remote has no notes. It never writes the local notes ref."""
    return f"+{NOTES_REF}*:{tracking_ref(remote)}*"


def sync(repo: Repository, remote: str, *, fetch_only: bool = False) -> Exchange:
    before = tips(repo)
    known = _notes(repo, before.local, *before.remotes.values())
    by = _merger(repo)
    refusal = None
    previous: str | None = ""
    for attempt in range(_TRIES):
        transport.fetch(repo, remote, refspec(remote))
        now = tips(repo)
        theirs = now.remotes.get(remote)
        # A push that failed while the remote stood still was refused; one more try rules out a held lock.
        if refusal and theirs == previous and ("lock" not in refusal or attempt > 5):
            break
        ours = [now.local, before.remotes.get(remote), *now.remotes.values()]
        merged = merged_commit(repo, [theirs, *ours], by)
        sent = 0 if fetch_only else len(_notes(repo, merged) - _notes(repo, theirs))
        if merged and sent:
            if refusal := transport.push(repo, remote, f"{merged}:{NOTES_REF}"):
                previous = theirs
                time.sleep(0.05 * attempt)
                continue
            swap_ref(repo, tracking_ref(remote), merged, theirs)
        _adopt(repo, merged if sent or fetch_only else theirs, by)
        return Exchange(remote, len(_notes(repo, theirs) - known), sent)
    if lost := _notes(repo, before.remotes.get(remote)) - _notes(repo, *tips(repo).remotes.values()):
        _adopt(repo, before.remotes[remote], by)
        refusal = f"{refusal} ({len(lost)} events that the remote has dropped are kept here)"
    raise GitWhyError(
        f"{remote} refused the events: {refusal}",
        f"you need the right to push {NOTES_REF}; `git why sync --fetch-only` only receives",
    )


def _adopt(repo: Repository, commit: str | None, by: Person) -> None:
    advance(repo, lambda tip: merged_commit(repo, [commit, tip], by))


def _notes(repo: Repository, *commits: str | None) -> set[str]:
    return {blob for commit in set(commits) for blob in read_notes(repo, commit).values()}


def _merger(repo: Repository) -> Person:
    """A merge decides nothing, so it needs no identity, and a CI runner has none."""
    try:
        return identity(repo)[0]
    except GitWhyError:
        return Person("git why", "gitwhy@localhost")
