"""The places that code may have come from, the likeliest and cheapest first."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gitwhy.cache.store import Cache
from gitwhy.git.objects import Tree
from gitwhy.git.pickaxe import files_holding
from gitwhy.git.reader import ObjectReader
from gitwhy.git.repository import Repository
from gitwhy.history.commit import Act, Change, Kind
from gitwhy.history.history import History
from gitwhy.lazy import cached_property
from gitwhy.text.filenames import extension_of, folder_of, is_test, name_of, stem_of
from gitwhy.tracing.lines.matching import Query, Source
from gitwhy.tracing.lines.tokens import fold, tokens_of
from gitwhy.tracing.lines.versions import Version, Versions
from gitwhy.tracing.lines.walking import Walker

MOST_FILES = 150
"""Of the other files that a commit changed, this many are searched."""
_MOST_COPIES = 8
_MOST_SEARCHES = 3
_LEAST_HELD = 0.5
_COMMITS_LOOKED_BACK = 5
_FILES_LOOKED_BACK = 30
_VERSIONS_ALL_TRIED = 24
_THINNING = 4
_COMMIT_ID = re.compile(rb"\b[0-9a-f]{7,64}\b")
_SEARCHED_WORDS = 3


@dataclass
class Readers:
    """All that a trace reads history with."""

    repo: Repository
    history: History
    objects: ObjectReader
    versions: Versions
    walker: Walker
    cache_key = None
    """What they read of a commit is the same from any tip."""

    @property
    def cache(self) -> Cache:
        """The repository's cache."""
        return self.repo.cache


class Altered(NamedTuple):
    """A file that a commit changed or deleted."""

    parent: str
    path: str
    old_blob: str
    blob: str


def altered_by(changes: Sequence[Change], parent: str) -> list[Altered]:
    """Returns the files from which these changes may have removed lines, under their old names."""
    return [
        Altered(parent, change.other or change.path, change.old_blob, change.blob)
        for change in changes
        if change.act != Act.MOVED_AWAY and change.old_blob not in ("", change.blob)
    ]


def likeliest(files: Sequence[Altered], path: str) -> list[Altered]:
    """Returns the files in the order in which they might have given code to `path`."""
    return sorted(files, key=lambda file: (*_distance(file.path, path), bool(file.blob), file.path))


def files_with_words(
    repo: Repository,
    commit: str,
    path: str,
    words: Sequence[bytes],
) -> list[tuple[str, str]]:
    """Returns the path and blob of a few other files of the same type as `path` that hold the first few `words`."""
    if not words or repo.partial:
        return []
    ending = f".{path.rpartition('.')[2]}" if extension_of(path) else name_of(path)
    found = set(files_holding(repo, commit, words[:_SEARCHED_WORDS], ending)) - {path}
    nearest = sorted(found, key=lambda other: (*_distance(other, path), other))[:_MOST_COPIES]
    entries = Tree(repo, commit).under(nearest)
    return [(other, entries[other].oid) for other in nearest if other in entries]


def _distance(other: str, path: str) -> tuple[bool, ...]:
    return (
        stem_of(other) != stem_of(path),
        extension_of(other) != extension_of(path),
        is_test(other) != is_test(path),
        folder_of(other) != folder_of(path),
    )


def _thinning(count: int) -> Iterator[int]:
    index = 0
    while index < count:
        yield index
        index += 1 if index < _VERSIONS_ALL_TRIED else index // _THINNING


class Surroundings:
    """What lies around one commit's change to one file."""

    def __init__(self, readers: Readers, commit: str, parent: str, path: str, altered: Sequence[Altered]) -> None:
        self._readers = readers
        self._commit = commit
        self._parent = parent
        self._path = path
        self._altered = likeliest(altered, path)[:MOST_FILES]
        self._copied: dict[str, str] = {}
        self._searches = 0
        self._removed: dict[Altered, set[int]] = {}

    @cached_property
    def is_revert(self) -> bool:
        """Whether the commit says that it undoes another."""
        history = self._readers.history
        seq = history.number(self._commit)
        return seq is not None and any(each.kind == Kind.REVERT for each in history.commits([seq]).values())

    def removed_elsewhere(self, query: Query) -> Iterator[Source]:
        """Yields the lines that the commit removed from its other files."""
        return self._removals(self._altered, query)

    def removed_just_before(self, query: Query) -> Iterator[Source]:
        """Yields the lines that the commits just before removed, as the first half of a move does."""
        return self._removals(self._altered_just_before, query)

    def copies(self, query: Query) -> Iterator[Source]:
        """Yields the files that held the lines' rarest words before the commit, as the second half of a move needs."""
        written = {fold(token): token for line in query.lines for token in tokens_of(query.version.lines[line])}
        words = [written[word] for word in query.words]
        if self._searches < _MOST_SEARCHES:
            self._searches += 1
            self._copied.update(files_with_words(self._readers.repo, self._parent, self._path, words))
        for path, blob in self._copied.items():
            if version := self._readers.versions.get(blob):
                yield Source(self._parent, path, version, range(len(version.lines)))

    def last_holder(self, path: str, holds: Callable[[Version], bool]) -> tuple[Change, Version] | None:
        """Returns the newest earlier version of the file that `holds` something, and the change that replaced it.

        Each of the last few versions is tried, and then ever fewer: what was removed long ago mostly lived long too.
        The versions before reverts, and before commits that the message names, are always tried.
        """
        changes = [change for change in self._readers.walker.changes_up_to(self._parent, path) if change.old_blob]

        def is_holder(change: Change) -> bool:
            version = self._readers.versions.get(change.old_blob)
            return version is not None and holds(version)

        stored = self._readers.objects.read(self._commit) if self._commit else None
        named = tuple(each.decode() for each in _COMMIT_ID.findall(stored.content or b"")) if stored else ()
        likely = [
            n for n, each in enumerate(changes) if each.commit.kind == Kind.REVERT or each.commit.oid.startswith(named)
        ]
        tried = 0
        for index in sorted({*_thinning(len(changes)), *likely}):
            if is_holder(changes[index]):
                break
            tried = index
        else:
            return None
        change = changes[bisect_left(changes, True, tried, index, key=is_holder)]
        version = self._readers.versions.get(change.old_blob)
        return (change, version) if version else None

    @cached_property
    def _altered_just_before(self) -> list[Altered]:
        history = self._readers.history
        found: list[Altered] = []
        commit = self._parent
        for _ in range(_COMMITS_LOOKED_BACK):
            parents, seq = self._readers.objects.parents(commit), history.number(commit)
            if seq is None or len(parents) != 1 or commit in self._readers.repo.shallow:
                break
            commit = parents[0]
            found += altered_by(history.changes_of([seq]), commit)
        alike = [file for file in found if extension_of(file.path) == extension_of(self._path)]
        return likeliest(alike, self._path)[:_FILES_LOOKED_BACK]

    def _removals(self, files: Sequence[Altered], query: Query) -> Iterator[Source]:
        versions = self._readers.versions
        for file in files:
            if self._removed.get(file) == set():
                continue
            old = versions.get(file.old_blob)
            if old is None or query.share_in(old.folded) < _LEAST_HELD:
                continue
            if file not in self._removed:
                new = versions.get(file.blob)
                self._removed[file] = {line for hunk in new.changes_since(old) for line in hunk.old} if new else set()
            if self._removed[file]:
                yield Source(file.parent, file.path, old, self._removed[file])
