"""The commits and comments behind a range of lines."""

from collections.abc import Iterator, Sequence

from gitwhy import limits
from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.sections.comments import comment_rows
from gitwhy.answers.sections.outline import outline_of
from gitwhy.answers.subject import Subject
from gitwhy.answers.target import Target
from gitwhy.answers.timing import COMMENTS, DISCUSSIONS, REASONS
from gitwhy.answers.types import CommitRow, Lines, PassedOverRow, PathAnswer
from gitwhy.answers.why import why_rows
from gitwhy.context.snapshot import Snapshot
from gitwhy.errors import GitWhyError
from gitwhy.reasons.code import about_lines
from gitwhy.reasons.judge import Rated, Task, each_once, rate
from gitwhy.reasons.passage import FileText, PassageKind
from gitwhy.reasons.threads.judged import on_lines
from gitwhy.reasons.values import giver_of_value, question_about
from gitwhy.source.symbols.names import around
from gitwhy.source.symbols.symbol import SymbolKind
from gitwhy.text.decoding import line_count, text_lines
from gitwhy.text.filenames import extension_of, name_of
from gitwhy.tracing.lines.credits import Credit, Trace
from gitwhy.tracing.lines.trace import trace_lines
from gitwhy.tracing.versions import Gap

GENERATED = "The file looks generated or vendored, so its commits may only have run a tool."
_SHOWN = 6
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
    answer["why"], answer["lines"] = [], lines
    if target.source is None:
        lines["notes"] = [
            f"Its lines can't be traced: it is no plain file, or {limits.too_large(limits.SOURCE_BYTES)}."
        ]
        return
    with inquiry.deadline.part(COMMENTS):
        symbol = around(outline_of(inquiry.snapshot.repo, target.path, target.source.content), start, end)
        if symbol and symbol.kind != SymbolKind.SECTION and (symbol.start, symbol.end) != (start, end):
            lines["within"] = symbol.name
        is_constant = symbol is not None and symbol.kind == SymbolKind.CONSTANT and symbol.start == start
        lines["comments"] = comment_rows(inquiry, target, lines=(start, end), with_doc=is_constant)
    trace = trace_of(inquiry.snapshot, target, target.source, (start, end))
    inquiry.commits.messages([*(each.commit for each in trace.commits), *(each.commit for each in trace.passed_over)])
    rated = reasons_for_lines(inquiry, target.source, (start, end), trace.commits)
    lines["commits"] = list(_commit_rows(inquiry, trace, rated))
    lines["passed_over"] = _passed_over_rows(inquiry, trace)
    if notes := list(_notes(trace, end)):
        lines["notes"] = notes
    answer["why"] = why_rows(inquiry, rated)
    code = "\n".join(text_lines(target.source.content)[start - 1 : end])
    if giver := giver_of_value(trace.commits[:_SHOWN], code):
        lines["value_set_by"] = giver.commit
    if not answer["why"]:
        answer["why"] = why_rows(inquiry, _in_the_docs(inquiry, code))


def reasons_for_lines(
    inquiry: Inquiry, file: FileText, span: tuple[int, int], credits: Sequence[Credit]
) -> list[Rated]:
    """The quotes about some lines, best first, as far as time allows."""
    rated: list[Rated] = []
    with inquiry.deadline.part(REASONS):
        rated += rate(Task.CODE, about_lines(inquiry.history, file, span, credits))
    if inquiry.library:
        with inquiry.deadline.part(DISCUSSIONS):
            rated += on_lines(inquiry.library, inquiry.history, file, span, credits)
    return each_once(rated)


def _in_the_docs(inquiry: Inquiry, code: str) -> list[Rated]:
    """What the records and docs say of a setting's name and value."""
    with inquiry.deadline.part(REASONS):
        if question := question_about(code):
            files = [each for each in inquiry.source_files if each.kind in (PassageKind.RECORD, PassageKind.DOC)]
            rated = inquiry.search(question, files).rated if files else []
            return [each for each in rated if each.quote.features["has the number"]]
    return []


def checked_range(target: Target, start: int, end: int) -> tuple[int, int]:
    """The range, cut off at the end of the file. It is an error if the file has none of those lines."""
    target.require_file("lines")
    if target.source is None:
        return start, end
    length = line_count(target.source.content)
    if start > length:
        hint = f"give a range within 1-{length}" if length else f"ask about the whole file: git why {target.path}"
        raise GitWhyError(f"{target.path} has {length} lines, so there is no line {start}", hint)
    return start, min(end, length)


def trace_of(snapshot: Snapshot, target: Target, source: FileText, lines: tuple[int, int]) -> Trace:
    """The commits that made some lines of a file behave as they do."""
    before = name_before_a_move(snapshot, target, source)
    return trace_lines(
        snapshot.history, target.path, source.content, lines, ignored=snapshot.ignored, committed_path=before
    )


def name_before_a_move(snapshot: Snapshot, target: Target, source: FileText) -> str | None:
    """The deleted file that an uncommitted one is likeliest to be. A wrong guess only finds none of its tokens."""
    worktree, path = snapshot.worktree, target.path
    if worktree is None or target.files:
        return None
    gone = snapshot.tree.under(each for each in worktree.uncommitted(snapshot.tip) if not worktree.exists(each))

    def likeness(old: str) -> tuple[bool, bool, bool]:
        return gone[old].oid == source.blob, name_of(old) == name_of(path), extension_of(old) == extension_of(path)

    return max(sorted(gone), key=likeness, default=None)


def _commit_rows(inquiry: Inquiry, trace: Trace, rated: Sequence[Rated]) -> Iterator[CommitRow]:
    for credit in inquiry.capped(trace.commits, _SHOWN):
        row = inquiry.explainer.row(credit.commit, rated)
        row["role"] = credit.role.value
        if credit.is_before_origin:
            row["before_origin"] = True
        yield row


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
