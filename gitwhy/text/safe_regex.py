"""Regular expressions that a repository supplies. They run on RE2, whose time is linear in the text."""

from collections.abc import Iterator
from functools import lru_cache

import re2


class SafeRegex:
    """A compiled pattern, whose `^` and `$` match at each line. A bad one raises `ValueError` with RE2's reason."""

    def __init__(self, pattern: str) -> None:
        options = re2.Options()
        options.log_errors = False
        options.never_capture = True
        try:
            # It is compiled alone first, so that an error quotes only what was written.
            re2.compile(pattern, options)
            self._compiled = re2.compile(f"(?m){pattern}", options)
        except re2.error as error:
            raise ValueError(error.args[0].decode("utf-8", "replace")) from None

    def is_in(self, text: str) -> bool:
        """Returns whether the pattern matches anywhere in the text."""
        return self._compiled.search(text) is not None

    def spans(self, text: str) -> Iterator[tuple[int, int]]:
        """Yields where each match starts and stops."""
        return (match.span() for match in self._compiled.finditer(text))


@lru_cache(maxsize=1024)
def safe_regex(pattern: str) -> SafeRegex:
    """Returns the compiled pattern, from a cache if it was used before."""
    return SafeRegex(pattern)
