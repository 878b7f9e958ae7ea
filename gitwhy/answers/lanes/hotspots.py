"""Where the code changes most."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from gitwhy import limits
from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.types import Hotspot
from gitwhy.context.snapshot import Snapshot
from gitwhy.git.objects import read_blobs
from gitwhy.git.people import Person
from gitwhy.history.commit import Act, Commit
from gitwhy.history.significance import SWEEPING, is_noise
from gitwhy.text.filenames import is_authored, is_program, is_source, is_test, name_of, says_generated

_SHOWN = 10
_FEWEST_COMMITS = 2
_READ_FOR_A_BANNER = 300
_FILES_AT_ONCE = 50
# These change whenever something else does.
_BOOKKEEPING = re.compile(
    r"""(?:gnu)?makefile | cmakelists\.txt | .*\.mk | setup\.py     # lists of what is built
    | _*version_*\.\w+                                              # version.go, __version__.py
    | change(?:log|s)\b.* | history\.\w+""",
    re.I | re.X,
)
_VERSION_NUMBER = re.compile(rb"(?i)version_*\W{1,6}\d+\.\d")
_VERSION_FILE_BYTES = 500


class Churn(NamedTuple):
    """How much one file has changed lately."""

    path: str
    commits: int
    authors: list[Person]
    last_changed: str


def commit_counts(snapshot: Snapshot) -> dict[str, int]:
    """How many recent commits changed each existing source file, through renames."""
    snapshot.tree.expect_many_look_ups()
    commits = _recent_commits(snapshot)
    return {path: len(commits[path]) for path in _written_by_hand(snapshot, _ranked(commits, fewest=1))}


def ungoverned_hotspots(inquiry: Inquiry) -> list[Hotspot]:
    """The most changed files that no record governs: programs, or where there are none, configuration."""
    inquiry.ledger.require_whole()
    key = inquiry.ledger.index.checksum, inquiry.full
    shown = inquiry.snapshot.remember(list[Churn], "hotspots", key, lambda: _ungoverned(inquiry))
    people = inquiry.people.canonical(person for file in shown for person in file.authors)
    return [
        {
            "path": file.path,
            "commits": file.commits,
            "authors": len({people[person].name for person in file.authors}),
            "last_changed": file.last_changed,
        }
        for file in shown
    ]


def _ungoverned(inquiry: Inquiry) -> list[Churn]:
    """Files are judged from the top, and only until enough are found, since a large tree has thousands."""
    snapshot, ledger = inquiry.snapshot, inquiry.ledger
    commits = _recent_commits(snapshot)
    paths = _ranked(commits, _FEWEST_COMMITS)

    def top_of(ranked: list[str]) -> list[str]:
        ungoverned = (path for path in ranked if not ledger.governed(path))
        return list(islice(_written_by_hand(snapshot, ungoverned), None if inquiry.full else _SHOWN))

    programs = list(filter(is_program, paths))
    shown = top_of(programs)
    if not shown and not any(_written_by_hand(snapshot, programs)):
        shown = top_of(paths)
    return [_churn_of(path, commits[path]) for path in shown]


def _ranked(commits: dict[str, list[Commit]], fewest: int) -> list[str]:
    often_changed = (path for path in commits if len(commits[path]) >= fewest)
    return sorted(often_changed, key=lambda path: (-len(commits[path]), path))


def _written_by_hand(snapshot: Snapshot, paths: Iterable[str]) -> Iterator[str]:
    """Those of the paths at which the tree has a source file that a person wrote, in the same order."""

    def judge(missing: list[str]) -> Iterator[tuple[str, bool]]:
        for blob, content in read_blobs(snapshot.repo, missing, limits.SOURCE_BYTES):
            yield blob, _is_mechanical(content)

    sources, passed = filter(_may_be_hotspot, paths), 0
    while some := list(islice(sources, _FILES_AT_ONCE)):
        entries = snapshot.tree.under(some)
        blobs = {path: entries[path].oid for path in some if path in entries and entries[path].is_file}
        is_read = passed < _READ_FOR_A_BANNER
        mechanical = snapshot.memo.each(bool, "mechanical", blobs.values(), judge) if is_read else {}
        passed += len(blobs)
        yield from (path for path, blob in blobs.items() if not mechanical.get(blob))


def _churn_of(path: str, commits: list[Commit]) -> Churn:
    authors = sorted({(commit.author, commit.email) for commit in commits})
    return Churn(path, len(commits), list(map(Person._make, authors)), commits[0].date)


def _recent_commits(snapshot: Snapshot) -> dict[str, list[Commit]]:
    """The recent commits that are about each file, newest first, by the name that the file has today."""
    commits: dict[str, list[Commit]] = defaultdict(list)
    today: dict[str, str] = {}
    added, moved_here, ending = Act.ADDED.value, Act.MOVED_HERE.value, (Act.DELETED.value, Act.MOVED_AWAY.value)
    for commit, changes in snapshot.history.recent():
        counts = not is_noise(commit, snapshot.ignored)
        is_sweeping = commit.width > SWEEPING
        for _, act, path, other in reversed(changes):
            if act == moved_here:
                today[other] = today.get(path, path)
            if counts and act not in ending and (act == added or not is_sweeping):
                commits[today.get(path, path)].append(commit)
    return commits


def _may_be_hotspot(path: str) -> bool:
    if not is_source(path) or path.startswith("docs/") or _BOOKKEEPING.fullmatch(name_of(path)):
        return False
    return is_authored(path) and not is_test(path)


def _is_mechanical(content: bytes | None) -> bool:
    """Whether a file is huge, generated, or little more than a version number."""
    if content is None or says_generated(content):
        return True
    return len(content) < _VERSION_FILE_BYTES and bool(_VERSION_NUMBER.search(content))
