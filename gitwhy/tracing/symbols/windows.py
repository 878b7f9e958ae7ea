"""Finding a symbol in another version of its file by its text, which takes no parsing."""

import re
from itertools import accumulate
from typing import NamedTuple

from gitwhy.source.symbols.symbol import Definition

_BRACE = re.compile(rb"[{}]")


class Window(NamedTuple):
    """A symbol's lines, up to and including the nearest line on each side that is not blank.

    With those two, finding it in another blob shows that no decorator, comment or last statement came or went.
    """

    text: bytes
    line: int
    """The number of its first line."""
    opens_file: bool
    closes_file: bool


def window_of(content: bytes, top: int, end: int) -> Window:
    """Returns the window around the lines from `top` to `end`."""
    lines = content.split(b"\n")
    first = next((row for row in range(min(top - 2, len(lines) - 1), -1, -1) if lines[row].strip()), None)
    last = next((row for row in range(end, len(lines)) if lines[row].strip()), None)
    kept = lines[first or 0 : None if last is None else last + 1]
    return Window(b"\n".join(kept), (first or 0) + 1, first is None, last is None)


def line_of(window: Window, content: bytes) -> int | None:
    """Returns the line on which a window starts in a file, if it is there exactly once."""
    position = _only_place(window.text, content)
    if position is None:
        return None
    if (window.opens_file and position) or (window.closes_file and not content.endswith(window.text)):
        return None
    return content.count(b"\n", 0, position) + 1


def with_new_body(window: Window, lead: int, like: Definition, content: bytes) -> Definition | None:
    """Returns a function in braces of which nothing but the body differs in a file, or None if that isn't so.

    `window` is the one around `like`, which starts `lead` lines into it.
    """
    before, _, closing = like.body.rpartition("\n")
    if not (like.parameters and like.body.isascii() and before.startswith("{") and closing.strip() == "}"):
        return None
    head, found, tail = window.text.rpartition(like.body.encode())
    place = _only_place(head + b"{", content) if found else None
    if place is None or (window.opens_file and place):
        return None
    opening, last_line = place + len(head), f"\n{closing}".encode()
    stop = content.find(last_line, opening) + len(last_line)
    body = content[opening:stop]
    if not body or not body.isascii() or not content.startswith(tail.partition(b"\n")[0] + b"\n", stop):
        return None
    depths = list(accumulate(1 if brace == b"{" else -1 for brace in _BRACE.findall(body)))
    if depths[-1] or 0 in depths[:-1]:
        return None
    top = content.count(b"\n", 0, place) + 1 + lead
    end = top - lead + content.count(b"\n", place, stop)
    return like._replace(top=top, start=top + like.start - like.top, end=end, body=body.decode("ascii"))


def _only_place(text: bytes, content: bytes) -> int | None:
    position = content.find(text)
    return position if position >= 0 and content.find(text, position + 1) < 0 else None
