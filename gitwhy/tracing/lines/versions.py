"""Versions of files, read once and prepared for comparing."""

import math
import re
from collections.abc import Iterable

from gitwhy import limits
from gitwhy.errors import UnreadableError
from gitwhy.git.hunks import Hunk, hunks, squeeze
from gitwhy.git.reader import ObjectReader
from gitwhy.lazy import cached_property
from gitwhy.text.decoding import decode
from gitwhy.tracing.lines.credits import Gap
from gitwhy.tracing.lines.tokens import fold

_WIDE_MARKS = (b"\xff\xfe", b"\xfe\xff", b"\0\0\xfe\xff")
_BINARY_TEST_BYTES = 8000
"""Git looks this far for a NUL."""
_LINE_BYTES = 4000
_ONLY_WORDS = bytes(byte if byte > 127 or chr(byte).isalnum() else ord(" ") for byte in range(256))
_KEPT_BYTES = 6 * limits.MIB


class Version:
    """The text of one blob. Each of its lines ends in a line feed, and lines count from 0."""

    def __init__(self, blob: str, content: bytes) -> None:
        """Raises `UnreadableError` for content that is binary or too large."""
        if len(content) > limits.SOURCE_BYTES:
            raise UnreadableError(limits.too_large(limits.SOURCE_BYTES))
        if content.startswith(_WIDE_MARKS):
            content = decode(content).encode()
        if b"\0" in content[:_BINARY_TEST_BYTES]:
            raise UnreadableError("it is not text")
        if b"\r" in content:
            content = content.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        content = content.removeprefix(b"\xef\xbb\xbf")
        self.blob = blob
        self.text = content if content.endswith(b"\n") or not content else content + b"\n"
        self._rarities: dict[bytes, float] = {}

    @classmethod
    def if_text(cls, blob: str, content: bytes) -> "Version | None":
        """Returns None for content that is binary or too large."""
        try:
            return cls(blob, content)
        except UnreadableError:
            return None

    @cached_property
    def lines(self) -> list[bytes]:
        """The lines without their ends. Of a very long one, as in minified code, there is only the start."""
        lines = self.text.split(b"\n")[:-1]
        if max(map(len, lines), default=0) > _LINE_BYTES:
            return [line[:_LINE_BYTES] for line in lines]
        return lines

    @cached_property
    def folded(self) -> bytes:
        return fold(self.text)

    @cached_property
    def words(self) -> set[bytes]:
        """Its names and numbers, in the form in which they are compared."""
        return set(self.folded.translate(_ONLY_WORDS).split())

    @cached_property
    def squeezed(self) -> bytes:
        """The same lines with no white space in them."""
        return squeeze(self.text)

    def rarity(self, key: bytes) -> float:
        """Returns 1 for a token that occurs once here, and less the commoner it is."""
        if key not in self._rarities:
            self._rarities[key] = 1 / (1 + math.log(max(1, self.folded.count(key))) / 2)
        return self._rarities[key]

    def uses(self, name: bytes) -> int:
        """Returns how often a name occurs as a whole word."""
        found = re.finditer(re.escape(name) + rb"\b", self.text)
        return sum(not re.match(rb"\w", self.text[max(0, each.start() - 1) : each.start()]) for each in found)

    def changes_since(self, old: "Version") -> list[Hunk]:
        """Returns the hunks that lead from `old` to this version, blind to white space."""
        return hunks(old.text, self.text)


class Versions:
    """Reads versions by their blob's id, and keeps the last few."""

    def __init__(self, reader: ObjectReader) -> None:
        self._reader = reader
        self._kept: dict[str, Version] = {}
        self._kept_bytes = 0
        self._gaps: dict[str, Gap] = {}

    def read(self, blob: str) -> Version | Gap:
        """Returns a version, or why there is none. An empty id stands for a file that didn't exist."""
        if blob in self._kept:
            return self._kept[blob]
        found = self._gaps.get(blob) or self._load(blob)
        if isinstance(found, Gap):
            self._gaps[blob] = found
            return found
        self._kept[blob] = found
        self._kept_bytes += len(found.text)
        while self._kept_bytes > _KEPT_BYTES:
            self._kept_bytes -= len(self._kept.pop(next(iter(self._kept))).text)
        return found

    def note_missing(self, blobs: Iterable[str]) -> None:
        """Spares asking for blobs that the clone is known to lack, each of which would end git."""
        self._gaps.update(dict.fromkeys(blobs, Gap.MISSING))

    def get(self, blob: str) -> Version | None:
        """Returns a version if it can be read."""
        found = self.read(blob)
        return found if isinstance(found, Version) else None

    def _load(self, blob: str) -> Version | Gap:
        if not blob:
            return Version("", b"")
        stored = self._reader.read(blob)
        if stored is None:
            return Gap.MISSING
        if stored.content is None or stored.kind != "blob":
            return Gap.UNREADABLE
        return Version.if_text(blob, stored.content) or Gap.UNREADABLE
