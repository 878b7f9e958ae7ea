"""How alike two pieces of code are."""

from collections import Counter
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from gitwhy.source.tokens import SourceText, Token, TokenKind

# They say how code is laid out more than what it does.
_LAYOUT = frozenset(b"( ) { } ; , . : :: \" ' `".split())


class _Profile(NamedTuple):
    """The words and operators of some code and their neighbouring pairs, counted."""

    singles: Counter[bytes]
    pairs: Counter[tuple[bytes, bytes]]


@lru_cache(maxsize=16)
def tokens_in(path: str, text: str) -> list[Token]:
    """Returns the tokens of a part of a definition."""
    return SourceText(path, text.encode()).all_tokens()


def size_of(path: str, text: str) -> int:
    """Returns how many words and operators some code has."""
    return _profile(path, text).singles.total()


def likeness(path: str, text: str, other_path: str, other_text: str) -> float:
    """Returns the share of tokens and of neighbouring pairs that two pieces of code have in common, from 0 to 1."""
    one, other = _profile(path, text), _profile(other_path, other_text)
    total = one.singles.total() + other.singles.total() + one.pairs.total() + other.pairs.total()
    common = (one.singles & other.singles).total() + (one.pairs & other.pairs).total()
    return 2 * common / total if total else 1.0


@lru_cache(maxsize=256)
def _profile(path: str, text: str) -> _Profile:
    code = (token for token in tokens_in(path, text) if token.kind is not TokenKind.COMMENT)
    words = [token.text.lower() for token in code if token.text not in _LAYOUT]
    return _Profile(Counter(words), Counter(pairwise(words)))
