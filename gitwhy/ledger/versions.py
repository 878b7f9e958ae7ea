"""What history knows of each record: its earlier versions, and the commit that accepted it."""

from collections.abc import Iterable, Mapping

from gitwhy import limits
from gitwhy.cache.cached import cached
from gitwhy.decisions.identity import is_replacement, status_of
from gitwhy.decisions.standing import Acceptance
from gitwhy.decisions.supersession import Version
from gitwhy.git import log
from gitwhy.git.objects import Tree, read_blobs
from gitwhy.history.commit import Act, Change
from gitwhy.history.history import History
from gitwhy.history.lineage import follow
from gitwhy.history.merge_moves import move_away, move_here
from gitwhy.records.document import Document, Header, Record, Status
from gitwhy.records.parse import parse_document, parse_header
from gitwhy.settings import Settings

UNKNOWN = Acceptance()


class Versions:
    """The `RecordHistory` of a real repository. An old version is parsed only if some rule asks about it."""

    def __init__(self, tree: Tree, history: History, records: Mapping[str, Record], settings: Settings) -> None:
        self.cache = tree.cache
        self.cache_key = settings.statuses
        """Its cached methods only parse the blob that they are given."""
        self.is_after = history.is_after
        self._tree = tree
        self._history = history
        self._repo = tree.repo
        self._records = records
        self._settings = settings
        self._lineages: dict[str, list[Change]] = {}
        self._at: dict[str, list[Change]] = {}
        self._headers: dict[tuple[str, str], Header | None] = {}
        self._likely_blobs: list[str] = []
        self._contents: dict[str, bytes | None] = {}
        self._parents_with_old_name: dict[Change, int] = {}

    def prefetch(self, paths: Iterable[str]) -> None:
        """Reads these records' history in one go. Their old versions are read together when the first is needed."""
        names = self._history.former_names(paths)
        self._history.prepare(names)
        # A partial clone is only asked for what is really needed, since each blob that it lacks draws a warning.
        if not self._repo.partial:
            self._likely_blobs = [change.blob for name in names for change in self.changes_at(name) if change.blob]

    def changes(self, path: str) -> list[Change]:
        """The changes to a committed record under every name that it has had, newest first."""
        if path not in self._lineages:
            is_committed = path in self._records and self._records[path].committed
            self._lineages[path] = self._lineage(path, None) if is_committed else []
        return self._lineages[path]

    def _lineage(self, path: str, until: int | None) -> list[Change]:
        """The changes to the file at `path` up to the commit `until`, also through renames that merges made."""
        changes = follow(self._history, path, past_deletion=False).changes
        changes = [each for each in changes if until is None or not self.is_after(each.commit.seq, until)]
        first = changes[-1] if changes else None
        if first and (first.act == Act.ADDED or first.commit.is_boundary):
            return changes
        name = first.other if first and first.begins else first.path if first else path
        move = move_here(self._history, name, first.commit if first else None)
        if move is None or (until is not None and self.is_after(move.change.commit.seq, until)):
            return changes
        self._parents_with_old_name[move.change] = move.parent
        return [*changes, move.change, *self._lineage(move.change.other, move.parent)]

    def blob_now(self, path: str) -> str:
        """The blob that the revision has at a path; empty if it has none."""
        if (record := self._records.get(path)) and record.committed:
            return record.committed.blob
        entry = self._tree.under([path]).get(path)
        return entry.oid if entry else ""

    def moved_by_merge(self, path: str, since: int | None) -> Change | None:
        """The rename by which a merge after `since` took the file from this path, if one did."""
        move = move_away(self._history, path, since) if self.changes_at(path) or since is not None else None
        return move.change if move else None

    def document(self, path: str, blob: str) -> Document | None:
        """Returns one version, parsed; None for a blob that this clone lacks."""
        return self._already_parsed(path, blob) or self._parse_document(path, blob)

    def changes_at(self, path: str) -> list[Change]:
        """The changes at exactly this path, oldest first."""
        if path not in self._at:
            self._at[path] = [change for change in reversed(self._history.changes([path])) if change.path == path]
        return self._at[path]

    def header(self, path: str, blob: str) -> Header | None:
        """The title and status of one version; None for no file, and for a blob that this clone lacks."""
        if document := self._already_parsed(path, blob):
            return Header(document.title, document.status, document.unreadable)
        if (path, blob) not in self._headers:
            self._headers[path, blob] = self._parse_header(path, blob) if blob else None
        return self._headers[path, blob]

    def earlier(self, path: str) -> list[Version]:
        """The texts that a record has had, newest first."""
        return [
            Version(change.path, change.blob, status_of(self, change.path, change.blob), self._is_import(change))
            for change in self.changes(path)
            if not change.ends
        ]

    def _is_import(self, change: Change) -> bool:
        return change.commit.is_boundary or not self._history.graph.node(change.commit.seq).parents

    def acceptance(self, record: Record) -> Acceptance:
        """The commit that accepted a record, found by walking back from the tip while the file says accepted."""
        path, blob = record.path, record.settled.blob
        at = self._history.number(self._history.tip)
        while at is not None:
            change = self._change_that_wrote(record.path, blob, at)
            if change is None:
                found = self._through_merge(self._history.oid_of(at), path, blob)
                if isinstance(found, Acceptance):
                    return found
                parent, blob = found
                at = self._history.number(parent)
                continue
            commit = change.commit
            before = Status.NONE if change.act == Act.ADDED else status_of(self, change.path, change.old_blob)
            if before is None or commit.is_boundary:
                break
            if before is not Status.ACCEPTED or is_replacement(self, change):
                return Acceptance(commit.author, commit.email, commit.date, commit.oid, blob=change.blob)
            path, blob = change.other or change.path, change.old_blob
            at = self._parents_with_old_name.get(change, self._history.graph.node(commit.seq).parents[0])
        return UNKNOWN

    def _change_that_wrote(self, path: str, blob: str, at: int) -> Change | None:
        """The newest change up to the commit `at` that gave a record this text."""
        for change in self.changes(path):
            if change.blob == blob and not change.ends and not self.is_after(change.commit.seq, at):
                return change
        return None

    def _through_merge(self, revision: str, path: str, blob: str) -> Acceptance | tuple[str, str]:
        """A merge wrote this text. Either a parent had the record accepted already, or the merge accepted it."""
        for merge in log.shaping(self._repo, revision, path, "-1"):
            for parent in merge.parents:
                entry = Tree(self._repo, parent).under([path]).get(path)
                status = status_of(self, path, entry.oid) if entry else Status.NONE
                if entry and status is Status.ACCEPTED:
                    return parent, entry.oid
                if status is None:
                    return UNKNOWN
            if merge.oid not in self._repo.shallow:
                made = log.messages(self._repo, [merge.oid])[merge.oid]
                return Acceptance(made.author, made.email, made.date, made.oid, blob=blob)
        return UNKNOWN

    def _already_parsed(self, path: str, blob: str) -> Document | None:
        record = self._records.get(path)
        texts = filter(None, (record.committed, record.working) if record else ())
        return next((text.document for text in texts if text.blob == blob and not text.document.unreadable), None)

    @cached
    def _parse_document(self, path: str, blob: str) -> Document | None:
        return parse_document(path, self._contents[blob], self._settings) if self._read(blob) else None

    @cached
    def _parse_header(self, path: str, blob: str) -> Header | None:
        return parse_header(path, self._contents[blob], self._settings) if self._read(blob) else None

    def _read(self, blob: str) -> bool:
        """Puts a blob's content in `_contents`, and tells whether the clone has it."""
        if blob not in self._contents:
            found = dict(read_blobs(self._repo, [blob, *self._likely_blobs], limits.DOCUMENT_BYTES))
            self._contents = found if self._likely_blobs else self._contents | found
            self._likely_blobs = []
        return blob in self._contents
