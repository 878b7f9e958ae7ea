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
        sources = [source for source in step.sources if source.blob]
        if len(step.sources) > 1:
            earlier = [old for source in sources if (old := self._on_branch(source, symbol))]
            return Crossed(earlier) if earlier else None
        for source in sources:
            if pair := self._in_place(source, symbol) or self._by_parsing(source, symbol, least=0):
                return _crossed(step, *pair, changed_owner=self._changed_owner(*pair))
        return None

    def _on_branch(self, source: FileAt, symbol: Whereabouts) -> Whereabouts | None:
        """Returns where a symbol is on one branch of a merge."""
        if old := self._between_same_lines(source, symbol, MARGIN):
            return old
        if (old := self._between_same_lines(source, symbol, 0)) and self._definitions.in_lines(*old):
            return old
        pair = self._by_parsing(source, symbol, least=matching.NEARLY_SAME)
        return _whereabouts_of(pair[0]) if pair else None

    @cached
    def _stored_from_elsewhere(self, step: Step, symbol: Whereabouts, tip: str | None) -> Crossed:
        """The second half of a move may come in a later commit, so the result depends on the tip."""
        return self._from_elsewhere(step, symbol)

    def _from_elsewhere(self, step: Step, symbol: Whereabouts) -> Crossed:
        new = self._definitions.at(*symbol)
        if old := self._moves.source_of(new, step):
            crossed = _crossed(step, old, new)
            # Putting a symbol back where it was changes the file's code, though the symbol may be as before.
            return crossed._replace(aspects=crossed.aspects or (Aspect.BODY,))
        if step.file.revision and not step.change:
            return Crossed([], gap=Gap.MERGE)
        return Crossed([], (Aspect.INTRODUCED,), (new.definition.start, new.definition.end))

    def _between_same_lines(self, source: FileAt, symbol: Whereabouts, margin: int) -> Whereabouts | None:
        """Returns where the diff puts a symbol in a source, if its first and last line and a margin beyond stayed."""
        hunks = diff_between(self._versions, source, symbol.file).edited
        edges = [*range(symbol.top - 1 - margin, symbol.top), *range(symbol.end - 1, symbol.end + margin)]
        before = [line_before(hunks, line) for line in edges]
        top, end = before[margin], before[margin + 1]
        if top is None or end is None or before != [*range(top - margin, top + 1), *range(end, end + margin + 1)]:
            return None
        return Whereabouts(source, symbol.name, top + 1, end + 1)

    def _in_place(self, source: FileAt, symbol: Whereabouts) -> tuple[Placed, Placed] | None:
        """Returns the old and the new symbol after an edit within it. This parses only its own lines."""
        was = self._between_same_lines(source, symbol, MARGIN)
        old = self._definitions.in_lines(*was) if was else None
        new = self._definitions.in_lines(*symbol) if old else None
        return (old, new) if old and new else None

    def _by_parsing(self, source: FileAt, symbol: Whereabouts, *, least: float) -> tuple[Placed, Placed] | None:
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


def _crossed(step: Step, old: Placed, new: Placed, *, changed_owner: bool = False) -> Crossed:
    aspects = aspects_between(old, new, changed_owner=changed_owner, says_it_restyles=step.says_it_restyles)
    checksum = sha256(ascii((old.parts, new.parts)).encode()).hexdigest()
    return Crossed([_whereabouts_of(old)], aspects, (new.definition.start, new.definition.end), checksum)
