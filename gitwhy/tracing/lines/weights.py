"""How much each token of a passage says about its behaviour."""

import re
from collections import Counter

from gitwhy.text.filenames import extension_of
from gitwhy.tracing.lines.credits import Mark, weight_of
from gitwhy.tracing.lines.tokens import INERT, Kind, comment_signs, is_word, keys_of, kinds_of, plain_kind
from gitwhy.tracing.lines.versions import Version

WEIGHTS = {
    Kind.VALUE: 1.5,
    Kind.NAME: 1.0,
    Kind.STRING: 1.0,
    Kind.OPERATOR: 1.0,
    Kind.KEYWORD: 0.7,
    Kind.TYPE: 0.1,
    Kind.COMMENT: 0.1,
    Kind.PUNCTUATION: 0.0,
}
_LOGIC = frozenset(b"&& || ! == != === !== <= >= and or not".split())
"""These decide what code does, however common they are."""
_STRING_WORDS = 3
"""A line's strings weigh at most as much as this many names, or a message would outweigh the code around it."""
_LEAST_TELLING = 0.1
_COMMENT_WORD = 0.3
_BLOCK_COMMENT = rb"(?ms)^[ \t]*/\*.*?\*/"
_MARKUP_COMMENT = rb"(?ms)^[ \t]*<!--.*?-->"
_PYTHON_STRING = rb"(?s)(\"\"\"|''').*?\1"


def marks_of(version: Version, path: str, lines: range) -> list[Mark]:
    """Returns the tokens to follow, whose weights add up to 1."""
    marks = _weighed(version, path, lines)
    total = weight_of(marks)
    return [mark._replace(weight=mark.weight / total) for mark in marks]


def _weighed(version: Version, path: str, lines: range) -> list[Mark]:
    """Comments, types and punctuation count in full only where there is nothing else."""
    commented = _lines_of_long_comments(version, path, lines)
    found: list[tuple[int, int, bytes, Kind, float]] = []
    for line in lines:
        keys = keys_of(version.lines[line])
        kinds = [Kind.COMMENT] * len(keys) if line in commented else kinds_of(version.lines[line], path)
        if all(kind in (Kind.KEYWORD, *INERT) for kind in kinds):
            # A bare `else {` is like so many others that a diff often takes one for another.
            kinds = [Kind.PUNCTUATION if kind is Kind.KEYWORD else kind for kind in kinds]
        per_string_word = min(1, _STRING_WORDS / max(1, kinds.count(Kind.STRING)))
        for place, (key, kind) in enumerate(zip(keys, kinds, strict=True)):
            rarity = 1.0 if key in _LOGIC else version.rarity(key)
            found.append((line, place, key, kind, rarity * (per_string_word if kind is Kind.STRING else 1)))
    if all(kind in INERT for _, _, _, kind, _ in found):
        return [Mark(line, place, rarity, True) for line, place, _, _, rarity in found]
    repeats = Counter(key for _, _, key, kind, _ in found if kind not in INERT)
    return [
        Mark(line, place, rarity * WEIGHTS[kind] / max(1, repeats[key]) ** 0.5, kind not in INERT)
        for line, place, key, kind, rarity in found
        if WEIGHTS[kind]
    ]


def telling(version: Version, path: str, line: int) -> list[float]:
    """Returns how well each token of a line tells it from other lines, for finding where it came from.

    The words of a comment tell well, but beside code neither they nor types may outweigh it.
    """
    keys, kinds = keys_of(version.lines[line]), kinds_of(version.lines[line], path)
    has_code = any(kind not in INERT for kind in kinds)
    weights = []
    for key, kind in zip(keys, kinds, strict=True):
        if kind in (Kind.COMMENT, Kind.TYPE):
            weight = _COMMENT_WORD * is_word(key) / (kinds.count(kind) if has_code else 1)
        else:
            weight = max(_LEAST_TELLING, min(1.0, WEIGHTS[plain_kind(key)]))
        weights.append(weight * version.rarity(key))
    return weights


def _lines_of_long_comments(version: Version, path: str, lines: range) -> set[int]:
    """Returns those of `lines` that are wholly within a block comment or a docstring, which no line tells alone."""
    signs, text = comment_signs(path), version.text
    if extension_of(path) in ("py", "pyi"):
        pattern = _PYTHON_STRING
    elif b"/*" in signs or b"<!--" in signs:
        pattern = _BLOCK_COMMENT if b"/*" in signs else _MARKUP_COMMENT
    else:
        return set()
    found: set[int] = set()
    line = position = 0
    # The closing signs that are added keep a comment that is never closed from being searched to the end many times.
    for match in re.finditer(pattern, text + b"*/ -->"):
        line += text.count(b"\n", position, match.start())
        position = match.start()
        if line >= lines.stop:
            break
        before = text[text.rfind(b"\n", 0, position) + 1 : position]
        after = text[match.end() : text.find(b"\n", match.end())]
        if before.strip() in (b"", b"r") and not after.strip():
            found.update(range(line, line + match[0].count(b"\n") + 1))
    return found
