"""The versions of files that a trace reads."""

import math
import re
from enum import StrEnum
from typing import NamedTuple, Self

from gitwhy import limits
from gitwhy.errors import UnreadableError
from gitwhy.git.objects import blob_id
from gitwhy.git.reader import ObjectReader
from gitwhy.git.repository import Repository
from gitwhy.lazy import cached_property
from gitwhy.source.tokens import SourceText, fold
from gitwhy.text.decoding import decode

_WIDE_BYTE_ORDER_MARKS = (b"\xff\xfe", b"\xfe\xff", b"\0\0\xfe\xff")
_BINARY_TEST_BYTES = 8000
"""Git looks this far for a NUL."""
_ONLY_WORDS = bytes(byte if byte > 127 or chr(byte).isalnum() else ord(" ") for byte in range(256))
_KEPT_BYTES = 6 * limits.MIB


class FileAt(NamedTuple):
    """A file as one commit holds it, whether or not that commit changed it."""

    revision: str
    """A commit's id, or `id^` for its first parent. It is empty for a working file."""
    path: str
    blob: str
    """Empty if the commit has no such file."""

    @property
    def commit(self) -> str:
        """The id in `revision`."""
        return self.revision.removesuffix("^")


class Gap(StrEnum):
    """Why the past of some code can't be told."""

    SHALLOW = "shallow"
    MISSING = "missing"
    """The clone lacks an older version of the file."""
    UNREADABLE = "unreadable"
    """An older version of the file is binary or too large."""
    MERGE = "merge"
    """A symbol first appears in a merge."""
    TIME = "time"
    """The deadline passed before these lines of a whole file were traced."""


class VersionError(UnreadableError):
    """A version of a file can't be read."""

    def __init__(self, gap: Gap, problem: str) -> None:
        super().__init__(problem)
        self.gap = gap


class FileVersion(SourceText):
    """The text of one version of a file, with line feeds for its line ends. Its lines are those that git counts."""

    def __init__(self, path: str, content: bytes) -> None:
        """Raises `VersionError` for content that is binary or too large."""
        if len(content) > limits.SOURCE_BYTES:
            raise VersionError(Gap.UNREADABLE, limits.too_large(limits.SOURCE_BYTES))
        if content.startswith(_WIDE_BYTE_ORDER_MARKS):
            content = decode(content).encode()
        if b"\0" in content[:_BINARY_TEST_BYTES]:
            raise VersionError(Gap.UNREADABLE, "it is not text")
        if b"\r" in content:
            content = content.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n")
        super().__init__(path, content.removeprefix(b"\xef\xbb\xbf"))
        self._rarities: dict[bytes, float] = {}
        self._uses: dict[bytes, int] = {}

    @cached_property
    def folded(self) -> bytes:
        """Its text in the form in which tokens are compared."""
        return fold(self.text)

    @cached_property
    def words(self) -> set[bytes]:
        """Its names and numbers, in the form in which they are compared."""
        return set(self.folded.translate(_ONLY_WORDS).split())

    def rarity(self, key: bytes) -> float:
        """Returns 1 for a token that occurs once here, and less the commoner it is."""
        if key not in self._rarities:
            self._rarities[key] = 1 / (1 + math.log(max(1, self.folded.count(key))) / 2)
        return self._rarities[key]

    def uses(self, name: bytes) -> int:
        """Returns how often a name occurs as a whole word."""
        if name not in self._uses:
            word = re.escape(name)
            # The name comes first, so that the search can skip to it.
            self._uses[name] = len(re.findall(rb"%s\b(?<!\w%s)" % (word, word), self.text))
        return self._uses[name]


class VersionReader:
    """Reads versions of files, and keeps the last few in memory. Use it in a `with` block, which ends git."""

    def __init__(self, repo: Repository) -> None:
        self.repo = repo
        self.cache = repo.cache
        self.cache_key = repo
        self.objects = ObjectReader(repo, limits.SOURCE_BYTES)
        self._uncommitted: dict[str, bytes] = {"": b""}
        self._kept: dict[tuple[str, str], FileVersion] = {}
        self._kept_bytes = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.objects.close()

    def add(self, path: str, content: bytes) -> FileAt:
        """Makes content readable that git may not have, such as a working file's."""
        blob = blob_id(self.repo, content)
        self._uncommitted[blob] = content
        return FileAt("", path, blob)

    def read(self, path: str, blob: str) -> FileVersion:
        """Returns a version, which is empty if `blob` is. Raises `VersionError`."""
        if (path, blob) in self._kept:
            return self._kept[path, blob]
        version = self._kept[path, blob] = FileVersion(path, self._content(blob))
        self._kept_bytes += len(version.text)
        while self._kept_bytes > _KEPT_BYTES:
            self._kept_bytes -= len(self._kept.pop(next(iter(self._kept))).text)
        return version

    def get(self, path: str, blob: str) -> FileVersion | None:
        """Returns a version if it can be read."""
        try:
            return self.read(path, blob)
        except VersionError:
            return None

    def _content(self, blob: str) -> bytes:
        if blob in self._uncommitted:
            return self._uncommitted[blob]
        stored = self.objects.read(blob)
        if stored is None:
            raise VersionError(Gap.MISSING, "it is missing from this clone")
        if stored.content is None or stored.kind != "blob":
            raise VersionError(Gap.UNREADABLE, "it is too large, or no plain file")
        return stored.content
