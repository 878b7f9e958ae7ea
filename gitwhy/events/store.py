"""Reading and adding to the log. Each event is a blob, stored as a note on itself."""

import re
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from gitwhy import limits
from gitwhy.cache.cached import cached
from gitwhy.errors import GitWhyError, UnreadableError
from gitwhy.events.event import Event, decode, encode, with_signature
from gitwhy.events.own import add_own_notes
from gitwhy.git.notes import commit_notes, notes_ever_in, read_notes, swap_ref, write_blob
from gitwhy.git.objects import blob_id, read_blobs
from gitwhy.git.people import Person
from gitwhy.git.repository import NOTES_REF, SPARE_REF, TRACKING_REFS, Repository
from gitwhy.git.signing import can_sign, sign
from gitwhy.problems import Problem, ProblemKind

_GIVE_UP_SECONDS = 60
_STUCK_TRIES = 12
"""If the ref refuses this often and nobody else moves it, its lock was left behind."""
_PAUSE_SECONDS = 0.02
_SHORT_ID = 12
_TRACKED_NAME = re.compile(rf":{TRACKING_REFS}(.+)/gitwhy\*$")
_NOT_FETCHED = "this partial clone lacks some events, so acceptances may be missing; `git why sync` brings them"


class Tips(NamedTuple):
    """The commits that the notes refs point at, which is all that the log depends on."""

    local: str | None
    remotes: dict[str, str]
    """The tracking refs' commits, by remote. Only `init` and `sync` make such refs."""
    displaced: str | None = None
    """What the local ref held before a fetch overwrote it."""


class EventLog(NamedTuple):
    """Every event that can be read, oldest first, and a message for each that can't."""

    events: list[Event]
    notes: dict[str, str]
    """The blob of the note that holds each event, by the event's id. They differ where a note has several lines."""
    unshared: list[str]
    """The ids that no remote is known to have. Empty where there is no remote."""
    problems: list[Problem]


def tracking_ref(remote: str) -> str:
    """Returns the name of the ref that holds a remote's events as they were last fetched."""
    return f"{TRACKING_REFS}{remote}/gitwhy"


def tips(repo: Repository) -> Tips:
    """Returns where the local notes ref and those of the configured remotes are now."""
    refs = repo.refs(NOTES_REF, TRACKING_REFS, SPARE_REF)
    # `git remote rename` leaves our refspec, and the ref that it fills, under the remote's old name.
    fetched = (_TRACKED_NAME.search(value) for key, value in repo.config if key.endswith(".fetch"))
    names = {*repo.remotes, *(match[1] for match in fetched if match)}
    remotes = {name: refs[tracking_ref(name)] for name in sorted(names) if tracking_ref(name) in refs}
    return Tips(refs.get(NOTES_REF), remotes, _displaced(repo, refs.get(NOTES_REF), refs.get(SPARE_REF)))


def has_never_fetched(repo: Repository, at: Tips) -> bool:
    """Tells whether there are remotes, and none was ever asked for its events. One that has none leaves no ref."""
    has_synced = any(repo.is_on(f"remote.{name}.gitwhysynced") for name in repo.remotes)
    return bool(repo.remotes) and not at.remotes and not has_synced


def _displaced(repo: Repository, local: str | None, spare: str | None) -> str | None:
    """Returns the spare ref's commit if a fetch may have taken its events from the notes ref.

    Where no refspec writes that ref, deleting it or moving it back is the user's own doing, and stands.
    """
    if spare in (None, local):
        return None
    targets = (value.rpartition(":")[2] for key, value in repo.config if key.endswith(".fetch"))
    is_fetched_into = any(fnmatchcase(NOTES_REF, target) for target in targets)
    shared = repo.merge_base(spare, local) if spare and local else None
    if shared == spare:
        return None
    return spare if is_fetched_into or (local is not None and shared != local) else None


@cached
def read_log(repo: Repository, at: Tips) -> EventLog:
    """Returns the events of this clone and of its remotes together. Removing a note on a remote hides nothing."""
    problems = []
    blobs_by_commit = {}
    for commit in dict.fromkeys(filter(None, [at.local, at.displaced, *at.remotes.values()])):
        try:
            is_remote = commit in at.remotes.values()
            blobs_by_commit[commit] = notes_ever_in(repo, commit) if is_remote else {*read_notes(repo, commit).values()}
        except GitWhyError as error:
            message = f"the notes at {commit[:_SHORT_ID]} can't be read: {error.message}"
            problems.append(Problem(ProblemKind.UNREADABLE_EVENT, commit, message))
    blobs = sorted(set().union(*blobs_by_commit.values()))
    shared = {blob for commit in at.remotes.values() for blob in blobs_by_commit.get(commit, ())}
    events: dict[str, Event] = {}
    holders: dict[str, str] = {}
    unshared = []
    notes = dict(read_blobs(repo, blobs, limits.EVENT_BYTES))
    if repo.partial and len(notes) < len(blobs):
        problems.append(Problem(ProblemKind.INCOMPLETE_CLONE, "", _NOT_FETCHED))
    for blob, content in notes.items():
        found, complaints = _read_note(repo, content)
        events.update((event.id, event) for event in found)
        holders.update((event.id, blob) for event in found)
        for complaint in complaints:
            message = f"event {blob[:_SHORT_ID]} in {NOTES_REF} was skipped: {complaint}"
            problems.append(Problem(ProblemKind.UNREADABLE_EVENT, blob, message))
        if repo.remotes and blob not in shared:
            unshared += [event.id for event in found]
    in_order = sorted(events.values(), key=lambda event: (event.time, event.id))
    return EventLog(in_order, holders, unshared, list(dict.fromkeys(problems)))


def _read_note(repo: Repository, content: bytes | None) -> tuple[list[Event], list[str]]:
    """Returns the events on a note's lines, and what is wrong with its other lines. `git notes merge` joins notes."""
    if content is None:
        return [], [limits.too_large(limits.EVENT_BYTES)]
    events, complaints = [], []
    for line in filter(bytes.strip, content.split(b"\n")):
        try:
            events.append(decode(line, blob_id(repo, line + b"\n")))
        except UnreadableError as error:
            complaints.append(str(error))
    return events, complaints


def append(repo: Repository, events: Sequence[Event], summary: str, *, has_approvers: bool = False) -> list[Event]:
    """Stores all the events in one step, or none, and returns them with their ids.

    Where there are approvers, they are signed if git is set up to sign.
    """
    lines = [encode(event) for event in events]
    if has_approvers and can_sign(repo):
        lines = [with_signature(line, sign(repo, line)) for line in lines]
    for line in lines:
        try:
            decode(line, "")
        except UnreadableError as error:
            raise GitWhyError(
                f"the event can't be recorded: {error}", "shorten its text or its list of paths"
            ) from None
    blobs = [write_blob(repo, line) for line in lines]
    add_own_notes(repo, blobs)
    author = Person(events[0].name, events[0].email)
    displaced = tips(repo).displaced

    def extended(tip: str | None) -> str:
        tip = merged_commit(repo, [tip, displaced], author) if displaced else tip
        notes = union(read_notes(repo, tip), {blob: blob for blob in blobs})
        return commit_notes(repo, notes, [tip] if tip else [], summary, author)

    advance(repo, extended)
    return [event._replace(id=blob) for event, blob in zip(events, blobs, strict=True)]


def union(*sides: Mapping[str, str]) -> dict[str, str]:
    """Returns the notes of all sides. Where someone edited a note by hand, both versions are kept, each on itself."""
    merged: dict[str, str] = {}
    for side in sides:
        for name, blob in side.items():
            other = merged.setdefault(name, blob)
            if other != blob:
                merged[blob], merged[other] = blob, other
                # The name keeps the unedited version if there is one, and else the same one in every clone.
                merged[name] = name if name in (blob, other) else min(blob, other)
    return merged


def merged_commit(repo: Repository, commits: Iterable[str | None], by: Person) -> str | None:
    """Returns a commit that descends from all of `commits` and has every note of each: one of them, if one does."""
    parents = list(dict.fromkeys(filter(None, commits)))
    sides = [read_notes(repo, parent) for parent in parents]
    notes = union(*sides)
    for parent, side in zip(parents, sides, strict=True):
        if side == notes and all(other == parent or repo.merge_base(other, parent) == other for other in parents):
            return parent
    return commit_notes(repo, notes, parents, "Merge events", by) if parents else None


def advance(repo: Repository, step: Callable[[str | None], str | None]) -> None:
    """Moves the local ref by compare-and-swap, building on whatever a parallel command put there first."""
    give_up = time.monotonic() + _GIVE_UP_SECONDS
    stuck = 0
    tip = repo.refs(NOTES_REF).get(NOTES_REF)
    while True:
        new = step(tip)
        if not new or new == tip:
            return
        complaint = swap_ref(repo, NOTES_REF, new, tip)
        if not complaint:
            repo.git.line("update-ref", SPARE_REF, new)
            return
        before, tip = tip, repo.refs(NOTES_REF).get(NOTES_REF)
        stuck = stuck + 1 if tip == before else 0
        if stuck > _STUCK_TRIES or time.monotonic() > give_up:
            raise GitWhyError(
                f"{NOTES_REF} can't be updated: {complaint.splitlines()[0]}",
                "if no other git command is running, remove the .lock file that a killed one left, and try again",
            )
        time.sleep(_PAUSE_SECONDS * stuck)
