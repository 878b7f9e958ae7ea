"""What is asked about, as weighted terms, and how much of it a passage holds."""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from gitwhy.reasons.passage import Features, Passage
from gitwhy.reasons.quotes import Quote, runs_of, sentences_of
from gitwhy.reasons.vocabulary import kin_of
from gitwhy.text.words import terms

KIN_SHARE = 0.5
"""What a term counts for where only a kindred word is found."""
WORDS_APART = 3


def with_kin(wanted: Iterable[str]) -> list[str]:
    """Returns some terms, and those that may stand for them."""
    return list(dict.fromkeys(each for term in wanted for each in (term, *sorted(kin_of(term)))))


class Topic:
    """The terms of a question or of some code, in their order, each with its share of the whole."""

    def __init__(self, weights: Mapping[str, float]) -> None:
        total = sum(weights.values())
        self.shares = {term: weight / total for term, weight in weights.items()}
        self.rarest = max(self.shares, key=self.shares.__getitem__, default="")
        self.looked_up = with_kin(weights)
        self._kin = {term: kin_of(term) for term in weights}
        self._neighbours = set(pairwise(weights))

    def share_in(self, held: Collection[str]) -> float:
        """How much of the topic some terms hold, from 0 to 1."""
        return sum(
            share if term in held else KIN_SHARE * share
            for term, share in self.shares.items()
            if term in held or not self._kin[term].isdisjoint(held)
        )

    def quotes(
        self, passage: Passage, features: Features, tie: str | None = None, context: str = ""
    ) -> Iterator[Quote]:
        """Yields what could be quoted from a passage, with its `features` and with how much of the topic it holds.

        `context` is the text that it came with, which tells what it is about as a heading does.
        """
        told = sentences_of(passage)
        spelled, above = [terms(sentence) for sentence in told], terms(f"{passage.heading} {context}")
        held = list(map(set, spelled))
        heading, whole = set(above), set().union(*held)
        matches = [self.share_in(each | before) for each, before in zip(held, [heading, *held], strict=False)]
        shared = features | {
            f"kind {passage.kind}": 1,
            "for callers": passage.is_for_callers,
            "has heading": bool(passage.heading),
            "in heading": self.share_in(heading),
            "of heading": len(heading & self.shares.keys()) / (len(heading) + 2),
            "in passage": self.share_in(whole | heading),
            "rarest in passage": self.rarest in whole or self.rarest in heading,
            "terms in passage": math.log1p(len(self.shares.keys() & (whole | heading))),
            "passage length": math.log1p(len(passage.text)),
        }
        for run in runs_of(told):
            quoted = set().union(*held[run])
            own = {
                "in quote": self.share_in(quoted),
                "in quote or heading": self.share_in(quoted | heading),
                "in one sentence": max(map(self.share_in, held[run])),
                "in first sentence": self.share_in(held[run.start]),
                "together": self.together([*spelled[run], above]),
                "density": sum(term in self.shares for each in spelled[run] for term in each) / (len(quoted) + 5),
                "length": math.log1p(sum(map(len, told[run]))),
                "opens passage": run.start == 0,
            }
            yield Quote(passage, tuple(told[run]), tuple(matches[run]), shared | own, tie or passage.commit)

    def together(self, texts: Sequence[Sequence[str]]) -> float:
        """The share of the pairs of terms that are neighbours in the topic and stand close in one of the texts."""
        found = set()
        for text in texts:
            places = [(place, term) for place, term in enumerate(text) if term in self.shares]
            for (place, term), (next_place, next_term) in pairwise(places):
                if next_place - place <= WORDS_APART:
                    found |= self._neighbours & {(term, next_term), (next_term, term)}
        return sum(self.shares[one] + self.shares[other] for one, other in sorted(found)) / 2
