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

_PATIENCE_SECONDS = 60
_STUCK_TRIES = 12


class Tips(NamedTuple):
    local: str | None
    remotes: dict[str, str]
    """The tracking refs' commits, by remote. Only `init` and `sync` make such refs."""


class EventLog(NamedTuple):
    events: list[Event]
    unshared: list[str]
    """The ids that no remote is known to have. Empty where there is no remote."""
    problems: list[str]


def tracking_ref(remote: str) -> str:
    return f"{TRACKING_REFS}{remote}/gitwhy"


def tips(repo: Repository) -> Tips:
    refs = repo.refs(NOTES_REF, TRACKING_REFS)
    return Tips(
        refs.get(NOTES_REF),
        {name: refs[tracking_ref(name)] for name in sorted(repo.remotes) if tracking_ref(name) in refs},
    )


def read_log(repo: Repository, at: Tips) -> EventLog:
    events: dict[str, Event] = {}
    problems = []
    sides = {}
    for commit in dict.fromkeys(filter(None, [at.local, *at.remotes.values()])):
        try:
            sides[commit] = set(read_notes(repo, commit).values())
        except GitWhyError as error:
            problems.append(f"the notes at {commit[:12]} can't be read: {error.message}")
    shared = {blob for commit in at.remotes.values() for blob in sides.get(commit, ())}
    unshared = []
    for blob, content in read_blobs(repo, sorted(set().union(*sides.values())), limits.EVENT_BYTES):
        for line in [None] if content is None else filter(bytes.strip, content.split(b"\n")):
            try:
                if line is None:
                    raise UnreadableError(limits.too_large(limits.EVENT_BYTES))
                event = decode(line, blob_id(repo, line + b"\n"))
            except UnreadableError as error:
                problems.append(f"event {blob[:12]} in {NOTES_REF} was skipped: {error}")
                continue
            events[event.id] = event
            if repo.remotes and blob not in shared:
                unshared.append(event.id)
    return EventLog(
        sorted(events.values(), key=lambda event: (event.time, event.id)), unshared, list(dict.fromkeys(problems))
    )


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
    """Where someone edited a note by hand, both versions are kept, each on itself."""
    merged: dict[str, str] = {}
    for side in sides:
        for name, blob in side.items():
            if merged.setdefault(name, blob) != blob:
                merged[blob] = blob
                merged[merged[name]] = merged[name]
                merged[name] = name if name in (blob, merged[name]) else min(blob, merged[name])
    return merged


def merged_commit(repo: Repository, commits: Iterable[str | None], by: Person) -> str | None:
    """A commit that descends from all of `commits` and holds every note of each: one of them, if one does."""
    tips = list(dict.fromkeys(filter(None, commits)))
    sides = [read_notes(repo, tip) for tip in tips]
    notes = union(*sides)
    for tip, side in zip(tips, sides, strict=True):
        if side == notes and all(other == tip or repo.merge_base(other, tip) == other for other in tips):
            return tip
    return commit_notes(repo, notes, tips, "Merge events", by) if tips else None


def advance(repo: Repository, step: Callable[[str | None], str | None]) -> None:
    """Moves the local ref by compare-and-swap, building on whatever a parallel command put there first."""
    give_up = time.monotonic() + _PATIENCE_SECONDS
    stuck = 0
    tip = repo.refs(NOTES_REF).get(NOTES_REF)
    while (new := step(tip)) and new != tip and (complaint := swap_ref(repo, NOTES_REF, new, tip)):
        before, tip = tip, repo.refs(NOTES_REF).get(NOTES_REF)
        stuck = stuck + 1 if tip == before else 0
        if stuck > _STUCK_TRIES or time.monotonic() > give_up:
            raise GitWhyError(
                f"{NOTES_REF} can't be updated: {complaint.splitlines()[0]}",
                "if no other git command is running, remove the .lock file that a killed one left, and try again",
            )
        time.sleep(0.02 * stuck)
