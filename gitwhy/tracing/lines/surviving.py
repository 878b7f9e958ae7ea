"""Which commit each line of a whole file came from. It reads only diffs, so it is cheap enough for every answer."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from gitwhy.cache.cached import cached
from gitwhy.history.history import History
from gitwhy.history.significance import is_bare_revert
from gitwhy.tracing.diffs import diff_between, restyled_by
from gitwhy.tracing.steps import Step, changes_before, file_before, step_from_tip
from gitwhy.tracing.versions import FileAt, VersionError, VersionReader
from gitwhy.tracing.walk import Span, Walk, carry

_WORD = re.compile(rb"[\w\x80-\xff]")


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
    """Returns whose work is in one version of a file, through renames and reformatting.

    A file that is binary or too large has no runs. Raises `OutOfTimeError`.
    """
    with VersionReader(history.repo) as versions:
        file = versions.add(path, content)
        version = versions.get(path, file.blob)
        if version is None or history.tip is None:
            return SurvivingWork([], {})
        writers = dict(_writers(history, versions, file, len(version.lines)))
    owners: list[str | None] = []
    counts: Counter[str] = Counter()
    owner = None
    for number, line in enumerate(version.lines):
        # A blank line or a bracket goes with the line above it.
        if _WORD.search(line) and (owner := writers.get(number)):
            counts[owner] += 1
        owners.append(owner)
    return SurvivingWork(list(_runs(owners)), dict(sorted(counts.items(), key=lambda item: (-item[1], item[0]))))


def _writers(history: History, versions: VersionReader, file: FileAt, length: int) -> Iterator[tuple[int, str]]:
    """Yields lines of the file, each with the commit that wrote it. A span carries its first line's number today."""
    walk: Walk[int] = Walk(history, versions)
    walk.add_step(step_from_tip(history, file, file.path), [(0, length, 0)])
    for step, spans in walk:
        try:
            for source in [*step.sources, *_before_what_it_reverts(history, step)]:
                if spans and source.blob:
                    older, spans = _split(versions, source, step, spans)
                    walk.add(source, older)
        except VersionError:
            continue
        if step.change and not step.change.commit.is_boundary:
            for start, stop, today in spans:
                yield from ((line, step.file.revision) for line in range(today, today + stop - start))


def _split(
    versions: VersionReader, source: FileAt, step: Step, spans: Sequence[Span[int]]
) -> tuple[list[Span[int]], list[Span[int]]]:
    """Returns the parts of some spans that a source has, if only in another style, and the parts that it lacks."""
    diff = diff_between(versions, source, step.file)
    restyled = restyled_by(step, source, versions, diff)
    hunks = diff.meaningful
    around = (edge for line in restyled for edge in (line, line + 1))
    edges = sorted({*around, *(edge for hunk in hunks for edge in (hunk.new.start, hunk.new.stop))})
    parts = [
        (first, last, today + first - start)
        for start, stop, today in spans
        for first, last in pairwise([start, *edges[bisect_right(edges, start) : bisect_left(edges, stop)], stop])
    ]
    older, written = carry((part for part in parts if part[0] not in restyled), hunks)
    return older + [
        (restyled[line], restyled[line] + 1, today) for line, _, today in parts if line in restyled
    ], written


def _before_what_it_reverts(history: History, step: Step) -> list[FileAt]:
    """What a revert with no reason brings back belongs to whoever wrote it first."""
    if step.change is None or not is_bare_revert(step.change.commit):
        return []
    subject = step.change.commit.subject
    reverted = [each for each in changes_before(history, step.sources[0]) if f'"{each.commit.subject}"' in subject]
    return list(map(file_before, reverted[:1]))


def _runs(owners: Sequence[str | None]) -> Iterator[Run]:
    start = 1
    for owner, lines in groupby(owners):
        end = start + len(list(lines)) - 1
        if owner:
            yield Run(start, end, owner)
        start = end + 1
