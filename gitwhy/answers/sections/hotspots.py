"""Where the code changes most."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from gitwhy import limits
from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.types import Hotspot
from gitwhy.cache.cached import cached, cached_each
from gitwhy.git.objects import Tree, read_blobs
from gitwhy.git.people import Person
from gitwhy.git.repository import Repository
from gitwhy.history.churn import recent_commits_by_file
from gitwhy.history.commit import Commit
from gitwhy.ledger.ledger import Ledger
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


def ungoverned_hotspots(inquiry: Inquiry) -> list[Hotspot]:
    """The most changed files that no record governs: programs, or where there are none, configuration."""
    inquiry.ledger.require_whole()
    shown = _ungoverned(inquiry.ledger, None if inquiry.full else _SHOWN)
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


@cached
def _ungoverned(ledger: Ledger, most: int | None) -> list[_Spot]:
    """Files are judged from the top, and only until enough are found, since a large tree has thousands."""
    tree = ledger.snapshot.tree
    commits = recent_commits_by_file(ledger.snapshot.history, ledger.snapshot.ignored)
    paths = [path for path in commits if len(commits[path]) >= _FEWEST_COMMITS]

    def top_of(ranked: list[str]) -> list[str]:
        return list(islice(_written_by_hand(tree, (path for path in ranked if not ledger.governed(path))), most))

    programs = list(filter(is_program, paths))
    shown = top_of(programs)
    if not shown and not any(_written_by_hand(tree, programs)):
        shown = top_of(paths)
    return [_spot_of(path, commits[path]) for path in shown]


def _written_by_hand(tree: Tree, paths: Iterable[str]) -> Iterator[str]:
    """Those of the paths at which the tree has a source file that a person wrote, in the same order."""
    sources, passed = filter(_may_be_hotspot, paths), 0
    while some := list(islice(sources, _FILES_AT_ONCE)):
        entries = tree.under(some)
        blobs = {path: entries[path].oid for path in some if path in entries and entries[path].is_file}
        mechanical = _mechanical(tree.repo, blobs.values()) if passed < _READ_FOR_A_BANNER else {}
        passed += len(blobs)
        yield from (path for path, blob in blobs.items() if not mechanical.get(blob))


@cached_each("Looking for generated files")
def _mechanical(repo: Repository, blobs: list[str]) -> Iterator[tuple[str, bool]]:
    return ((blob, _is_mechanical(content)) for blob, content in read_blobs(repo, blobs, limits.SOURCE_BYTES))


def _spot_of(path: str, commits: Sequence[Commit]) -> _Spot:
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
