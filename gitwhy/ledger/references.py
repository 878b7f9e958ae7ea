"""Which record a claim to supersede is about, when records have been renamed or renumbered since it was written."""

from gitwhy.cache.cached import cached
from gitwhy.decisions.identity import follow_record
from gitwhy.git.objects import Tree
from gitwhy.git.repository import Repository
from gitwhy.history.commit import Change
from gitwhy.ledger.versions import Versions
from gitwhy.records.catalog import Catalog
from gitwhy.records.discovery import Discovery
from gitwhy.records.document import RecordReference
from gitwhy.records.loading import RecordFiles
from gitwhy.records.naming import name_of_record
from gitwhy.settings import Settings


class References:
    """Reads a reference in the tree that it was written in, and follows that record to today."""

    def __init__(self, repo: Repository, catalog: Catalog, files: RecordFiles, versions: Versions) -> None:
        self._repo = repo
        self._catalog = catalog
        self._files = files
        self._versions = versions

    def meant(self, source: str, reference: RecordReference) -> str | None:
        """Returns the record that a reference in the record at `source` means."""
        now = self._catalog.linked(source, reference)
        own = [change for change in self._versions.changes(source) if not change.ends]
        if not own or (now and self._was_at_path_by(now, own[-1])):
            return now
        written = self._first_with(reference, own)
        then = self._catalog_at(written.commit.oid).linked(written.path, reference) if written else None
        if written is None or then is None:
            return now
        trail = follow_record(self._versions, then, written.commit.seq)
        # Git takes a record that was rewritten as it moved, as into another markup, for two files.
        is_rewritten = now is not None and name_of_record(now) == name_of_record(trail.names[-1])
        return trail.path or (now if is_rewritten else None)

    def _was_at_path_by(self, path: str, moment: Change) -> bool:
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
        paths = _record_paths(Tree(self._repo, commit), self._files.settings, self._files.folders)
        return Catalog(paths, self._repo.names)


@cached
def _record_paths(tree: Tree, settings: Settings, folders: tuple[str, ...]) -> list[str]:
    return list(Discovery(settings, folders).candidates(tree.files))
