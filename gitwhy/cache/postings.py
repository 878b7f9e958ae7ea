"""Fitted search indexes as postings, so that a question reads only the terms that it holds."""

import json
import zlib
from collections.abc import Iterable, Mapping, Sequence

from gitwhy.cache.database import Cache, transaction
from gitwhy.cache.memo import memo_version

_SCHEMA = """
CREATE TABLE IF NOT EXISTS indexes (name TEXT PRIMARY KEY, key TEXT);
CREATE TABLE IF NOT EXISTS postings (name TEXT, term TEXT, data BLOB, checksum INTEGER, PRIMARY KEY (name, term))
"""


class PostingStore:
    def __init__(self, cache: Cache) -> None:
        self._database = cache.connect("search", _SCHEMA, memo_version())

    def read(self, name: str, key: str, terms: Iterable[str]) -> dict[str, bytes] | None:
        """None unless the index was fitted for `key`. One statement, so a parallel refit can't come between."""
        rows = self._database.execute(
            """SELECT term, data, checksum FROM indexes LEFT JOIN postings
            ON postings.name = indexes.name AND term IN (SELECT value FROM json_each(?))
            WHERE indexes.name = ? AND key = ?""",
            (json.dumps(list(terms)), name, key),
        ).fetchall()
        if any(term is not None and zlib.crc32(data) != checksum for term, data, checksum in rows):
            raise zlib.error("the search index is damaged")
        return {term: data for term, data, _ in rows if term is not None} if rows else None

    def write(self, name: str, key: str, postings: Mapping[str, bytes]) -> None:
        rows: Sequence[tuple[object, ...]] = [(name, term, data, zlib.crc32(data)) for term, data in sorted(postings.items())]
        with transaction(self._database):
            self._database.execute("DELETE FROM postings WHERE name = ?", (name,))
            self._database.executemany("INSERT INTO postings VALUES (?, ?, ?, ?)", rows)
            self._database.execute("INSERT OR REPLACE INTO indexes VALUES (?, ?)", (name, key))
