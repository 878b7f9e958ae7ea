"""The versions of files that a walk through history reads, fetched ahead in batches and parsed when asked."""

from collections.abc import Iterable
from functools import lru_cache

from gitwhy.errors import UnreadableError
from gitwhy.git.objects import blob_id, read_blobs
from gitwhy.git.repository import Repository
from gitwhy.limits import MIB, SOURCE_BYTES
from gitwhy.source.symbols.outline import definitions_of
from gitwhy.source.symbols.symbol import Definition

_FIRST_BATCH = 16
_BATCH_BYTES = 12 * MIB
_HELD_BYTES = 24 * MIB
_HELD_OUTLINES = 12


class Contents:
    """Blobs by their id. Only the most recently used stay in memory."""

    def __init__(self, repo: Repository) -> None:
        self.repo = repo
        self._held: dict[str, bytes | None] = {}
        self._given: dict[str, bytes] = {}
        self._expected: list[str] = []
        self._batch = _FIRST_BATCH
        self.definitions = lru_cache(maxsize=_HELD_OUTLINES)(self._definitions)

    def add(self, content: bytes) -> str:
        """Takes content that git may not have, such as a working file, and returns its id."""
        blob = blob_id(self.repo, content)
        self._given[blob] = content
        return blob

    def expect(self, blobs: Iterable[str]) -> None:
        """Notes blobs that may be read in this order, so that one call to git can bring many."""
        self._expected += [blob for blob in dict.fromkeys(blobs) if blob]

    def read(self, blob: str) -> bytes:
        """Returns a blob. Raises `UnreadableError` if the clone lacks it or it is too large."""
        if blob in self._given:
            return self._given[blob]
        if blob not in self._held:
            self._fetch(blob)
        content = self._held[blob] = self._held.pop(blob)
        if content is None:
            raise UnreadableError("it is missing from this clone, or too large")
        return content

    def _definitions(self, path: str, blob: str) -> list[Definition]:
        return definitions_of(path, self.read(blob)) if blob else []

    def _fetch(self, blob: str) -> None:
        wanted = [blob]
        if blob in self._expected:
            at = self._expected.index(blob)
            wanted = [each for each in self._expected[at : at + self._batch] if each not in self._held]
            del self._expected[at : at + self._batch]
        self._make_room()
        size = 0
        self._held.update(dict.fromkeys(wanted))
        for each, content in read_blobs(self.repo, wanted, SOURCE_BYTES):
            self._held[each] = content
            size += len(content or b"")
        if len(wanted) > 1:
            # Batches grow, since a young symbol needs few versions and an old one many.
            self._batch = max(2, min(self._batch * 4, len(wanted) * _BATCH_BYTES // (size + 1)))

    def _make_room(self) -> None:
        size = sum(len(content or b"") for content in self._held.values())
        while size > _HELD_BYTES - _BATCH_BYTES:
            size -= len(self._held.pop(next(iter(self._held))) or b"")
