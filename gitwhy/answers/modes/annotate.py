"""A whole file at once: each passage with its origin and its reason."""

from typing import Any, cast

from gitwhy import limits
from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.passage_reasons import reasons_for_passages
from gitwhy.answers.sections.cautions import caution_rows
from gitwhy.answers.sections.lines import checked_range, name_before_a_move
from gitwhy.answers.sections.symbol import symbol_meant
from gitwhy.answers.submodules import asked_in_submodule, submodule_of
from gitwhy.answers.target import Target
from gitwhy.answers.timing import HISTORY
from gitwhy.answers.types import AnnotatedAnswer, CautionRow, PassageRow
from gitwhy.errors import GitWhyError
from gitwhy.reasons.passage import FileText
from gitwhy.text.decoding import line_count, text_lines
from gitwhy.tracing.lines.whole_file import TracedPassage, UnfinishedError, trace_file


def annotated_answer(inquiry: Inquiry, target: Target) -> AnnotatedAnswer:
    """The answer to `--annotate`. It is an error if the target is no text file."""
    if folder := submodule_of(inquiry.snapshot, target):
        return asked_in_submodule(inquiry, folder, target, annotated_answer)
    start, end = lines = _lines_asked(inquiry, target)
    traced = _traced(inquiry, target, lines)
    cautions: list[CautionRow] = []
    with inquiry.deadline.part("cautions"):
        cautions = caution_rows(inquiry, target, lines)
    return {
        "mode": "annotate",
        "path": target.path,
        "start": start,
        "end": end,
        "text": "".join(f"{line}\n" for line in text_lines(_source_of(target).content)[start - 1 : end]),
        "passages": _rows(inquiry, target, traced),
        "cautions": cautions,
    }


def passage_rows(inquiry: Inquiry, target: Target) -> list[PassageRow]:
    """The passages of a file, or of the target's lines. If time runs out they still cover every line that has text."""
    return _rows(inquiry, target, _traced(inquiry, target, _lines_asked(inquiry, target)))


def _source_of(target: Target) -> FileText:
    target.require_file("lines to annotate")
    if target.source is None:
        raise GitWhyError(
            f"{target.path} can't be annotated: it is no plain file, or {limits.too_large(limits.SOURCE_BYTES)}",
            f"ask without --annotate: git why {target.path}",
        )
    return target.source


def _lines_asked(inquiry: Inquiry, target: Target) -> tuple[int, int]:
    if target.means_symbol:
        symbol = symbol_meant(inquiry, target)
        return symbol.top, symbol.end
    return checked_range(target, *target.lines) if target.lines else (1, line_count(_source_of(target).content))


def _traced(inquiry: Inquiry, target: Target, lines: tuple[int, int]) -> list[TracedPassage]:
    snapshot, source = inquiry.snapshot, _source_of(target)
    before = name_before_a_move(snapshot, target, source)
    try:
        return trace_file(
            inquiry.history, target.path, source.content, lines, ignored=snapshot.ignored, committed_path=before
        )
    except UnfinishedError as unfinished:
        inquiry.deadline.leave_out(HISTORY)
        return unfinished.passages


def _rows(inquiry: Inquiry, target: Target, traced: list[TracedPassage]) -> list[PassageRow]:
    oids = dict.fromkeys(each.commit for each in traced if each.commit)
    commits = dict(zip(oids, inquiry.commits.rows(oids), strict=True))
    rows: list[PassageRow] = []
    for each, why in zip(traced, reasons_for_passages(inquiry, _source_of(target), traced), strict=True):
        rows.append({"start": each.start, "end": each.end, "commit": commits.get(each.commit or ""), "why": why})
        if each.gap:
            rows[-1]["untraced"] = cast(Any, each.gap.value)
    return rows
