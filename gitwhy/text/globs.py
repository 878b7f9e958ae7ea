"""Gitignore patterns, with braces.

Names are matched by `fnmatch`, whose expressions can't backtrack, and `**` by a set of positions. A single regular
expression per pattern, which is what the gitignore libraries build, takes hours on `*a*a*a*a*a*a*b`.
"""

import re
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from functools import lru_cache
from itertools import islice

from gitwhy import limits
from gitwhy.errors import UnreadableError

_BRACES = re.compile(r"\{([^{}]*,[^{}]*)\}")
_SPECIAL = re.compile(r"[*?\[\\]")


def expand_braces(pattern: str) -> Iterator[str]:
    pending = [pattern]
    while pending:
        text = pending.pop()
        if group := _BRACES.search(text):
            pending += (
                text[: group.start()] + choice.strip() + text[group.end() :] for choice in group[1].split(",")[::-1]
            )
        else:
            yield text


def check_patterns(patterns: Sequence[str]) -> None:
    if any(len(pattern) > limits.PATTERN_CHARACTERS for pattern in patterns):
        raise UnreadableError(f"it has a pattern longer than the limit of {limits.PATTERN_CHARACTERS:,} characters")
    expanded = (each for pattern in patterns for each in expand_braces(pattern))
    if any(True for _ in islice(expanded, limits.PATTERNS_PER_RECORD, limits.PATTERNS_PER_RECORD + 1)):
        raise UnreadableError(f"it has more than the limit of {limits.PATTERNS_PER_RECORD:,} patterns")


def escaped(path: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", path)


def fixed_folder(pattern: str) -> str:
    """The path that everything the pattern matches lies at or under; empty if it can match anywhere."""
    parts = _parts(pattern)
    wild = next((at for at, part in enumerate(parts) if _SPECIAL.search(part)), len(parts))
    return "" if {"..", "."} & set(parts) else "/".join(parts[:wild])


def matches(pattern: str, path: str) -> bool:
    """Whether the pattern matches the file `path`, or one of its folders."""
    parts = _parts(pattern)
    names = path.split("/")[: -1 if pattern.endswith("/") else None]
    reached = {0}
    for part in parts:
        if part == "**":
            reached = set(range(min(reached), len(names) + 1))
        else:
            reached = {at + 1 for at in reached if at < len(names) and fnmatchcase(names[at], part)}
        if not reached:
            return False
    return bool(parts)


@lru_cache(maxsize=4096)
def _parts(pattern: str) -> tuple[str, ...]:
    body = pattern.rstrip("/")
    names = [re.sub(r"\\(.)|\[\^", _for_fnmatch, name) for name in body.split("/") if name]
    anywhere = ["**"] if names and "/" not in body else []
    # A closing `**` needs something inside the folder.
    return (*anywhere, *names, *(["*"] if names[-1:] == ["**"] else []))


def _for_fnmatch(match: re.Match[str]) -> str:
    return "[!" if match[1] is None else f"[{match[1]}]" if match[1] in "*?[" else match[1]
