"""Finding a symbol that is gone, and the commit that removed it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from gitwhy.cache.cached import cached
from gitwhy.git import grep
from gitwhy.git.objects import read_blobs
from gitwhy.git.repository import Repository
from gitwhy.history.commit import Act, Change, Commit
from gitwhy.history.history import History
from gitwhy.limits import SOURCE_BYTES
from gitwhy.source.grammars import EXTENSIONS, language_of
from gitwhy.source.symbols.names import could_be_name, dotted
from gitwhy.source.symbols.symbol import Symbol, short_name
from gitwhy.tracing.symbols.defined import definitions_in, symbols_named
from gitwhy.tracing.symbols.shapes import count_shaped
from gitwhy.tracing.versions import FileAt, VersionReader

_MOST_MENTIONS = 30
_MOST_MOVES = 10
_MOST_FILES_OF_A_COMMIT = 1000
# Older trees are searched this many commits back, then twice as many, and so on.
_FIRST_SNAPSHOT = 250
# A stretch of commits ends at an id that starts so, about one in 256. New commits then leave the old stretches alone.
_STRETCH_END = "00"


class Removed(NamedTuple):
    """A symbol as it last was, and the commit that took it out or gave it another name."""

    file: FileAt
    symbol: Symbol
    commit: Commit


@cached
def find_removed(history: History, typed: str) -> Removed | None:
    """Returns a removed symbol of a name that the tip doesn't define, or None if there never was one.

    Saying None takes a search of every commit, so ask only about what `looks_like_name`. If time runs out this raises
    `OutOfTimeError`, and the next call goes on from there.
    """
    tip = history.tip
    if tip is None or not could_be_name(typed):
        return None
    with VersionReader(history.repo) as versions:
        search = _RemovalSearch(history, versions, dotted(typed))
        tried: set[str] = set()
        for paths in _files_that_had(history.repo, tip, dotted(typed)):
            found = [
                removal for path in dict.fromkeys(paths) if path not in tried and (removal := search.last_in(path))
            ]
            if found:
                return max(found, key=lambda each: (not each.symbol.is_prototype, each.commit.rank))
            tried.update(paths)
    return None


def _files_that_had(repo: Repository, tip: str, wanted: str) -> Iterator[list[str]]:
    """Yields files that once defined a name, found by ever slower means: messages, old trees, and then every diff."""
    yield _files_changing(repo, _commits_from(repo, tip, short_name(wanted))[:_MOST_MENTIONS], wanted)
    commits = _commits_from(repo, tip, None)
    back = _FIRST_SNAPSHOT
    while back < len(commits):
        yield [each.file.path for each in definitions_in(repo, commits[back], wanted)]
        back *= 2
    for stretch in _stretches(commits):
        yield _files_changing(repo, stretch, wanted)


@cached
def _commits_from(repo: Repository, tip: str, saying: str | None) -> list[str]:
    return grep.commits_from(repo, tip, saying)


@cached
def _files_changing(repo: Repository, commits: Sequence[str], wanted: str) -> list[str]:
    """Returns the files that define a name before or after one of these commits changed its uses there."""
    if repo.partial or not commits:
        return []
    files = grep.files_changing(repo, commits, short_name(wanted), EXTENSIONS)
    paths_by_blob: dict[str, list[str]] = {}
    for path, blob in dict.fromkeys(files):
        paths_by_blob.setdefault(blob, []).append(path)
    found: list[str] = []
    for blob, content in read_blobs(repo, filter(None, paths_by_blob), SOURCE_BYTES):
        found += [
            path for path in paths_by_blob[blob] if path not in found and symbols_named(path, content or b"", wanted)
        ]
    return found


class _RemovalSearch:
    """Looks through a file's changes for the one that took a name out."""

    def __init__(self, history: History, versions: VersionReader, wanted: str) -> None:
        self.cache = history.cache
        self.cache_key = history, wanted
        self._history = history
        self._versions = versions
        self._wanted = wanted

    @cached
    def last_in(self, path: str) -> Removed | None:
        """Follows the name from a file through its moves to the commit after which no file had it."""
        for _ in range(_MOST_MOVES):
            left = self._departure(path)
            if left is None:
                return None
            change, symbol = left
            heir = self._heir(change, symbol)
            if heir is None:
                here = Removed(FileAt(f"{change.commit.oid}^", change.path, change.old_blob), symbol, change.commit)
                return self._as_private(change) or here
            path = heir
        return None

    def _as_private(self, change: Change) -> Removed | None:
        """A name that is deprecated often lives on for a while as `_name`. Returns the removal of that."""
        private = f"_{short_name(self._wanted)}"
        if not symbols_named(change.path, self._read(change.blob), private):
            return None
        return _RemovalSearch(self._history, self._versions, private).last_in(change.path)

    def _departure(self, path: str) -> tuple[Change, Symbol] | None:
        """Returns the newest change that took the symbol out of a file."""
        changes = [each for each in self._history.changes([path]) if each.path == path and not each.begins]
        for change in changes:
            after = "" if change.act == Act.MOVED_AWAY else change.blob
            if self._count(change.old_blob) > self._count(after):
                had = self._symbols(path, change.old_blob)
                if had and not any(each.is_prototype <= had[0].is_prototype for each in self._symbols(path, after)):
                    return change, had[0]
        return None

    def _heir(self, departure: Change, symbol: Symbol) -> str | None:
        """Returns the file to which the same commit gave the symbol."""
        changes = [
            change
            for change in self._history.changes_of([departure.commit.seq])
            if not change.ends and change.path != departure.path and language_of(change.path)
        ]
        changes = sorted(changes, key=lambda change: change.other != departure.path)[:_MOST_FILES_OF_A_COMMIT]
        for change in changes:
            gained = change.other == departure.path or self._count(change.blob) > self._count(change.old_blob)
            there = self._symbols(change.path, change.blob) if gained else []
            if any(each.is_prototype == symbol.is_prototype for each in there):
                return change.path
        return None

    def _count(self, blob: str) -> int:
        return count_shaped(self._read(blob), short_name(self._wanted))

    def _symbols(self, path: str, blob: str) -> list[Symbol]:
        return symbols_named(path, self._read(blob), self._wanted)

    def _read(self, blob: str) -> bytes:
        version = self._versions.get("", blob)
        return version.text if version else b""


def _stretches(commits: Iterable[str]) -> Iterator[list[str]]:
    stretch = []
    for oid in commits:
        stretch.append(oid)
        if oid.startswith(_STRETCH_END):
            yield stretch
            stretch = []
    yield stretch
