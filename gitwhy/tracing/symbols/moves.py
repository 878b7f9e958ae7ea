"""Where a symbol came from, when it is new to its file."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from gitwhy.errors import UnreadableError
from gitwhy.git.grep import grep
from gitwhy.git.objects import Tree
from gitwhy.git.repository import Repository
from gitwhy.history.commit import Act, Change, Commit
from gitwhy.history.history import History
from gitwhy.source.grammars import language_of
from gitwhy.source.symbols.symbol import short_name
from gitwhy.text.filenames import extension_of, name_of
from gitwhy.tracing.symbols import matching
from gitwhy.tracing.symbols.finder import Finder, Found
from gitwhy.tracing.symbols.matching import Placed
from gitwhy.tracing.symbols.steps import Edit
from gitwhy.tracing.symbols.versions import Version

_MOST_FILES_READ = 1000
_MOST_FILES_PARSED = 6
_TELLING_WORDS = 16
_LEAST_LOSS = 0.3
# The two halves of a move lie no further apart than this, in commits and in seconds.
_COMMITS_APART = 3
_SECONDS_APART = 14 * 24 * 3600
# A symbol that is put back within this many changes of its file is the same symbol.
_CHANGES_APART = 10
_LONGEST_SOUGHT_LINE = 200


def edits_of(changes: Sequence[Change]) -> list[Edit]:
    """Returns the changes of a commit, with each renamed file once."""
    return [
        Edit(change.other or change.path, change.old_blob, change.path, change.blob)
        for change in changes
        if change.act != Act.MOVED_AWAY
    ]


class Moves:
    """Looks for a symbol in other files, and in the commits next to the one that it appears in."""

    def __init__(self, repo: Repository, history: History, finder: Finder) -> None:
        self._repo = repo
        self._history = history
        self._finder = finder
        self._contents = finder.contents

    def within(self, version: Version, edits: Sequence[Edit]) -> Version | None:
        """Returns the symbol as it was in the file that these edits took it from."""

        def search() -> Found:
            symbol = self._finder.placed(version)
            others = [edit for edit in edits if edit.path != version.path]
            vanished, rivals, emptied = [], [], None
            for edit in self._likeliest(symbol, others):
                old = self._contents.definitions(edit.old_path, edit.old_blob)
                new = self._contents.definitions(edit.path, edit.blob)
                vanished += [Placed(edit.old_path, edit.old_blob, each) for each in matching.without(old, new)]
                rivals += [Placed(edit.path, edit.blob, each) for each in matching.without(new, old)]
                before = (Placed(edit.old_path, edit.old_blob, each) for each in old)
                emptied = emptied or matching.hollowed(symbol, before, new)
            source = matching.best_source(symbol, vanished, rivals, elsewhere=True) or emptied
            return Found(self._finder.version_of(source) if source else None)

        return self._finder.once(("within", version, edits), search).version

    def removed_before(self, version: Version, commit: Commit) -> tuple[Version, Commit] | None:
        """Returns the symbol as it was when an earlier commit took it out, and that commit.

        That is one of the commits just before this one, or one of the last to change the same file.
        """
        places = [(earlier, edits_of(self._history.changes_of([earlier.seq]))) for earlier in self._before(commit)]
        own = (
            (change.commit, edits_of([change]))
            for change in self._history.changes([version.path])
            if change.path == version.path
            and change.commit.rank < commit.rank
            and not self._history.is_after(change.commit.seq, commit.seq)
        )
        for earlier, edits in [*places, *islice(own, _CHANGES_APART)]:
            search = partial(self._taken_out, version, edits)
            if source := self._finder.once(("removed", version, edits), search).version:
                return source, earlier
        return None

    def _taken_out(self, version: Version, edits: Sequence[Edit]) -> Found:
        symbol = self._finder.placed(version)
        for edit in self._likeliest(symbol, edits, by_name=True):
            old = self._contents.definitions(edit.old_path, edit.old_blob)
            for each in matching.without(old, self._contents.definitions(edit.path, edit.blob)):
                if matching.is_copy(symbol, source := Placed(edit.old_path, edit.old_blob, each)):
                    return Found(self._finder.version_of(source))
        return Found(None)

    def removed_after(self, version: Version, commit: Commit) -> Version | None:
        """Returns the original that this commit copied, if that was taken out soon afterwards."""
        original = self._finder.once(("copied", version, commit.oid), lambda: self._original(version, commit)).version
        if original is None:
            return None
        soon = (
            change
            for change in reversed(self._history.changes([original.path]))
            if 0 < change.commit.rank - commit.rank <= _SECONDS_APART
            and change.path == original.path
            and not self._history.is_after(commit.seq, change.commit.seq)
        )
        for change in islice(soon, _COMMITS_APART):
            if change.act == Act.MOVED_AWAY:
                return None
            if change.act == Act.DELETED or self._finder.beside([original], change.blob) is None:
                return original
        return None

    def _original(self, version: Version, commit: Commit) -> Found:
        symbol = self._finder.placed(version)
        lines = (line.strip() for line in symbol.definition.body.split("\n"))
        sought = max((line for line in lines if line.isascii() and line.isprintable()), key=len, default="")
        if not sought or not matching.is_copy(symbol, symbol):
            return Found(None)
        hits = grep(self._repo, commit.oid, sought[:_LONGEST_SOUGHT_LINE], [extension_of(version.path)])
        if not hits.is_whole and self._repo.partial:
            raise UnreadableError("a file that it may come from is missing from this clone")
        paths = _by_nearness(version.path, {hit.path for hit in hits.lines} - {version.path})[:_MOST_FILES_PARSED]
        touched = {change.path for change in self._history.changes_of([commit.seq]) if change.begins}
        entries = Tree(self._repo, commit.oid).under(paths)
        for path in paths:
            if path not in touched:
                for each in self._contents.definitions(path, entries[path].oid):
                    if matching.is_copy(symbol, source := Placed(path, entries[path].oid, each)):
                        return Found(self._finder.version_of(source))
        return Found(None)

    def _before(self, commit: Commit) -> Iterator[Commit]:
        """Yields the few commits that come straight before one, up to a merge or a pause."""
        seq = commit.seq
        for _ in range(_COMMITS_APART):
            parents = self._history.graph.node(seq).parents
            earlier = self._history.commits(parents[:1]).get(parents[0]) if parents else None
            if earlier is None or commit.rank - earlier.rank > _SECONDS_APART:
                return
            yield earlier
            seq = earlier.seq

    def _likeliest(self, symbol: Placed, edits: Sequence[Edit], *, by_name: bool = False) -> list[Edit]:
        """Returns the few edits that took the most of the symbol's words out of a file; `by_name`, also its name."""
        by_path = {edit.old_path: edit for edit in edits if edit.old_blob and _is_kin(symbol.path, edit.old_path)}
        nearest = [by_path[path] for path in _by_nearness(symbol.path, set(by_path))[:_MOST_FILES_READ]]
        self._contents.expect(blob for edit in nearest for blob in (edit.old_blob, edit.blob))
        name = short_name(symbol.definition.name).encode()
        words = sorted(set(re.findall(rb"\w{3,}", symbol.definition.body.encode())), key=lambda w: (-len(w), w))
        telling = words[:_TELLING_WORDS]
        losses = {}
        for edit in nearest:
            if (sides := self._sides(edit)) is not None:
                old, new = sides
                lost_name = old.count(name) > new.count(name)
                if lost_name or not by_name:
                    lost = sum(word in old and old.count(word) > new.count(word) for word in telling)
                    losses[edit] = lost / (len(telling) or 1) + _LEAST_LOSS * lost_name
        ranked = sorted(losses, key=losses.__getitem__, reverse=True)
        return list(islice((edit for edit in ranked if losses[edit] >= _LEAST_LOSS), _MOST_FILES_PARSED))

    def _sides(self, edit: Edit) -> tuple[bytes, bytes] | None:
        """Returns a file before and after an edit, or None if it is too large or binary."""
        try:
            old, new = self._contents.read(edit.old_blob), self._contents.read(edit.blob) if edit.blob else b""
        except UnreadableError:
            if self._repo.lacks_blobs:
                raise
            return None
        return None if b"\0" in old or b"\0" in new else (old, new)


def _is_kin(path: str, other: str) -> bool:
    """Returns whether code could move between two files. It may change its language, as from Java to Kotlin."""
    return extension_of(path) == extension_of(other) or bool(language_of(path) and language_of(other))


def _by_nearness(path: str, others: set[str]) -> list[str]:
    """Returns files with the same name first, and then those that share the most folders."""
    folders = set(path.split("/"))
    return sorted(
        others, key=lambda other: (name_of(other) != name_of(path), -len(folders.intersection(other.split("/"))), other)
    )
