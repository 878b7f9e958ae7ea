"""Ranks the commits that a trace found: which is the origin, and which others are worth naming."""

from collections.abc import Sequence

from gitwhy.history.history import History
from gitwhy.text.decoding import decode
from gitwhy.tracing.lines.credits import Contribution, Credit, DeadEnd, PassedOver, Role, StepResult, WrittenLines
from gitwhy.tracing.lines.sources import TraceContext

_UNCOMMITTED = ""
"""Stands for the commit of edits that have none yet."""
_LEAST_EARLIER_SHARE = 0.05
"""A commit from before the origin that left less than this is a chance likeness as often as not."""
_MOST_PASSAGE_LINES = 400
_LINE_BYTES = 4000
_DECIDING_BONUS = 2
"""Whoever adds a condition to a line writes few of its tokens, and is usually why it looks odd.

On labelled passages, any value from 2 to 10 does about as well.
"""
_FOCUSED_FILES = 4
_BREADTH_POWER = 0.3
"""A later commit that changes 40 files has half the claim of one that changes 4, since it is less about these lines."""


def summarise(
    context: TraceContext, steps: Sequence[StepResult]
) -> tuple[list[Credit], list[PassedOver], list[DeadEnd]]:
    """Returns the commits that get credit, those that were passed over, and where the trace could go no further."""
    history = context.history
    works = _by_claim(history, _by_commit([work for step in steps for work in step.works]))
    ends = [step.dead_end for step in steps if step.dead_end and step.dead_end.share]
    unknown = sum(end.share for end in ends)
    total = sum(work.weight for work in works) + unknown
    origin = _origin(works, unknown)
    credits = []
    for work in works:
        is_earlier = origin is not None and history.rank_of(work.commit) < history.rank_of(origin.commit)
        if work.commit != _UNCOMMITTED and (not is_earlier or work.weight >= _LEAST_EARLIER_SHARE * total):
            role = Role.INTRODUCED if work is origin else Role.CHANGED
            credits.append(
                Credit(work.commit, role, round(work.weight / total, 3), _passage(context, work), is_earlier)
            )
    worked = {_UNCOMMITTED, *(work.commit for work in works)}
    passed = {each.commit: each for step in reversed(steps) if (each := step.passed_over) and each.commit not in worked}
    newest_first = sorted(passed.values(), key=lambda each: (-history.rank_of(each.commit), each.commit))
    dead_ends = [
        end._replace(commit=end.commit or history.tip or "", share=round(end.share / total, 3)) for end in ends
    ]
    return credits, newest_first, dead_ends


def origin_among(history: History, works: Sequence[Contribution], unknown: float) -> Contribution | None:
    """Returns only the origin of one passage, given all work on it and the weight that could not be followed."""
    return _origin(_by_claim(history, _by_commit(works)), unknown)


def _origin(by_claim: Sequence[Contribution], unknown: float) -> Contribution | None:
    return next((work for work in by_claim[:1] if work.commit != _UNCOMMITTED and work.weight > unknown), None)


def _by_commit(works: Sequence[Contribution]) -> list[Contribution]:
    """Returns one sum for each commit, at the place where it wrote most."""
    summed: dict[str, Contribution] = {}
    for work in sorted(works, key=lambda work: -work.weight):
        if most := summed.get(work.commit):
            work = most._replace(weight=most.weight + work.weight, decided=most.decided + work.decided)
        summed[work.commit] = work
    return list(summed.values())


def _by_claim(history: History, works: Sequence[Contribution]) -> list[Contribution]:
    """Returns the works by how strong their claim to be the origin is, and the older first if two are equal."""
    if len(works) == 1:
        return list(works)
    by_age = sorted(works, key=lambda work: (work.commit == _UNCOMMITTED, history.rank_of(work.commit), work.commit))
    seqs = (history.number(work.commit) for work in by_age[1:])
    widths = {commit.oid: commit.width for commit in history.commits(seq for seq in seqs if seq is not None).values()}

    def claim(work: Contribution) -> float:
        breadth = max(1, widths.get(work.commit, 1) / _FOCUSED_FILES)
        return float((work.weight + _DECIDING_BONUS * work.decided) / breadth**_BREADTH_POWER)

    return sorted(by_age, key=claim, reverse=True)


def _passage(context: TraceContext, work: Contribution) -> WrittenLines:
    version = context.versions.get(work.path, work.blob)
    last = min(work.last, work.first + _MOST_PASSAGE_LINES - 1)
    text = b"\n".join(line[:_LINE_BYTES] for line in version.lines[work.first : last + 1]) if version else b""
    return WrittenLines(work.path, work.blob, work.first + 1, last + 1, decode(text))
