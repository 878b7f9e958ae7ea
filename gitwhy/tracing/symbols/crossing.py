"""Taking a symbol across one step: what the commit did to it, and where it was before."""

from hashlib import sha256
from typing import NamedTuple

from gitwhy.cache.cached import cached
from gitwhy.git.hunks import line_before
from gitwhy.history.history import History
from gitwhy.source.symbols.symbol import owner_of
from gitwhy.tracing.diffs import diff_between
from gitwhy.tracing.steps import Step, merge_that_made
from gitwhy.tracing.symbols import matching
from gitwhy.tracing.symbols.aspects import aspects_between
from gitwhy.tracing.symbols.changes import Aspect
from gitwhy.tracing.symbols.definitions import DefinitionReader, Placed
from gitwhy.tracing.symbols.moves import MoveFinder
from gitwhy.tracing.versions import FileAt, Gap, VersionReader

MARGIN = 3
"""A change this many lines from a symbol may be its own: a new decorator, or a last statement that went."""


class Whereabouts(NamedTuple):
    """Where a symbol is in one version of a file. Lines count from 1, and `top` is that of the comment above it."""

    file: FileAt
    name: str
    top: int
    end: int


class Crossed(NamedTuple):
    """What one step did to a symbol."""

    earlier: list[Whereabouts]
    aspects: tuple[Aspect, ...] = ()
    lines: tuple[int, int] = (0, 0)
    """Its first and last line after the step."""
    checksum: str = ""
    """Of its text before and after, by which a copy of the commit is known."""
    gap: Gap | None = None


class SymbolCrosser:
    """Crosses the steps of one history. Its methods raise `VersionError`."""

    def __init__(self, history: History, versions: VersionReader) -> None:
        self.cache = history.cache
        self.cache_key = history.repo
        """Not the tip: a step within a file is the same from any."""
        self._history = history
        self._versions = versions
        self._definitions = DefinitionReader(versions)
        self._moves = MoveFinder(history, self._definitions)

    def cross(self, step: Step, symbol: Whereabouts) -> Crossed:
        """Returns what a step did to a symbol of the version that it made."""
        if step.file.revision in self._history.repo.shallow and not step.is_join:
            return Crossed([], gap=Gap.SHALLOW)
        if crossed := self._within_file(step, symbol):
            return crossed
        if step.is_join:
            merge = merge_that_made(self._history, step.file)
            return self.cross(merge, symbol._replace(file=merge.file))
        if not step.file.revision:
            return self._from_elsewhere(step, symbol)
        return self._stored_from_elsewhere(step, symbol, self._history.tip)

    @cached
    def _within_file(self, step: Step, symbol: Whereabouts) -> Crossed | None:
        """Looks for the symbol in the step's sources. At a merge, it is followed along each branch that has it."""
        least = matching.NEARLY_SAME if step.is_join else 0.0
        sources = (source for source in step.sources if source.blob)
        pairs = [
            pair for each in sources if (pair := self._in_place(each, symbol) or self._by_parsing(each, symbol, least))
        ]
        if not pairs:
            return None
        if len(step.sources) > 1:
            return Crossed([_whereabouts_of(old) for old, _ in pairs])
        old, new = pairs[0]
        return _crossed(old, new, changed_owner=self._changed_owner(old, new))

    @cached
    def _stored_from_elsewhere(self, step: Step, symbol: Whereabouts, tip: str | None) -> Crossed:
        """The second half of a move may come in a later commit, so the result depends on the tip."""
        return self._from_elsewhere(step, symbol)

    def _from_elsewhere(self, step: Step, symbol: Whereabouts) -> Crossed:
        new = self._definitions.at(*symbol)
        if old := self._moves.source_of(new, step):
            crossed = _crossed(old, new)
            # Putting a symbol back where it was changes the file's code, though the symbol may be as before.
            return crossed._replace(aspects=crossed.aspects or (Aspect.BODY,))
        if step.file.revision and not step.change:
            return Crossed([], gap=Gap.MERGE)
        return Crossed([], (Aspect.INTRODUCED,), (new.definition.start, new.definition.end))

    def _in_place(self, source: FileAt, symbol: Whereabouts) -> tuple[Placed, Placed] | None:
        """Returns the old and the new symbol if its first and last lines stayed. This parses no whole file."""
        file, name, top, end = symbol
        hunks = diff_between(self._versions, source, file).edited
        edges = [*range(top - 1 - MARGIN, top), *range(end - 1, end + MARGIN)]
        before = [line_before(hunks, line) for line in edges]
        old_top, old_end = before[MARGIN], before[MARGIN + 1]
        if old_top is None or old_end is None:
            return None
        if before != [*range(old_top - MARGIN, old_top + 1), *range(old_end, old_end + MARGIN + 1)]:
            return None
        old = self._definitions.in_lines(source, name, old_top + 1, old_end + 1)
        new = self._definitions.in_lines(file, name, top, end)
        return (old, new) if old and new else None

    def _by_parsing(self, source: FileAt, symbol: Whereabouts, least: float) -> tuple[Placed, Placed] | None:
        """Returns the old and the new symbol. If it was renamed, the two are at least `least` alike."""
        new = self._definitions.at(*symbol)
        olds, news = self._definitions.all_in(source), self._definitions.all_in(symbol.file)
        if new not in news:
            news.append(new)
        old = matching.same_in(new, olds, news) or matching.best_source(
            new, matching.without(olds, news), matching.without(news, olds), elsewhere=False, least=least
        )
        return (old, new) if old else None

    def _changed_owner(self, old: Placed, new: Placed) -> bool:
        """If the old owner is gone and the new one is new, a class was renamed and the symbol stayed in it."""
        left, joined = owner_of(old.definition.name), owner_of(new.definition.name)
        return left != joined and (self._has_owner(new.file, left) or self._has_owner(old.file, joined))

    def _has_owner(self, file: FileAt, owner: str) -> bool:
        names = (each.definition.name for each in self._definitions.all_in(file))
        return not owner or any(owner in (name, owner_of(name)) for name in names)


def _whereabouts_of(symbol: Placed) -> Whereabouts:
    return Whereabouts(symbol.file, symbol.definition.name, symbol.definition.top, symbol.definition.end)


def _crossed(old: Placed, new: Placed, *, changed_owner: bool = False) -> Crossed:
    aspects = aspects_between(old, new, changed_owner=changed_owner)
    checksum = sha256(ascii((old.parts, new.parts)).encode()).hexdigest()
    return Crossed([_whereabouts_of(old)], aspects, (new.definition.start, new.definition.end), checksum)
