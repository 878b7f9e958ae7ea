"""Where the code changes most."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from gitwhy import limits
from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.types import Hotspot
from gitwhy.context.churn import Churn
from gitwhy.context.snapshot import Snapshot
from gitwhy.git.objects import read_blobs
from gitwhy.git.people import Person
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


class _Spot(NamedTuple):
    path: str
    commits: int
    authors: list[Person]
    last_changed: str


def commit_counts(snapshot: Snapshot) -> dict[str, int]:
    """How many recent commits changed each existing source file, through renames."""
    snapshot.tree.expect_many_look_ups()
    churn = Churn(snapshot)
    return {path: churn.count(path) for path in _written_by_hand(snapshot, churn.ranked(fewest=1))}


def ungoverned_hotspots(inquiry: Inquiry) -> list[Hotspot]:
    """The most changed files that no record governs: programs, or where there are none, configuration."""
    inquiry.ledger.require_whole()
    key = inquiry.ledger.index.checksum, inquiry.full
    shown = inquiry.snapshot.remember(list[_Spot], "hotspots", key, lambda: _ungoverned(inquiry))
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


def _ungoverned(inquiry: Inquiry) -> list[_Spot]:
    """Files are judged from the top, and only until enough are found, since a large tree has thousands."""
    snapshot, ledger = inquiry.snapshot, inquiry.ledger
    churn = Churn(snapshot)
    paths = churn.ranked(_FEWEST_COMMITS)

    def top_of(ranked: list[str]) -> list[str]:
        ungoverned = (path for path in ranked if not ledger.governed(path))
        return list(islice(_written_by_hand(snapshot, ungoverned), None if inquiry.full else _SHOWN))

    programs = list(filter(is_program, paths))
    shown = top_of(programs)
    if not shown and not any(_written_by_hand(snapshot, programs)):
        shown = top_of(paths)
    return [_spot_of(path, churn) for path in shown]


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


def _spot_of(path: str, churn: Churn) -> _Spot:
    commits = churn.commits(path)
    authors = sorted({Person(commit.author, commit.email) for commit in commits})
    return _Spot(path, len(commits), authors, commits[0].date)


def _may_be_hotspot(path: str) -> bool:
    if not is_source(path) or path.startswith("docs/") or _BOOKKEEPING.fullmatch(name_of(path)):
        return False
    return is_authored(path) and not is_test(path)


def _is_mechanical(content: bytes | None) -> bool:
    """Whether a file is huge, generated, or little more than a version number."""
    if content is None or says_generated(content):
        return True
    return len(content) < _VERSION_FILE_BYTES and bool(_VERSION_NUMBER.search(content))
