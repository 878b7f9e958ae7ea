"""Applies edits to a record's lines, and keeps its encoding, its line ends and every other byte."""

import codecs
import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from gitwhy.errors import UnreadableError
from gitwhy.records.markup import Syntax
from gitwhy.records.outline import BOLD_LEVEL, Section
from gitwhy.records.parse import outline_of
from gitwhy.text.decoding import decode, encoding_of, lines_with_ends

_BYTE_ORDER_MARK = "\ufeff"
_USUAL_LEVEL = 2
_WORD = re.compile(r"[^\W_]+")


class Splice(NamedTuple):
    """Replaces columns of one line. With no `stop` the whole line goes, its line end too."""

    line: int
    start: int = 0
    stop: int | None = None
    text: str = ""


class Editor:
    """Makes splices for one record and applies them. The editor itself never changes."""

    def __init__(self, path: str, content: bytes) -> None:
        self.outline = outline_of(path, content)
        self._encoding = _encoding_to_write(content)
        text = content.decode(self._encoding, "replace")
        if text.encode(self._encoding, "replace") != content:
            raise UnreadableError("it mixes encodings, so it can't be written back unchanged")
        self._mark = _BYTE_ORDER_MARK if text.startswith(_BYTE_ORDER_MARK) else ""
        self._lines = lines_with_ends(text.removeprefix(self._mark))
        first = self._lines[0] if self._lines else ""
        self._newline = first[len(first.rstrip("\r\n")) :] or "\n"

    def insertion(self, before: int, lines: Iterable[str]) -> Splice:
        """Returns the splice that puts whole lines above the line `before`."""
        text = "".join(line + self._newline for line in lines)
        follows_unended_line = 0 < before == len(self._lines) and not self._lines[-1].endswith(("\n", "\r"))
        return Splice(before, 0, 0, self._newline + text if follows_unended_line else text)

    def paragraphs_at(self, at: int, lines: list[str]) -> Splice:
        """Returns the splice that puts `lines`, after a blank one, above a heading's line or at the end of the file."""
        if self._is_overlined(at):
            at -= 1
        return self.insertion(at, ["", *lines] if at and self.outline.source[at - 1].strip() else lines)

    def new_section(self, title: str, body: list[str], before: Section | None) -> Splice:
        """Returns the splice that adds a section in the style of the others; at the end if `before` is None."""
        like = before or next((section for section in self.outline.sections[1:] if not section.above), None)
        if like and like.level >= BOLD_LEVEL and self.outline.syntax is Syntax.RST:
            like = None
        lines = [*self._heading(title, like), "", *body]
        return self.paragraphs_at(before.start, [*lines, ""]) if before else self.paragraphs_at(len(self._lines), lines)

    def apply(self, splices: Iterable[Splice]) -> bytes:
        """Returns the file's bytes with the splices made. Their lines and columns are those of the unedited file."""
        lines = [*self._lines, ""]
        for line, start, stop, text in sorted(dict.fromkeys(splices), key=lambda each: each.start, reverse=True):
            lines[line] = "" if stop is None else lines[line][:start] + text + lines[line][stop:]
        try:
            return (self._mark + "".join(lines)).encode(self._encoding)
        except UnicodeEncodeError:
            raise UnreadableError(f"its encoding, {self._encoding}, can't hold the new text") from None

    def _heading(self, title: str, like: Section | None) -> list[str]:
        source, syntax = self.outline.source, self.outline.syntax
        if syntax is Syntax.RST:
            rule = (source[like.start + 1][0] if like else "-") * len(title)
            return [rule, title, rule] if like and self._is_overlined(like.start) else [title, rule]
        uses_hashes = syntax is Syntax.MARKDOWN or (like and source[like.start].startswith("#"))
        level = like.level if like and like.level < BOLD_LEVEL else _USUAL_LEVEL
        return [f"{('#' if uses_hashes else '=') * level} {title}"]

    def _is_overlined(self, heading: int) -> bool:
        source, is_rst = self.outline.source, self.outline.syntax is Syntax.RST
        return is_rst and 0 < heading < len(source) - 1 and source[heading - 1] == source[heading + 1]


def keeps_every_word(before: bytes, after: bytes, replaced: Iterable[str] = ()) -> bool:
    """Returns whether an edit deleted no word, except those in the texts `replaced`. Every edit must pass this."""
    old, new, allowed = (Counter(_WORD.findall(text)) for text in (decode(before), decode(after), " ".join(replaced)))
    return not old - new - allowed


def _encoding_to_write(content: bytes) -> str:
    encoding = encoding_of(content)
    # The codecs that read a byte order mark write the machine's own order, so a big-endian file needs its own.
    if content.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)):
        return f"{encoding}-be"
    # An ASCII file is also UTF-8, which can hold whatever an edit adds.
    return "utf-8" if encoding == "ascii" else encoding
