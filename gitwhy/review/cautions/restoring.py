"""The lines that a change brings back after a fix or a revert took them out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple
from zlib import crc32

from gitwhy import limits
from gitwhy.cache.cached import cached_each
from gitwhy.git.hunks import squeeze
from gitwhy.git.reader import ObjectReader
from gitwhy.git.repository import Repository
from gitwhy.history.commit import Commit, Kind
from gitwhy.history.history import History
from gitwhy.history.lineage import follow
from gitwhy.review.cautions.losses import FileChange
from gitwhy.tracing.lines.tokens import INERT, kinds_of
from gitwhy.tracing.lines.versions import Version, Versions
from gitwhy.tracing.reasons.cautions.fixes import gravity_of, may_be_a_fix, says_fix
from gitwhy.tracing.reasons.reading import Edit

_TELLING_TOKENS = 3
_SHORTEST_LINE = 12
_COMMONPLACE = (b"for", b"import", b"#include")
_LONGEST_REMOVAL = 30
_BROUGHT_BACK_SHARE = 0.6


class Return(NamedTuple):
    """Lines of a file's new version, counted from 0, and the commit that had taken them out."""

    lines: list[int]
    commit: Commit


def returns_in(history: History, change: FileChange, most_fixes: int) -> Iterator[Return]:
    """Yields what comes back of the lines that each of the file's newest few fixes and reverts removed."""
    added = _only_in(change.new, change.old, [line for hunk in change.hunks for line in hunk.new], change.path)
    if not added:
        return
    fixes = [
        each
        for each in follow(history, change.old_path).changes
        if each.old_blob and each.blob and not each.ends and _undoes(each.commit) and may_be_a_fix(each.commit)
    ]
    by_edit = {Edit(each.path, each.old_blob, each.blob): each for each in fixes[:most_fixes]}
    for edit, passages in _removed_by(history.repo, by_edit).items():
        for removed in passages:
            back = sorted(added[each] for each in removed if each in added)
            if back and len(back) >= _BROUGHT_BACK_SHARE * len(removed):
                yield Return(back, by_edit[edit].commit)


def _undoes(commit: Commit) -> bool:
    return commit.kind in (Kind.REVERT, Kind.FACT) or says_fix(commit.subject) or gravity_of(commit.subject) > 0


@cached_each("Reading earlier fixes")
def _removed_by(repo: Repository, edits: list[Edit]) -> Iterator[tuple[Edit, list[list[int]]]]:
    """Yields the fingerprints of each passage that an edit took out of a file."""
    with ObjectReader(repo, limits.SOURCE_BYTES) as objects:
        versions = Versions(objects)
        for edit in edits:
            if (old := versions.get(edit.old_blob)) and (new := versions.get(edit.blob)):
                hunks = (hunk for hunk in new.changes_since(old) if 0 < len(hunk.old) <= _LONGEST_REMOVAL)
                yield edit, [list(gone) for hunk in hunks if (gone := _only_in(old, new, hunk.old, edit.path))]


def _only_in(version: Version, other: Version, lines: Sequence[int], path: str) -> dict[int, int]:
    """Returns by their fingerprints those of some lines that say enough to be known again, and that `other` lacks."""
    found = {}
    for number in lines:
        line = version.lines[number]
        text = squeeze(line)
        is_telling = (
            len(text) >= _SHORTEST_LINE and sum(each not in INERT for each in kinds_of(line, path)) >= _TELLING_TOKENS
        )
        if is_telling and not text.startswith(_COMMONPLACE) and text not in other.squeezed:
            found[crc32(text)] = number
    return found
