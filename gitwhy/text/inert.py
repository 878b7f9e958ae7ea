"""Makes text from a repository safe to print, so that it can't control the terminal."""

import re

_SEQUENCE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")
# Control characters, the marks that reorder text, and the stand-ins for bytes that were not UTF-8.
ACTIVE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def inert(text: str) -> str:
    """Removes escape sequences and replaces control characters, except line breaks and tabs."""
    return ACTIVE.sub("\ufffd", _SEQUENCE.sub("", text.replace("\r\n", "\n")))


def inert_line(text: str) -> str:
    """Like `inert`, and also turns line breaks and tabs into spaces."""
    return inert(text).replace("\n", " ").replace("\t", " ")
