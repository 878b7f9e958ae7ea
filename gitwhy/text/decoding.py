"""Bytes to text, and text to lines."""

import re

_CARRIAGE_RETURN = re.compile(r"\r(?:\r?\n)?")
_LINE = re.compile(r"[^\r\n]*(?:\r{0,2}\n|\r)|[^\r\n]+")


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


def lines_of(text: str) -> list[str]:
    """Returns the lines as git numbers them, without their ends. A lone carriage return or a form feed ends none."""
    lines = text.split("\n")
    if not lines[-1]:
        lines.pop()
    return [line.rstrip("\r") for line in lines] if "\r" in text else lines


def with_line_feeds(text: str) -> str:
    """Returns the text with a line feed wherever Markdown or an interpreter ends a line: at a lone carriage return too.

    CR CR LF, which converting a file's line ends twice leaves behind, is one line end.
    """
    return _CARRIAGE_RETURN.sub("\n", text)


def document_lines(text: str) -> list[str]:
    """Returns the lines of a record or a doc, without their ends."""
    return lines_of(with_line_feeds(text))


def lines_with_ends(text: str) -> list[str]:
    """Returns the lines of `document_lines`, with their ends."""
    return _LINE.findall(text)


def text_of(content: bytes | None) -> str:
    """Returns the text of a file, which is empty if it is binary or was too large to read."""
    text = decode(content) if content else ""
    return "" if is_binary(text) else text


def text_lines(content: bytes | None) -> list[str]:
    """Returns the lines of `text_of`, as git numbers them."""
    return lines_of(text_of(content))


def line_count(content: bytes) -> int:
    """Returns how many lines git counts in a file. Only UTF-16 and UTF-32, which hold NUL bytes, need decoding."""
    return len(lines_of(decode(content) if b"\0" in content else content.decode("latin-1")))
