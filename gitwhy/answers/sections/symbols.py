"""The symbols that a bare name stands for, present or deleted, and the rows of a symbol and its commits."""

from gitwhy.answers.evidence import file_ref
from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.timing import HISTORY
from gitwhy.answers.types import CommitRow, SymbolRow
from gitwhy.source.symbols.names import looks_like_name
from gitwhy.source.symbols.symbol import Symbol
from gitwhy.text.prose import shorten
from gitwhy.tracing.reasons.reason import Passage
from gitwhy.tracing.symbols.changes import SymbolChange, SymbolHistory
from gitwhy.tracing.symbols.defined import find_defined
from gitwhy.tracing.symbols.history import trace_committed
from gitwhy.tracing.symbols.removed import Removed, find_removed
from gitwhy.tracing.versions import Gap

_DOC_CHARACTERS = 1000
# To tell that no symbol ever had a name takes a look at every commit. A plain word is worth that in a short history.
_SHORT_HISTORY = 1000
_GAPS = {
    Gap.SHALLOW: "It is older than the history of this shallow clone; `git fetch --unshallow` brings the rest.",
    Gap.UNREADABLE: "Its history goes back to a version of the file that is missing from the clone, or unreadable.",
    Gap.MERGE: "It first appears in a merge.",
}


def symbols_called(inquiry: Inquiry, name: str, *, or_removed: bool, is_surely_code: bool) -> list[SymbolRow]:
    """The rows of up to three definitions of a name or, with `or_removed`, of the one that was last deleted."""
    snapshot = inquiry.snapshot
    rows = []
    for file, symbol in find_defined(snapshot.repo, snapshot.tip, name):
        rows.append(symbol_row(file.path, file.blob, symbol))
        with inquiry.deadline.part(HISTORY):
            _add_origin(rows[-1], inquiry, trace_committed(snapshot.history, file, symbol))
    if rows or not or_removed:
        return rows
    if not (is_surely_code or inquiry.full or looks_like_name(name) or inquiry.history.size <= _SHORT_HISTORY):
        return []
    removed = find_removed(snapshot.history, name)
    return [_removed_row(inquiry, removed)] if removed else []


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


def step_row(inquiry: Inquiry, step: SymbolChange, *, explained: bool) -> CommitRow:
    """The row of a commit that changed a symbol. If it is `explained`, its quotes are those about the symbol."""
    if explained:
        row = inquiry.explainer.row(step.commit.oid, Passage(step.path, step.start, step.end))
    else:
        (row,) = inquiry.commits.rows([step.commit.oid])
    return {**row, "changes": [aspect.value for aspect in step.changes]}


def notes_on(traced: SymbolHistory) -> list[str]:
    """A sentence on each thing that a symbol's history can't tell."""
    notes = [_GAPS[traced.gap]] if traced.gap else []
    if traced.uncommitted:
        notes.append("It has uncommitted edits." if traced.steps else "It is not committed yet.")
    return notes


def _add_origin(row: SymbolRow, inquiry: Inquiry, traced: SymbolHistory) -> None:
    if traced.introduced:
        row["introduced"] = step_row(inquiry, traced.introduced, explained=True)
    if notes := notes_on(traced):
        row["notes"] = notes


def _removed_row(inquiry: Inquiry, removed: Removed) -> SymbolRow:
    row = symbol_row(removed.file.path, removed.file.blob, removed.symbol)
    row["removed"] = inquiry.explainer.row(
        removed.commit.oid, Passage(removed.file.path, text=removed.symbol.signature)
    )
    with inquiry.deadline.part(HISTORY):
        _add_origin(row, inquiry, trace_committed(inquiry.history, removed.file, removed.symbol))
    return row
