"""A question with its words weighed against the texts that it is looked up in."""

import math
from collections.abc import Collection, Mapping

from gitwhy.lazy import cached_property
from gitwhy.reasons.judge import RULED_OUT
from gitwhy.reasons.passage import Features
from gitwhy.reasons.question import Question
from gitwhy.reasons.topic import Topic
from gitwhy.text.words import letters, rarity, terms

_PIECE = 5
FEWEST_HOLDERS = 2
"""A term that nobody wrote weighs no more than a rare one."""
IMAGINED_TEXTS = 200
"""With these a word is rare in a small repository too."""
_MANY_TEXTS = 10_000
"""Among more than these, some text shares a question's words by chance, so it takes more to be an answer."""


class Asked:
    """A question, where `holders` says how many of the `texts` hold each of its terms."""

    def __init__(self, question: Question, holders: Mapping[str, int], texts: int) -> None:
        self.question = question
        self._texts = texts
        self._holders = {term: holders[term] for term in question.needed}
        self._weights = {
            term: rarity(texts + IMAGINED_TEXTS, max(holders[term], FEWEST_HOLDERS)) * math.sqrt(needed)
            for term, needed in question.needed.items()
        }
        self.topic = Topic(self._weights)
        self.unknown = [term for term, held in self._holders.items() if not held]
        """The terms that nobody wrote."""
        self.names_the_unknown = any(map(self._is_nowhere, question.names))
        """Whether it names something that nobody ever wrote of. Then nothing answers it."""
        spelled = letters(" ".join(filter(terms, question.text.split())))
        self._pieces = {spelled[start : start + _PIECE] for start in range(len(spelled) - _PIECE + 1)}

    @cached_property
    def features(self) -> Features:
        """What the judge is told of the question itself."""
        return ({RULED_OUT: 1} if self.names_the_unknown else {}) | {
            "terms asked": math.log(len(self._weights)),
            "weight asked": math.log(sum(self._weights.values())),
            "texts": math.log1p(self._texts / _MANY_TEXTS),
            "nowhere": sum(self.topic.shares[term] for term in self.unknown),
        }

    def lacking(self, held: Collection[str]) -> Features:
        """Returns what some terms lack of what an answer should have."""
        needed, names = self.question.needed, self.question.names
        return {
            "needed but lacking": -sum(math.log1p(-each) for term, each in needed.items() if term not in held),
            "lacks a name": any(term not in held for name in names for term in terms(name)[-1:]),
            "has the names": bool(names) and all(term in held for name in names for term in terms(name)),
        }

    def spelled_in(self, text: str) -> float:
        """Returns how closely a text spells the question, as `look-ahead` does "lookahead", from 0 to 1."""
        spelled = letters(text)
        return sum(each in spelled for each in self._pieces) / (len(self._pieces) + 1)

    def _is_nowhere(self, name: str) -> bool:
        """A name such as `retry_budget` is known if it is written whole, or if each of its parts is."""
        *parts, whole = (self._holders.get(term, 1) for term in terms(name))
        return not whole and not (parts and all(parts))
