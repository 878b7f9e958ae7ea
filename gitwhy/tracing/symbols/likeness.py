"""Code as tokens, and how alike two definitions are."""

import re
from collections import Counter
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from gitwhy.source.grammars import language_of
from gitwhy.source.symbols.symbol import Definition

_SLASHES = r"//[^\n]* | /\* .*? (?: \*/ | \Z )"
_HASH = r"\#[^\n]*"
_COMMENTS = {"python": _HASH, "ruby": _HASH, "php": rf"{_SLASHES} | \#(?!\[)[^\n]*", None: rf"(?<!\S){_HASH}"}
_STRING = r"""
      \"{3} .*? (?: \"{3} | \Z ) | '{3} .*? (?: '{3} | \Z )
    | " (?: [^"\\\n] | \\. )*+ "? | ` [^`]*+ `?
"""
_QUOTED = r"' (?: [^'\\\n] | \\. )*+ '"
# In Rust a single quote also starts a lifetime, as in &'a str.
_CHARACTER = r"' (?: [^'\\\n] | \\.[^'\n]{0,8} ) '"
_WORD = re.compile(r"\w+")
# They say how code is laid out more than what it does.
_PUNCTUATION = frozenset("(){};,.:")


class Tokens(NamedTuple):
    """Source text with its white space dropped."""

    code: list[str]
    comments: list[str]


@cache
def _pattern(language: str | None) -> re.Pattern[str]:
    comment = _COMMENTS.get(language, _SLASHES)
    quoted = _CHARACTER if language == "rust" else _QUOTED
    return re.compile(rf"\s*+ (?: ({comment}) | (\w+ | {_STRING} | {quoted} | \S | \Z) )", re.VERBOSE | re.DOTALL)


def tokens_of(path: str, text: str) -> Tokens:
    """Returns the tokens of some code from a file, apart from its comments."""
    pairs = _pattern(language_of(path)).findall(text)
    return Tokens([code for _, code in pairs if code], [comment for comment, _ in pairs if comment])


def indentation_of(path: str, text: str) -> list[int]:
    """Returns, for each statement after the first, how many blocks deep it is. Only in Python does that matter."""
    if language_of(path) != "python":
        return []
    columns, depth, position = [], 0, 0
    for match in _pattern("python").finditer(text):
        if token := match[2]:
            gap = text[position : match.start(2)]
            if depth == 0 and position and "\n" in gap and text[position - 1] != "\\":
                columns.append(len(gap.rpartition("\n")[2]))
            depth += (token in "([{") - (token in ")]}")
            position = match.end()
    levels = sorted(set(columns))
    return [levels.index(column) for column in columns]


class Profile(NamedTuple):
    """The tokens of some code and their pairs, counted."""

    singles: Counter[str]
    pairs: Counter[tuple[str, str]]


@lru_cache(maxsize=256)
def _profile(path: str, text: str) -> Profile:
    words = [
        word
        for token in tokens_of(path, text).code
        if token not in _PUNCTUATION
        for word in _WORD.findall(token.lower()) or [token]
    ]
    return Profile(Counter(words), Counter(pairwise(words)))


def size_of(path: str, definition: Definition) -> int:
    """Returns how many words and operators a definition's body has."""
    return _profile(path, definition.body).singles.total()


def likeness(path: str, one: Definition, other_path: str, other: Definition) -> float:
    """Returns the share of tokens and of neighbouring pairs that two bodies have in common, from 0 to 1."""
    return _shared(_profile(path, one.body), _profile(other_path, other.body))


def signature_likeness(path: str, one: Definition, other_path: str, other: Definition) -> float:
    """Returns the same for two signatures."""
    return _shared(_profile(path, one.signature), _profile(other_path, other.signature))


def _shared(one: Profile, other: Profile) -> float:
    total = one.singles.total() + other.singles.total() + one.pairs.total() + other.pairs.total()
    common = (one.singles & other.singles).total() + (one.pairs & other.pairs).total()
    return 2 * common / total if total else 1.0
