"""Plain data for testing the rules without a repository."""

from gitwhy.decisions.authority import rule
from gitwhy.decisions.ordering import follows_of
from gitwhy.decisions.scope import scope_of
from gitwhy.decisions.standing import Authority, Standing
from gitwhy.decisions.vouching import RecordEvent
from gitwhy.events.event import Event, RecordState, Verb
from gitwhy.history.commit import Change, Commit
from gitwhy.records.document import Document, Header, Record, Status, Text
from gitwhy.settings import Approvals

PATH = "docs/adr/0001-jwt.md"
NO_APPROVERS = Approvals()


def text(status, blob=None, **fields):
    """A version of a record, whose blob is named after its status unless told otherwise."""
    return Text(blob or status, Document(**{"title": "Use JWT", "status": Status(status), **fields}))


def record(committed=None, working=None, path=PATH):
    return Record(path.rpartition("/")[2].removesuffix(".md"), path, committed, working)


def event(verb, status, name=None, *, after=(), day=1, commit="", successor="", **subject):
    """An event that left the record with `status`, made on and leaving the blob of that name."""
    about = RecordState(
        **{"path": PATH, "title": "Use JWT", "blob": status, "status": status, "base": status, **subject}
    )
    at = f"2025-01-{day:02}T00:00:00+00:00"
    return Event(Verb(verb), "Ann", "a@example.com", at, commit, after, "", about, successor, id=name or verb)


def ruled(held, *events, approvals=NO_APPROVERS):
    """The ruling on a record. A bare event was made in this clone."""
    placed = [each if isinstance(each, RecordEvent) else RecordEvent(each, is_own=True) for each in events]
    return rule(held, placed, follows_of([each.event for each in placed]), approvals)


def scope(*declared, named=(), cited=(), tracked=()):
    return scope_of(declared, named, cited, lambda path: path in tracked)


def standing(authority="accepted", **fields):
    usual = Standing("0001-jwt", PATH, "", Status.ACCEPTED, Authority(authority), None, None, "b", "", "", scope("a/"))
    return usual._replace(**fields)


class Line:
    """A history with no branches. Each step is an act, a path, the other path, and two blobs named `status:title`."""

    def __init__(self, *steps):
        self.changes = []
        for seq, (act, path, other, old, new) in enumerate(steps):
            commit = Commit(seq, f"c{seq}", seq, "Ann", "", "", "", "plain", 0, 1, 0)
            self.changes.append(Change(commit, act, path, other, old, new))
            if act == "R":
                self.changes.append(Change(commit, "V", other, path, old, new))

    def changes_at(self, path):
        return [change for change in self.changes if change.path == path]

    def header(self, path, blob):
        status, _, title = blob.partition(":")
        return Header(title, Status(status)) if status not in ("", "missing") else None

    def blob_now(self, path):
        return next(("" if change.ends else change.blob for change in reversed(self.changes_at(path))), "")

    def moved_by_merge(self, path, since):
        return None

    def is_after(self, seq, base):
        return base is None or seq > base
