"""Whether a sentence sounds like a reason, a hazard or an objection, by its words alone: the judge's first step.

Each is a logistic regression on words and pairs of words. `benchmarks/fit_judge.py` writes the weights.
"""

import json
import math
from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from gitwhy.text.patterns import pattern, verbose

FITTED = Path(__file__).with_name("wording.json")
LIKELY_A_REASON = 0.4

_NO_WORDS = pattern(r"`[^`]*`|https?://\S+|\w+(?:[_./:]+\w+)+(?:\(\))?|\w+\(\)|\b[a-z]+[A-Z]\w*")
_WORD = pattern(r"[a-z]+(?:'[a-z]+)?|\d+|[?:,]")
# Words of one kind are also one clue, so that the rare ones share what was learned of the common ones.
_KINDS = verbose(
    r"""\b(?:
      (?P<cause> because | otherwise | lest | so[ ](?:that|we|it|the|never|do) | in[ ]order[ ]to | due[ ]to | hence
        | therefore | to[ ](?:avoid|prevent) | or[ ]else | on[ ]purpose | deliberately | intentionally | work-?around )
    | (?P<harm> crash\w* | segfault\w* | panic\w* | deadlock\w* | hang(?:s|ing)? | rac(?:e|es|y) | leak\w* | corrupt\w*
        | (?:over|under)flow\w* | los[st] | loses? | infinite | regress\w+ | bans? | banned | exhaust\w* | stall\w* )
    | (?P<attack> cve | vulnerab\w+ | attack\w* | exploit\w* | malicious | untrusted | xss | csrf | ssrf | redos
        | (?:sql|header|command|shell|code|log)[ ]injection | traversal | smuggl\w+ | spoof\w* | security )
    | (?P<fault> fail(?:s|ed|ure)? | br(?:eaks?|oke|oken) | wrong\w* | incorrect\w* | buggy | silently | rejects
        | too[ ]\w+ | can(?:no|')t | (?:could|would)(?:[ ]no|n')t | unexpected\w* | spurious\w* )
    | (?P<order> must | never | careful | (?:do[ ]not|don't)[ ](?:remove|change|move|reorder|lower|raise|call|use) )
    )\b"""
)
_LONGEST_SENTENCE = 600
_DECLARED = pattern(r"(?i)(?:why|reason|rationale|decision|trade-?off|constraint|incident):")
_ODDS_IF_DECLARED = 3.0


class Wording(NamedTuple):
    """The weight of each clue, and under the empty name, the weight that every sentence starts with."""

    reason: Mapping[str, float]
    hazard: Mapping[str, float]
    against: Mapping[str, float]
    """Whether a sentence says why something is not done."""
    asked: Mapping[str, float]
    """Whether a word of a question will be in its answer, or is only the asker's way of putting it."""


@cache
def fitted_wording() -> Wording:
    """Returns the weights that ship with the package."""
    return Wording(**json.loads(FITTED.read_text("utf-8")))


def clues_in(sentence: str) -> set[str]:
    """Returns a sentence's words, its pairs of words and its rough length. All names from code are one word."""
    plain = _NO_WORDS.sub(" code ", sentence[:_LONGEST_SENTENCE]).lower().replace("’", "'")
    words = ["0" if word.isdigit() else word for word in _WORD.findall(plain)]
    kinds = [f"<{each.lastgroup}{copy}>" for each in _KINDS.finditer(plain) for copy in range(3)]
    return {"", f"<{len(words).bit_length()}>", *kinds, *words, *map(" ".join, pairwise(["^", *words]))}


def log_odds(clues: set[str], weights: Mapping[str, float]) -> float:
    """Returns the sum of the clues' weights. Above 0, what the weights look for is more likely than not."""
    return round(sum(weights.get(clue, 0.0) for clue in clues), 6)


def chance(odds: float) -> float:
    """Returns the probability that some log-odds stand for."""
    return (1 + math.tanh(odds / 2)) / 2


def reason_odds(sentence: str, clues: set[str], wording: Wording) -> float:
    """Returns the log-odds that a sentence is a reason for anything. One that says it is, is."""
    odds = log_odds(clues, wording.reason)
    return max(odds, _ODDS_IF_DECLARED) if _DECLARED.match(sentence) else odds


@lru_cache(maxsize=1000)
def reason_chance(sentence: str) -> float:
    """Returns the same as a probability, by the weights that ship."""
    return chance(reason_odds(sentence, clues_in(sentence), fitted_wording()))


def gives_a_reason(sentence: str) -> bool:
    """Returns whether a sentence, by itself, sounds like a reason."""
    return reason_chance(sentence) >= LIKELY_A_REASON
