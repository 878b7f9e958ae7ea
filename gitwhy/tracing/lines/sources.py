"""The places that code may have come from, the likeliest and cheapest first."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence

from gitwhy.history.commit import Change, Kind
from gitwhy.history.history import History
from gitwhy.lazy import cached_property
from gitwhy.text.filenames import extension_of
from gitwhy.tracing.diffs import diff_between
from gitwhy.tracing.lines.matching import NewLines, OldLines
from gitwhy.tracing.nearby import changed_just_before, files_with_words, nearest_first
from gitwhy.tracing.steps import FileEdit, Step, changes_before, file_before, files_changed_in
from gitwhy.tracing.versions import FileAt, FileVersion, VersionReader

MOST_FILES = 150
"""Of the other files that a commit changed, this many are searched."""
_MOST_SEARCHES = 3
_LEAST_HELD = 0.5
_COMMITS_LOOKED_BACK = 5
_FILES_LOOKED_BACK = 30
_VERSIONS_ALL_TRIED = 24
_THINNING = 4
_COMMIT_ID = re.compile(r"\b[0-9a-f]{7,64}\b")


class TraceContext:
    """What a trace of lines reads. It looks only at a commit's ancestors, so its results hold for any tip."""

    def __init__(self, history: History, versions: VersionReader, *, is_thorough: bool = True) -> None:
        """Unless it `is_thorough`, code is sought beyond its commit only for a revert and for a new file."""
        self.history = history
        self.versions = versions
        self.is_thorough = is_thorough
        self.cache = history.cache
        self.cache_key = history.repo, is_thorough


class Surroundings:
    """The other files and earlier versions around one commit's change to one file."""

    def __init__(self, context: TraceContext, step: Step, source: FileAt) -> None:
        self._history = context.history
        self._versions = context.versions
        self._step = step
        self._source = source
        self._copied: dict[FileAt, None] = {}
        self._searches = 0
        self.is_thorough = context.is_thorough

    @property
    def is_revert(self) -> bool:
        """Whether the commit says that it undoes another."""
        return self._step.change is not None and self._step.change.commit.kind == Kind.REVERT

    def removed_elsewhere(self, sought: NewLines) -> Iterator[OldLines]:
        """Yields the lines that the commit removed from its other files."""
        self._history.deadline.check()
        return self._removals(self._other_files, sought)

    def removed_just_before(self, sought: NewLines) -> Iterator[OldLines]:
        """Yields the lines that the commits just before removed, as the first half of a move does."""
        return self._removals(self._files_just_before, sought)

    def copies(self, sought: NewLines) -> Iterator[OldLines]:
        """Yields the files that held the lines' rarest words before the commit, as the second half of a move needs."""
        written = {token.key: token.text for line in sought.lines for token in sought.version.tokens(line)}
        if self._searches < (_MOST_SEARCHES if self.is_thorough else 1):
            self._searches += 1
            words = [written[word] for word in sought.words]
            found = files_with_words(self._history.repo, self._source.revision, self._step.file.path, words)
            self._copied.update(dict.fromkeys(found))
        for file in self._copied:
            if version := self._versions.get(file.path, file.blob):
                yield OldLines(file, version, range(len(version.lines)))

    def last_holder(self, holds: Callable[[FileVersion], bool]) -> tuple[FileAt, FileVersion] | None:
        """Returns the newest earlier version of the file that `holds` something.

        Each of the last few versions is tried, and then ever fewer: what was removed long ago mostly lived long too.
        The versions before reverts, and before commits that the message names, are always tried.
        """
        changes = self._earlier_changes

        def is_holder(change: Change) -> bool:
            version = self._versions.get(change.path, change.old_blob)
            return version is not None and holds(version)

        tried = 0
        for index in sorted({*_thinning(len(changes)), *self._likely_undone}):
            if is_holder(changes[index]):
                break
            tried = index
        else:
            return None
        file = file_before(changes[bisect_left(changes, True, tried, index, key=is_holder)])
        return file, self._versions.read(file.path, file.blob)

    @cached_property
    def _earlier_changes(self) -> list[Change]:
        return [change for change in changes_before(self._history, self._source) if change.old_blob]

    @cached_property
    def _likely_undone(self) -> list[int]:
        commit = self._step.file.revision
        stored = self._versions.objects.read(commit) if commit else None
        named = tuple(_COMMIT_ID.findall((stored.content or b"").decode("latin-1"))) if stored else ()
        commits = enumerate(change.commit for change in self._earlier_changes)
        return [index for index, each in commits if each.kind == Kind.REVERT or each.oid.startswith(named)]

    @cached_property
    def _other_files(self) -> list[FileEdit]:
        changed = files_changed_in(self._history, self._step, self._source)
        others = [file for file in changed if file.old.path != self._source.path]
        return nearest_first(others, self._step.file.path)[:MOST_FILES]

    @cached_property
    def _files_just_before(self) -> list[FileEdit]:
        path = self._step.file.path
        changed = changed_just_before(self._history, self._source, _COMMITS_LOOKED_BACK)
        alike = [file for file in changed if extension_of(file.old.path) == extension_of(path)]
        return nearest_first(alike, path)[:_FILES_LOOKED_BACK]

    def _removals(self, files: Sequence[FileEdit], sought: NewLines) -> Iterator[OldLines]:
        for old, new in files:
            version = self._versions.get(old.path, old.blob)
            if version and sought.share_in(version.folded) >= _LEAST_HELD and self._versions.get(new.path, new.blob):
                hunks = diff_between(self._versions, old, new).edited
                if removed := {line for hunk in hunks for line in hunk.old}:
                    yield OldLines(old, version, removed)


def _thinning(count: int) -> Iterator[int]:
    """Yields the first numbers below `count`, and then ever fewer."""
    index = 0
    while index < count:
        yield index
        index += 1 if index < _VERSIONS_ALL_TRIED else index // _THINNING
