"""A record being edited. Whatever an edit doesn't name keeps its bytes."""

from collections.abc import Iterable
from typing import NamedTuple

from gitwhy.errors import UnreadableError
from gitwhy.records.markup import Syntax
from gitwhy.records.outline import Section
from gitwhy.records.parse import outline_of
from gitwhy.text.decoding import encoding_of, lines_with_ends


class Splice(NamedTuple):
    """Replaces columns of one line. With no `stop` the whole line goes, its line end too."""

    line: int
    start: int = 0
    stop: int | None = None
    text: str = ""


class Draft:
    def __init__(self, path: str, content: bytes) -> None:
        self.outline = outline_of(path, content)
        # The codecs that read a byte order mark write the machine's own order, so a big-endian file needs its own.
        detected = encoding_of(content)
        self._encoding = f"{detected}-be" if content.startswith((b"\xfe\xff", b"\0\0\xfe\xff")) else detected
        text = content.decode(self._encoding, "replace")
        if text.encode(self._encoding, "replace") != content:
            raise UnreadableError("it mixes encodings, so it can't be written back unchanged")
        self._mark = text[:1] if text[:1] == "\ufeff" else ""
        self._lines = lines_with_ends(text[len(self._mark) :])
        first = self._lines[0] if self._lines else ""
        self._newline = first[len(first.rstrip("\r\n")) :] or "\n"

    def insertion(self, before: int, lines: Iterable[str]) -> Splice:
        text = "".join(line + self._newline for line in lines)
        unended = before == len(self._lines) and self._lines and not self._lines[-1].endswith(("\n", "\r"))
        return Splice(before, 0, 0, self._newline + text if unended else text)

    def new_section(self, title: str, body: list[str], before: Section | None) -> Splice:
        """In the style of the record's other sections; at the end if `before` is None."""
        source = self.outline.source
        like = before or next((section for section in self.outline.sections[1:] if not section.above), None)
        at = before.start if before else len(source)
        if self.outline.syntax is Syntax.RST:
            underlined = like is not None and like.level < 6
            rule = (source[like.start + 1][0] if like and underlined else "-") * len(title)
            overlined = bool(like and like.start and underlined and source[like.start - 1] == source[like.start + 1])
            heading = [*[rule] * overlined, title, rule]
            at -= bool(before and overlined)
        else:
            equals = self.outline.syntax is Syntax.ASCIIDOC and not (like and source[like.start].startswith("#"))
            heading = [f"{('=' if equals else '#') * (like.level if like and like.level < 6 else 2)} {title}"]
        gap = [""] if at and source[at - 1].strip() else []
        return self.insertion(at, [*gap, *heading, "", *body, *([""] if before else [])])

    def with_(self, splices: Iterable[Splice]) -> bytes:
        lines = [*self._lines, ""]
        for line, start, stop, text in sorted(dict.fromkeys(splices), key=lambda each: each.start, reverse=True):
            lines[line] = "" if stop is None else lines[line][:start] + text + lines[line][stop:]
        try:
            return (self._mark + "".join(lines)).encode(self._encoding)
        except UnicodeEncodeError:
            raise UnreadableError(f"its encoding, {self._encoding}, can't hold the new text") from None
