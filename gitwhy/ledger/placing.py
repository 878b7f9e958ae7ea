"""Finding the record that each event belongs to today."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from gitwhy.decisions.identity import Trail, follow_record, is_about_one_of
from gitwhy.events.event import RecordState
from gitwhy.git.objects import Tree
from gitwhy.history.commit import Change
from gitwhy.history.history import History
from gitwhy.lazy import cached_property
from gitwhy.ledger.versions import Versions
from gitwhy.records.document import Record
from gitwhy.records.naming import name_without_number


class Placement(NamedTuple):
    """The record that an event belongs to, if any, and whether a later commit has changed its status."""

    record: str | None
    lapsed: bool


class Placer:
    """Finds an event's record by following its path through renames, or failing that by its text."""

    def __init__(self, history: History, versions: Versions, records: Mapping[str, Record]) -> None:
        self._history = history
        self._versions = versions
        self._records = records
        self._blobs: dict[str, set[str]] = {}

    def place(self, subject: RecordState, commit: str) -> Placement:
        """Returns the record of an event that was made at `commit` about `subject`."""
        since = self._history.number(commit)
        past = subject.past if since is None else ()
        trail = follow_record(self._versions, subject.path, since, subject.status, past)
        if trail.path and self._is_same_record(trail.path, subject):
            return Placement(trail.path, trail.left_status)
        by_text = self._by_text(subject) or self._by_wording(subject, since)
        if by_text and by_text.path in self._records:
            return Placement(by_text.path, by_text.left_status)
        return Placement(None, False)

    def _is_same_record(self, path: str, subject: RecordState) -> bool:
        """Whether the record at a path is the event's, and not another that later took the same path."""
        record = self._records.get(path)
        if record is None:
            return False
        texts = [text for text in (record.committed, record.working) if text]
        changes = self._versions.changes(path)
        if path not in self._blobs:
            self._blobs[path] = {*(text.blob for text in texts), *(change.blob for change in changes)}
        if is_about_one_of(subject, self._blobs[path]) or any(text.document.title == subject.title for text in texts):
            return True
        return any(self._has_same_title(change, subject) for change in changes)

    def _by_text(self, subject: RecordState) -> Trail | None:
        """Finds the only record that has had exactly this text. A copy of a file that still existed doesn't count."""
        holders = self._first_changes_by_blob.get(subject.blob, [])
        if len(holders) == 1:
            (change,) = holders
            if change.path == subject.path or not Tree(self._history.repo, change.commit.oid).tracks(subject.path):
                return follow_record(self._versions, change.path, change.commit.seq, subject.status)
        if holders or subject.path in self._records or self._versions.changes_at(subject.path):
            return None
        new = [
            path
            for path, record in self._records.items()
            if not record.committed and record.latest.blob == subject.blob
        ]
        return Trail((new[0],), is_deleted=False, left_status=False) if len(new) == 1 else None

    def _by_wording(self, subject: RecordState, since: int | None) -> Trail | None:
        """The one record that arrived renumbered, as in a squash that never had the event's path or text.

        It has the same title, name and decision. Another number is all that sets it apart.
        """
        if any(self._has_same_title(change, subject) for change in self._versions.changes_at(subject.path)):
            return None
        words = name_without_number(subject.path)
        births = [
            changes[-1]
            for path in self._records
            if name_without_number(path) == words and (changes := self._versions.changes(path))
        ]
        alike = [
            birth
            for birth in births
            if self._has_same_title(birth, subject)
            and (since is None or self._versions.is_after(birth.commit.seq, since))
        ]
        document = self._versions.document(alike[0].path, alike[0].blob) if len(alike) == 1 else None
        if document is None or (subject.decision and document.decision != subject.decision):
            return None
        return follow_record(self._versions, alike[0].path, alike[0].commit.seq, subject.status)

    def _has_same_title(self, change: Change, subject: RecordState) -> bool:
        header = self._versions.header(change.path, change.blob)
        return header is not None and header.title == subject.title

    @cached_property
    def _first_changes_by_blob(self) -> dict[str, list[Change]]:
        """For each text, the change that first gave it to each record."""
        self._history.prepare(self._history.former_names(self._records))
        found = defaultdict(list)
        for path in self._records:
            earliest = {change.blob: change for change in self._versions.changes(path) if not change.ends}
            for blob, change in earliest.items():
                found[blob].append(change)
        return found
