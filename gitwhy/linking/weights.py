"""How features make a strength, and how strong a link must be. The numbers are in `fitted.json`."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from gitwhy.linking.features import Features

FITTED = Path(__file__).with_name("fitted.json")
"""`benchmarks/fit_links.py` writes this file."""

SHOWN = 0.0
"""From this strength on, a link is shown. The fit puts it where four links in five are right."""
LIKELY = 1.5
"""From this strength on, a link is worth a reviewer's time."""
WORTH_HISTORY = SHOWN - 2.0
"""A pair that is weaker than this on its words alone is dropped, and no history is read for it."""

_RANK_PENALTY = 0.7
"""The penalty for each stronger link of the same file, since few files need more than one record."""
_MOST_PENALTIES = 2
_DIGITS = 3


class Weights(NamedTuple):
    """A logistic model of whether a link is right."""

    base: float
    each: Features

    def strength_of(self, features: Features) -> float:
        """Returns the weighted sum of a pair's features."""
        return self.base + sum(weight * value for weight, value in zip(self.each, features, strict=True))

    def strengths_of(self, records: Mapping[str, Features]) -> dict[str, float]:
        """Returns the strength of each of one file's links, strongest first."""
        ranked = sorted((-self.strength_of(features), record) for record, features in records.items())
        return {
            record: round(-negated - _RANK_PENALTY * min(place, _MOST_PENALTIES), _DIGITS)
            for place, (negated, record) in enumerate(ranked)
        }


@cache
def fitted() -> Weights:
    """Returns the weights that ship with the package."""
    numbers = json.loads(FITTED.read_text(encoding="utf-8"))
    return Weights(numbers["base"], Features(**numbers["each"]))
