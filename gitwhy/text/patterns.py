"""Regular expressions that are compiled at their first use.

The package has hundreds, and an answer from the cache uses few. Compiling them all at import would slow every command.
"""

import re
from collections.abc import Iterable
from typing import Any, cast


class _LazyPattern:
    """A proxy that compiles its pattern when one of its methods is first used."""

    def __init__(self, source: str, flags: int) -> None:
        self._source = source
        self._flags = flags

    def __getattr__(self, name: str) -> Any:
        self.__dict__[name] = getattr(re.compile(self._source, self._flags), name)
        return self.__dict__[name]


def pattern(source: str, flags: int = 0) -> re.Pattern[str]:
    """Returns what `re.compile` would, but compiles it only when it is first used."""
    return cast("re.Pattern[str]", _LazyPattern(source, flags))


def verbose(source: str, flags: int = 0) -> re.Pattern[str]:
    """Returns a `pattern` that may hold white space and comments. A space is written `[ ]`, and a hash `[#]`."""
    return pattern(source, flags | re.VERBOSE)


def holds_any(text: str, parts: Iterable[str]) -> bool:
    """Returns whether any of `parts` occurs in the text."""
    return any(part in text for part in parts)
