"""Search indexes as postings, so that a question reads only the terms that it holds.

Documents are added in batches, which never change. A document is named for its content, so every revision and every
parallel command can share them, and a reader passes over those that its own revision lacks.
"""

import json
import struct
import zlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from gitwhy.cache import codec
from gitwhy.cache.folder import CacheFolder, transaction

_SCHEMA = """
CREATE TABLE IF NOT EXISTS batches (batch INTEGER PRIMARY KEY, collection TEXT, documents BLOB);
CREATE TABLE IF NOT EXISTS postings (
    collection TEXT, term TEXT, batch INTEGER, data BLOB, checksum INTEGER, PRIMARY KEY (collection, term, batch))
    WITHOUT ROWID
"""
_POSTING = struct.Struct("<HI")
"""A document's place in its batch, and how often it holds the term."""
_SPARE_BATCHES = 50
"""This many batches that the latest revision has no use for are kept, for other branches."""


class Entry(NamedTuple):
    """What is stored about a document beside its terms."""

    name: str
    length: int
    problem: str


class Postings(NamedTuple):
    """What one reading of an index found."""

    entries: dict[str, Entry]
    """By name, those of the wanted documents that are stored."""
    counts: dict[str, dict[str, int]]
    """For each term that one of them holds, how often each does."""
    unused: list[int]
    """The batches that none of them came from, oldest first."""


class PostingStore:
    """The index of one collection of documents, such as the records."""

    def __init__(self, cache: CacheFolder, collection: str) -> None:
        self._database = cache.connect("search", _SCHEMA)
        self._collection = collection
        self._newest_seen = 0
        self._added: set[str] = set()

    def read(self, names: Collection[str], ranges: Iterable[tuple[str, str]]) -> Postings:
        """Returns the named documents' terms that lie within any of the closed ranges."""
        # One snapshot, so that a parallel command can't drop a batch between the statements.
        self._database.execute("BEGIN")
        with self._database:
            query = "SELECT batch, documents FROM batches WHERE collection = ? ORDER BY batch"
            batches = self._database.execute(query, (self._collection,)).fetchall()
            query = "SELECT term, batch, data, checksum FROM postings WHERE collection = ? AND term BETWEEN ? AND ?"
            rows = [row for bounds in ranges for row in self._database.execute(query, (self._collection, *bounds))]
        entries: dict[str, Entry] = {}
        places: dict[tuple[int, int], str] = {}
        for batch, documents in batches:
            for place, (name, length, problem) in enumerate(json.loads(zlib.decompress(documents))):
                if name in names and name not in entries:
                    entries[name] = Entry(name, length, problem)
                    places[batch, place] = name
        counts: dict[str, dict[str, int]] = defaultdict(dict)
        for term, batch, data, checksum in rows:
            if zlib.crc32(data) != checksum:
                raise zlib.error("the search index is damaged")
            for place, times in _POSTING.iter_unpack(data):
                if (batch, place) in places:
                    counts[term][places[batch, place]] = times
        self._newest_seen, self._added = max((batch for batch, _ in batches), default=0), set()
        used = {batch for batch, _ in places}
        return Postings(entries, dict(counts), [batch for batch, _ in batches if batch not in used])

    def added_lately(self) -> set[str]:
        """Returns the names of the documents that any process has stored since the last `read`."""
        query = "SELECT batch, documents FROM batches WHERE collection = ? AND batch > ? ORDER BY batch"
        for batch, documents in self._database.execute(query, (self._collection, self._newest_seen)).fetchall():
            self._newest_seen = batch
            self._added.update(name for name, _, _ in json.loads(zlib.decompress(documents)))
        return self._added

    def add(self, documents: Sequence[tuple[Entry, Mapping[str, int]]]) -> None:
        """Stores one batch of documents, each with how often it holds each term."""
        postings: dict[str, bytearray] = defaultdict(bytearray)
        for place, (_, counts) in enumerate(documents):
            for term, times in counts.items():
                postings[term] += _POSTING.pack(place, times)
        entries = zlib.compress(codec.dump([entry for entry, _ in documents]).encode())
        with transaction(self._database):
            batch = self._database.execute(
                "INSERT INTO batches VALUES (NULL, ?, ?)", (self._collection, entries)
            ).lastrowid
            rows = ((self._collection, term, batch, data, zlib.crc32(data)) for term, data in sorted(postings.items()))
            self._database.executemany("INSERT INTO postings VALUES (?, ?, ?, ?, ?)", rows)

    def prune(self, unused: Sequence[int]) -> None:
        """Drops the oldest unused batches, once there are twice as many as are kept."""
        if len(unused) > 2 * _SPARE_BATCHES:
            values = self._collection, json.dumps(unused[:-_SPARE_BATCHES])
            dropped = "collection = ? AND batch IN (SELECT value FROM json_each(?))"
            with transaction(self._database):
                self._database.execute(f"DELETE FROM batches WHERE {dropped}", values)
                self._database.execute(f"DELETE FROM postings WHERE {dropped}", values)
