"""How much each token of a passage says about its behaviour."""

from collections import Counter

from gitwhy.source.tokens import INERT, LOGIC, TokenKind, is_word, plain_kind
from gitwhy.tracing.lines.credits import Mark, weight_of
from gitwhy.tracing.versions import FileVersion

WEIGHTS = {
    TokenKind.VALUE: 1.5,
    TokenKind.NAME: 1.0,
    TokenKind.STRING: 1.0,
    TokenKind.OPERATOR: 1.0,
    TokenKind.KEYWORD: 0.7,
    TokenKind.TYPE: 0.1,
    TokenKind.COMMENT: 0.1,
    TokenKind.PUNCTUATION: 0.0,
}
_STRING_WORDS = 3
"""A line's strings weigh at most as much as this many names, or a message would outweigh the code around it."""
_LEAST_MATCHING_WEIGHT = 0.1
_COMMENT_WORD = 0.3


def marks_of(version: FileVersion, lines: range) -> list[Mark]:
    """Returns the tokens to follow, whose weights add up to 1."""
    return _normalised(_weighed(version, lines), 0)


def acting_marks_of(version: FileVersion, lines: range, passage: int) -> list[Mark]:
    """Returns only those that bear on behaviour, which suffice to find the origin of one passage among many."""
    return _normalised([mark for mark in _weighed(version, lines) if mark.acts], passage)


def _normalised(marks: list[Mark], passage: int) -> list[Mark]:
    total = weight_of(marks)
    return [Mark(line, place, weight / total, acts, passage) for line, place, weight, acts, _ in marks]


def _weighed(version: FileVersion, lines: range) -> list[Mark]:
    """Comments, types and punctuation count in full only where there is nothing else."""
    found: list[tuple[int, int, bytes, TokenKind, float]] = []
    for line in lines:
        keys, kinds = _keys_and_kinds(version, line)
        if all(kind in (TokenKind.KEYWORD, *INERT) for kind in kinds):
            # A bare `else {` is like so many others that a diff often takes one for another.
            kinds = [TokenKind.PUNCTUATION if kind is TokenKind.KEYWORD else kind for kind in kinds]
        per_string_word = min(1, _STRING_WORDS / max(1, kinds.count(TokenKind.STRING)))
        for place, (key, kind) in enumerate(zip(keys, kinds, strict=True)):
            rarity = 1.0 if key in LOGIC else version.rarity(key)
            found.append((line, place, key, kind, rarity * (per_string_word if kind is TokenKind.STRING else 1)))
    if all(kind in INERT for _, _, _, kind, _ in found):
        return [Mark(line, place, rarity, True) for line, place, _, _, rarity in found]
    repeats = Counter(key for _, _, key, kind, _ in found if kind not in INERT)
    return [
        Mark(line, place, rarity * WEIGHTS[kind] / max(1, repeats[key]) ** 0.5, kind not in INERT)
        for line, place, key, kind, rarity in found
        if WEIGHTS[kind]
    ]


def matching_weights(version: FileVersion, line: int) -> list[float]:
    """Returns how well each token of a line tells it from other lines, for finding where it came from.

    The words of a comment do that well, but beside code neither they nor types may outweigh it.
    """
    keys, kinds = _keys_and_kinds(version, line)
    has_code = any(kind not in INERT for kind in kinds)
    weights = []
    for key, kind in zip(keys, kinds, strict=True):
        if kind in (TokenKind.COMMENT, TokenKind.TYPE):
            weight = _COMMENT_WORD * is_word(key) / (kinds.count(kind) if has_code else 1)
        else:
            weight = max(_LEAST_MATCHING_WEIGHT, min(1.0, WEIGHTS[plain_kind(key)]))
        weights.append(weight * version.rarity(key))
    return weights


def _keys_and_kinds(version: FileVersion, line: int) -> tuple[list[bytes], list[TokenKind]]:
    tokens = version.tokens(line)
    return [token.key for token in tokens], [token.kind for token in tokens]
