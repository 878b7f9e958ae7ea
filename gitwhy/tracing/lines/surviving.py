"""Which commit each line of a whole file came from, cheaply enough for every answer about a file.

Each change in the file's history is diffed once, and the lines that it added are kept as fingerprints with their
neighbours. A line of today belongs to the newest change that added it among the same neighbours. So a new commit costs
one diff, and merges need no walk.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple
from zlib import crc32

from gitwhy import limits
from gitwhy.cache.cached import cached, cached_each
from gitwhy.git.hunks import squeeze
from gitwhy.git.objects import blob_sizes
from gitwhy.git.reader import ObjectReader
from gitwhy.git.repository import Repository
from gitwhy.history.history import History
from gitwhy.history.lineage import follow
from gitwhy.history.significance import is_bare_revert
from gitwhy.tracing.lines.versions import Version, Versions

_HAS_WORD = re.compile(rb"[\w\x80-\xff]").search
_FARTHEST_NEIGHBOUR = 20
_PRINTED_BYTES = 1000

Print = tuple[int, int, int]
"""Checksums of a line, and of the nearest lines with a word in them above and below it."""


class Run(NamedTuple):
    """Neighbouring lines from one commit. They count from 1, and `end` is included."""

    start: int
    end: int
    commit: str


class SurvivingWork(NamedTuple):
    """Where a file's lines came from. A line that is uncommitted, written in a merge or out of reach is in no run."""

    runs: list[Run]
    lines: dict[str, int]
    """For each commit, how many lines with a word in them it has left; the commit with the most comes first."""


@cached
def surviving_work(history: History, path: str, content: bytes) -> SurvivingWork:
    """Returns whose work is in one version of a file, blind to white space and through renames.

    A file that is binary or too large has no runs. Raises `OutOfTimeError`.
    """
    version = Version.if_text("", content)
    if version is None:
        return SurvivingWork([], {})
    changes = [
        change
        for change in follow(history, path).changes
        if not change.ends and change.blob != change.old_blob and not change.commit.is_boundary
    ]
    # What a revert with no reason brings back belongs to whoever wrote it first.
    changes.sort(key=lambda change: is_bare_revert(change.commit))
    added = _added_lines(history.repo, [(change.old_blob, change.blob) for change in changes])
    return _attribute(version, [(each.commit.oid, added.get((each.old_blob, each.blob), [])) for each in changes])


@cached_each("Reading the file's versions")
def _added_lines(repo: Repository, pairs: list[tuple[str, str]]) -> Iterator[tuple[tuple[str, str], list[int]]]:
    """Yields for each pair of blobs the prints of the added lines, laid end to end."""
    with ObjectReader(repo, limits.SOURCE_BYTES) as objects:
        versions = Versions(objects)
        if repo.partial:
            blobs = {blob for pair in pairs for blob in pair if blob}
            versions.note_missing(blobs - blob_sizes(repo, blobs).keys())
        for old_blob, blob in pairs:
            new, old = versions.get(blob), versions.get(old_blob)
            hunks = new.changes_since(old) if new and old else []
            lines = new.text.split(b"\n", hunks[-1].new.stop + _FARTHEST_NEIGHBOUR) if new and hunks else []
            yield (old_blob, blob), [part for hunk in hunks for _, parts in _prints(lines, hunk.new) for part in parts]


def _prints(lines: Sequence[bytes], within: range) -> Iterator[tuple[int, Print]]:
    """Yields the number and print of each of some lines that has a word in it."""
    above = (lines[n] for n in range(within.start - 1, max(-1, within.start - _FARTHEST_NEIGHBOUR), -1))
    below = lines[within.stop : within.stop + _FARTHEST_NEIGHBOUR]
    numbers = [number for number in within if _HAS_WORD(lines[number])]
    texts = [next(filter(_HAS_WORD, above), b""), *(lines[n] for n in numbers), next(filter(_HAS_WORD, below), b"")]
    sums = [crc32(squeeze(text[:_PRINTED_BYTES])) for text in texts]
    return zip(numbers, zip(sums[1:], sums, sums[2:], strict=False), strict=True)


def _attribute(version: Version, additions: Sequence[tuple[str, list[int]]]) -> SurvivingWork:
    """`additions` are each commit's prints, newest first."""
    lines = version.lines
    prints = dict(_prints(lines, range(len(lines))))
    writers: dict[int, list[tuple[str, int, int]]] = {text: [] for text, _, _ in prints.values()}
    for commit, parts in additions:
        for text, above, below in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
            if text in writers:
                writers[text].append((commit, above, below))
    owners: list[str | None] = []
    counts: dict[str, int] = {}
    repeats = Counter(text for text, _, _ in prints.values())
    chosen: dict[tuple[Print, str | None], str | None] = {}
    owner = None
    for number in range(len(lines)):
        # A blank line or a bracket goes with the line above it.
        if (each := prints.get(number)) is not None:
            if (each, owner) not in chosen:
                chosen[each, owner] = _likeliest(writers[each[0]], each, owner, is_unique=repeats[each[0]] == 1)
            if owner := chosen[each, owner]:
                counts[owner] = counts.get(owner, 0) + 1
        owners.append(owner)
    return SurvivingWork(list(_runs(owners)), dict(sorted(counts.items(), key=lambda item: (-item[1], item[0]))))


def _likeliest(
    writers: Sequence[tuple[str, int, int]], line: Print, owner_above: str | None, *, is_unique: bool
) -> str | None:
    """Returns, of the commits that added a line's text, the one with the same neighbours, and of those the newest."""
    _, above, below = line
    best = max(
        writers, key=lambda each: ((each[1] == above) + (each[2] == below), each[0] == owner_above), default=None
    )
    if best is None:
        return None
    commit, was_above, was_below = best
    return commit if is_unique or was_above == above or was_below == below or commit == owner_above else None


def _runs(owners: Sequence[str | None]) -> Iterator[Run]:
    start = 1
    for owner, lines in groupby(owners):
        end = start + len(list(lines)) - 1
        if owner:
            yield Run(start, end, owner)
        start = end + 1
