"""Which record a claim to supersede is about, when records have been renamed or renumbered since it was written."""

from gitwhy.context.snapshot import Snapshot
from gitwhy.decisions.identity import follow_record
from gitwhy.git.objects import Tree
from gitwhy.history.commit import Change
from gitwhy.ledger.versions import Versions
from gitwhy.records.catalog import Catalog
from gitwhy.records.discovery import Discovery
from gitwhy.records.document import RecordReference
from gitwhy.records.naming import name_of_record


class Targets:
    """Reads a reference in the tree that it was written in, and follows that record to today."""

    def __init__(self, snapshot: Snapshot, versions: Versions) -> None:
        self._snapshot = snapshot
        self._versions = versions
        self._catalogs: dict[str, Catalog] = {}

    def meant(self, source: str, reference: RecordReference, now: str | None) -> tuple[str | None, tuple[str, ...]]:
        """Returns the record that is meant, and the paths looked at. `now` is what the reference reads as today."""
        own = [change for change in self._versions.changes(source) if not change.ends]
        if not own or (now and self._had_its_name_by(now, own[-1])):
            return now, (now,) if now else ()
        written = self._first_with(reference, own)
        then = self._catalog_at(written.commit.oid).linked(written.path, reference) if written else None
        if written is None or then is None:
            return now, ()
        trail = follow_record(self._versions, then, written.commit.seq)
        # Git takes a record that was rewritten as it moved, as into another markup, for two files.
        is_rewritten = now is not None and name_of_record(now) == name_of_record(trail.names[-1])
        return trail.path or (now if is_rewritten else None), trail.names

    def _had_its_name_by(self, path: str, moment: Change) -> bool:
        arrivals = [change for change in self._versions.changes(path) if change.begins]
        return bool(arrivals) and not self._versions.is_after(arrivals[0].commit.seq, moment.commit.seq)

    def _first_with(self, reference: RecordReference, changes: list[Change]) -> Change | None:
        """Returns the change that last wrote a reference into a record, whose changes are given newest first."""
        found = None
        for change in changes:
            document = self._versions.document(change.path, change.blob)
            if document and reference in document.supersedes:
                found = change
            elif found:
                break
        return found

    def _catalog_at(self, commit: str) -> Catalog:
        if commit not in self._catalogs:
            snapshot, files = self._snapshot, self._snapshot.committed
            discovery = Discovery(files.settings, files.folders)
            paths = snapshot.memo.one(
                list[str],
                "records then",
                (commit, files.settings, files.folders),
                lambda: list(discovery.candidates(Tree(snapshot.repo, commit).files)),
            )
            self._catalogs[commit] = Catalog(paths, snapshot.repo.names)
        return self._catalogs[commit]
