"""The stored history. Commits are numbered parents first, and rows are only ever added.

The graph holds every commit. What else is known of one is added when a question needs it, and the `coverage` table
says for which commits that has been done.
"""

import json
import marshal
import sqlite3
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from itertools import repeat
from typing import Any, TypeVar, cast

from gitwhy.cache.folder import CacheFolder, transaction

_SCHEMA = """
CREATE TABLE IF NOT EXISTS graph (seq INTEGER PRIMARY KEY, oid BLOB UNIQUE, rank INTEGER, parents TEXT);
CREATE INDEX IF NOT EXISTS graph_by_rank ON graph (rank);
CREATE TABLE IF NOT EXISTS tips (seq INTEGER PRIMARY KEY);
CREATE TABLE IF NOT EXISTS reach (seq INTEGER PRIMARY KEY, bits BLOB);
CREATE TABLE IF NOT EXISTS coverage (work TEXT PRIMARY KEY, bits BLOB);
CREATE TABLE IF NOT EXISTS checksums (name TEXT PRIMARY KEY, total INTEGER);
CREATE TABLE IF NOT EXISTS commits (
    seq INTEGER PRIMARY KEY, author TEXT, email TEXT, date TEXT, subject TEXT,
    kind TEXT, weight INTEGER, width INTEGER, decides INTEGER);
CREATE INDEX IF NOT EXISTS deciding ON commits (seq) WHERE decides;
CREATE TABLE IF NOT EXISTS changes (
    seq INTEGER, status TEXT, path TEXT, other TEXT, old_blob TEXT, blob TEXT, PRIMARY KEY (seq, path, status))
    WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS changes_by_path ON changes (path);
CREATE INDEX IF NOT EXISTS renames ON changes (other) WHERE status = 'R';
CREATE TABLE IF NOT EXISTS mentions (name TEXT, seq INTEGER, written TEXT, PRIMARY KEY (name, seq, written))
    WITHOUT ROWID;
CREATE VIRTUAL TABLE IF NOT EXISTS words USING fts5 (
    subject, rest, content = '', detail = column, columnsize = 0, tokenize = 'ascii')
"""
_AUDITED = ("graph", "tips", "reach", "commits", "changes", "mentions")
_TUNING = "PRAGMA cache_size = -48000; PRAGMA wal_autocheckpoint = 10000"
_COMMIT = "g.seq, lower(hex(g.oid)), g.rank, author, email, date, subject, kind, weight, width, decides"
_EACH = "(SELECT value FROM json_each(?))"
# A cast reads the first number of the text.
_FIRST_PARENTS = """
WITH RECURSIVE line (seq) AS (
    SELECT ? UNION ALL
    SELECT CAST(parents AS INTEGER) FROM line JOIN graph USING (seq)
    WHERE parents != '' AND CAST(parents AS INTEGER) >= ?
) SELECT seq FROM line
"""
_MOST_TIPS = 200

Row = TypeVar("Row", bound=tuple[Any, ...])
GraphRow = tuple[int, str, int, Sequence[int]]
"""A commit's number, id and rank, and its parents' numbers."""
ChangeRow = tuple[int, str, str, str, str, str]
"""A commit's number, the act, the path, the other path of a move, and the blobs before and after."""


class CommitStore:
    """The tables of the history. Every method that adds to them is called inside `writing`."""

    def __init__(self, cache: CacheFolder, shape: str) -> None:
        self._database = cache.connect("history", _SCHEMA, shape, audit=_has_the_rows_written)
        self._database.executescript(_TUNING)

    def size(self) -> int:
        """How many commits the graph holds, which is also the next number."""
        return int(self._database.execute("SELECT coalesce(max(seq) + 1, 0) FROM graph").fetchone()[0])

    def tips(self) -> list[str]:
        """The newest of the commits that were childless when they were stored."""
        query = "SELECT lower(hex(oid)) FROM tips JOIN graph USING (seq) ORDER BY seq DESC LIMIT ?"
        return [oid for (oid,) in self._database.execute(query, (_MOST_TIPS,))]

    def find(self, oid: str) -> int | None:
        """A commit's number, or None if the graph lacks it."""
        row = self._database.execute("SELECT seq FROM graph WHERE oid = ?", (bytes.fromhex(oid),)).fetchone()
        return int(row[0]) if row else None

    def rank(self, oid: str) -> int:
        """A commit's rank, or 0 if the graph lacks it."""
        row = self._database.execute("SELECT rank FROM graph WHERE oid = ?", (bytes.fromhex(oid),)).fetchone()
        return int(row[0]) if row else 0

    def first_parents(self, top: int, lowest: int) -> list[int]:
        """A commit, its first parent, that one's first parent and so on, as long as their numbers reach `lowest`."""
        return [seq for (seq,) in self._database.execute(_FIRST_PARENTS, (top, lowest))]

    def oids(self, seqs: Sequence[int]) -> dict[int, str]:
        """The ids of the commits with these numbers."""
        query = f"SELECT seq, lower(hex(oid)) FROM graph WHERE seq IN {_EACH}"
        return dict(self._database.execute(query, (json.dumps(seqs),)))

    def nodes(self, start: int, stop: int) -> Iterator[tuple[int, int, tuple[int, ...]]]:
        """The number, rank and parents of each commit in a range of numbers."""
        query = "SELECT seq, rank, parents FROM graph WHERE seq >= ? AND seq < ?"
        for seq, rank, parents in self._database.execute(query, (start, stop)):
            yield seq, rank, tuple(map(int, parents.split()))

    def reach(self, seq: int) -> bytes:
        """The stored ancestors of a commit, one bit each."""
        row = self._database.execute("SELECT bits FROM reach WHERE seq = ?", (seq,)).fetchone()
        return zlib.decompress(row[0] if row else b"")

    def coverage(self, work: str) -> int:
        """The commits for which some work has been done, one bit each."""
        row = self._database.execute("SELECT bits FROM coverage WHERE work = ?", (_stored(work),)).fetchone()
        return int.from_bytes(zlib.decompress(row[0]), "little") if row else 0

    def newest_first(self) -> Iterator[int]:
        """The number of each commit that is not a merge."""
        query = "SELECT seq FROM graph WHERE instr(parents, ' ') = 0 ORDER BY rank DESC, oid DESC"
        return (seq for (seq,) in self._database.execute(query))

    def commits(self, seqs: Iterable[int]) -> list[tuple[Any, ...]]:
        """The rows of those of the commits whose message has been read."""
        query = f"SELECT {_COMMIT} FROM commits JOIN graph g USING (seq) WHERE seq IN {_EACH}"
        return self._database.execute(query, (json.dumps(list(seqs)),)).fetchall()

    def deciding(self) -> list[int]:
        """The commits whose message states a decision."""
        return [seq for (seq,) in self._database.execute("SELECT seq FROM commits WHERE decides")]

    def changes_under(self, path: str) -> list[ChangeRow]:
        """The changes at a path or below it."""
        if not path:
            return self._changes("1")
        # "0" is the character after "/".
        return self._changes(
            "path = ?1 OR (path > ?2 AND path < ?3)", _stored(path), _stored(path + "/"), _stored(path + "0")
        )

    def changes_of(self, seqs: Iterable[int]) -> list[ChangeRow]:
        """The changes that these commits make."""
        return self._changes(f"seq IN {_EACH}", json.dumps(list(seqs)))

    def paths_of(self, seqs: Iterable[int]) -> list[tuple[int, str, str, str]]:
        """The changes that these commits make, without their blobs, each commit's in the order of its paths."""
        query = f"SELECT seq, status, path, other FROM changes WHERE seq IN {_EACH} ORDER BY seq, path"
        rows = self._database.execute(query, (json.dumps(list(seqs)),)).fetchall()
        return _with_paths(rows, _path_from)

    def renames_from(self, path: str) -> list[ChangeRow]:
        """The renames of files that lay at a path or below it."""
        if not path:
            return self._changes("status = 'R'")
        below = self._changes("status = 'R' AND other > ? AND other < ?", _stored(path + "/"), _stored(path + "0"))
        return self._changes("status = 'R' AND other = ?", _stored(path)) + below

    def all_paths(self) -> list[str]:
        """Every path that a stored commit changes."""
        rows = self._database.execute("SELECT DISTINCT path FROM changes")
        return [_path_from(path) for (path,) in rows]

    def moves_to(self, path: str) -> list[tuple[int, str]]:
        """The commits that moved a file to this very path, each with the name that it had before."""
        query = "SELECT seq, other FROM changes WHERE path = ? AND status = 'R'"
        rows = self._database.execute(query, (_stored(path),))
        return [(seq, _path_from(other)) for seq, other in rows]

    def mentions(self, name: str) -> list[tuple[int, str]]:
        """The commits whose message mentions a name, each with the path as it is written there."""
        query = "SELECT seq, written FROM mentions WHERE name = ?"
        return self._database.execute(query, (name.encode("utf-8", "replace").decode(),)).fetchall()

    def holding(self, term: str, column: str = "") -> list[int]:
        """The commits that hold a search term, in one column or any."""
        quoted = '"' + term.replace('"', '""') + '"'
        query = "SELECT json_group_array(rowid) FROM words WHERE words MATCH ?"
        found = self._database.execute(query, (f"{column} : {quoted}" if column else quoted,)).fetchone()
        return list(json.loads(found[0]))

    def writing(self) -> AbstractContextManager[None]:
        """A transaction. Inside it no other process adds anything, so what is read there can be built on."""
        return transaction(self._database)

    def add_nodes(self, rows: Iterable[GraphRow], tips: Iterable[int]) -> None:
        """Adds commits to the graph."""
        packed = [(seq, bytes.fromhex(oid), rank, " ".join(map(str, parents))) for seq, oid, rank, parents in rows]
        self._insert("graph", packed)
        self._insert("tips", [(seq,) for seq in tips])

    def add_reach(self, seq: int, bits: bytes) -> None:
        """Stores the ancestors of a commit."""
        self._insert("reach", [(seq, zlib.compress(bits, 1))])

    def add_changes(self, rows: list[ChangeRow]) -> None:
        """Stores what some commits change."""
        # A malformed tree can hold one name twice.
        self._insert("changes", _with_paths(list({row[:3]: row for row in rows}.values()), _stored))

    def add_commits(self, rows: list[tuple[Any, ...]], mentions: Iterable[tuple[str, int, str]]) -> None:
        """Stores what some commits' messages amount to."""
        self._insert("commits", rows)
        self._insert("mentions", sorted(set(mentions)))

    def add_words(self, rows: Iterable[tuple[int, str, str]]) -> None:
        """Makes commits searchable, by the terms of their subject and of the rest."""
        self._database.executemany("INSERT INTO words (rowid, subject, rest) VALUES (?, ?, ?)", rows)

    def cover(self, work: str, commits: int) -> None:
        """Notes that some work has been done for more commits."""
        bits = self.coverage(work) | commits
        packed = zlib.compress(bits.to_bytes(bits.bit_length() // 8 + 1, "little"), 1)
        self._database.execute("INSERT OR REPLACE INTO coverage VALUES (?, ?)", (_stored(work), packed))

    def _insert(self, table: str, rows: Sequence[tuple[Any, ...]]) -> None:
        if rows:
            self._database.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", rows)
            add = "INSERT INTO checksums VALUES (?1, ?2) ON CONFLICT (name) DO UPDATE SET total = total + ?2"
            self._database.execute(add, (table, _checksum(rows)))

    def _changes(self, condition: str, *values: object) -> list[ChangeRow]:
        rows = self._database.execute(f"SELECT * FROM changes WHERE {condition}", values).fetchall()
        return _with_paths(rows, _path_from)


def _stored(path: str) -> str:
    """A path as one character for each of its bytes. SQLite's text must be UTF-8, which a path need not be."""
    return path.encode("utf-8", "surrogateescape").decode("latin-1")


def _path_from(stored: str) -> str:
    return stored.encode("latin-1").decode("utf-8", "surrogateescape")


def _with_paths(rows: list[Row], convert: Callable[[str], str]) -> list[Row]:
    """Converts the two paths in rows of changes. Nearly all are ASCII, which is the same either way."""
    return [
        row
        if row[2].isascii() and row[3].isascii()
        else cast(Row, (*row[:2], convert(row[2]), convert(row[3]), *row[4:]))
        for row in rows
    ]


def _checksum(rows: Iterable[tuple[Any, ...]]) -> int:
    """A sum, so that it is the same in whatever order and batches the rows were written."""
    # Version 2 of the format is the last that writes equal values alike. Nothing is ever read back from it.
    return sum(map(zlib.crc32, map(marshal.dumps, rows, repeat(2))))


def _has_the_rows_written(database: sqlite3.Connection) -> bool:
    database.execute("BEGIN")
    with database:
        totals = dict(database.execute("SELECT name, total FROM checksums"))
        return all(_checksum(database.execute(f"SELECT * FROM {name}")) == totals.get(name, 0) for name in _AUDITED)
