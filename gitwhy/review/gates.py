"""The conditions on which `review --fail-on` exits with 1. A new gate is one more row."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from gitwhy.answers.types import ReviewAnswer
from gitwhy.decisions.changes import Effect


class Gate(NamedTuple):
    """One condition that fails a change."""

    when: str
    """Completes "Exit with 1 if…" in the option's help."""
    is_tripped: Callable[[ReviewAnswer], bool]
    needs_staleness: bool = False
    """It can't pass in a clone that lacks the history to measure staleness."""


def _withdraws(answer: ReviewAnswer) -> bool:
    changes = answer["decision_changes"]
    return any(row["change"] in (Effect.WITHDRAWN, Effect.DELETED) or "takes_away" in row for row in changes)


def _violates(answer: ReviewAnswer) -> bool:
    return bool(answer["violations"] or answer["check_problems"])


GATES = {
    "governed": Gate("a decision covers the change", lambda answer: bool(answer["decisions"])),
    "stale": Gate("a decision goes stale", lambda answer: bool(answer["going_stale"]), needs_staleness=True),
    "withdrawn": Gate("a decision is withdrawn or deleted, or loses its scope or a check", _withdraws),
    "violated": Gate("a check is violated, or can't be run", _violates),
    "waived": Gate("a waiver is added", lambda answer: bool(answer["waived"])),
    "cautions": Gate("there is a caution", lambda answer: bool(answer["cautions"])),
}


def tripped(answer: ReviewAnswer, names: Collection[str]) -> list[str]:
    """Those of the named gates that a review fails, in the table's order."""
    return [name for name, gate in GATES.items() if name in names and gate.is_tripped(answer)]
