"""Bytes to text, and text to lines."""

import re

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")


def encoding_of(data: bytes) -> str:
    """Returns the name of the codec that reads `data`. It is UTF-8 for binary data."""
    import chardet

    # Ordinary ASCII can look like the two excluded ones, and nobody saves a file in them.
    return (
        chardet.detect(data, max_bytes=len(data) + 1, exclude_encodings=["utf-7", "hz-gb-2312"])["encoding"] or "utf-8"
    )


def decode(data: bytes) -> str:
    """Returns a file as its author saw it, whatever its encoding, without a byte order mark."""
    return data.decode(encoding_of(data), "replace")


def is_binary(text: str) -> bool:
    """Returns whether a decoded file is binary. A stray NUL, or a stray byte, alone leaves it text."""
    return "\0" in text and ("\ufffd" in text or "\0\0\0" in text)


def lines_with_ends(text: str) -> list[str]:
    """Returns the lines as an editor numbers them: unlike with `str.splitlines`, a form feed or U+2028 ends none."""
    return _LINE.findall(text)


def lines_of(text: str) -> list[str]:
    """Returns the lines of `lines_with_ends`, without their ends."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return lines if lines[-1] else lines[:-1]


def text_lines(content: bytes | None) -> list[str]:
    """Returns the lines of a file, or none if it is binary or was too large to read."""
    text = decode(content) if content else ""
    return [] if is_binary(text) else lines_of(text)
