"""Exchanging events with a remote: fetch, take the union, push without force."""

import time
from typing import NamedTuple

from gitwhy.errors import GitWhyError
from gitwhy.events.store import advance, merged_commit, tips, tracking_ref
from gitwhy.git import transport
from gitwhy.git.notes import read_notes, swap_ref
from gitwhy.git.people import Person, identity_or_tool
from gitwhy.git.repository import NOTES_REF, Repository

_TRIES = 20
_TRIES_AT_A_HELD_LOCK = 6
_PAUSE_SECONDS = 0.05


class Exchange(NamedTuple):
    """The blobs of the notes that came from a remote, and how many went to it."""

    remote: str
    received: set[str]
    sent: int


def refspec(remote: str) -> str:
    """Returns what to fetch from a remote. It is a glob, since an exact refspec fails while the remote has no notes."""
    return f"+{NOTES_REF}*:{tracking_ref(remote)}*"


def sync(repo: Repository, remote: str, *, fetch_only: bool = False) -> Exchange:
    """Returns what was exchanged. If somebody else pushes first, it fetches and tries again."""
    before = tips(repo)
    known = _notes(repo, before.local, before.displaced, *before.remotes.values())
    by = identity_or_tool(repo)
    refusal = None
    refused_at = None
    for attempt in range(_TRIES):
        transport.fetch(repo, remote, refspec(remote))
        now = tips(repo)
        if repo.partial:
            transport.fetch_missing(repo, remote, list(now.remotes.values()))
        theirs = now.remotes.get(remote)
        if refusal and theirs == refused_at and not _is_worth_retrying(refusal, attempt):
            break
        ours = [now.local, now.displaced, before.remotes.get(remote), *now.remotes.values()]
        merged = merged_commit(repo, [theirs, *ours], by)
        sent = 0 if fetch_only else len(_notes(repo, merged) - _notes(repo, theirs))
        if merged and sent:
            if refusal := transport.push(repo, remote, f"{merged}:{NOTES_REF}"):
                refused_at = theirs
                time.sleep(_PAUSE_SECONDS * attempt)
                continue
            swap_ref(repo, tracking_ref(remote), merged, theirs)
        _adopt(repo, merged if sent or fetch_only or now.displaced else theirs, by)
        return Exchange(remote, _notes(repo, theirs) - known, sent)
    if lost := _notes(repo, before.remotes.get(remote)) - _notes(repo, *tips(repo).remotes.values()):
        _adopt(repo, before.remotes[remote], by)
        refusal = f"{refusal} ({len(lost)} events that the remote has dropped are kept here)"
    raise GitWhyError(
        f"{remote} refused the events: {refusal}",
        f"you need the right to push {NOTES_REF}; `git why sync --fetch-only` only receives",
    )


def _is_worth_retrying(refusal: str, attempt: int) -> bool:
    """Tells whether to repeat a push that failed while the remote stood still. Only a held lock goes away."""
    return "lock" in refusal and attempt < _TRIES_AT_A_HELD_LOCK


def _adopt(repo: Repository, commit: str | None, by: Person) -> None:
    """Merges a commit's events into the local notes ref."""
    advance(repo, lambda tip: merged_commit(repo, [commit, tip], by))


def _notes(repo: Repository, *commits: str | None) -> set[str]:
    """Returns the blobs of the notes in any of these commits."""
    return {blob for commit in set(commits) for blob in read_notes(repo, commit).values()}
