"""Fitted search indexes as postings, so that a question reads only the terms that it holds."""

import json
import zlib
from collections.abc import Iterable, Mapping

from gitwhy.cache.database import Cache, transaction
from gitwhy.cache.memo import memo_version

_SCHEMA = """
CREATE TABLE IF NOT EXISTS indexes (name TEXT PRIMARY KEY, key TEXT);
CREATE TABLE IF NOT EXISTS postings (name TEXT, term TEXT, data BLOB, checksum INTEGER, PRIMARY KEY (name, term))
"""


class PostingStore:
    def __init__(self, cache: Cache) -> None:
        self._database = cache.connect("search", _SCHEMA, memo_version())

    def read(self, name: str, key: str, ranges: Iterable[tuple[str, str]]) -> dict[str, bytes] | None:
        """The terms within any of the closed ranges; None unless the index was fitted for `key`.

        It is one statement, so that a parallel refit can't come between the two questions.
        """
        rows = self._database.execute(
            """SELECT term, data, checksum FROM indexes CROSS JOIN json_each(?) AS wanted LEFT JOIN postings
            ON postings.name = indexes.name
            AND term BETWEEN json_extract(wanted.value, '$[0]') AND json_extract(wanted.value, '$[1]')
            WHERE indexes.name = ? AND indexes.key = ?""",
            (json.dumps(list(ranges)), name, key),
        ).fetchall()
        if any(term is not None and zlib.crc32(data) != checksum for term, data, checksum in rows):
            raise zlib.error("the search index is damaged")
        return {term: data for term, data, _ in rows if term is not None} if rows else None

    def write(self, name: str, key: str, postings: Mapping[str, bytes]) -> None:
        rows = ((name, term, data, zlib.crc32(data)) for term, data in sorted(postings.items()))
        with transaction(self._database):
            self._database.execute("DELETE FROM postings WHERE name = ?", (name,))
            self._database.executemany("INSERT INTO postings VALUES (?, ?, ?, ?)", rows)
            self._database.execute("INSERT OR REPLACE INTO indexes VALUES (?, ?)", (name, key))
