"""Whether lost code had a reason that its reviewer would want to hear, and in whose words."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from gitwhy.history.history import History
from gitwhy.reasons.hazards import GRAVE
from gitwhy.reasons.judge import Rated, trimmed
from gitwhy.reasons.passage import PassageKind
from gitwhy.reasons.quotes import Quote
from gitwhy.reasons.references.mentions import Form, mentions_in
from gitwhy.reasons.ties import commit_called
from gitwhy.review.cautions.losses import Loss

ENOUGH_IF_ALONE = -2.75
"""The strength from which a few lines draw a caution, where taking them away is all that a change does to code.

It is also enough for a replaced call, whose reason must name the function.
"""
ENOUGH = 0.25
"""The same for any other loss in a small change, and for lines that are brought back."""
ENOUGH_IN_A_REWORK = 2.0
"""The same for a condition or a value among many edits."""
ENOUGH_IF_REWRITTEN = 4.0
"""The same for code that is rewritten, or goes with much else. Little but the fix for an advisory is so strong."""

_SURE_SCORE = 2.0
"""From this score up a quote is surely the reason, and only sounding like a hazard makes it stronger."""
_HAZARD_SHARE = 0.5
_FOR_AN_ADVISORY, _IF_GRAVE = 5.0, 1.0
_MOST_FILES = 12
"""A commit that changes more is a feature or a sweep, and its message isn't about any one passage."""
_LEAST_SHARE = 0.25
"""A commit that is not the origin of some lines must have written this much of them."""
_SURELY_ON_THE_LINES = 0.4


class Weight(NamedTuple):
    """A reason, and how strong it is."""

    strength: float
    quote: Quote


def strongest(rated: Iterable[Rated]) -> Weight | None:
    """Returns the quote that is most surely a reason and most like a hazard. The fix for an advisory comes first."""
    best = max(rated, key=_strength, default=None)
    return Weight(_strength(best), trimmed(best.quote)) if best else None


def is_about(history: History, quote: Quote, loss: Loss) -> bool:
    """Returns whether a quote was written for the lost lines, and not for their neighbours, a test or a feature."""
    features = quote.features
    if quote.passage.kind is PassageKind.TEST:
        return False
    if loss.replaced_call:
        # Only a commit that put this function in place of another, and says so, tells a choice from a renaming.
        return "origin" in features and not features["origin"] and _names(quote, loss.replaced_call)
    if quote.passage.post and quote.passage.post.path:
        return features.get("on the lines", 0) >= _SURELY_ON_THE_LINES
    if features.get("in today's file"):
        return bool(features["at the lines"])
    if quote.passage.kind is PassageKind.COMMENT:
        return not features["distance"] and not features["below"]
    commit = commit_called(history, quote.tie) if quote.tie else None
    is_narrow = commit is not None and commit.width <= _MOST_FILES and not commit.is_boundary
    return is_narrow and bool(features.get("origin", True) or features["share of lines"] >= _LEAST_SHARE)


def _strength(rated: Rated) -> float:
    quote, score = rated
    named = mentions_in(f"{quote.passage.heading}\n{quote.passage.text}")
    has_advisory = any(each.form is Form.ADVISORY for each in named)
    bonus = _FOR_AN_ADVISORY if has_advisory else _IF_GRAVE if GRAVE.search(quote.text) else 0
    return min(score, _SURE_SCORE) + _HAZARD_SHARE * quote.features["hazard"] + bonus


def _names(quote: Quote, name: str) -> bool:
    """Returns whether a quote or its heading has a name, as code or as prose spells it: `sha1` or "SHA-1"."""
    return name.lower() in re.findall(r"\w+", f"{quote.passage.heading} {quote.text}".lower().replace("-", ""))
