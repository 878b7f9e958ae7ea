"""Taking tokens across one commit: which it wrote, and where the others were before it."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from gitwhy.git.hunks import line_before
from gitwhy.tracing.lines.credits import Mark, PassedOver, Spot, Step, Why, Work, weight_of
from gitwhy.tracing.lines.edits import Judge
from gitwhy.tracing.lines.finding import Found, Side, find
from gitwhy.tracing.lines.matching import Query, Source
from gitwhy.tracing.lines.tokens import keys_of
from gitwhy.tracing.lines.versions import Version

_RUN_LINES = 10
"""Changed lines are looked for this many at a time."""
_LONGEST_GAP = 3
_CONDITION = re.compile(rb"[\s#}]*(?:else\s+)?(?:if|ifn?def|ifn?eq|elif|elsif|unless)\b")


class Crossing:
    """One commit's effect on the followed tokens of one file."""

    def __init__(self, spot: Spot, version: Version, sides: Sequence[Side], *, is_ignored: bool) -> None:
        self._spot = spot
        self._version = version
        self._sides = sides
        self._is_ignored = is_ignored
        self._carried: dict[tuple[str, str, str], list[Mark]] = {}
        self._reasons: dict[Why, str] = {}
        self._written = self._decided = 0.0
        self._worked_on: list[int] = []
        self._new_marks: list[Mark] = []

    def step(self) -> Step:
        """Returns the commit's work, or why it did none, and the tokens that are older."""
        by_line: dict[int, list[Mark]] = {}
        for mark in self._spot.marks:
            by_line.setdefault(mark.line, []).append(mark)
        changed = [line for line, marks in by_line.items() if not self._carry_unchanged(line, marks)]
        stake = sum(weight_of(by_line[line]) for line in changed)
        runs = list(_runs(changed))
        while runs and self._sides:
            lines = runs.pop()
            found = find(Query(self._version, self._spot.path, lines), self._sides, stake)
            covered = {line for line, _ in found.match.pairs} if found else set()
            if found and covered:
                self._carry_matched(found, [mark for line in sorted(covered) for mark in by_line[line]])
                runs += _runs([line for line in lines if line not in covered])
            else:
                self._add([mark for line in lines for mark in by_line[line]])
        self._add([mark for lines in runs for line in lines for mark in by_line[line]])
        return self._result()

    def _carry_unchanged(self, line: int, marks: list[Mark]) -> bool:
        """Carries a line to the first parent that has it, and returns whether one does."""
        text = self._version.lines[line]
        for side in self._sides:
            was, old = line_before(side.hunks, line), side.source.version
            if was is not None and keys_of(old.lines[was]) == keys_of(text):
                self._carry(side.source, [Mark(was, place, weight, acts) for _, place, weight, acts in marks])
                if side.source.path != self._spot.path:
                    self._reasons.setdefault(Why.MOVED, side.source.path)
                if old.lines[was] != text:
                    self._reasons.setdefault(Why.REFORMATTED, "")
                return True
        return False

    def _carry_matched(self, found: Found, marks: list[Mark]) -> None:
        source = found.match.source
        judge = Judge(
            self._version,
            self._spot.path,
            found.match,
            is_ignored=self._is_ignored,
            is_committed=bool(self._spot.commit),
        )
        outcome = judge.outcome(marks)
        self._carry(source, outcome.carried)
        if not self._is_ignored:
            self._written += outcome.written
            self._decided += outcome.decided
            self._worked_on += [mark.line for mark in marks if outcome.written]
        if found.why or source.path != self._spot.path:
            self._reasons.setdefault(found.why or Why.MOVED, found.detail or source.path)
        if outcome.why:
            self._reasons.setdefault(outcome.why, outcome.detail)

    def _carry(self, source: Source, marks: list[Mark]) -> None:
        if marks:
            self._carried.setdefault((source.commit, source.path, source.version.blob), []).extend(marks)

    def _add(self, marks: list[Mark]) -> None:
        """Credits lines that are wholly new. As in git's blame, an ignored commit gets those too."""
        self._written += weight_of([mark for mark in marks if mark.acts])
        self._worked_on += [mark.line for mark in marks if mark.acts]
        self._new_marks += [mark for mark in marks if mark.acts]
        if marks:
            self._reasons.setdefault(Why.ANNOTATED, "")

    def _guarding(self) -> float:
        """Returns the weight of new lines that put a condition directly above older lines of the passage."""
        new = {mark.line for mark in self._new_marks}
        followed = sorted({mark.line for mark in self._spot.marks if mark.acts})
        guards = {
            line
            for line, below in pairwise(followed)
            if line in new and below not in new and _CONDITION.match(self._version.lines[line])
        }
        return weight_of([mark for mark in self._new_marks if mark.line in guards])

    def _result(self) -> Step:
        commit, path, blob, followed = self._spot
        earlier = [Spot(*where, sorted(marks)) for where, marks in self._carried.items()]
        if self._written:
            near = range(min(self._worked_on) - _RUN_LINES, max(self._worked_on) + _RUN_LINES + 1)
            decided = self._decided + self._guarding()
            lines = [mark.line for mark in followed if mark.line in near]
            return Step(earlier, Work(commit, self._written, decided, path, blob, lines[0], lines[-1]))
        if self._is_ignored and self._reasons:
            self._reasons[Why.IGNORED] = ""
        why = next((why for why in Why if why in self._reasons), None)
        return Step(earlier, None, PassedOver(commit, why, self._reasons[why]) if why else None)


def _runs(lines: Sequence[int]) -> Iterator[list[int]]:
    """Yields the lines in short runs of neighbours."""
    run: list[int] = []
    for line in lines:
        if run and (line - run[-1] > _LONGEST_GAP or line - run[0] >= _RUN_LINES):
            yield run
            run = []
        run.append(line)
    if run:
        yield run
