"""Which commits made some lines behave as they do.

The lines' tokens are weighed, and followed back from commit to commit, through moves and edits. Each commit is
credited with the tokens that it wrote.
"""

from collections.abc import Collection, Iterator
from heapq import heappop, heappush

from gitwhy import limits
from gitwhy.cache.cached import cached
from gitwhy.errors import GitWhyError, UnreadableError
from gitwhy.git.hunks import line_before
from gitwhy.git.objects import Tree, blob_id
from gitwhy.git.reader import ObjectReader
from gitwhy.git.repository import Repository
from gitwhy.history.history import History
from gitwhy.text.filenames import is_generated_or_vendored
from gitwhy.tracing.lines.credits import Mark, Spot, Step, Trace
from gitwhy.tracing.lines.ranking import UNCOMMITTED, rank_of, summarise
from gitwhy.tracing.lines.sources import Altered, Readers
from gitwhy.tracing.lines.stepping import cross, step_back
from gitwhy.tracing.lines.versions import Version, Versions
from gitwhy.tracing.lines.walking import Walker
from gitwhy.tracing.lines.weights import marks_of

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
    repo = history.repo
    version = _version_of(repo, path, content)
    asked = _lines_within(version, path, lines)
    spot = Spot(UNCOMMITTED, path, version.blob, marks_of(version, path, asked))
    with ObjectReader(repo, limits.SOURCE_BYTES) as objects:
        versions = Versions(objects)
        readers = Readers(repo, history, objects, versions, Walker(history, versions))
        first, uncommitted = _from_tip(readers, spot, version, asked, committed_path or path)
        steps = [first, *_steps(readers, first.earlier, ignored)]
        commits, passed_over, dead_ends = summarise(readers, steps)
    is_generated = is_generated_or_vendored(path, content)
    return Trace(asked.start + 1, asked.stop, commits, passed_over, uncommitted, dead_ends, is_generated)


def _version_of(repo: Repository, path: str, content: bytes) -> Version:
    try:
        return Version(blob_id(repo, content), content)
    except UnreadableError as error:
        raise GitWhyError(
            f"the lines of {path} can't be traced: {error}", f"ask about the whole file: git why {path}"
        ) from None


def _lines_within(version: Version, path: str, lines: tuple[int, int]) -> range:
    start, end = lines
    length = len(version.lines)
    if not 1 <= start <= min(end, length):
        hint = f"give a range within 1-{length}" if length else f"ask about the whole file: git why {path}"
        raise GitWhyError(f"{path} has {length} lines, so there are no lines {start}-{end}", hint)
    return range(start - 1, min(end, length, start - 1 + MOST_LINES))


def _from_tip(readers: Readers, spot: Spot, version: Version, asked: range, path: str) -> tuple[Step, list[int]]:
    """Returns the step from the content that was asked about to the tip's, and the lines that are uncommitted."""
    tip = readers.history.tip
    entry = Tree(readers.repo, tip).under([path]).get(path)
    if tip is None:
        return Step([]), [line + 1 for line in asked]
    blob = entry.oid if entry and entry.is_file else ""
    if blob == spot.blob:
        return Step([spot._replace(commit=tip, path=path)]), []
    old = readers.versions.get(blob)
    hunks = version.changes_since(old) if old else []
    uncommitted = [line + 1 for line in asked if line_before(hunks, line) is None]
    if not spot.marks:
        return Step([]), uncommitted
    return cross(readers, spot, version, [(Altered(tip, path, blob, spot.blob), [])], is_ignored=False), uncommitted


def _steps(readers: Readers, spots: list[Spot], ignored: Collection[str]) -> Iterator[Step]:
    """Yields every step back from these spots. The newest goes first, so tokens that meet go on together."""
    waiting: dict[tuple[str, str, str], list[Mark]] = {}
    queue: list[tuple[int, tuple[str, str, str]]] = []
    while True:
        for commit, path, blob, marks in spots:
            if marks and (commit, path, blob) not in waiting:
                heappush(queue, (-rank_of(readers.history, commit), (commit, path, blob)))
            waiting.setdefault((commit, path, blob), []).extend(marks)
        if not queue:
            return
        where = heappop(queue)[1]
        step = _step(readers, Spot(*where, sorted(waiting.pop(where))), ignored)
        yield step
        spots = step.earlier


@cached
def _step(readers: Readers, spot: Spot, ignored: Collection[str]) -> Step:
    return step_back(readers, spot, ignored)
