"""The symbols that a bare name stands for, present or deleted, and the rows of a symbol and its commits."""

from collections.abc import Mapping, Sequence

from gitwhy import limits
from gitwhy.answers.evidence import file_ref
from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.sections.lines import reasons_for_lines
from gitwhy.answers.timing import HISTORY
from gitwhy.answers.types import CommitRow, SymbolRow
from gitwhy.git.objects import read_blob
from gitwhy.reasons.judge import Rated
from gitwhy.reasons.passage import FileText
from gitwhy.source.symbols.names import looks_like_name
from gitwhy.source.symbols.symbol import Symbol
from gitwhy.text.prose import shorten
from gitwhy.tracing.lines.credits import Credit, Role, WrittenLines
from gitwhy.tracing.symbols.changes import Aspect, SymbolChange, SymbolHistory
from gitwhy.tracing.symbols.defined import find_defined
from gitwhy.tracing.symbols.history import trace_committed
from gitwhy.tracing.symbols.removed import find_removed
from gitwhy.tracing.versions import FileAt, Gap

_DOC_CHARACTERS = 1000
_HEAD_LINES = 3
# To tell that no symbol ever had a name takes a look at every commit. A plain word is worth that in a short history.
_SHORT_HISTORY = 1000
_GAPS = {
    Gap.SHALLOW: "It is older than the history of this shallow clone; `git fetch --unshallow` brings the rest.",
    Gap.UNREADABLE: "Its history goes back to a version of the file that is missing from the clone, or unreadable.",
    Gap.MERGE: "It first appears in a merge.",
}


def symbols_called(
    inquiry: Inquiry, name: str, *, or_removed: bool, is_surely_code: bool
) -> tuple[list[SymbolRow], list[Rated]]:
    """The rows of up to three definitions of a name or, with `or_removed`, of the one that was last deleted.

    With them come the quotes about the first one's origin, or about the removal.
    """
    snapshot = inquiry.snapshot
    rows, quotes = [], []
    for file, symbol in find_defined(snapshot.repo, snapshot.tip, name):
        rows.append(symbol_row(file.path, file.blob, symbol))
        quotes.append(_add_origin(rows[-1], inquiry, file, symbol))
    if rows:
        return rows, quotes[0]
    is_worth_it = is_surely_code or inquiry.full or looks_like_name(name) or inquiry.history.size <= _SHORT_HISTORY
    removed = find_removed(snapshot.history, name) if or_removed and is_worth_it else None
    if removed is None:
        return [], []
    row = symbol_row(removed.file.path, removed.file.blob, removed.symbol)
    rated = inquiry.explainer.reasons(removed.commit.oid, removed.symbol.name)
    row["removed"] = inquiry.explainer.row(removed.commit.oid, rated)
    _add_origin(row, inquiry, removed.file, removed.symbol)
    return [row], rated


def symbol_row(path: str, blob: str, symbol: Symbol) -> SymbolRow:
    """A symbol's row, as yet without its origin."""
    return {
        "name": symbol.name,
        "kind": symbol.kind.value,
        "file": path,
        "start": symbol.start,
        "end": symbol.end,
        "doc": symbol.doc if len(symbol.doc) <= _DOC_CHARACTERS else shorten(symbol.doc, _DOC_CHARACTERS),
        "introduced": None,
        "provenance": "comment",
        "evidence_refs": [file_ref("comment", path, blob, (symbol.top, symbol.end))],
    }


def reasons_for_symbol(
    inquiry: Inquiry, file: FileText, symbol: Symbol, steps: Sequence[SymbolChange], shares: Mapping[str, float]
) -> list[Rated]:
    """The quotes about a symbol's head, and about some of its steps. `shares` say how much of its code each wrote."""
    credits = [
        Credit(
            step.commit.oid,
            Role.INTRODUCED if Aspect.INTRODUCED in step.changes else Role.CHANGED,
            shares.get(step.commit.oid, 0.0),
            WrittenLines(step.path, "", step.start, min(step.end, step.start + _HEAD_LINES), ""),
            is_before_origin=False,
        )
        for step in steps
    ]
    return reasons_for_lines(inquiry, file, (symbol.top, min(symbol.end, symbol.start + _HEAD_LINES)), credits)


def step_row(inquiry: Inquiry, step: SymbolChange, rated: Sequence[Rated]) -> CommitRow:
    """The row of a commit that changed a symbol, with those of the quotes that came with it."""
    return {**inquiry.explainer.row(step.commit.oid, rated), "changes": [aspect.value for aspect in step.changes]}


def notes_on(traced: SymbolHistory) -> list[str]:
    """A sentence on each thing that a symbol's history can't tell."""
    notes = [_GAPS[traced.gap]] if traced.gap else []
    if traced.uncommitted:
        notes.append("It has uncommitted edits." if traced.steps else "It is not committed yet.")
    return notes


def _add_origin(row: SymbolRow, inquiry: Inquiry, file: FileAt, symbol: Symbol) -> list[Rated]:
    """Sets `introduced`, and returns the quotes about that."""
    with inquiry.deadline.part(HISTORY):
        traced = trace_committed(inquiry.history, file, symbol)
        if notes := notes_on(traced):
            row["notes"] = notes
        steps = [traced.introduced] if traced.introduced else []
        text = FileText(file.path, file.blob, read_blob(inquiry.snapshot.repo, file.blob, limits.SOURCE_BYTES) or b"")
        rated = reasons_for_symbol(inquiry, text, symbol, steps, {step.commit.oid: 1.0 for step in steps})
        row["introduced"] = step_row(inquiry, steps[0], rated) if steps else None
        return rated
    return []
