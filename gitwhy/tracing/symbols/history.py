"""A symbol's history, from a working file or a commit back to its origin."""

from gitwhy.errors import UnreadableError
from gitwhy.git.objects import Tree
from gitwhy.git.worktree import Worktree
from gitwhy.history.history import History
from gitwhy.limits import SOURCE_BYTES
from gitwhy.source.symbols.symbol import Symbol
from gitwhy.text.filenames import extension_of
from gitwhy.tracing.symbols.contents import Contents
from gitwhy.tracing.symbols.defined import Located
from gitwhy.tracing.symbols.finder import Finder, Found
from gitwhy.tracing.symbols.matching import Placed
from gitwhy.tracing.symbols.removed import Removed
from gitwhy.tracing.symbols.steps import Aspect, Edit, Gap, SymbolHistory
from gitwhy.tracing.symbols.versions import Version, aspects_between
from gitwhy.tracing.symbols.walk import Walk

_MOST_UNCOMMITTED_FILES = 50


class SymbolTracer:
    """Traces symbols through the commits that a history's tip reaches.

    If time runs out it raises `OutOfTimeError`, and what it has worked out is in the cache for the next question.
    """

    def __init__(self, history: History) -> None:
        self._repo = history.repo
        self._history = history

    def trace(self, path: str, content: bytes, symbol: Symbol) -> SymbolHistory:
        """Returns the history of one of `symbols_of(path, content)`. The content is the tip's or the working file's."""
        return self._trace(path, content, symbol, None)

    def trace_located(self, located: Located) -> SymbolHistory:
        """Returns the history of a symbol that `find_defined` found at the tip."""
        return self._trace(located.path, self._read(located.blob), located.symbol, None)

    def trace_removed(self, removed: Removed) -> SymbolHistory:
        """Returns the history of a symbol that `find_removed` found, without the commit that removed it."""
        return self._trace(removed.path, self._read(removed.blob), removed.symbol, removed.commit.oid)

    def _read(self, blob: str) -> bytes:
        return Contents(self._repo).read(blob)

    def _trace(self, path: str, content: bytes, symbol: Symbol, removal: str | None) -> SymbolHistory:
        finder = Finder(Contents(self._repo))
        return self._walk(finder, _version(finder, path, content, symbol), removal)

    def _walk(self, finder: Finder, version: Version, removal: str | None) -> SymbolHistory:
        walk = Walk(self._repo, self._history, finder)
        tip = self._history.tip
        uncommitted: tuple[Aspect, ...] = ()
        if removal:
            steps = walk.run(version, f"{removal}^", self._history.number(removal))
        else:
            try:
                committed, changed_owner = self._committed(finder, walk, version)
            except UnreadableError:
                return SymbolHistory([], None, (), Gap.UNREADABLE)
            if committed is None or tip is None:
                return SymbolHistory([], None, (Aspect.INTRODUCED,), None)
            uncommitted = aspects_between(committed, version, moved=changed_owner)
            steps = walk.run(committed, tip, None)
        # A commit that was picked onto a second branch introduces the symbol on both.
        introductions = [step for step in steps if Aspect.INTRODUCED in step.changes]
        introduced = introductions[-1] if introductions and walk.gap != Gap.SHALLOW else None
        return SymbolHistory(steps, introduced, uncommitted, walk.gap)

    def _committed(self, finder: Finder, walk: Walk, version: Version) -> Found:
        """Returns the tip's version of a symbol that may have uncommitted edits, or an uncommitted move."""
        tree = Tree(self._repo, self._history.tip)
        entry = tree.under([version.path]).get(version.path)
        if entry and entry.oid == version.blob:
            return Found(version)
        if entry and entry.is_file:
            found = finder.before(version, version.path, entry.oid)
            if found.version:
                return found
        if self._repo.root is None:
            return Found(None)
        worktree = Worktree(self._repo, self._repo.root)
        changed = tree.under(
            path for path in worktree.uncommitted(tree.commit) if extension_of(path) == extension_of(version.path)
        )
        edits = []
        for path in sorted(changed)[:_MOST_UNCOMMITTED_FILES]:
            content = worktree.read(path, SOURCE_BYTES) or b""
            if changed[path].is_file and len(content) <= SOURCE_BYTES:
                edits.append(Edit(path, changed[path].oid, path, finder.contents.add(content)))
        return Found(walk.moves.within(version, edits))


def _version(finder: Finder, path: str, content: bytes, symbol: Symbol) -> Version:
    blob = finder.contents.add(content)

    def search() -> Found:
        for each in finder.contents.definitions(path, blob):
            if (each.name, each.start, each.end) == (symbol.name, symbol.start, symbol.end):
                return Found(finder.version_of(Placed(path, blob, each)))
        return Found(None)

    version = finder.once(("start", path, blob, symbol), search).version
    if version is None:
        raise ValueError(f"{symbol.name} is not a symbol of this content")
    return version
