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
_NOT_FNMATCH = re.compile(r"\\(.)|\[\^")  # An escaped character, or a class such as [^a].
_SPECIAL = re.compile(r"[*?\[\\]")


def expand_braces(pattern: str) -> Iterator[str]:
    """Yields each pattern that one with braces stands for: `*.{c,h}` gives `*.c` and `*.h`."""
    pending = [pattern]
    while pending:
        text = pending.pop()
        if group := _BRACES.search(text):
            before, after = text[: group.start()], text[group.end() :]
            pending += (before + choice.strip() + after for choice in reversed(group[1].split(",")))
        else:
            yield text


def check_patterns(patterns: Sequence[str]) -> None:
    """Raises `UnreadableError` if a record's patterns are too long or too many."""
    if any(len(pattern) > limits.PATTERN_CHARACTERS for pattern in patterns):
        raise UnreadableError(f"it has a pattern longer than the limit of {limits.PATTERN_CHARACTERS:,} characters")
    expanded = (each for pattern in patterns for each in expand_braces(pattern))
    if next(islice(expanded, limits.PATTERNS_PER_RECORD, None), None) is not None:
        raise UnreadableError(f"it has more than the limit of {limits.PATTERNS_PER_RECORD:,} patterns")


def escaped(path: str) -> str:
    """Returns a path with its wildcards and brackets made literal."""
    return _SPECIAL.sub(r"\\\g<0>", path)


def fixed_folder(pattern: str) -> str:
    """Returns the path that every match lies at or under; the root if the pattern can match anywhere."""
    parts = parts_of(pattern)
    wild = next((at for at, part in enumerate(parts) if _SPECIAL.search(part)), len(parts))
    return "" if {"..", "."} & set(parts) else "/".join(parts[:wild])


def matches(pattern: str, path: str) -> bool:
    """Returns whether the pattern matches the file `path`, or one of its folders."""
    parts = parts_of(pattern)
    names = path.split("/")
    if pattern.endswith("/"):
        names.pop()
    reached = {0}  # How many of the names the parts so far may have used up.
    for part in parts:
        if part == "**":
            reached = set(range(min(reached), len(names) + 1))
        else:
            reached = {at + 1 for at in reached if at < len(names) and fnmatchcase(names[at], part)}
        if not reached:
            return False
    return bool(parts)


@lru_cache(maxsize=4096)
def parts_of(pattern: str) -> tuple[str, ...]:
    """Returns what must match each name of a path in turn, as patterns for `fnmatch`."""
    body = pattern.rstrip("/")
    names = [_NOT_FNMATCH.sub(_for_fnmatch, name) for name in body.split("/") if name]
    anywhere = ["**"] if names and "/" not in body else []
    # A closing `**` needs something inside the folder.
    return (*anywhere, *names, *(["*"] if names[-1:] == ["**"] else []))


def _for_fnmatch(match: re.Match[str]) -> str:
    character = match[1]
    if character is None:
        return "[!"
    return f"[{character}]" if character in "*?[" else character
