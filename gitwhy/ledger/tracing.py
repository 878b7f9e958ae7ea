"""Which record each event belongs to, and whether it has lapsed."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property

from gitwhy.decisions.authority import Bearing
from gitwhy.events.event import Event, Subject
from gitwhy.git.objects import Tree
from gitwhy.history.model import Act, Change
from gitwhy.ledger.versions import Versions
from gitwhy.ledger.view import View


def fingerprint(change: Change) -> str:
    """Names a change without its commit, so that it is still known after a rebase. Part of the stored format."""
    return f"{change.old_blob[:12]}:{'' if change.ends else change.blob[:12]}"


class Tracer:
    def __init__(self, view: View, versions: Versions) -> None:
        self._view = view
        self._history = view.history
        self._versions = versions
        self._changes: dict[str, list[Change]] = {}

    def bearings(self, events: Sequence[Event]) -> dict[str, list[Bearing]]:
        """By the record's path today."""
        subjects = [(event, event.record) for event in events if event.record]
        self._history.prepare(subject.path for _, subject in subjects)
        found = defaultdict(list)
        for event, subject in subjects:
            since = self._history.number(event.commit)
            path, lapsed = self._forward(subject.path, subject.status, since, subject.past if since is None else ())
            if path is None or not self._is_same_record(path, subject):
                path, lapsed = self._by_blob(subject)
            if path in self._view.records:
                found[path].append(Bearing(event, lapsed))
        return found

    def past(self, path: str, status: str) -> list[str]:
        """The changes so far that would end a new event, had they come after it."""
        return [fingerprint(change) for change in self._at(path) if change.ends or self._leaves(change, status)]

    def today(self, path: str, commit: str) -> str:
        """The name that a record had at `commit`, followed through renames."""
        return self._forward(path, "", self._history.number(commit), ())[0] or path

    def _at(self, path: str) -> list[Change]:
        """Oldest first."""
        if path not in self._changes:
            self._changes[path] = [change for change in reversed(self._history.changes([path])) if change.path == path]
        return self._changes[path]

    def _leaves(self, change: Change, status: str) -> bool:
        if change.act not in (Act.MODIFIED, Act.MOVED_AWAY):
            return False
        before, after = (self._versions.status(change.path, blob) for blob in (change.old_blob, change.blob))
        return before == status and after not in (status, None)

    def _forward(self, path: str, status: str, since: int | None, past: Sequence[str]) -> tuple[str | None, bool]:
        """Where the record went after the event: nowhere, if it was deleted."""
        known = Counter(past)
        lapsed = False
        pending = self._at(path)[::-1]
        while pending:
            change = pending.pop()
            if not self._history.is_after(change.commit.seq, since):
                continue
            if known[fingerprint(change)] > 0:
                known[fingerprint(change)] -= 1
                continue
            lapsed |= self._leaves(change, status)
            if change.act == Act.DELETED or (change.ends and self._versions.is_replacement(change)):
                return None, lapsed
            if change.ends:
                path, since = change.other, change.commit.seq
                pending = [each for each in self._at(path)[::-1] if each.commit.order > change.commit.order]
        return path, lapsed

    def _is_same_record(self, path: str, subject: Subject) -> bool:
        """An event made on a branch that never merged must not fall to another record that took the path."""
        record = self._view.records.get(path)
        if record is None:
            return False
        changes = self._versions.changes(path)
        texts = [text for text in (record.committed, record.working) if text]
        blobs = {*(text.blob for text in texts), *(change.blob for change in changes)}
        documents = [*(text.document for text in texts), *(self._versions.document(c.path, c.blob) for c in changes)]
        return bool({subject.blob, subject.base} & (blobs - {""})) or any(
            each and each.title == subject.title for each in documents
        )

    @cached_property
    def _holders(self) -> dict[str, list[Change]]:
        """For each text, the change that first gave it to each record."""
        found = defaultdict(list)
        for path in self._versions.lineages:
            for blob, change in {
                change.blob: change for change in self._versions.changes(path) if not change.ends
            }.items():
                found[blob].append(change)
        return found

    def _by_blob(self, subject: Subject) -> tuple[str | None, bool]:
        """The one record that has had the very text, unless the original stood beside it, which makes it a copy."""
        holders = self._holders.get(subject.blob, [])
        if len(holders) == 1:
            (change,) = holders
            if change.path == subject.path or not Tree(self._view.repo, change.commit.oid).under([subject.path]):
                return self._forward(change.path, subject.status, change.commit.seq, ())
        elif not holders and subject.path not in self._view.records and not self._at(subject.path):
            new = [
                path
                for path, record in self._view.records.items()
                if not record.committed and record.latest.blob == subject.blob
            ]
            return new[0] if len(new) == 1 else None, False
        return None, False
