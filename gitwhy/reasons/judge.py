"""The judge: it scores each quote for what was asked. `benchmarks/fit_judge.py` fits its weights.

A score is the log-odds of a logistic regression on the quote's features, and on how its sentences sound.
"""

import json
from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import NamedTuple

from gitwhy.reasons.passage import Features
from gitwhy.reasons.quotes import Quote
from gitwhy.text.prose import leans_on_previous
from gitwhy.text.wording import Wording, chance, clues_in, fitted_wording, log_odds, reason_chance, reason_odds
from gitwhy.text.words import repeats, terms

FITTED = Path(__file__).with_name("judge.json")
MOST_REASONS = 3
RULED_OUT = "ruled out"
"""The feature of a quote that is about the question, but can't be its answer."""
_LEAST_TO_FOLLOW = -1.5
# However well a quote is placed, its words must have this chance of being a reason. After the first, it takes more.
_LEAST_CHANCE_TO_LEAD, _LEAST_CHANCE_TO_FOLLOW = 0.2, 0.3
_WORTH_READING = 0.25


class Task(StrEnum):
    """What the judge is asked. Each has its own weights."""

    QUESTION = "question"
    """Does this quote give the reason that a question asks for?"""
    DOCUMENT = "document"
    """Is this record or doc about the question?"""
    CODE = "code"
    """Does this quote give the reason for some lines?"""
    HAZARD = "hazard"
    """Would a maintainer warn of this before someone edits the file?"""
    THREAD = "thread"
    """Is this pull request or issue about the question?"""
    QUESTION_IN_A_THREAD = "question in a thread"
    CODE_IN_A_THREAD = "code in a thread"
    """A post is known by other things than a passage of the clone, such as who wrote it, so it has its own weights."""


class Rated(NamedTuple):
    """A quote with its score. From 0 up it is good enough to lead an answer."""

    quote: Quote
    score: float


@cache
def fitted_weights() -> dict[str, dict[str, float]]:
    """Returns each task's weight for each feature. The empty name has the score that every quote starts with."""
    weights: dict[str, dict[str, float]] = json.loads(FITTED.read_text("utf-8"))
    return weights


def score_of(features: Features, weights: Mapping[str, float]) -> float:
    """Returns the weighted sum of some features."""
    return round(weights[""] + sum(weights.get(name, 0.0) * value for name, value in features.items()), 6)


def features_of(quote: Quote, wording: Wording) -> Features:
    """Returns a quote's features, with those that tell how much it sounds like a reason or a hazard."""
    clues = list(map(clues_in, quote.sentences))
    reasons = [reason_odds(sentence, each, wording) for sentence, each in zip(quote.sentences, clues, strict=True)]
    hazards = [log_odds(each, wording.hazard) for each in clues]
    objections = [chance(log_odds(each, wording.against)) for each in clues]
    return quote.features | {
        "objects as asked": quote.features.get("asks why not", 0) * max(objections),
        "reason": max(reasons),
        "surely a reason": chance(max(reasons)),
        f"a reason in a {quote.passage.kind}": chance(max(reasons)),
        "reason throughout": sum(map(chance, reasons)) / len(reasons),
        "reason for this": max(chance(odds) * match for odds, match in zip(reasons, quote.matches, strict=True)),
        "hazard": max(hazards),
        "surely a hazard": chance(max(hazards)),
    }


def rate(task: Task, quotes: Iterable[Quote]) -> list[Rated]:
    """Returns the best quote of each passage, the best first."""
    weights, wording = fitted_weights()[task], fitted_wording()
    judged = (quote._replace(features=features_of(quote, wording)) for quote in quotes)
    return each_once(Rated(quote, score_of(quote.features, weights)) for quote in judged)


def each_once(rated: Iterable[Rated]) -> list[Rated]:
    """Returns the best quote of each passage, the best first. One that was found in two ways keeps its better score."""
    best: dict[object, Rated] = {}
    for each in sorted(rated, key=lambda each: -each.score):
        best.setdefault((each.quote.passage, each.quote.tie), each)
    return list(best.values())


def reasons_among(rated: Iterable[Rated], most: int = MOST_REASONS) -> list[Quote]:
    """Returns the few best of some sorted quotes, none saying what another says; nothing unless the first is good."""
    found: list[Quote] = []
    said: set[str] = set()
    for quote, score in rated:
        if len(found) == most or score < (_LEAST_TO_FOLLOW if found else 0):
            break
        text = " ".join(quote.sentences)
        least = _LEAST_CHANCE_TO_FOLLOW if found else _LEAST_CHANCE_TO_LEAD
        # "X is removed. Y already does that." has none of the words of a reason.
        tells_more_of_a_removal = quote.features.get("removes as asked") and len(quote.sentences) > 1 and not found
        sound = max(quote.features["surely a reason"], quote.features["surely a hazard"] if found else 0)
        sounds_right = sound >= least or tells_more_of_a_removal
        if sounds_right and RULED_OUT not in quote.features and not repeats(text, said):
            found.append(trimmed(quote))
            said.update(terms(text))
    return found


def trimmed(quote: Quote, least: float = _WORTH_READING) -> Quote:
    """Returns a quote without the outer sentences that tell less than this share of what its best one does."""
    worth = [reason_chance(each) + match / 2 for each, match in zip(quote.sentences, quote.matches, strict=True)]
    kept = [index for index, each in enumerate(worth) if each >= least * max(worth)]
    run = slice(kept[0] - (kept[0] > 0 and leans_on_previous(quote.sentences[kept[0]])), kept[-1] + 1)
    return quote._replace(sentences=quote.sentences[run], matches=quote.matches[run])
