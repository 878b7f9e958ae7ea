"""Text as search terms: identifiers split, stop words dropped, the rest stemmed."""

import math
import re
import unicodedata
from collections.abc import Callable, Set
from functools import cache, lru_cache
from itertools import chain

_WORD = re.compile(r"\w+(?:\+\+|#(?!\w))?")
_PART = re.compile(r"[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d+")
_UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]+")
_SIGNS = b"!\"$%&'()*,-./:;<=>?@[\\]^`{|}~"
_GAPS = bytes.maketrans(_SIGNS, b" " * len(_SIGNS))
_LONGEST_WORD = 60
_REMEMBERED = 150_000
_MOST_REPEATED = 0.6

# Grammar only. The usual lists also drop `system`, `back` and `call`, which carry meaning in software.
_GRAMMAR = """a about after again all also am an and any are aren as at be because been before being both but by can
cannot could couldn did didn do does doesn doing don each either else even ever for from further had has hasn have
haven having he her here him his how however i if in into is isn it its itself just ll may me might more most much must
my no nor not now of on once only onto or other our ours over own per rather re really same shall she should shouldn so
some still such than that the their them then there these they this those though through thus to too under until upon
us ve very via was wasn we were weren what when where whether which while who whom whose why will with within without
won would wouldn yet you your"""
STOP_WORDS = frozenset(_GRAMMAR.split())


@cache
def _stemmer() -> Callable[[str], str]:
    import Stemmer

    stem: Callable[[str], str] = Stemmer.Stemmer("english", 0).stemWord
    return stem


@lru_cache(maxsize=_REMEMBERED)
def _stem(part: str) -> str:
    """Returns the term for one part of a name, which is empty for a single letter or a stop word."""
    lowered = part.lower()
    return _stemmer()(lowered) if len(lowered) > 1 and lowered not in STOP_WORDS else ""


def _terms_of_word(word: str) -> tuple[str, ...]:
    """Returns the terms of one word or identifier. None of them holds a space or ASCII punctuation."""
    if len(word) > _LONGEST_WORD and not _UNSPACED.search(word):
        return ()
    if not word.isascii():
        if runs := _UNSPACED.findall(word):
            pairs = (run[i : i + 2] for run in runs for i in range(max(1, len(run) - 1)))
            return (*pairs, *terms(_UNSPACED.sub(" ", word)))
        word = "".join(c for c in unicodedata.normalize("NFKD", word) if not unicodedata.combining(c))
        # One letter may stand for several signs, as ㈠ does for (一).
        if not word.isascii() and _runs(word) != [word.encode()]:
            return tuple(terms(word))
    word = word.replace("++", "pp").replace("#", "sharp")
    parts = _PART.findall(word) if word.isascii() else word.split("_")
    if len(parts) > 1:
        parts.append("".join(parts))
    return tuple(filter(None, map(_stem, parts)))


def _runs(text: str) -> list[bytes]:
    """Splits a text at spaces and punctuation, which takes a fraction of the time with bytes."""
    return text.encode("utf-8", "replace").translate(_GAPS).split()


class _Remembered(dict[bytes, tuple[str, ...]]):
    """The terms of each run of letters. A look-up here is quicker than a call of a cached function."""

    def __missing__(self, run: bytes) -> tuple[str, ...]:
        if len(self) > _REMEMBERED:
            self.clear()
        self[run] = found = tuple(chain.from_iterable(map(_terms_of_word, _WORD.findall(run.decode()))))
        return found


_TERMS = _Remembered()


def terms(text: str) -> list[str]:
    """`retryBudget` gives `retri`, `budget` and the whole name, so that either spelling finds it."""
    return list(chain.from_iterable(map(_TERMS.__getitem__, _runs(text))))


def repeats(text: str, said: Set[str]) -> bool:
    """Returns whether most of a text's terms were said before, so that it tells little that is new."""
    own = set(terms(text))
    return len(own & said) > _MOST_REPEATED * len(own)


def plain_words(text: str) -> str:
    """Returns text with its identifiers and paths spelled as words: `src/retryBudget` gives `src retry budget`."""
    return " ".join(_PART.findall(text)).lower()


def count(number: int, noun: str) -> str:
    """Returns a number with its noun, as in `1 file` and `1,200 files`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def rarity(texts: int, holding: float) -> float:
    """Returns the inverse document frequency of a term that `holding` of the `texts` hold."""
    return math.log((texts + 1) / (holding + 1))


def letters(text: str) -> str:
    """Returns only a text's letters and digits, in lower case."""
    return re.sub(r"[\W_]+", "", text.lower())
