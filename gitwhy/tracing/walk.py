"""The walk back through a file's versions, which lines, symbols and a file's surviving commits all use.

The walk carries spans of lines, as many as a caller gives it. It moves them across each diff by itself, and stops only
at a step that touches some of them. There the caller decides what the commit did, and adds back what is older:

    walk = Walk(history, versions)
    walk.add(file, spans)
    for step, touched in walk:
        walk.add(step.sources[0], what_was_there_before(touched))
"""

import contextlib
import sys
from collections.abc import Iterable, Iterator, Sequence
from heapq import heappop, heappush
from operator import itemgetter
from typing import Generic, TypeVar

from gitwhy.git.hunks import Hunk
from gitwhy.history.history import History
from gitwhy.tracing.diffs import diff_between
from gitwhy.tracing.steps import Step, StepFinder
from gitwhy.tracing.versions import FileAt, VersionError, VersionReader

T = TypeVar("T")
Span = tuple[int, int, T]
"""The lines from a start up to a stop, counted from 0, and whatever the caller keeps with them."""
_PAST_THE_END = sys.maxsize, sys.maxsize, 0
_Key = tuple[str, str, tuple[FileAt, ...]]


class Walk(Generic[T]):
    """Takes the newest version first, so each is visited once, with the spans from all the branches that lead to it."""

    def __init__(self, history: History, versions: VersionReader, *, stop_at_merges: bool = False) -> None:
        """A span that some branch of a merge has unchanged follows that branch alone, unless `stop_at_merges`."""
        self._stop_at_merges = stop_at_merges
        self._history = history
        self._versions = versions
        self._finder = StepFinder(history)
        self._queue: list[tuple[int, bool, _Key]] = []
        self._waiting: dict[_Key, tuple[Step, list[Span[T]]]] = {}

    def add(self, file: FileAt, spans: Sequence[Span[T]]) -> None:
        """Follows some spans back from a committed version."""
        if spans:
            self.add_step(self._finder.step_to(file), spans)

    def add_step(self, step: Step, spans: Iterable[Span[T]]) -> None:
        """Follows some spans back from the version that a step made."""
        key = step.file.path, step.file.blob, tuple(step.sources)
        if key not in self._waiting:
            self._waiting[key] = step, []
            # A join has no commit of its own. It comes just before the newest of its branches.
            commits = step.sources if step.is_join else [step.file]
            rank = max(self._history.rank_of(each.commit) for each in commits)
            heappush(self._queue, (-rank, not step.is_join, key))
        self._waiting[key][1].extend(spans)

    def __iter__(self) -> Iterator[tuple[Step, list[Span[T]]]]:
        """Yields each step that changes some spans or their file's name, or whose sources can't be read."""
        self._history.deadline.report("Reading the file's versions", 0, 0)
        while self._queue:
            step, spans = self._waiting.pop(heappop(self._queue)[-1])
            if not (self._stop_at_merges and len(step.sources) > 1):
                spans = self._pass_untouched(step, spans)
            if spans:
                yield step, spans

    def _pass_untouched(self, step: Step, spans: list[Span[T]]) -> list[Span[T]]:
        """Moves each span on to the first of a step's sources that has it unchanged, and returns the others."""
        for source in step.sources:
            if spans and source.blob and source.path == step.file.path:
                with contextlib.suppress(VersionError):
                    untouched, spans = carry(spans, diff_between(self._versions, source, step.file).exact)
                    self.add(source, untouched)
        return spans


def carry(spans: Iterable[Span[T]], hunks: Iterable[Hunk]) -> tuple[list[Span[T]], list[Span[T]]]:
    """Returns the spans that no hunk touches, with their lines in the old version, and the others as they are."""
    untouched, touched = [], []
    later_hunks = ((new.start, new.stop, old.stop - new.stop) for old, new in hunks)
    shift, (first, last, shift_below) = 0, next(later_hunks, _PAST_THE_END)
    for start, stop, item in sorted(spans, key=itemgetter(0)):
        while last <= start:
            shift, (first, last, shift_below) = shift_below, next(later_hunks, _PAST_THE_END)
        if first < stop:
            touched.append((start, stop, item))
        else:
            untouched.append((start + shift, stop + shift, item))
    return untouched, touched
