"""What history knows of each record: its earlier versions, and the commit that accepted it."""

from collections.abc import Iterable

from gitwhy import limits
from gitwhy.context.snapshot import Snapshot
from gitwhy.decisions.identity import is_replacement, status_of
from gitwhy.decisions.standing import Acceptance
from gitwhy.git import log
from gitwhy.git.objects import Tree, read_blobs
from gitwhy.history.commit import Act, Change
from gitwhy.history.lineage import follow
from gitwhy.records.document import Header, Record, Status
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
            self._lineages[path] = follow(self._history, path, past_deletion=False).changes if is_committed else []
        return self._lineages[path]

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

    def statuses(self, path: str) -> list[Status | None]:
        """The statuses that a record has had, newest first."""
        return [status_of(self, change.path, change.blob) for change in self.changes(path) if not change.ends]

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
            at = self._history.graph.node(commit.seq).parents[0]
        return UNKNOWN

    def _writing(self, path: str, blob: str, at: int) -> Change | None:
        """The newest change up to the commit `at` that gave a record this text."""
        for change in self.changes(path):
            if change.blob == blob and not change.ends and not self.is_after(change.commit.seq, at):
                return change
        return None

    def _through_merge(self, revision: str, path: str) -> Acceptance | tuple[str, str]:
        """A merge wrote this text. Either a parent had the record accepted already, or the merge accepted it."""
        for merge in log.shaping(self._repo, revision, path, self._history.deadline, "-1"):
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
