"""Finds records that disagree. Each needs a cause that can be quoted: similar wording is not enough."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from gitwhy.records.document import Stance


class Position(NamedTuple):
    """What a governing record says that another could contradict."""

    id: str
    opposes: Mapping[str, str]
    """The records that it says it conflicts with, and its words."""
    chosen: Sequence[Stance]
    ruled_out: Sequence[Stance]
    replaces: Sequence[str]


class Disagreement(NamedTuple):
    """Why two records disagree, in words that quote them."""

    decisions: tuple[str, str]
    kind: str
    reason: str


def causes(positions: Sequence[Position]) -> list[Disagreement]:
    """One cause for each pair of records that disagree. It is a conflict if the two also share a file."""
    found: dict[frozenset[str], Disagreement] = {}
    for cause in (*_declared(positions), *_contradictions(positions), *_rival_successors(positions)):
        if cause.decisions[0] != cause.decisions[1]:
            found.setdefault(frozenset(cause.decisions), cause)
    return list(found.values())


def _declared(positions: Sequence[Position]) -> Iterator[Disagreement]:
    governing = {position.id for position in positions}
    for position in positions:
        for other, quote in position.opposes.items():
            if other in governing:
                yield Disagreement((position.id, other), "declared", f'{position.id} says: "{quote}"')


def _contradictions(positions: Sequence[Position]) -> Iterator[Disagreement]:
    choosers = defaultdict(list)
    for position in positions:
        for stance in position.chosen:
            choosers[stance.subject].append((position.id, stance.quote))
    for position in positions:
        for stance in position.ruled_out:
            for other, quote in choosers[stance.subject]:
                reason = (
                    f'{other} chooses {stance.subject} ("{quote}"), which {position.id} rules out ("{stance.quote}")'
                )
                yield Disagreement((other, position.id), "contradiction", reason)


def _rival_successors(positions: Sequence[Position]) -> Iterator[Disagreement]:
    successors = defaultdict(list)
    for position in positions:
        for older in position.replaces:
            successors[older].append(position.id)
    for older, rivals in successors.items():
        for pair in combinations(rivals, 2):
            yield Disagreement(pair, "rival_successors", f"both supersede {older}")
