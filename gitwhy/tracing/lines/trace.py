"""Which commits made some lines behave as they do.

The lines' tokens are weighed, and followed back from commit to commit, through moves and edits. Each commit is
credited with the tokens that it wrote.
"""

from collections.abc import Collection, Iterable, Iterator

from gitwhy.cache.cached import cached
from gitwhy.errors import GitWhyError
from gitwhy.git.hunks import line_before
from gitwhy.history.history import History
from gitwhy.text.filenames import is_generated_or_vendored
from gitwhy.tracing.diffs import diff_between
from gitwhy.tracing.lines.credits import Mark, StepResult, Trace, by_passage
from gitwhy.tracing.lines.crossing import cross
from gitwhy.tracing.lines.ranking import summarise
from gitwhy.tracing.lines.sources import TraceContext
from gitwhy.tracing.lines.weights import marks_of
from gitwhy.tracing.steps import Step, step_from_tip
from gitwhy.tracing.versions import FileAt, FileVersion, VersionError, VersionReader
from gitwhy.tracing.walk import Span, Walk

MOST_LINES = 400
"""Of a longer range, only the first lines are traced."""


@cached
def trace_lines(
    history: History,
    path: str,
    content: bytes,
    lines: tuple[int, int],
    *,
    ignored: Collection[str] = (),
    committed_path: str | None = None,
) -> Trace:
    """Returns the history of some lines of `content`, which count from 1 and include the last.

    `content` may differ from what the history's tip has at `path`, or at `committed_path` if the file was renamed
    since. `ignored` are the commits of `.git-blame-ignore-revs`. Raises `GitWhyError` for a file that is binary or too
    large and for lines that it lacks, and `OutOfTimeError`.
    """
    with VersionReader(history.repo) as versions:
        file = versions.add(path, content)
        version = version_to_trace(versions, file)
        asked = _lines_within(version, lines)
        first = step_from_tip(history, file, committed_path or path)
        context = TraceContext(history, versions)
        results = [result for _, result in follow(context, first, marks_of(version, asked), ignored)]
        commits, passed_over, dead_ends = summarise(context, results)
        uncommitted = _uncommitted(versions, first, asked)
    is_generated = is_generated_or_vendored(path, content)
    return Trace(asked.start + 1, asked.stop, commits, passed_over, uncommitted, dead_ends, is_generated)


def version_to_trace(versions: VersionReader, file: FileAt) -> FileVersion:
    """Returns the version that is asked about. Raises `GitWhyError` if it is binary or too large."""
    try:
        return versions.read(file.path, file.blob)
    except VersionError as error:
        raise GitWhyError(
            f"the lines of {file.path} can't be traced: {error}", f"ask about the whole file: git why {file.path}"
        ) from None


def _lines_within(version: FileVersion, lines: tuple[int, int]) -> range:
    start, end = lines
    length = len(version.lines)
    if not 1 <= start <= min(end, length):
        hint = f"give a range within 1-{length}" if length else f"ask about the whole file: git why {version.path}"
        raise GitWhyError(f"{version.path} has {length} lines, so there are no lines {start}-{end}", hint)
    return range(start - 1, min(end, length, start - 1 + MOST_LINES))


def _uncommitted(versions: VersionReader, from_tip: Step, asked: range) -> list[int]:
    try:
        hunks = diff_between(versions, from_tip.sources[0], from_tip.file).meaningful
    except VersionError:
        return []
    return [line + 1 for line in asked if line_before(hunks, line) is None]


def follow(
    context: TraceContext, first: Step, marks: list[Mark], ignored: Collection[str], settled: Collection[int] = ()
) -> Iterator[tuple[list[Mark], StepResult]]:
    """Yields, for each commit that touched marked tokens, those tokens and what it did to them.

    The caller may add passages to `settled` as it goes, and their tokens are then followed no further.
    """
    if context.history.tip is None:
        return
    walk: Walk[list[Mark]] = Walk(context.history, context.versions)
    walk.add_step(first, _as_spans(marks))
    for step, spans in walk:
        if touched := [mark for mark in _marks_in(spans) if mark.passage not in settled]:
            result = cross(context, step, touched, is_ignored=step.file.revision in ignored)
            yield touched, result
            for file, older in result.earlier:
                walk.add(file, _as_spans(mark for mark in older if mark.passage not in settled))


def _as_spans(marks: Iterable[Mark]) -> list[Span[list[Mark]]]:
    """Returns a span around each passage's sorted marks. Their lines count from its start, so the walk can move it."""
    return [
        (own[0].line, own[-1].line + 1, [Mark(mark.line - own[0].line, *mark[1:]) for mark in own])
        for own in by_passage(marks).values()
    ]


def _marks_in(spans: Iterable[Span[list[Mark]]]) -> list[Mark]:
    return sorted(Mark(mark.line + start, *mark[1:]) for start, _, marks in spans for mark in marks)
