"""The commits and comments behind a range of lines."""

from collections.abc import Iterator

from gitwhy import limits
from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.sections.comments import comment_row, comment_rows, comments_at
from gitwhy.answers.sections.outline import outline_of
from gitwhy.answers.subject import Subject
from gitwhy.answers.target import Source, Target
from gitwhy.answers.timing import COMMENTS
from gitwhy.answers.types import CommitRow, Lines, PassedOverRow, PathAnswer
from gitwhy.context.snapshot import Snapshot
from gitwhy.errors import GitWhyError
from gitwhy.source.rationale import Remark
from gitwhy.source.symbols.names import around
from gitwhy.source.symbols.symbol import SymbolKind
from gitwhy.text.filenames import extension_of, name_of
from gitwhy.text.prose import shorten
from gitwhy.tracing.lines.credits import Credit, Role, Trace
from gitwhy.tracing.lines.trace import trace_lines
from gitwhy.tracing.reasons.reason import CommentsToday, Passage
from gitwhy.tracing.reasons.remarks import is_prose
from gitwhy.tracing.versions import Gap

GENERATED = "The file looks generated or vendored, so its commits may only have run a tool."
_SHOWN = 6
_EXPLAINED = 3
_COMMENT_CHARACTERS = 500
_GAPS = {
    Gap.SHALLOW: "is older than the history of this shallow clone; `git fetch --unshallow` brings the rest",
    Gap.MISSING: "goes back to a version of the file that this partial clone lacks",
    Gap.UNREADABLE: "goes back to a version of the file that is binary or too large",
}
_MOST_OF_IT = 0.5


def add_lines(answer: PathAnswer, subject: Subject) -> None:
    """Sets `lines`, if the first target has a range."""
    inquiry, target = subject.inquiry, subject.target
    if target.lines is None or target.means_symbol:
        return
    start, end = subject.span = checked_range(target, *target.lines)
    lines: Lines = {"start": start, "end": end, "commits": [], "comments": [], "passed_over": []}
    answer["lines"] = lines
    if target.source is None:
        lines["notes"] = [
            f"Its lines can't be traced: it is no plain file, or {limits.too_large(limits.SOURCE_BYTES)}."
        ]
        return
    today = None
    with inquiry.deadline.part(COMMENTS):
        lines["comments"] = comment_rows(inquiry, target, lines=(start, end))
        today = comments_at(inquiry.snapshot.repo, target, (start, end))
        symbol = around(outline_of(inquiry.snapshot.repo, target.path, target.source.content), start, end)
        if symbol and symbol.kind != SymbolKind.SECTION and (symbol.start, symbol.end) != (start, end):
            lines["within"] = symbol.name
        if symbol and symbol.kind == SymbolKind.CONSTANT and symbol.start == start and today:
            today = _add_comment_of_constant(lines, today)
    trace = trace_of(inquiry.snapshot, target, target.source, (start, end))
    inquiry.commits.messages([*(each.commit for each in trace.commits), *(each.commit for each in trace.passed_over)])
    lines["commits"] = list(_commit_rows(inquiry, trace, today))
    lines["passed_over"] = _passed_over_rows(inquiry, trace)
    if notes := list(_notes(trace, end)):
        lines["notes"] = notes


def _add_comment_of_constant(lines: Lines, today: CommentsToday) -> CommentsToday:
    """Lists the comment just above a constant, and lets it be quoted: its doc is where a value is explained."""
    own = next((each for each in today.comments if each.end == lines["start"] - 1 and is_prose(each)), None)
    if own is None:
        return today
    # Sphinx documents a constant with `#:`.
    plain = own._replace(lines=tuple(line.removeprefix(":").lstrip() for line in own.lines), documents=False)
    if not any(own.line <= row["line"] <= own.end for row in lines["comments"]):
        remark = Remark(own.line, own.end, shorten(plain.text, _COMMENT_CHARACTERS))
        lines["comments"].insert(0, comment_row(today.file, today.blob, remark))
    return today._replace(comments=[plain if each is own else each for each in today.comments])


def checked_range(target: Target, start: int, end: int) -> tuple[int, int]:
    """The range, cut off at the end of the file. It is an error if the file has none of those lines."""
    target.require_file("lines")
    if target.source is None:
        return start, end
    length = len(target.source.content.splitlines())
    if start > length:
        hint = f"give a range within 1-{length}" if length else f"ask about the whole file: git why {target.path}"
        raise GitWhyError(f"{target.path} has {length} lines, so there is no line {start}", hint)
    return start, min(end, length)


def trace_of(snapshot: Snapshot, target: Target, source: Source, lines: tuple[int, int]) -> Trace:
    """The commits that made some lines of a file behave as they do."""
    return trace_lines(
        snapshot.history,
        target.path,
        source.content,
        lines,
        ignored=snapshot.ignored,
        committed_path=None if target.files else _name_before_a_move(snapshot, target.path, source),
    )


def _name_before_a_move(snapshot: Snapshot, path: str, source: Source) -> str | None:
    """The deleted file that an uncommitted one is likeliest to be. A wrong guess only finds none of its tokens."""
    worktree = snapshot.worktree
    if worktree is None:
        return None
    gone = snapshot.tree.under(each for each in worktree.uncommitted(snapshot.tip) if not worktree.exists(each))

    def likeness(old: str) -> tuple[bool, bool, bool]:
        return gone[old].oid == source.blob, name_of(old) == name_of(path), extension_of(old) == extension_of(path)

    return max(sorted(gone), key=likeness, default=None)


def _commit_rows(inquiry: Inquiry, trace: Trace, today: CommentsToday | None) -> Iterator[CommitRow]:
    """Today's comments speak for the origin alone, so that they are quoted once."""
    for rank, credit in enumerate(inquiry.capped(trace.commits, _SHOWN)):
        if rank < _EXPLAINED or inquiry.full:
            row = credit_row(inquiry, credit, today if credit.role == Role.INTRODUCED else None)
        else:
            (row,) = inquiry.commits.rows([credit.commit])
        row["role"] = credit.role.value
        if credit.is_before_origin:
            row["before_origin"] = True
        yield row


def credit_row(inquiry: Inquiry, credit: Credit, today: CommentsToday | None = None) -> CommitRow:
    """The row of a commit that wrote some of the code, with the quotes about that code as the commit left it."""
    left = credit.passage
    return inquiry.explainer.row(credit.commit, Passage(left.path, left.start, left.end, left.text), today)


def _passed_over_rows(inquiry: Inquiry, trace: Trace) -> list[PassedOverRow]:
    rows = inquiry.commits.rows((each.commit for each in trace.passed_over), explained=False)
    return [
        {**row, "why": each.why.value, "detail": each.detail} for row, each in zip(rows, trace.passed_over, strict=True)
    ]


def _notes(trace: Trace, last_asked: int) -> Iterator[str]:
    """Yields a sentence on each thing that the trace could not tell, or that makes it worth less."""
    if trace.end < last_asked:
        yield f"Only lines {trace.start}-{trace.end} were traced."
    if len(trace.uncommitted) > trace.end - trace.start:
        yield "This is not committed yet as it stands here."
    elif trace.uncommitted:
        yield f"{len(trace.uncommitted)} of these lines, from line {trace.uncommitted[0]}, had uncommitted edits."
    for gap, cause in _GAPS.items():
        if share := sum(dead_end.share for dead_end in trace.dead_ends if dead_end.gap == gap):
            yield f"{'This code' if share >= _MOST_OF_IT else 'Part of this code'} {cause}."
    if trace.is_generated:
        yield GENERATED
