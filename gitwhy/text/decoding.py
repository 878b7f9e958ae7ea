"""Bytes to text, and text to lines."""

import re

from gitwhy.errors import UnreadableError

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")


def encoding_of(data: bytes) -> str:
    """Returns the name of the codec that reads `data`. Raises `UnreadableError` for a binary file."""
    import chardet

    # Ordinary ASCII can look like the two excluded ones, and nobody saves a file in them.
    encoding = chardet.detect(data, max_bytes=len(data) + 1, exclude_encodings=["utf-7", "hz-gb-2312"])["encoding"]
    # The library also names no encoding for text that opens with "BM" or holds colour codes. Git's rule is a NUL.
    if encoding is None and b"\0" in data:
        raise UnreadableError("it is not text")
    return encoding or "utf-8"


def decode(data: bytes) -> str:
    """Returns a file as its author saw it, whatever its encoding, without a byte order mark."""
    return data.decode(encoding_of(data), "replace")


def lines_with_ends(text: str) -> list[str]:
    """Returns the lines as an editor numbers them: unlike with `str.splitlines`, a form feed or U+2028 ends none."""
    return _LINE.findall(text)


def lines_of(text: str) -> list[str]:
    """Returns the lines of `lines_with_ends`, without their ends."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return lines if lines[-1] else lines[:-1]
