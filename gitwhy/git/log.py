"""Commits and their changes, from the plumbing commands, which the user's log and diff settings don't reach."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

from gitwhy.git.process import GitFailedError, Job, fields, one_per_line
from gitwhy.git.repository import Repository

_DIFF = ("diff-tree", "-r", "-z", "--no-abbrev", "--no-ext-diff", "--no-textconv", "--ignore-submodules=none")
_EACH_COMMIT = ("--stdin", "--root")
_THESE_COMMITS = ("rev-list", "--no-walk=unsorted", "--encoding=UTF-8")
_FORMAT = "--format=%H%x00%an%x00%ae%x00%aI%x00%ct%x00%B%x00"
_FORMAT_FIELDS = 6
_SIMILAR = ("-M", "-l2000")
_IDENTICAL = ("-M100%",)
_EPOCH = "1970-01-01T00:00:00+00:00"
# A longer time stamp is damaged, and would not fit in 64 bits.
_TIME_DIGITS = 18


class Delta(NamedTuple):
    """One file's change: `status` is A, D, M, R or T, and a blob id is empty on the side that has no file."""

    status: str
    path: str
    old_path: str
    old_blob: str
    blob: str


class LogEntry(NamedTuple):
    """A commit's author and message. `date` is the author's, in ISO 8601; `committed` is in seconds."""

    oid: str
    author: str
    email: str
    date: str
    committed: int
    message: str


class GraphEntry(NamedTuple):
    """A commit's place in the graph."""

    oid: str
    committed: int
    parents: list[str]


_KNOWN_ENTRIES: WeakKeyDictionary[Repository, dict[str, LogEntry]] = WeakKeyDictionary()


def start_walk(repo: Repository, tip: str, known: Sequence[str]) -> Job:
    """Starts listing the commits that `tip` reaches and `known` do not, parents first, for `graph_entries`."""
    revisions = one_per_line([tip, *(f"^{oid}" for oid in known)])
    order = ("--topo-order", "--reverse", "--parents", "--timestamp")
    return repo.git.start("rev-list", "--ignore-missing", *order, "--stdin", stdin=revisions)


def graph_entries(lines: Iterable[bytes]) -> Iterator[GraphEntry]:
    """The commits in lines that a walk printed."""
    for line in lines:
        committed, oid, *parents = line.decode().split()
        yield GraphEntry(oid, int(committed), parents)


def start_matching(repo: Repository, oids: Sequence[str], phrases: Iterable[str], after: Job | None) -> Job:
    """Starts listing those of the commits whose message holds any of `phrases`, in any ASCII case, for `listed`."""
    greps = [f"--grep={phrase}" for phrase in phrases]
    options = (*_THESE_COMMITS, "--fixed-strings", "-i", *greps, "--stdin")
    return repo.git.start(*options, stdin=one_per_line(oids), after=after)


def start_touching(repo: Repository, oids: Sequence[str], paths: Sequence[str], after: Job | None) -> Job:
    """Starts listing those of the commits that change something at or under `paths`, for `listed`."""
    options = (*_DIFF, *_EACH_COMMIT, "--no-patch", "--no-renames")
    return repo.git.start(*options, "--", *paths, stdin=one_per_line(oids), after=after)


def listed(job: Job) -> list[str]:
    """The commit ids that a job printed."""
    return job.output_by_deadline().replace(b"\0", b"\n").decode().split()


class ChangesJob:
    """What some commits change, being read in the background."""

    def __init__(self, repo: Repository, oids: Sequence[str], after: Job | None = None) -> None:
        self._repo = repo
        self._oids = oids
        # Finding a rename with edits reads blobs, which a partial clone may not have.
        self._renames = _IDENTICAL if repo.partial else _SIMILAR
        self.job = self._start(oids, self._renames, after)

    def deltas(self) -> dict[str, list[Delta]]:
        """Each commit's changes. One that needs a blob which the clone lacks falls back to exact renames."""
        found: dict[str, list[Delta]] = {}
        job = self.job
        while True:
            try:
                return found | _deltas_by_commit(job.output_by_deadline())
            except GitFailedError:
                # Git prints a commit only once it has compared it, so it failed on the first that it left out.
                found |= _deltas_by_commit(job.stdout)
                unread = [oid for oid in self._oids if oid not in found]
                if not unread:
                    raise
            found |= _deltas_by_commit(self._start(unread[:1], _IDENTICAL).output_by_deadline())
            found.setdefault(unread[0], [])
            job = self._start(unread[1:], self._renames)

    def _start(self, oids: Sequence[str], renames: Sequence[str], after: Job | None = None) -> Job:
        options = (*_DIFF, *_EACH_COMMIT, "--always", "--raw", *renames)
        return self._repo.git.start(*options, stdin=one_per_line(oids), after=after)


def start_messages(repo: Repository, oids: Sequence[str], after: Job | None = None) -> Job:
    """Starts reading these commits' authors and messages, for `entries`."""
    options = (*_THESE_COMMITS, "--no-commit-header", _FORMAT, "--stdin")
    return repo.git.start(*options, stdin=one_per_line(oids), after=after)


def entries(output: bytes) -> Iterator[LogEntry]:
    """The commits that `start_messages` printed. Fields go by position, so no message can pose as another commit."""
    tokens = output.decode("utf-8", "replace").split("\0")
    for start in range(0, len(tokens) - _FORMAT_FIELDS, _FORMAT_FIELDS):
        oid, author, email, date, committed, message = tokens[start : start + _FORMAT_FIELDS]
        # Git 2.45 began to write UTC as Z.
        date = date.replace("Z", "+00:00") if date[:1].isdigit() else _EPOCH
        is_time = committed.isascii() and committed.isdigit() and len(committed) <= _TIME_DIGITS
        yield LogEntry(oid.strip(), author, email, date, int(committed) if is_time else 0, message)


def messages(repo: Repository, oids: Iterable[str]) -> dict[str, LogEntry]:
    """The authors and messages of a few commits, by id. Git is asked for each only once in a command."""
    wanted, known = dict.fromkeys(oids), _KNOWN_ENTRIES.setdefault(repo, {})
    if unread := [oid for oid in wanted if oid not in known]:
        known.update((entry.oid, entry) for entry in entries(start_messages(repo, unread).output()))
    return {oid: known[oid] for oid in wanted if oid in known}


def difference(repo: Repository, old: str, new: str) -> list[Delta]:
    """What changed between two commits, with renames: only the exact ones where the clone lacks a blob."""
    job = repo.git.start(*_DIFF, "--raw", *_SIMILAR, old, new)
    if job.succeeded():
        return _deltas(job.stdout)
    return _deltas(repo.git.run(*_DIFF, "--raw", *_IDENTICAL, old, new))


def plain_difference(repo: Repository, old: str, new: str) -> list[Delta] | None:
    """What changed between two commits, a rename being a deletion and an addition; None if `old` is gone."""
    try:
        return _deltas(repo.git.start(*_DIFF, "--raw", "--no-renames", old, new).output_by_deadline())
    except GitFailedError:
        return None


def shaping(repo: Repository, tip: str, path: str, *options: str) -> list[GraphEntry]:
    """The commits that gave `path` its content at `tip`, merges included, newest first, with their true parents."""
    oids = listed(repo.git.start("rev-list", *options, tip, "--", path))
    if not oids:
        return []
    output = repo.git.run(*_THESE_COMMITS, "--parents", "--timestamp", "--stdin", stdin=one_per_line(oids))
    return list(graph_entries(output.splitlines()))


def introducing(repo: Repository, blob: str) -> tuple[str, str] | None:
    """A commit and path that held `blob`, on any branch."""
    oids = repo.git.start("rev-list", "--branches", "--remotes", "--tags", "HEAD", "--").output_by_deadline()
    job = repo.git.start(*_DIFF, *_EACH_COMMIT, "--raw", "--no-renames", f"--find-object={blob}", stdin=oids)
    for oid, deltas in _deltas_by_commit(job.output_by_deadline()).items():
        for delta in deltas:
            if delta.blob == blob:
                return oid, delta.path
    return None


def _deltas(output: bytes) -> list[Delta]:
    return _deltas_by_commit(b"\0" + output)[""]


def _deltas_by_commit(output: bytes) -> dict[str, list[Delta]]:
    """Reads diff-tree's raw format. Paths go by position, so none can pose as a commit or a change."""
    found: dict[str, list[Delta]] = {}
    deltas: list[Delta] = []
    tokens = iter(fields(output))
    for token in tokens:
        if not token.startswith(":"):
            deltas = found[token] = []
            continue
        old_mode, mode, old_blob, blob, status = token.split()
        old_path = next(tokens, "")
        path = next(tokens, "") if status[0] == "R" else old_path
        deltas.append(
            Delta(
                status[0], path, old_path, "" if old_mode == ":000000" else old_blob, "" if mode == "000000" else blob
            )
        )
    return found


def renamed_in_merge(repo: Repository, merge: GraphEntry, path: str) -> tuple[str, Delta] | None:
    """The parent against which a merge renames a file to or from `path`, and that rename."""
    for parent in merge.parents:
        for delta in difference(repo, parent, merge.oid):
            if delta.status == "R" and path in (delta.path, delta.old_path):
                return parent, delta
    return None
