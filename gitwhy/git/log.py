"""Commits and their changes, from the plumbing commands, which the user's log and diff settings don't reach."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from gitwhy.deadline import Deadline
from gitwhy.git.process import GitFailedError, Job, fields, one_per_line, path_text
from gitwhy.git.repository import Repository

_DIFF = ("diff-tree", "-r", "-z", "--no-abbrev", "--no-ext-diff", "--no-textconv", "--ignore-submodules=none")
_EACH = ("--stdin", "--root", "--encoding=UTF-8")
_FORMAT = "--format=%H%x00%an%x00%ae%x00%aI%x00%ct%x00%B"
_HEADER_FIELDS = 6
_SIMILAR = ("-M", "-l2000")
_IDENTICAL = ("-M100%",)


class Delta(NamedTuple):
    """One file's change: `status` is A, D, M, R or T, and a blob id is empty on the side that has no file."""

    status: str
    path: str
    old_path: str
    old_blob: str
    blob: str


class LogEntry(NamedTuple):
    oid: str
    author: str
    email: str
    date: str
    committed: int
    message: str
    deltas: list[Delta]


class Link(NamedTuple):
    oid: str
    committed: int
    parents: list[str]


def start_walk(repo: Repository, tip: str, known: Sequence[str], *options: str) -> Job:
    """Lists the commits that `tip` reaches and `known` do not."""
    revisions = one_per_line([tip, *(f"^{oid}" for oid in known)])
    return repo.git.start("rev-list", "--ignore-missing", *options, "--stdin", stdin=revisions)


def links(repo: Repository, tip: str, known: Sequence[str], deadline: Deadline) -> Iterator[Link]:
    """Parents first. If time runs out there are none, since part of a graph would mislead."""
    job = start_walk(repo, tip, known, "--topo-order", "--reverse", "--parents", "--timestamp")
    output = job.output_by(deadline)
    for line in [] if deadline.missed else output.decode().splitlines():
        committed, oid, *parents = line.split()
        yield Link(oid, int(committed), parents)


def start_grep(repo: Repository, tip: str, known: Sequence[str], phrases: Iterable[str]) -> Job:
    """Lists the commits whose message holds any of `phrases`, in any ASCII case."""
    greps = [f"--grep={phrase}" for phrase in phrases]
    return start_walk(repo, tip, known, "--no-merges", "--encoding=UTF-8", "--fixed-strings", "-i", *greps)


def start_touching(repo: Repository, oids: Sequence[str], paths: Sequence[str]) -> Job:
    """Lists what these commits change at or under `paths`, or anywhere if there are none, for `touches`."""
    options = (*_DIFF, *_EACH, "--name-status", "--no-renames", "--format=%H")
    return repo.git.start(*options, "--", *paths, stdin=one_per_line(oids))


def touches(job: Job, deadline: Deadline) -> Iterator[tuple[str, str, str]]:
    """Each commit, status letter and path."""
    tokens = iter(fields(job.output_by(deadline)))
    oid = ""
    for token in tokens:
        if len(token) > 2:
            oid = token.strip()
        elif path := next(tokens, ""):
            yield oid, token[-1], path


def listed(job: Job, deadline: Deadline) -> list[str]:
    return [oid for oid in job.output_by(deadline).decode().split("\n")[:-1] if oid]


class Reading:
    """Messages and changes of some commits, being read in the background."""

    def __init__(self, repo: Repository, oids: Sequence[str], *, exact: bool = False) -> None:
        self._repo = repo
        self._oids = oids
        # Finding a rename with edits reads blobs, which a partial clone may not have.
        self._exact = exact or repo.partial
        renames = _IDENTICAL if self._exact else _SIMILAR
        self._job = repo.git.start(*_DIFF, *_EACH, "--always", "--raw", *renames, _FORMAT, stdin=one_per_line(oids))

    def entries(self, deadline: Deadline) -> list[LogEntry]:
        try:
            entries = _parse(self._job.output_by(deadline))
        except GitFailedError:
            if self._exact:
                raise
            # A blob is missing. Only the commit that needs it falls back to exact renames.
            half = len(self._oids) // 2
            parts = [self._oids[:half], self._oids[half:]] if half else [self._oids]
            return [entry for part in parts for entry in Reading(self._repo, part, exact=not half).entries(deadline)]
        return entries[:-1] if deadline.missed else entries


def messages(repo: Repository, oids: Iterable[str]) -> dict[str, LogEntry]:
    """These commits without their changes."""
    wanted = list(dict.fromkeys(oids))
    options = ("rev-list", "--no-walk=unsorted", "--encoding=UTF-8", "--no-commit-header", f"{_FORMAT}%x00", "--stdin")
    output = repo.git.run(*options, stdin=one_per_line(wanted)) if wanted else b""
    return {entry.oid: entry for entry in _parse(output)}


def difference(repo: Repository, old: str, new: str, *, renames: bool = True) -> list[Delta]:
    for detection in ([] if repo.partial else [_SIMILAR]) if renames else []:
        job = repo.git.start(*_DIFF, "--raw", *detection, old, new)
        if job.succeeded():
            return _deltas(job.stdout.split(b"\0"), 0)[0]
    output = repo.git.run(*_DIFF, "--raw", *(_IDENTICAL if renames else ["--no-renames"]), old, new)
    return _deltas(output.split(b"\0"), 0)[0]


def shaping(repo: Repository, tip: str, path: str, deadline: Deadline, *options: str) -> list[Link]:
    """The commits that gave `path` its content at `tip`, merges included, newest first, with their true parents."""
    oids = listed(repo.git.start("rev-list", *options, tip, "--", path), deadline)
    if not oids:
        return []
    rows = repo.git.run(
        "rev-list", "--no-walk=unsorted", "--parents", "--timestamp", "--stdin", stdin=one_per_line(oids)
    )
    return [Link(row[1], int(row[0]), row[2:]) for row in map(str.split, rows.decode().splitlines())]


def introducing(repo: Repository, blob: str, deadline: Deadline) -> tuple[str, str] | None:
    """A commit and path that held `blob`, on any branch."""
    oids = repo.git.start("rev-list", "--branches", "--remotes", "--tags", "HEAD").output_by(deadline)
    job = repo.git.start(*_DIFF, *_EACH, "--raw", "--no-renames", f"--find-object={blob}", _FORMAT, stdin=oids)
    entries = _parse(job.output_by(deadline))
    return next(((entry.oid, d.path) for entry in entries for d in entry.deltas if d.blob == blob), None)


def _parse(output: bytes) -> list[LogEntry]:
    """Fields are taken by position, so nothing in a message or a path can pose as another commit."""
    tokens = output.split(b"\0")
    entries = []
    position = 0
    while position + _HEADER_FIELDS < len(tokens):
        header = tokens[position : position + _HEADER_FIELDS]
        oid, author, email, date, committed, message = b"\0".join(header).decode("utf-8", "replace").split("\0")
        deltas, position = _deltas(tokens, position + _HEADER_FIELDS)
        # Git 2.45 began to write UTC as Z.
        date = date.replace("Z", "+00:00") if date[:1].isdigit() else "1970-01-01T00:00:00+00:00"
        seconds = int(committed) if committed.isascii() and committed.isdigit() and len(committed) < 19 else 0
        entries.append(LogEntry(oid.strip(), author, email, date, seconds, message, deltas))
    return entries


def _deltas(tokens: list[bytes], position: int) -> tuple[list[Delta], int]:
    deltas: list[Delta] = []
    while position < len(tokens) and tokens[position].startswith((b":", b"\n:")):
        about = tokens[position].decode("ascii", "replace").split()
        last = position + (2 if about[-1].startswith("R") else 1)
        if len(about) != 5 or last >= len(tokens) - 1:
            return deltas, len(tokens)
        old_blob, blob = about[2].strip("0") and about[2], about[3].strip("0") and about[3]
        deltas.append(Delta(about[4][0], path_text(tokens[last]), path_text(tokens[position + 1]), old_blob, blob))
        position = last + 1
    return deltas, position
