"""From the steps of a trace to its answer: which commit is the origin, and which others are worth naming."""

from collections.abc import Sequence

from gitwhy.history.history import History
from gitwhy.text.decoding import decode
from gitwhy.tracing.lines.credits import Credit, DeadEnd, Passage, PassedOver, Role, Step, Work
from gitwhy.tracing.lines.sources import Readers

UNCOMMITTED = ""
"""Stands for the commit of edits that have none yet."""
_LEAST_EARLIER_SHARE = 0.05
"""A commit from before the origin that left less than this is a chance likeness as often as not."""
_MOST_PASSAGE_LINES = 400
_DECIDING_BONUS = 2
"""Whoever adds a condition to a line writes few of its tokens, and is usually why it looks odd.

On labelled passages, any value from 2 to 10 does about as well.
"""
_FOCUSED_FILES = 4
_BREADTH_POWER = 0.3
"""A later commit that changes 40 files has half the claim of one that changes 4, since it is less about these lines."""


def rank_of(history: History, commit: str) -> int:
    """Returns a number that is higher for a later commit, and the same in every clone."""
    seq = history.number(commit.removesuffix("^"))
    return 0 if seq is None else history.graph.node(seq).rank


def summarise(readers: Readers, steps: Sequence[Step]) -> tuple[list[Credit], list[PassedOver], list[DeadEnd]]:
    """Returns the commits that get credit, those that were passed over, and where the trace could go no further."""
    history = readers.history
    works = _by_commit([step.work for step in steps if step.work])
    ends = [step.dead_end for step in steps if step.dead_end and step.dead_end.share]
    unknown = sum(end.share for end in ends)
    total = sum(work.weight for work in works) + unknown
    works = _by_claim(history, works)
    origin = works[0] if works and works[0].commit != UNCOMMITTED and works[0].weight > unknown else None
    credits = []
    for work in works:
        is_earlier = origin is not None and rank_of(history, work.commit) < rank_of(history, origin.commit)
        if work.commit != UNCOMMITTED and (not is_earlier or work.weight >= _LEAST_EARLIER_SHARE * total):
            role = Role.INTRODUCED if work is origin else Role.CHANGED
            credits.append(
                Credit(work.commit, role, round(work.weight / total, 3), _passage(readers, work), is_earlier)
            )
    worked = {UNCOMMITTED, *(work.commit for work in works)}
    passed = {each.commit: each for step in reversed(steps) if (each := step.passed_over) and each.commit not in worked}
    newest_first = sorted(passed.values(), key=lambda each: (-rank_of(history, each.commit), each.commit))
    dead_ends = [
        end._replace(commit=end.commit or history.tip or "", share=round(end.share / total, 3)) for end in ends
    ]
    return credits, newest_first, dead_ends


def _by_commit(works: Sequence[Work]) -> list[Work]:
    """Returns one sum for each commit, at the place where it wrote most."""
    summed: dict[str, Work] = {}
    for work in sorted(works, key=lambda work: -work.weight):
        if most := summed.get(work.commit):
            work = most._replace(weight=most.weight + work.weight, decided=most.decided + work.decided)
        summed[work.commit] = work
    return list(summed.values())


def _by_claim(history: History, works: Sequence[Work]) -> list[Work]:
    """Returns the works by how strong their claim to be the origin is, and the older first if two are equal."""
    by_age = sorted(works, key=lambda work: (work.commit == UNCOMMITTED, rank_of(history, work.commit), work.commit))
    seqs = (history.number(work.commit) for work in by_age[1:])
    widths = {commit.oid: commit.width for commit in history.commits(seq for seq in seqs if seq is not None).values()}

    def claim(work: Work) -> float:
        breadth = max(1, widths.get(work.commit, 1) / _FOCUSED_FILES)
        return float((work.weight + _DECIDING_BONUS * work.decided) / breadth**_BREADTH_POWER)

    return sorted(by_age, key=claim, reverse=True)


def _passage(readers: Readers, work: Work) -> Passage:
    version = readers.versions.get(work.blob)
    last = min(work.last, work.first + _MOST_PASSAGE_LINES - 1)
    text = b"\n".join(version.lines[work.first : last + 1]) if version else b""
    return Passage(work.path, work.blob, work.first + 1, last + 1, decode(text))
