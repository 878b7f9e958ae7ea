"""The lines that a change brings back after a fix or a revert took them out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple
from zlib import crc32

from gitwhy.cache.cached import cached_each
from gitwhy.git.hunks import squeeze
from gitwhy.git.repository import Repository
from gitwhy.history.commit import Commit, Kind
from gitwhy.history.history import History
from gitwhy.history.lineage import follow
from gitwhy.review.cautions.losses import FileChange
from gitwhy.source.tokens import INERT
from gitwhy.text.patterns import pattern
from gitwhy.tracing.diffs import diff
from gitwhy.tracing.versions import FileVersion, VersionReader

_FIX = pattern(r"(?i)\b(?:(?:bug|hot)?fix\w*|avoid|prevent|guard|protect|work ?around|don't|do not|never|reject|CVE)\b")
_MOST_FILES = 8
_FEWEST_TOKENS = 3
_SHORTEST_LINE = 12
_COMMONPLACE = (b"for", b"import", b"#include")
_LONGEST_REMOVAL = 30
_BROUGHT_BACK_SHARE = 0.6


class _Edit(NamedTuple):
    path: str
    old_blob: str
    blob: str


class RestoredLines(NamedTuple):
    """Lines of a file's new version, counted from 0, and the commit that had taken them out."""

    lines: list[int]
    commit: Commit


def restored_in(history: History, change: FileChange, most_fixes: int) -> Iterator[RestoredLines]:
    """Yields what comes back of the lines that each of the file's newest few fixes and reverts removed."""
    added = _fingerprints(change.new, [line for hunk in change.hunks for line in hunk.new], squeeze(change.old.text))
    if not added:
        return
    fixes = [
        each
        for each in follow(history, change.old_path).changes
        if each.old_blob and each.blob and not each.ends and _undoes(each.commit)
    ]
    by_edit = {_Edit(each.path, each.old_blob, each.blob): each for each in fixes[:most_fixes]}
    for edit, passages in _removed_by(history.repo, by_edit).items():
        for removed in passages:
            back = sorted(added[each] for each in removed if each in added)
            if back and len(back) >= _BROUGHT_BACK_SHARE * len(removed):
                yield RestoredLines(back, by_edit[edit].commit)


def _undoes(commit: Commit) -> bool:
    is_fix = commit.kind in (Kind.REVERT, Kind.FACT) or (
        commit.kind != Kind.NOISE and bool(_FIX.search(commit.subject))
    )
    return is_fix and commit.width <= _MOST_FILES and not commit.is_boundary


@cached_each("Reading earlier fixes")
def _removed_by(repo: Repository, edits: list[_Edit]) -> Iterator[tuple[_Edit, list[list[int]]]]:
    """Yields the fingerprints of each passage that an edit took out of a file."""
    with VersionReader(repo) as versions:
        for edit in edits:
            if (old := versions.get(edit.path, edit.old_blob)) and (new := versions.get(edit.path, edit.blob)):
                passages = [hunk.old for hunk in diff(old, new).edited if 0 < len(hunk.old) <= _LONGEST_REMOVAL]
                kept = squeeze(new.text)
                yield edit, [list(gone) for lines in passages if (gone := _fingerprints(old, lines, kept))]


def _fingerprints(version: FileVersion, lines: Sequence[int], other: bytes) -> dict[int, int]:
    """Returns by their checksums those of some lines that say enough to be known again, and that `other` lacks.

    `other` is the text of another version, without its white space.
    """
    found = {}
    for line in lines:
        text = squeeze(version.lines[line])
        acting = sum(token.kind not in INERT for token in version.tokens(line))
        is_distinctive = len(text) >= _SHORTEST_LINE and acting >= _FEWEST_TOKENS and not text.startswith(_COMMONPLACE)
        if is_distinctive and text not in other:
            found[crc32(text)] = line
    return found
