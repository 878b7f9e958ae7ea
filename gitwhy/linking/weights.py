"""What each feature is worth, and how strong a link must be. docs/evaluation.md says where the numbers came from."""

from gitwhy.linking.features import Features

WEIGHTS = Features(
    likeness=7.0,
    rivals=-0.8,
    title_in_path=4.0,
    title_in_text=3.5,
    rare_names=1.5,
    test=-1.8,
    program=0.3,
    size=-0.2,
    withdrawn=-3.0,
    title_in_subject=2.5,
    companion=1.5,
)

SHOWN = -0.3
"""From this strength on, a link is shown."""
LIKELY = 2.5
"""From this strength on, a link is worth a reviewer's time, or suggesting as a scope."""
WORTH_HISTORY = SHOWN - 2.0
"""A pair that is weaker than this on its words alone is dropped, and no history is read for it."""

_DIGITS = 3


def strength_of(features: Features) -> float:
    """Returns the weighted sum of a pair's features."""
    return round(sum(weight * value for weight, value in zip(WEIGHTS, features, strict=True)), _DIGITS)
