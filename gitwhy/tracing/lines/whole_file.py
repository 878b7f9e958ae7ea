"""The origin of every line of a file, from one walk through its versions.

The file is cut into small pieces: a statement with the comment above it, and the brackets below it. Each piece is
weighed and ranked as a range of lines is, and neighbours with the same origin are joined.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby, pairwise, starmap
from typing import NamedTuple

from gitwhy.cache.cached import cached
from gitwhy.deadline import OutOfTimeError
from gitwhy.history.history import History
from gitwhy.source.indentation import depth_of
from gitwhy.source.tokens import INERT, Token, TokenKind
from gitwhy.tracing.lines.credits import Contribution, Mark
from gitwhy.tracing.lines.ranking import origin_among
from gitwhy.tracing.lines.sources import TraceContext
from gitwhy.tracing.lines.trace import follow, version_to_trace
from gitwhy.tracing.lines.weights import acting_marks_of
from gitwhy.tracing.steps import Step, step_from_tip
from gitwhy.tracing.versions import FileVersion, Gap, VersionReader

_LONGEST_STATEMENT = 4
"""A wrapped call, or an `if` with its body, is one piece if it has no more lines than this."""
_CONDITIONS = frozenset(b"if elif elsif elseif else catch except finally".split())
_TOO_LITTLE = 0.25
"""This share of a piece can't make an older commit its origin."""

_Origin = tuple[Contribution | None, Gap | None]


class TracedPassage(NamedTuple):
    """Neighbouring lines with one origin. They count from 1, and `end` is included."""

    start: int
    end: int
    commit: str | None
    path: str
    """The file in which that commit wrote them."""
    gap: Gap | None
    """Why the origin can't be told. With neither a commit nor a gap, the lines are not committed."""


class UnfinishedError(OutOfTimeError):
    """Time ran out. `passages` still covers all the lines, some of them with `Gap.TIME`."""

    def __init__(self, passages: list[TracedPassage]) -> None:
        super().__init__()
        self.passages = passages


def trace_file(
    history: History,
    path: str,
    content: bytes,
    lines: tuple[int, int],
    *,
    ignored: Collection[str] = (),
    committed_path: str | None = None,
) -> list[TracedPassage]:
    """Returns passages that cover those of some lines that aren't blank. The arguments are as for `trace_lines`.

    Raises `GitWhyError` for a file that is binary or too large, and `UnfinishedError`.
    """
    try:
        return _trace(history, path, content, lines, ignored, committed_path or path)
    except UnfinishedError:
        raise
    except OutOfTimeError:
        raise UnfinishedError([TracedPassage(*lines, None, "", Gap.TIME)]) from None


@cached
def _trace(
    history: History, path: str, content: bytes, lines: tuple[int, int], ignored: Collection[str], committed_path: str
) -> list[TracedPassage]:
    with VersionReader(history.repo) as versions:
        file = versions.add(path, content)
        version = version_to_trace(versions, file)
        pieces = list(_pieces(version, range(lines[0] - 1, min(lines[1], len(version.lines)))))
        marks = []
        for number, piece in enumerate(pieces):
            history.deadline.check()
            marks += acting_marks_of(version, piece, number)
        context = TraceContext(history, versions, is_thorough=False)
        first = step_from_tip(history, file, committed_path)
        origins: dict[int, _Origin] = {}
        try:
            origins.update(_origins(context, first, marks, ignored))
        except OutOfTimeError:
            raise UnfinishedError(_joined(pieces, origins, (None, Gap.TIME))) from None
    return _joined(pieces, origins, (None, None))


def _pieces(version: FileVersion, lines: range) -> Iterator[range]:
    """Yields a range for each statement, and for a comment or a bracket that stands apart."""
    for has_text, group in groupby(lines, key=lambda line: bool(version.lines[line].strip())):
        if has_text:
            paragraph = list(group)
            yield from starmap(range, pairwise([paragraph[0], *_cuts(version, paragraph), paragraph[-1] + 1]))


def _cuts(version: FileVersion, paragraph: Sequence[int]) -> Iterator[int]:
    """Yields the first line of each statement after the first, or of the comment above it."""
    kinds = {line: {token.kind for token in version.tokens(line)} for line in paragraph}
    depth = {line: depth_of(version.lines[line]) for line in paragraph}

    def is_code(line: int) -> bool:
        """An `else` or a `finally` starts a statement, and an `end` doesn't."""
        opens = depth.get(line + 1, 0) > depth[line]
        return not kinds[line].issubset(INERT if opens else (*INERT, TokenKind.KEYWORD))

    code = list(filter(is_code, paragraph))
    depths = [depth[line] for line in code]
    index = 0
    while index < len(code):
        following = depths[index + 1 : index + 1 + _LONGEST_STATEMENT]
        inside = next((count for count, each in enumerate(following) if each <= depths[index]), len(following))
        is_one = inside < _LONGEST_STATEMENT and _goes_on(version.tokens(code[index]))
        index += 1 + (inside if is_one else 0)
        if index < len(code):
            start = code[index]
            while kinds[start - 1] == {TokenKind.COMMENT}:
                start -= 1
            yield start


def _goes_on(tokens: Sequence[Token]) -> bool:
    """Returns whether a line is one with those indented under it: it is wrapped, or is the condition for them."""
    signs = [token.text for token in tokens if token.kind is TokenKind.PUNCTUATION]
    keywords = {token.key for token in tokens[:2] if token.kind is TokenKind.KEYWORD}
    is_wrapped = signs.count(b"(") > signs.count(b")") and signs[-1] != b"{"
    return is_wrapped or not keywords.isdisjoint(_CONDITIONS)


def _origins(
    context: TraceContext, first: Step, marks: list[Mark], ignored: Collection[str]
) -> Iterator[tuple[int, _Origin]]:
    """Yields each piece's number and origin, as soon as too little of it is left to follow to change that."""
    left: dict[int, float] = defaultdict(lambda: 1.0)
    works: dict[int, list[Contribution]] = defaultdict(list)
    unknown: dict[int, float] = defaultdict(float)
    gaps: dict[int, Gap] = {}
    settled: set[int] = set()
    for touched, result in follow(context, first, marks, ignored, settled):
        for mark in touched:
            left[mark.passage] -= mark.weight
            if result.dead_end:
                unknown[mark.passage] += mark.weight
                gaps[mark.passage] = result.dead_end.gap
        for mark in (mark for _, older in result.earlier for mark in older):
            left[mark.passage] += mark.weight
        for work in result.works:
            works[work.passage].append(work)
        for number in {mark.passage for mark in touched if left[mark.passage] < _TOO_LITTLE}:
            settled.add(number)
            origin = origin_among(context.history, works.pop(number, []), unknown[number])
            yield number, (origin, None if origin else gaps.get(number))


def _joined(pieces: Sequence[range], origins: Mapping[int, _Origin], otherwise: _Origin) -> list[TracedPassage]:
    passages: list[TracedPassage] = []
    for number, piece in enumerate(pieces):
        work, gap = origins.get(number, otherwise)
        commit, path = (work.commit, work.path) if work else (None, "")
        if passages and (passages[-1].commit, passages[-1].gap) == (commit, gap):
            passages[-1] = passages[-1]._replace(end=piece.stop)
        else:
            passages.append(TracedPassage(piece.start + 1, piece.stop, commit, path, gap))
    return passages
