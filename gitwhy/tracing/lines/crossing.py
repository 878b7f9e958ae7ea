"""Taking tokens across one commit: which it wrote, and where the others were before it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from gitwhy.cache.cached import cached
from gitwhy.git.hunks import line_before
from gitwhy.source.tokens import Token
from gitwhy.tracing.diffs import diff_between, restyled_by
from gitwhy.tracing.lines.credits import Contribution, DeadEnd, Mark, PassedOver, StepResult, Why, by_passage, weight_of
from gitwhy.tracing.lines.finding import Derivation, Parent, find_source
from gitwhy.tracing.lines.judging import KEPT_OF_A_VALUE, EditJudge
from gitwhy.tracing.lines.matching import OldLines
from gitwhy.tracing.lines.sources import Surroundings, TraceContext
from gitwhy.tracing.steps import Step, merge_that_made
from gitwhy.tracing.versions import FileAt, FileVersion, Gap, VersionError

_RUN_LINES = 10
"""Changed lines are looked for this many at a time."""
_LONGEST_GAP = 3
_CONDITION = re.compile(rb"[\s#}]*(?:else\s+)?(?:if|ifn?def|ifn?eq|elif|elsif|unless)\b")


@cached
def cross(context: TraceContext, step: Step, marks: list[Mark], *, is_ignored: bool) -> StepResult:
    """Returns what a step did to some tokens of the version that it made."""
    try:
        if not step.is_join:
            return _cross_commit(context, step, marks, is_ignored=is_ignored)
        earlier, marks = _hand_to_branches(context, step, marks)
        if not marks:
            return StepResult(earlier, [])
        result = _cross_commit(context, merge_that_made(context.history, step.file), marks, is_ignored=False)
        return result._replace(earlier=earlier + result.earlier)
    except VersionError as error:
        return _dead_end(step, marks, error.gap)


def _hand_to_branches(
    context: TraceContext, join: Step, marks: list[Mark]
) -> tuple[list[tuple[FileAt, list[Mark]]], list[Mark]]:
    """Gives each token to the first branch that has its line. Also returns the tokens that no branch has."""
    earlier = []
    for source in join.sources:
        hunks = diff_between(context.versions, source, join.file).exact if marks else []
        lines = [(mark, line_before(hunks, mark.line)) for mark in marks]
        earlier.append((source, [mark._replace(line=was) for mark, was in lines if was is not None]))
        marks = [mark for mark, was in lines if was is None]
    return earlier, marks


def _cross_commit(context: TraceContext, step: Step, marks: list[Mark], *, is_ignored: bool) -> StepResult:
    if step.file.revision in context.history.repo.shallow:
        return _dead_end(step, marks, Gap.SHALLOW)
    parents = []
    for source in step.sources:
        diff = diff_between(context.versions, source, step.file)
        restyled = restyled_by(step, source, context.versions, diff)
        removed = {line for hunk in diff.edited for line in hunk.old}.difference(restyled.values())
        old = OldLines(source, context.versions.read(source.path, source.blob), removed)
        parents.append(Parent(old, diff, restyled, Surroundings(context, step, source)))
    version = context.versions.read(step.file.path, step.file.blob)
    return _Crossing(step.file, version, marks, parents, is_ignored=is_ignored).result()


def _dead_end(step: Step, marks: list[Mark], gap: Gap) -> StepResult:
    acting = [mark for mark in marks if mark.acts]
    return StepResult([], [], dead_end=DeadEnd(step.file.commit, step.file.path, gap, weight_of(acting)))


class _Work:
    """What a commit wrote of one passage."""

    def __init__(self) -> None:
        self.written = self.decided = 0.0
        self.lines: list[int] = []
        self.new_marks: list[Mark] = []

    def add(self, marks: list[Mark], written: float, decided: float) -> None:
        """Credits the commit with some weight on the lines of these tokens."""
        if written:
            self.written += written
            self.decided += decided
            self.lines += [mark.line for mark in marks]


class _Crossing:
    """One commit's effect on the followed tokens of one file."""

    def __init__(
        self, file: FileAt, version: FileVersion, marks: list[Mark], parents: Sequence[Parent], *, is_ignored: bool
    ) -> None:
        self._file = file
        self._marks = marks
        self._version = version
        self._parents = parents
        self._is_ignored = is_ignored
        self._carried: dict[FileAt, list[Mark]] = {}
        self._reasons: dict[Why, str] = {}
        self._work: defaultdict[int, _Work] = defaultdict(_Work)

    def result(self) -> StepResult:
        """Returns the commit's work, or why it did none, and the tokens that are older."""
        by_line: dict[int, list[Mark]] = {}
        for mark in self._marks:
            by_line.setdefault(mark.line, []).append(mark)
        changed = [line for line, marks in by_line.items() if not self._carry_unchanged(line, marks)]
        stake = sum(weight_of(by_line[line]) for line in changed)
        runs = list(_runs(changed))
        while runs and self._parents:
            lines = runs.pop()
            found = find_source(self._version, lines, self._parents, stake)
            covered = {line for line, _ in found.match.pairs} if found else set()
            if found and covered:
                self._carry_matched(found, [mark for line in sorted(covered) for mark in by_line[line]])
                runs += _runs([line for line in lines if line not in covered])
            elif by_line[lines[0]][0].passage != by_line[lines[-1]][0].passage:
                # One statement may have moved in among new ones.
                runs += [list(own) for _, own in groupby(lines, key=lambda line: by_line[line][0].passage)]
            else:
                self._add([mark for line in lines for mark in by_line[line]])
        self._add([mark for lines in runs for line in lines for mark in by_line[line]])
        return self._summary()

    def _carry_unchanged(self, line: int, marks: list[Mark]) -> bool:
        """Carries a line to the first parent that has it, if only in another style, and returns whether one does."""
        for parent in self._parents:
            was, old = parent.restyled.get(line, line_before(parent.diff.edited, line)), parent.source.version
            if was is None:
                continue
            if old.lines[was] != self._version.lines[line] or line in parent.restyled:
                self._reasons.setdefault(Why.REFORMATTED, "")
                if not self._is_ignored and line_before(parent.diff.respaced, line) is None:
                    marks = self._credit_respacing(marks)
                tokens, old_tokens = self._version.tokens(line), old.tokens(was)
                marks = [mark._replace(place=_place_among(old_tokens, tokens, mark.place)) for mark in marks]
            if old.path != self._file.path:
                self._reasons.setdefault(Why.MOVED, old.path)
            self._carry(parent.source, [mark._replace(line=was) for mark in marks])
            return True
        return False

    def _credit_respacing(self, marks: list[Mark]) -> list[Mark]:
        """Credits a line whose meaning the commit changed by white space alone, and returns what is left of it."""
        for passage, acting in by_passage(mark for mark in marks if mark.acts).items():
            weight = weight_of(acting) * (1 - KEPT_OF_A_VALUE)
            self._work[passage].add(acting, weight, weight)
        return [mark._replace(weight=mark.weight * KEPT_OF_A_VALUE) for mark in marks]

    def _carry_matched(self, found: Derivation, marks: list[Mark]) -> None:
        source = found.match.source
        judge = EditJudge(
            self._version, found.match, is_ignored=self._is_ignored, is_committed=bool(self._file.revision)
        )
        if found.why or source.file.path != self._file.path:
            self._reasons.setdefault(found.why or Why.MOVED, found.detail or source.file.path)
        for passage, own in by_passage(marks).items():
            outcome = judge.judge(own)
            self._carry(source, outcome.carried)
            if not self._is_ignored:
                self._work[passage].add(own, outcome.written, outcome.decided)
            if outcome.why:
                self._reasons.setdefault(outcome.why, outcome.detail)

    def _carry(self, source: OldLines, marks: list[Mark]) -> None:
        if marks:
            self._carried.setdefault(source.file, []).extend(marks)

    def _add(self, marks: list[Mark]) -> None:
        """Credits lines that are wholly new. As in git's blame, an ignored commit gets those too."""
        for passage, acting in by_passage(mark for mark in marks if mark.acts).items():
            self._work[passage].add(acting, weight_of(acting), 0)
            self._work[passage].new_marks += acting
        if marks:
            self._reasons.setdefault(Why.ANNOTATED, "")

    def _guarding(self, marks: list[Mark], new_marks: list[Mark]) -> float:
        """Returns the weight of new lines that put a condition directly above older lines of the passage."""
        new = {mark.line for mark in new_marks}
        followed = sorted({mark.line for mark in marks if mark.acts})
        guards = {
            line
            for line, below in pairwise(followed)
            if line in new and below not in new and _CONDITION.match(self._version.lines[line])
        }
        return weight_of([mark for mark in new_marks if mark.line in guards])

    def _contributions(self) -> Iterator[Contribution]:
        commit, path, blob = self._file
        for passage, marks in by_passage(self._marks).items():
            if (work := self._work[passage]).written:
                near = range(min(work.lines) - _RUN_LINES, max(work.lines) + _RUN_LINES + 1)
                decided = work.decided + self._guarding(marks, work.new_marks)
                lines = [mark.line for mark in marks if mark.line in near]
                yield Contribution(passage, commit, work.written, decided, path, blob, lines[0], lines[-1])

    def _summary(self) -> StepResult:
        earlier = [(file, sorted(marks)) for file, marks in self._carried.items()]
        if works := list(self._contributions()):
            return StepResult(earlier, works)
        if self._is_ignored and self._reasons:
            self._reasons[Why.IGNORED] = ""
        why = next((why for why in Why if why in self._reasons), None)
        return StepResult(earlier, [], PassedOver(self._file.revision, why, self._reasons[why]) if why else None)


def _place_among(old: Sequence[Token], new: Sequence[Token], place: int) -> int:
    """Returns where a token of a restyled line was: at the nearest one that is the same, or else in about its place."""
    same = (each for each, token in enumerate(old) if token.key == new[place].key)
    return min(same, key=lambda each: abs(each - place), default=min(place, len(old) - 1))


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
