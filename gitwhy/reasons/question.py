"""A question in words, taken apart."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from gitwhy.text.patterns import pattern, verbose
from gitwhy.text.wording import chance, fitted_wording, log_odds
from gitwhy.text.words import terms

NUMBER = pattern(r"(?<![\w.])\d+(?:\.\d+)*")
REMOVAL = pattern(
    r"(?i)\b(?:remov|drop|delet|deprecat|revert|retir)\w*|\b(?:no longer|any ?more|gone|rid of|stopped)\b"
)

ASKING_WORDS = frozenset(("choose", "chose", "chosen", "decide", "decided", "picked"))
"""In "why did we choose Bun", only Bun is asked about."""
MOST_TERMS = 24
_VALUE = pattern(r"(?<![\w./-])\d+(?![\d.]*\.\d)")
"""A whole number, and no part of a name or a version."""
_PAST = pattern(r"(?i)\b(?:was|were|did)\b")
_WORD = pattern(r"[\w`./+#-]*[\w`+#]")
ALTERNATIVE = pattern(r"(?i)\b(?:why not|instead of|rather than)(?: (?:just|use|using|an?|the))* (\w+)")
_AGAINST = verbose(
    r"""(?i) \b (?:
      (?: why | how[ ]come ) \b [^.?]{0,120}? \b (?: not? | never | \w+n['’]t )
    | instead[ ]of | rather[ ]than | (?:reject|declin|refus|oppos|abandon)\w* | objections? | considered
    | turned[ ](?:down|away) | left[ ]out | any(?:one|body)[ ]tr(?:y|ied)
    ) \b"""
)


class Question(NamedTuple):
    """What a question asks for."""

    text: str
    needed: dict[str, float]
    """Its terms in their order, each with the chance that a passage which answers it has that term."""
    names: list[str]
    """The words that are written as names, such as Kafka or `max_age`, and the X of "why not X"."""
    numbers: list[str]
    is_why_not: bool
    is_about_removal: bool

    @property
    def is_about_a_value(self) -> bool:
        """Whether it asks why something is 30, say. The reason for having a limit doesn't answer that.

        In "why isn't it a 404" and "why was Node 18 dropped", the number is only a name.
        """
        return bool(_VALUE.search(self.text)) and not (self.is_why_not or self.is_about_removal)

    @property
    def is_about_the_past(self) -> bool:
        """Whether it asks about a change, which a comment seldom tells of."""
        return bool(_PAST.search(self.text))

    def has_a_number_in(self, text: str) -> bool:
        """Returns whether a text holds any of its numbers."""
        return bool(self.numbers) and not set(self.numbers).isdisjoint(NUMBER.findall(text))


def question_of(text: str, weights: Mapping[str, float] | None = None) -> Question:
    """Takes a question apart, with the weights that ship unless others are given."""
    # Capitals mark a name only where the other words have none.
    spelled = text.lower() if text.istitle() or text.isupper() else text
    weights = weights or fitted_wording().asked
    needed = {term: chance(log_odds(clues, weights)) for term, clues in clues_of_terms(spelled).items()}
    names = [word for word in _WORD.findall(spelled)[1:] if _is_name(word) and terms(word)]
    names += [word for word in ALTERNATIVE.findall(text) if word not in names and terms(word)]
    return Question(text, needed, names, NUMBER.findall(text), bool(_AGAINST.search(text)), bool(REMOVAL.search(text)))


def clues_of_terms(text: str) -> dict[str, set[str]]:
    """Returns each term of a question with what tells how much it matters: itself, its spelling, its neighbours."""
    words = _WORD.findall(text)
    found: dict[str, set[str]] = {}
    for index, (before, word, after) in enumerate(zip(["^", *words], words, [*words[1:], "$"], strict=False)):
        spelling = "<name>" if index and _is_name(word) else f"<{min(len(word), 10) // 2}>"
        for term in [] if word.lower() in ASKING_WORDS else terms(word):
            found.setdefault(term, {"", term, spelling, f"{before.lower()} _", f"_ {after.lower()}"})
    return dict(list(found.items())[:MOST_TERMS])


def _is_name(word: str) -> bool:
    return bool(re.search(r"[A-Z_`./]|[a-z]\d|^-", word))
