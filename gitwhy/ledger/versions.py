"""What history knows of each record: its earlier texts, and the commit that accepted it."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import cached_property

from gitwhy.decisions.model import Acceptance
from gitwhy.git import log
from gitwhy.git.objects import Tree
from gitwhy.history.lineage import Lineage, follow
from gitwhy.history.model import Act, Change
from gitwhy.ledger.view import View
from gitwhy.records.document import Document, Record, Status
from gitwhy.records.naming import name_of_record, number_of

UNKNOWN = Acceptance()


class Versions:
    def __init__(self, view: View) -> None:
        self._view = view
        self._history = view.history
        self._documents: dict[tuple[str, str], Document | None] = {}

    @cached_property
    def lineages(self) -> dict[str, Lineage]:
        paths = [path for path, record in self._view.records.items() if record.committed]
        self._history.expect_many_paths()
        self._history.prepare(paths)
        found = {path: follow(self._history, path, past_deletion=False) for path in paths}
        self.load(change for lineage in found.values() for change in lineage.changes)
        return found

    def changes(self, path: str) -> list[Change]:
        return self.lineages[path].changes if path in self.lineages else []

    def load(self, changes: Iterable[Change]) -> None:
        """Parses both sides of many changes at once."""
        self._load(pair for change in changes for pair in ((change.path, change.blob), (change.path, change.old_blob)))

    def document(self, path: str, blob: str) -> Document | None:
        """None for no file, and for a blob that this clone lacks."""
        self._load([(path, blob)])
        return self._documents.get((path, blob))

    def status(self, path: str, blob: str) -> Status | None:
        document = self.document(path, blob)
        return document.status if document else None

    def is_replacement(self, change: Change) -> bool:
        """Git takes two records from one template for a rename. With another title, name and number they are two."""
        if not change.other or change.blob == change.old_blob:
            return False
        before, after = self.document(change.path, change.old_blob), self.document(change.path, change.blob)
        numbers = number_of(change.path), number_of(change.other)
        same_name = name_of_record(change.path) == name_of_record(change.other) or numbers[0] == numbers[1] is not None
        if same_name or before is None or after is None or before.title == after.title:
            return False
        # A mended typo leaves the title much as it was.
        old, new = (re.sub(r"\d", "", document.title.lower()) for document in (before, after))
        return old == new or SequenceMatcher(None, old, new).ratio() < 0.8

    def statuses(self, path: str) -> list[Status | None]:
        """Newest first."""
        return [self.status(change.path, change.blob) for change in self.changes(path) if not change.ends]

    def acceptance(self, record: Record) -> Acceptance:
        """Walks back from the tip while the file says accepted."""
        path, blob, revision = record.path, record.settled.blob, self._view.tip
        at = self._history.number(revision)
        while at is not None and revision and not self._history.deadline.missed:
            change = next(
                (
                    c
                    for c in self.changes(record.path)
                    if c.blob == blob and not c.ends and not self._history.is_after(c.commit.seq, at)
                ),
                None,
            )
            if change is None:
                found = self._through_merge(revision, path)
                if isinstance(found, Acceptance):
                    return found
                revision, blob = found
                at = self._history.number(revision)
                continue
            commit = change.commit
            before = Status.NONE if change.act == Act.ADDED else self.status(change.path, change.old_blob)
            if before is None or commit.oid in self._view.repo.shallow:
                break
            if before is not Status.ACCEPTED or self.is_replacement(change):
                return Acceptance(commit.author, commit.email, commit.date, commit.oid)
            path, blob, revision = change.other or change.path, change.old_blob, f"{commit.oid}^"
            at = self._history.graph.node(commit.seq).parents[0]
        return UNKNOWN

    def _through_merge(self, revision: str, path: str) -> Acceptance | tuple[str, str]:
        """A merge wrote this text. Either a parent had the record accepted already, or the merge accepted it."""
        repo = self._view.repo
        for merge in log.shaping(repo, revision, path, self._history.deadline, "-1"):
            for parent in merge.parents:
                entry = Tree(repo, parent).under([path]).get(path)
                status = self.status(path, entry.oid) if entry else Status.NONE
                if entry and status is Status.ACCEPTED:
                    return parent, entry.oid
                if status is None:
                    return UNKNOWN
            if merge.oid not in repo.shallow:
                made = log.messages(repo, [merge.oid])[merge.oid]
                return Acceptance(made.author, made.email, made.date, made.oid)
        return UNKNOWN

    def _load(self, pairs: Iterable[tuple[str, str]]) -> None:
        if wanted := [pair for pair in pairs if pair[1] and pair not in self._documents]:
            shelf = self._view.project.shelf
            self._documents |= dict.fromkeys(wanted) | shelf.documents(
                wanted, self._view.committed.settings, shelf.stored
            )
