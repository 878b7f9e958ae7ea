"""A record that was accepted, and replaces another outright, withdraws it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Succession(NamedTuple):
    """Which records are withdrawn by others, and which claims go round in a circle."""

    successors: dict[str, list[str]]
    """For each record that is withdrawn, those that replace it."""
    cycles: list[list[str]]


def succession(replaces: Mapping[str, Sequence[str]]) -> Succession:
    """What follows from the claims of the records that were accepted. Claims that form a cycle withdraw nothing."""
    successors: dict[str, list[str]] = {}
    cycles = set()
    reached = {record: _reached(record, replaces) for record in replaces}
    for newer, older_ones in sorted(replaces.items()):
        for older in older_ones:
            if newer in reached.get(older, ()):
                cycles.add(tuple(sorted(each for each in reached[newer] if newer in reached.get(each, ()))))
            else:
                successors.setdefault(older, []).append(newer)
    return Succession(successors, [list(cycle) for cycle in sorted(cycles) if len(cycle) > 1])


def _reached(start: str, replaces: Mapping[str, Sequence[str]]) -> set[str]:
    found: set[str] = set()
    pending = list(replaces[start])
    while pending:
        if (record := pending.pop()) not in found:
            found.add(record)
            pending += replaces.get(record, ())
    return found
