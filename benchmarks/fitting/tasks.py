"""Fits the judge's weights for one task, and sets the score from which a quote is good enough."""

from typing import NamedTuple

import numpy
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

FOLDS = 4
_LEAST_SPREAD = 0.25


class Example(NamedTuple):
    """One case: its candidates' features, and which of the candidates are right."""

    fold: int
    features: list[dict]
    right: list[bool]
    should_be_refused: bool = False
    weight: float = 1.0


def fit_task(examples, looseness, *, refused=None, least_chance=None):
    """Returns each feature's weight. The score is 0 at `least_chance`, or else where it refuses often enough.

    `refused` is the share of the cases without an answer that get none, each scored by a fit on the other folds.
    """
    vectorizer, scaler = DictVectorizer(sparse=False), StandardScaler()
    table = vectorizer.fit_transform(row for each in examples for row in each.features)
    # A rare feature hardly varies. Scaled up like the others, it would get a large weight from a few examples.
    scaler.scale_ = numpy.maximum(scaler.fit(table).scale_, _LEAST_SPREAD)
    table = scaler.transform(table)
    sizes = [len(each.right) for each in examples]
    right = numpy.array([is_right for each in examples for is_right in each.right])
    folds, weights = (numpy.repeat([getattr(each, name) for each in examples], sizes) for name in ("fold", "weight"))

    def fitted(rows):
        return LogisticRegression(C=looseness, solver="newton-cholesky").fit(table[rows], right[rows], weights[rows])

    if refused is None:
        least = numpy.log(least_chance / (1 - least_chance))
    else:
        scores = numpy.zeros(len(right))
        for fold in set(folds):
            scores[folds == fold] = fitted(folds != fold).decision_function(table[folds == fold])
        by_case = zip(examples, numpy.split(scores, numpy.cumsum(sizes)[:-1]), strict=True)
        least = numpy.quantile([own.max(initial=-99) for each, own in by_case if each.should_be_refused], refused)
    model = fitted(folds >= 0)
    slopes = model.coef_[0] / scaler.scale_
    start = model.intercept_[0] - slopes @ scaler.mean_ - least
    named = zip(["", *vectorizer.feature_names_], [start, *slopes], strict=True)
    return {name: round(float(weight), 3) for name, weight in named}
