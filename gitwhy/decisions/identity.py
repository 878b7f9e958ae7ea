"""Following a record through history: when it is still the same record, and when an event on it has lapsed."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple, Protocol

from gitwhy.events.event import RecordState
from gitwhy.history.commit import Act, Change
from gitwhy.records.document import Header, Status
from gitwhy.records.naming import name_of_record, number_of

# Fixing a typo leaves a title at least this similar.
_SAME_TITLE_LIKENESS = 0.8
_FINGERPRINT_DIGITS = 12


class RecordHistory(Protocol):
    """What these rules ask of a history."""

    def changes_at(self, path: str) -> Sequence[Change]:
        """The changes at exactly this path, oldest first."""

    def header(self, path: str, blob: str) -> Header | None:
        """The title and status of one version; None for no file, and for a blob that the clone lacks."""

    def is_after(self, seq: int, base: int | None) -> bool:
        """Whether the commit `seq` is neither the commit `base` nor an ancestor of it."""

    def blob_now(self, path: str) -> str:
        """The blob that the revision has at a path; empty if it has none."""

    def moved_by_merge(self, path: str, since: int | None) -> Change | None:
        """The rename by which a merge after `since` took the file from this path, if one did."""


class Trail(NamedTuple):
    """Where a record went after some commit."""

    names: tuple[str, ...]
    """The paths that it had on the way, the latest last."""
    is_deleted: bool
    left_status: bool
    """A commit on the way changed it from the status that was asked about."""

    @property
    def path(self) -> str | None:
        """Its path today, or None if it is gone."""
        return None if self.is_deleted else self.names[-1]


def fingerprint(change: Change) -> str:
    """Names a change without its commit, so that it is still known after a rebase. Part of the stored format."""
    new_blob = "" if change.ends else change.blob
    return f"{change.old_blob[:_FINGERPRINT_DIGITS]}:{new_blob[:_FINGERPRINT_DIGITS]}"


def status_of(history: RecordHistory, path: str, blob: str) -> Status | None:
    """The status of one version, or None where there is none to read."""
    header = history.header(path, blob)
    return header.status if header else None


def leaves_status(history: RecordHistory, change: Change, status: str | None) -> bool:
    """Whether a change takes a record from this status to another."""
    if status is None or change.act not in (Act.MODIFIED, Act.MOVED_AWAY):
        return False
    if status_of(history, change.path, change.old_blob) != status:
        return False
    return status_of(history, change.path, change.blob) not in (status, None)


def is_replacement(history: RecordHistory, change: Change) -> bool:
    """Whether what git took for a rename is two records from one template: another title, name and number."""
    if not change.other or change.blob == change.old_blob or _share_name_or_number(change.path, change.other):
        return False
    before, after = history.header(change.path, change.old_blob), history.header(change.path, change.blob)
    return before is not None and after is not None and are_unlike(before.title, after.title)


def are_unlike(one: str, other: str) -> bool:
    """Whether two texts differ by more than a fixed typo. "Phase 1" and "Phase 2" do."""
    if one == other:
        return False
    old, new = (re.sub(r"\d", "", text.lower()) for text in (one, other))
    return old == new or SequenceMatcher(None, old, new).ratio() < _SAME_TITLE_LIKENESS


def follow_record(
    history: RecordHistory, path: str, since: int | None, status: str | None = None, past: Sequence[str] = ()
) -> Trail:
    """Follows the record that was at `path` in the commit `since`, noting whether it left `status` on the way.

    `past` holds the fingerprints of changes that came before, for when that commit is not in this history.
    """
    known = Counter(past)
    names, followed = [path], []
    pending = list(reversed(history.changes_at(path)))
    while pending or (pending := _moves_by_merge(history, names[-1], since)):
        change = pending.pop()
        if not history.is_after(change.commit.seq, since) or (change.ends and _was_kept(history, change)):
            continue
        if known[fingerprint(change)] > 0:
            known[fingerprint(change)] -= 1
            continue
        followed.append(change)
        if change.act == Act.DELETED or (change.ends and is_replacement(history, change)):
            return Trail(tuple(names), True, _left_status(history, followed, status, None))
        if change.ends:
            names.append(change.other)
            since = change.commit.seq
            there = reversed(history.changes_at(change.other))
            pending = [each for each in there if each.commit.order > change.commit.order]
    return Trail(tuple(names), False, _left_status(history, followed, status, names[-1]))


def _moves_by_merge(history: RecordHistory, path: str, since: int | None) -> list[Change]:
    """The rename that a merge made of a file which is no longer at its path. A merge has no changes of its own."""
    move = None if history.blob_now(path) else history.moved_by_merge(path, since)
    return [] if move is None or _was_kept(history, move) else [move]


def _was_kept(history: RecordHistory, ending: Change) -> bool:
    """Whether a merge discarded a deletion or a rename: the file is there afterwards, and no commit put it back."""
    later = _descendants(history, ending, history.changes_at(ending.path))
    return not later[0].begins if later else bool(history.blob_now(ending.path))


def _left_status(history: RecordHistory, changes: Sequence[Change], status: str | None, path: str | None) -> bool:
    """Whether one of some changes took a record from a status, other than one that a merge then discarded."""
    for change in changes:
        if leaves_status(history, change, status) and not _came_back_in_a_merge(history, change, changes, status, path):
            return True
    return False


def _came_back_in_a_merge(
    history: RecordHistory, leaving: Change, changes: Sequence[Change], status: str | None, path: str | None
) -> bool:
    """Whether the record has its status again, though no commit after the one that left it gave it back."""
    for change in _descendants(history, leaving, changes):
        if status_of(history, change.path, change.old_blob) == status:
            return True
        if status_of(history, change.path, change.blob) == status:
            return False
    return path is not None and status_of(history, path, history.blob_now(path)) == status


def _descendants(history: RecordHistory, change: Change, changes: Sequence[Change]) -> list[Change]:
    """Returns the changes whose commits descend from that of `change`."""
    seq = change.commit.seq
    return [each for each in changes if each.commit.seq > seq and not history.is_after(seq, each.commit.seq)]


def past_of(history: RecordHistory, path: str, status: str) -> list[str]:
    """Returns the fingerprints of past deletions, renames and status changes, which must not cancel a new event."""
    ending = (change for change in history.changes_at(path) if change.ends or leaves_status(history, change, status))
    return list(map(fingerprint, ending))


def is_about_one_of(subject: RecordState, blobs: Collection[str]) -> bool:
    """Whether an event was made on one of these versions, or made one of them."""
    return subject.blob in blobs or (bool(subject.base) and subject.base in blobs)


def _share_name_or_number(one: str, other: str) -> bool:
    if name_of_record(one) == name_of_record(other):
        return True
    return number_of(one) is not None and number_of(one) == number_of(other)
