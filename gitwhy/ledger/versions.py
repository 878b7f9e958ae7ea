"""What history knows of each record: its earlier versions, and the commit that accepted it."""

from collections.abc import Iterable

from gitwhy import limits
from gitwhy.context.snapshot import Snapshot
from gitwhy.decisions.identity import is_replacement, status_of
from gitwhy.decisions.standing import Acceptance
from gitwhy.decisions.supersession import Version
from gitwhy.git import log
from gitwhy.git.objects import Tree, read_blobs
from gitwhy.history.commit import Act, Change
from gitwhy.history.lineage import follow
from gitwhy.history.merge_moves import move_away, move_here
from gitwhy.records.document import Document, Header, Record, Status
from gitwhy.text.filenames import extension_of

UNKNOWN = Acceptance()


class Versions:
    """The `RecordHistory` of a real repository. An old version is parsed only if some rule asks about it."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._history = snapshot.history
        self._repo = snapshot.repo
        self._memo = snapshot.memo
        self._records = snapshot.records
        self._settings = snapshot.committed.settings
        self._family = ("header", self._settings.statuses)
        self._lineages: dict[str, list[Change]] = {}
        self._at: dict[str, list[Change]] = {}
        self._headers: dict[str, Header | None] = {}
        self._contents: dict[str, bytes | None] = {}
        self._tree = snapshot.tree
        self._parents_with_old_name: dict[Change, int] = {}
        self.is_after = snapshot.history.is_after

    def expect(self, paths: Iterable[str]) -> None:
        """Reads at once what following these records will need, where each would otherwise call git for itself."""
        names = self._history.former_names(paths)
        self._history.prepare(names)
        changes = [change for name in names for change in self.changes_at(name)]
        versions = {_name(change.path, blob): blob for change in changes for blob in (change.old_blob, change.blob)}
        for name in names:
            if (record := self._records.get(name)) and record.committed and not record.committed.document.unreadable:
                document = record.committed.document
                self._headers[_name(name, record.committed.blob)] = Header(document.title, document.status)
        self._headers |= self._memo.known(Header, self._family, versions.keys() - self._headers.keys())
        unparsed = [blob for name, blob in versions.items() if blob and name not in self._headers]
        # A partial clone is only asked for what is really needed, since each blob that it lacks draws a warning.
        self._contents = {} if self._repo.partial else dict(read_blobs(self._repo, unparsed, limits.DOCUMENT_BYTES))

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
        """All that one version says; None for a blob that this clone lacks."""
        record = self._records.get(path)
        for text in filter(None, (record.committed, record.working) if record else ()):
            if text.blob == blob:
                return text.document

        def parse(_: list[str]) -> dict[str, Document]:
            from gitwhy.records.parse import parse_document

            contents = dict(read_blobs(self._repo, [blob], limits.DOCUMENT_BYTES))
            return {name: parse_document(path, contents[blob], self._settings)} if contents else {}

        name = _name(path, blob)
        return self._memo.each(Document, ("document", self._settings.statuses), [name], parse).get(name)

    def changes_at(self, path: str) -> list[Change]:
        """The changes at exactly this path, oldest first."""
        if path not in self._at:
            self._at[path] = [change for change in reversed(self._history.changes([path])) if change.path == path]
        return self._at[path]

    def header(self, path: str, blob: str) -> Header | None:
        """The title and status of one version; None for no file, and for a blob that this clone lacks."""
        name = _name(path, blob)
        if blob and name not in self._headers:
            parsed = self._memo.each(Header, self._family, [name], lambda _: self._parse(name, path, blob))
            self._headers[name] = parsed.get(name)
        return self._headers.get(name)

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
            change = self._writing(record.path, blob, at)
            if change is None:
                found = self._through_merge(self._history.oid_of(at), path)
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
                return Acceptance(commit.author, commit.email, commit.date, commit.oid)
            path, blob = change.other or change.path, change.old_blob
            at = self._parents_with_old_name.get(change, self._history.graph.node(commit.seq).parents[0])
        return UNKNOWN

    def _writing(self, path: str, blob: str, at: int) -> Change | None:
        """The newest change up to the commit `at` that gave a record this text."""
        for change in self.changes(path):
            if change.blob == blob and not change.ends and not self.is_after(change.commit.seq, at):
                return change
        return None

    def _through_merge(self, revision: str, path: str) -> Acceptance | tuple[str, str]:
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
                return Acceptance(made.author, made.email, made.date, made.oid)
        return UNKNOWN

    def _parse(self, name: str, path: str, blob: str) -> dict[str, Header]:
        from gitwhy.records.parse import parse_header

        contents = self._contents
        if blob not in contents:
            contents = dict(read_blobs(self._repo, [blob], limits.DOCUMENT_BYTES))
        return {name: parse_header(path, contents[blob], self._settings)} if blob in contents else {}


def _name(path: str, blob: str) -> str:
    """The same bytes read otherwise in another markup."""
    return f"{blob}.{extension_of(path)}"
