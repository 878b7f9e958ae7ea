"""Whether lost code had a reason that its reviewer would want to hear, and in whose words."""

from collections.abc import Sequence
from typing import NamedTuple

from gitwhy.reasons.judge import Rated, trimmed
from gitwhy.reasons.quotes import Quote

ENOUGH = 0.0
"""The strength from which code that is simply deleted draws a caution."""
ENOUGH_IF_ALONE = -2.5
"""The same where the deletion is nearly all that a change does to the file."""
ENOUGH_IN_A_REWORK = 1.5
"""The same where it is one edit among many."""
ENOUGH_IF_REWRITTEN = 4.0
"""The same where other code takes its place, or where it goes with much else."""


class Weight(NamedTuple):
    """A reason, and how strong it is."""

    strength: float
    quote: Quote


def weigh(rated: Sequence[Rated]) -> Weight | None:
    """Returns the strongest of the quotes about some code: surely its reason, and sounding like a hazard."""
    weights = (Weight(score + quote.features["hazard"], trimmed(quote)) for quote, score in rated if score >= -1)
    return max(weights, key=lambda each: each.strength, default=None)
