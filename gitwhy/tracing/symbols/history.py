"""A symbol's history, from a working file or a commit back to its origin."""

from collections.abc import Iterator, Sequence

from gitwhy.cache.cached import cached
from gitwhy.history.commit import Commit
from gitwhy.history.history import History
from gitwhy.source.symbols.symbol import Symbol
from gitwhy.tracing.steps import Step, StepFinder, step_from_tip
from gitwhy.tracing.symbols.changes import Aspect, SymbolChange, SymbolHistory
from gitwhy.tracing.symbols.crossing import MARGIN, Crossed, SymbolCrosser, Whereabouts
from gitwhy.tracing.versions import FileAt, Gap, VersionError, VersionReader
from gitwhy.tracing.walk import Span, Walk


def trace_symbol(history: History, path: str, content: bytes, symbol: Symbol) -> SymbolHistory:
    """Returns the history of one of `symbols_of(path, content)`. The content is the tip's or the working file's.

    Raises `OutOfTimeError`.
    """
    if history.tip is None:
        return SymbolHistory([], None, (Aspect.INTRODUCED,), None)
    with VersionReader(history.repo) as versions:
        first = step_from_tip(history, versions.add(path, content), path)
        if first.file.blob == first.sources[0].blob:
            return trace_committed(history, first.sources[0], symbol)
        return _trace(history, versions, first, symbol)


def trace_committed(history: History, file: FileAt, symbol: Symbol) -> SymbolHistory:
    """Returns the history of a symbol of a committed file, up to the file's revision. Raises `OutOfTimeError`."""
    stored = _stored_trace(history, file, symbol)
    # A stored commit's number is stale if the history's cache was built anew since.
    seqs = (history.number(step.commit.oid) for step in stored.steps)
    commits = {commit.oid: commit for commit in history.commits(seq for seq in seqs if seq is not None).values()}
    steps = {step: step._replace(commit=commits[step.commit.oid]) for step in stored.steps}
    return stored._replace(steps=list(steps.values()), introduced=stored.introduced and steps[stored.introduced])


@cached
def _stored_trace(history: History, file: FileAt, symbol: Symbol) -> SymbolHistory:
    with VersionReader(history.repo) as versions:
        return _trace(history, versions, StepFinder(history).step_to(file), symbol)


def _trace(history: History, versions: VersionReader, first: Step, symbol: Symbol) -> SymbolHistory:
    found: dict[Commit, tuple[SymbolChange, str]] = {}
    uncommitted: tuple[Aspect, ...] = ()
    gap = None
    for step, crossed in _walk(history, versions, first, symbol):
        gap = gap or crossed.gap
        if not step.file.revision:
            uncommitted = crossed.aspects
        elif step.change and crossed.aspects:
            change = SymbolChange(step.change.commit, crossed.aspects, step.file.path, *crossed.lines)
            found.setdefault(change.commit, (change, crossed.checksum))
    changes = _without_copies(history, sorted(found.values(), key=lambda each: each[0].commit.order))
    changes = _without_namesakes(history, changes)
    origin = next((each for each in changes if Aspect.INTRODUCED in each.changes), None)
    if origin and gap is Gap.MERGE:
        gap = None
    return SymbolHistory(changes[::-1], None if gap is Gap.SHALLOW else origin, uncommitted, gap)


def _walk(history: History, versions: VersionReader, first: Step, symbol: Symbol) -> Iterator[tuple[Step, Crossed]]:
    """Yields each step that touched the symbol or the lines next to it. A span carries the symbol's name."""
    crosser = SymbolCrosser(history, versions)
    walk: Walk[str] = Walk(history, versions, stop_at_merges=True)
    walk.add_step(first, [_span(symbol.name, symbol.top, symbol.end)])
    for step, spans in walk:
        for start, stop, name in sorted(set(spans)):
            try:
                crossed = crosser.cross(step, Whereabouts(step.file, name, start + 1 + MARGIN, stop - MARGIN))
            except VersionError:
                crossed = Crossed([], gap=Gap.UNREADABLE)
            for old in crossed.earlier:
                walk.add(old.file, [_span(old.name, old.top, old.end)])
            yield step, crossed


def _span(name: str, top: int, end: int) -> Span[str]:
    return top - 1 - MARGIN, end + MARGIN, name


def _without_copies(history: History, oldest_first: Sequence[tuple[SymbolChange, str]]) -> list[SymbolChange]:
    """Leaves out each commit that is an older one over again, picked or rebased onto another branch."""
    originals: dict[tuple[str, str], Commit] = {}
    kept = []
    for change, checksum in oldest_first:
        original = originals.setdefault((checksum, change.commit.subject), change.commit)
        if not history.is_after(original.seq, change.commit.seq):
            kept.append(change)
    return kept


def _without_namesakes(history: History, changes: Sequence[SymbolChange]) -> list[SymbolChange]:
    """Leaves out what came before the symbol was introduced. An old branch can lead to an earlier one of its name."""
    origins = [each.commit for each in changes if Aspect.INTRODUCED in each.changes]
    return [
        each
        for each in changes
        if all(each.commit == origin or history.is_after(each.commit.seq, origin.seq) for origin in origins)
    ]
