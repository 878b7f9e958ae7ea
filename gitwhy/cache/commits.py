"""The stored history. Commits are numbered parents first, and rows are only ever added."""

import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from gitwhy.cache.database import Cache, code_stamp, transaction

_SCHEMA = """
CREATE TABLE IF NOT EXISTS graph (seq INTEGER PRIMARY KEY, oid BLOB UNIQUE, rank INTEGER, parents TEXT);
CREATE INDEX IF NOT EXISTS graph_by_rank ON graph (rank);
CREATE TABLE IF NOT EXISTS tips (seq INTEGER PRIMARY KEY);
CREATE TABLE IF NOT EXISTS reach (seq INTEGER PRIMARY KEY, bits BLOB);
CREATE TABLE IF NOT EXISTS commits (
    seq INTEGER PRIMARY KEY, author TEXT, email TEXT, date TEXT, subject TEXT,
    kind TEXT, weight INTEGER, width INTEGER, decides INTEGER);
CREATE INDEX IF NOT EXISTS deciding ON commits (seq) WHERE decides;
CREATE TABLE IF NOT EXISTS changes (
    seq INTEGER, path BLOB, status TEXT, other BLOB, old_blob BLOB, blob BLOB, PRIMARY KEY (path, seq, status))
    WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS changes_by_commit ON changes (seq);
CREATE INDEX IF NOT EXISTS renames ON changes (seq) WHERE status = 'R';
CREATE TABLE IF NOT EXISTS mentions (name TEXT, seq INTEGER, written TEXT, PRIMARY KEY (name, seq, written))
    WITHOUT ROWID;
CREATE VIRTUAL TABLE IF NOT EXISTS words USING fts5 (
    subject, rest, content = '', detail = column, columnsize = 0, tokenize = 'ascii')
"""
_COMMIT = "g.seq, lower(hex(g.oid)), g.rank, author, email, date, subject, kind, weight, width, decides"
_CHANGE = "seq, status, path, other, lower(hex(old_blob)), lower(hex(blob))"
_EACH = "(SELECT value FROM json_each(?))"

ChangeRow = tuple[int, str, str, str, str, str]


class Batch(NamedTuple):
    """Rows to add, in the order of their tables' columns."""

    graph: list[tuple[int, str, int, Sequence[int]]]
    reach: list[tuple[int, bytes]]
    commits: list[tuple[Any, ...]]
    changes: list[ChangeRow]
    mentions: list[tuple[str, int, str]]
    words: list[tuple[int, str, str]]


def _raw(path: str) -> bytes:
    return path.encode("utf-8", "surrogateescape")


class CommitStore:
    def __init__(self, cache: Cache, shape: str) -> None:
        version = f"{code_stamp('', 'text', 'git', 'cache', 'history')} {shape}"
        self._database = cache.connect("history", _SCHEMA, version)
        self._database.executescript("PRAGMA cache_size = -48000; PRAGMA wal_autocheckpoint = 10000")

    def state(self) -> tuple[int, list[str]]:
        """How many commits are stored, and the newest of those that have no stored child."""
        query = "SELECT seq, lower(hex(oid)) FROM tips JOIN graph USING (seq) ORDER BY seq DESC LIMIT 200"
        tips = self._database.execute(query).fetchall()
        return (tips[0][0] + 1 if tips else 0), [oid for _, oid in tips]

    def find(self, oid: str) -> int | None:
        row = self._database.execute("SELECT seq FROM graph WHERE oid = ?", (bytes.fromhex(oid),)).fetchone()
        return int(row[0]) if row else None

    def nodes(self, start: int, stop: int) -> Iterator[tuple[int, int, tuple[int, ...]]]:
        query = "SELECT seq, rank, parents FROM graph WHERE seq >= ? AND seq < ?"
        for seq, rank, parents in self._database.execute(query, (start, stop)):
            yield seq, rank, tuple(map(int, parents.split()))

    def reach(self, seq: int) -> bytes:
        row = self._database.execute("SELECT bits FROM reach WHERE seq = ?", (seq,)).fetchone()
        return zlib.decompress(row[0] if row else b"")

    def newest_first(self) -> Iterator[tuple[int, str, int]]:
        """Rank, id and number of each commit that is not a merge."""
        query = (
            "SELECT rank, lower(hex(oid)), seq FROM graph WHERE instr(parents, ' ') = 0 ORDER BY rank DESC, oid DESC"
        )
        return self._database.execute(query)

    def commits(self, seqs: Iterable[int]) -> list[tuple[Any, ...]]:
        query = f"SELECT {_COMMIT} FROM commits JOIN graph g USING (seq) WHERE seq IN {_EACH}"
        return self._database.execute(query, (json.dumps(list(seqs)),)).fetchall()

    def deciding(self) -> list[int]:
        return [seq for (seq,) in self._database.execute("SELECT seq FROM commits WHERE decides")]

    def changes_under(self, path: str) -> list[ChangeRow]:
        if not path:
            return self._changes("1")
        return self._changes("path = ?1 OR (path > ?2 AND path < ?3)", _raw(path), _raw(path + "/"), _raw(path + "0"))

    def changes_of(self, seqs: Iterable[int]) -> list[ChangeRow]:
        return self._changes(f"seq IN {_EACH}", json.dumps(list(seqs)))

    def renames(self) -> list[ChangeRow]:
        return self._changes("status = 'R'")

    def mentions(self, name: str) -> list[tuple[int, str]]:
        query = "SELECT seq, written FROM mentions WHERE name = ?"
        return self._database.execute(query, (name.encode("utf-8", "replace").decode(),)).fetchall()

    def holding(self, term: str, column: str = "") -> list[int]:
        """The commits that hold a search term, in one column or any."""
        quoted = '"' + term.replace('"', '""') + '"'
        query = "SELECT json_group_array(rowid) FROM words WHERE words MATCH ?"
        found = self._database.execute(query, (f"{column} : {quoted}" if column else quoted,)).fetchone()
        return list(json.loads(found[0]))

    def add(self, batch: Batch) -> None:
        insert = self._database.executemany
        graph = ((seq, bytes.fromhex(oid), rank, " ".join(map(str, above))) for seq, oid, rank, above in batch.graph)
        changes = (
            (seq, _raw(path), status, _raw(other), bytes.fromhex(old), bytes.fromhex(new))
            for seq, status, path, other, old, new in batch.changes
        )
        parents = {parent for row in batch.graph for parent in row[3]}
        with transaction(self._database):
            insert("INSERT INTO graph VALUES (?, ?, ?, ?)", graph)
            insert("INSERT INTO tips VALUES (?)", ((row[0],) for row in batch.graph if row[0] not in parents))
            insert("DELETE FROM tips WHERE seq = ?", ((parent,) for parent in parents))
            insert("INSERT INTO reach VALUES (?, ?)", ((seq, zlib.compress(bits, 1)) for seq, bits in batch.reach))
            insert("INSERT INTO commits VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", batch.commits)
            insert("INSERT OR IGNORE INTO changes VALUES (?, ?, ?, ?, ?, ?)", changes)
            insert("INSERT OR IGNORE INTO mentions VALUES (?, ?, ?)", batch.mentions)
            insert("INSERT INTO words (rowid, subject, rest) VALUES (?, ?, ?)", batch.words)

    def _changes(self, condition: str, *values: object) -> list[ChangeRow]:
        rows = self._database.execute(f"SELECT {_CHANGE} FROM changes WHERE {condition}", values)
        return [
            (seq, status, path.decode("utf-8", "surrogateescape"), other.decode("utf-8", "surrogateescape"), old, new)
            for seq, status, path, other, old, new in rows
        ]
