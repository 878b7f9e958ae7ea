"""Where a symbol came from, when it is new to its file."""

import contextlib
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from gitwhy import limits
from gitwhy.git.objects import Tree
from gitwhy.git.worktree import Worktree
from gitwhy.history.commit import Act, Commit
from gitwhy.history.history import History
from gitwhy.source.grammars import language_of
from gitwhy.source.symbols.symbol import short_name
from gitwhy.text.filenames import extension_of
from gitwhy.tracing.nearby import changed_just_before, files_with_words, nearest_first
from gitwhy.tracing.steps import FileEdit, Step, changed_files, changes_before, file_after, files_changed_in
from gitwhy.tracing.symbols import matching
from gitwhy.tracing.symbols.definitions import DefinitionReader, Placed
from gitwhy.tracing.versions import FileAt, Gap, VersionError

_MOST_FILES_READ = 1000
_MOST_FILES_PARSED = 6
_MOST_UNCOMMITTED_FILES = 50
_WORDS_COMPARED = 16
_LEAST_LOSS = 0.3
# The two halves of a move lie no further apart than this, in commits and in seconds.
_COMMITS_APART = 3
_SECONDS_APART = 14 * 24 * 3600
# A symbol that is put back within this many changes of its file is the same symbol.
_CHANGES_APART = 10


class MoveFinder:
    """Looks for a symbol in other files, and in the commits next to the one that it appears in."""

    def __init__(self, history: History, definitions: DefinitionReader) -> None:
        self._history = history
        self._definitions = definitions
        self._versions = definitions.versions

    def source_of(self, symbol: Placed, step: Step) -> Placed | None:
        """Returns a symbol as it was before a step brought it to its file, or None if it is new."""
        for source in step.sources:
            changed = files_changed_in(self._history, step, source) if step.file.revision else self._uncommitted(symbol)
            if moved := self._moved_by(symbol, changed):
                return moved
        if step.change:
            # A move in two commits is too rare for a file that a partial clone lacks to cast doubt on an origin.
            with contextlib.suppress(VersionError):
                commit = step.change.commit
                return self._removed_before(symbol, step.sources[0], commit) or self._removed_after(symbol, commit)
        return None

    def _uncommitted(self, symbol: Placed) -> list[FileEdit]:
        repo, tip = self._history.repo, self._history.tip
        if repo.root is None or tip is None:
            return []
        worktree = Worktree(repo, repo.root)
        paths = (path for path in worktree.uncommitted(tip) if extension_of(path) == extension_of(symbol.path))
        entries = sorted(Tree(repo, tip).under(paths).items())[:_MOST_UNCOMMITTED_FILES]
        return [
            FileEdit(
                FileAt(tip, path, entry.oid),
                self._versions.add(path, worktree.read_as_stored(path, limits.SOURCE_BYTES) or b""),
            )
            for path, entry in entries
            if entry.is_file
        ]

    def _moved_by(self, symbol: Placed, changed: Sequence[FileEdit]) -> Placed | None:
        """Returns the symbol as it was in the file that these changes took it from."""
        vanished, rivals, emptied = [], [], None
        for file in self._likeliest(symbol, [each for each in changed if each.new.path != symbol.path]):
            old, new = self._definitions.all_in(file.old), self._definitions.all_in(file.new)
            vanished += matching.without(old, new)
            rivals += matching.without(new, old)
            emptied = emptied or matching.hollowed(symbol, old, new)
        return matching.best_source(symbol, vanished, rivals, elsewhere=True) or emptied

    def _removed_before(self, symbol: Placed, source: FileAt, commit: Commit) -> Placed | None:
        """Returns the symbol as it was when one of the last commits, or of its file's last changes, took it out."""
        history = self._history
        recent = changed_just_before(history, source, _COMMITS_APART)
        changed = [file for file in recent if commit.rank - history.rank_of(file.new.commit) <= _SECONDS_APART]
        changed += changed_files(changes_before(history, source)[:_CHANGES_APART])
        for file in self._likeliest(symbol, list(dict.fromkeys(changed)), by_name=True):
            for each in matching.without(self._definitions.all_in(file.old), self._definitions.all_in(file.new)):
                if matching.is_copy(symbol, each):
                    return each
        return None

    def _removed_after(self, symbol: Placed, commit: Commit) -> Placed | None:
        """Returns the original that a commit copied, if that was taken out soon afterwards."""
        original = next(self._originals(symbol, commit), None)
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
            left = self._definitions.all_in(file_after(change))
            if not any(each.definition.name == original.definition.name for each in left):
                return original
        return None

    def _originals(self, symbol: Placed, commit: Commit) -> Iterator[Placed]:
        """Yields the copies of a symbol that other files held before a commit."""
        if not matching.is_copy(symbol, symbol):
            return
        longest_line = max((line.strip() for line in symbol.text.split(b"\n")[1:]), key=len, default=b"")
        words = [short_name(symbol.definition.name).encode(), *_longest_words(longest_line)]
        for file in files_with_words(self._history.repo, f"{commit.oid}^", symbol.path, words):
            yield from (each for each in self._definitions.all_in(file) if matching.is_copy(symbol, each))

    def _likeliest(self, symbol: Placed, changed: Sequence[FileEdit], *, by_name: bool = False) -> list[FileEdit]:
        """Returns the few files that lost the most of the symbol's words; `by_name`, only those that lost its name."""
        name = short_name(symbol.definition.name).encode()
        words = _longest_words(symbol.definition.body.encode())
        related = (file for file in changed if _may_share_code(symbol.path, file.old.path))
        losses = {}
        for file in nearest_first(related, symbol.path)[:_MOST_FILES_READ]:
            try:
                old, new = (self._versions.read(side.path, side.blob).text for side in file)
            except VersionError as error:
                if error.gap is Gap.MISSING:
                    raise
                continue
            lost_name = old.count(name) > new.count(name)
            if lost_name or not by_name:
                lost = sum(word in old and old.count(word) > new.count(word) for word in words)
                losses[file] = lost / (len(words) or 1) + _LEAST_LOSS * lost_name
        ranked = sorted(losses, key=losses.__getitem__, reverse=True)
        return [file for file in ranked if losses[file] >= _LEAST_LOSS][:_MOST_FILES_PARSED]


def _longest_words(code: bytes) -> list[bytes]:
    return sorted(set(re.findall(rb"\w{3,}", code)), key=lambda word: (-len(word), word))[:_WORDS_COMPARED]


def _may_share_code(path: str, other: str) -> bool:
    """Returns whether code could move between two files. It may change its language, as from Java to Kotlin."""
    return extension_of(path) == extension_of(other) or bool(language_of(path) and language_of(other))
