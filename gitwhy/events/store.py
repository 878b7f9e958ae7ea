"""Reading and adding to the log. Each event is a blob, stored as a note on itself."""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from gitwhy import limits
from gitwhy.errors import GitWhyError, UnreadableError
from gitwhy.events.event import Event, decode, encode
from gitwhy.git.notes import commit_notes, read_notes, swap_ref, write_blob
from gitwhy.git.objects import blob_id, read_blobs
from gitwhy.git.people import Person
from gitwhy.git.repository import NOTES_REF, TRACKING_REFS, Repository
from gitwhy.problems import Problem, ProblemKind

_PATIENCE_SECONDS = 60
_STUCK_TRIES = 12
"""If the ref refuses this often and nobody else moves it, its lock was left behind."""
_PAUSE_SECONDS = 0.02
_SHORT_ID = 12


class Tips(NamedTuple):
    """The commits that the notes refs point at, which is all that the log depends on."""

    local: str | None
    remotes: dict[str, str]
    """The tracking refs' commits, by remote. Only `init` and `sync` make such refs."""


class EventLog(NamedTuple):
    """Every event that can be read, oldest first, and a message for each that can't."""

    events: list[Event]
    unshared: list[str]
    """The ids that no remote is known to have. Empty where there is no remote."""
    problems: list[Problem]


def tracking_ref(remote: str) -> str:
    """Returns the name of the ref that holds a remote's events as they were last fetched."""
    return f"{TRACKING_REFS}{remote}/gitwhy"


def tips(repo: Repository) -> Tips:
    """Returns where the local notes ref and those of the configured remotes are now."""
    refs = repo.refs(NOTES_REF, TRACKING_REFS)
    return Tips(
        refs.get(NOTES_REF),
        {name: refs[tracking_ref(name)] for name in sorted(repo.remotes) if tracking_ref(name) in refs},
    )


def read_log(repo: Repository, at: Tips) -> EventLog:
    """Returns the events of this clone and of its remotes together."""
    problems = []
    blobs_by_commit = {}
    for commit in dict.fromkeys(filter(None, [at.local, *at.remotes.values()])):
        try:
            blobs_by_commit[commit] = set(read_notes(repo, commit).values())
        except GitWhyError as error:
            message = f"the notes at {commit[:_SHORT_ID]} can't be read: {error.message}"
            problems.append(Problem(ProblemKind.UNREADABLE_EVENT, commit, message))
    blobs = sorted(set().union(*blobs_by_commit.values()))
    shared = {blob for commit in at.remotes.values() for blob in blobs_by_commit.get(commit, ())}
    events: dict[str, Event] = {}
    unshared = []
    for blob, content in read_blobs(repo, blobs, limits.EVENT_BYTES):
        found, complaints = _read_note(repo, content)
        events.update((event.id, event) for event in found)
        for complaint in complaints:
            message = f"event {blob[:_SHORT_ID]} in {NOTES_REF} was skipped: {complaint}"
            problems.append(Problem(ProblemKind.UNREADABLE_EVENT, blob, message))
        if repo.remotes and blob not in shared:
            unshared += [event.id for event in found]
    in_order = sorted(events.values(), key=lambda event: (event.time, event.id))
    return EventLog(in_order, unshared, list(dict.fromkeys(problems)))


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


def append(repo: Repository, events: Sequence[Event], summary: str) -> list[Event]:
    """Stores all the events in one step, or none. Returns them with their ids."""
    lines = [encode(event) for event in events]
    for line in lines:
        try:
            decode(line, "")
        except UnreadableError as error:
            raise GitWhyError(
                f"the event can't be recorded: {error}", "shorten its text or its list of paths"
            ) from None
    blobs = [write_blob(repo, line) for line in lines]
    author = Person(events[0].name, events[0].email)

    def extended(tip: str | None) -> str:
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
    give_up = time.monotonic() + _PATIENCE_SECONDS
    stuck = 0
    tip = repo.refs(NOTES_REF).get(NOTES_REF)
    while True:
        new = step(tip)
        if not new or new == tip:
            return
        complaint = swap_ref(repo, NOTES_REF, new, tip)
        if not complaint:
            return
        before, tip = tip, repo.refs(NOTES_REF).get(NOTES_REF)
        stuck = stuck + 1 if tip == before else 0
        if stuck > _STUCK_TRIES or time.monotonic() > give_up:
            raise GitWhyError(
                f"{NOTES_REF} can't be updated: {complaint.splitlines()[0]}",
                "if no other git command is running, remove the .lock file that a killed one left, and try again",
            )
        time.sleep(_PAUSE_SECONDS * stuck)
