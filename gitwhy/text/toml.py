"""TOML from an untrusted file."""

import re
from typing import Any

from gitwhy import limits
from gitwhy.text.patterns import pattern, verbose

_KEY_PART = r"""(?: [\w-]++ | "(?:[^"\\\n]|\\.)*+" | '[^'\n]*+' )"""
# The parser's time and memory grow with the square of the number of parts in a key such as `a."b".c`.
_DEEP_KEY = verbose(rf"\. (?: [ \t]*+ {_KEY_PART} [ \t]*+ \. ){{{limits.TOML_KEY_PARTS - 1}}}")
# Python refuses to convert a number of some thousand digits, to text or from it.
_LONG_NUMBER = pattern(rf"\b\d\w{{{limits.TOML_DIGITS}}}", re.ASCII)


def read_toml(text: str) -> dict[str, Any]:
    """Returns the table that `text` holds. Raises `ValueError` with the reason if it is bad or past a limit."""
    import tomllib

    if _DEEP_KEY.search(text):
        raise ValueError(f"it has a key with more than the limit of {limits.TOML_KEY_PARTS} parts")
    if _LONG_NUMBER.search(text):
        raise ValueError(f"it has a number with more than the limit of {limits.TOML_DIGITS:,} digits")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
