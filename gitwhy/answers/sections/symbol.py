"""The section on one symbol in a file: which one is meant, what it says of itself, and the commits that shaped it."""

from collections.abc import Collection, Sequence

from gitwhy import limits
from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.sections.comments import comment_rows
from gitwhy.answers.sections.lines import GENERATED, checked_range, trace_of
from gitwhy.answers.sections.outline import outline_of
from gitwhy.answers.sections.symbols import notes_on, reasons_for_symbol, step_row, symbol_row
from gitwhy.answers.subject import Subject
from gitwhy.answers.target import Target
from gitwhy.answers.timing import COMMENTS, HISTORY
from gitwhy.answers.types import CommitRow, PathAnswer, SymbolStory
from gitwhy.answers.why import why_rows
from gitwhy.errors import GitWhyError
from gitwhy.history.commit import Commit, Kind
from gitwhy.history.significance import is_bare_revert, is_noise, score
from gitwhy.reasons.judge import Rated
from gitwhy.reasons.passage import FileText
from gitwhy.source.symbols.names import around, named, nearest_names
from gitwhy.source.symbols.symbol import Symbol
from gitwhy.text.decoding import decode, is_binary
from gitwhy.text.filenames import is_generated_or_vendored
from gitwhy.tracing.lines.credits import Credit
from gitwhy.tracing.symbols.changes import Aspect, SymbolChange, SymbolHistory
from gitwhy.tracing.symbols.history import trace_symbol

_SHOWN_SINCE = 4
_SHOWN_EARLIER = 2
# A commit from before the symbol counts if it wrote this much of its code, as when a function is extracted.
_LEAST_EARLIER_SHARE = 0.05
_LISTED_IN_AN_ERROR = 12


def add_symbol(answer: PathAnswer, subject: Subject) -> None:
    """Sets `symbol`, if the first target names one."""
    inquiry, target = subject.inquiry, subject.target
    if not target.means_symbol:
        return
    source, symbol = _source_of(target), symbol_meant(inquiry, target)
    subject.span = symbol.top, symbol.end
    row = symbol_row(target.path, source.blob, symbol)
    story: SymbolStory = {**row, "comments": [], "history": [], "history_total": 0, "built_on": []}
    answer["why"], answer["symbol"] = [], story
    with inquiry.deadline.part(COMMENTS):
        comments = comment_rows(inquiry, target, lines=(symbol.start, symbol.end))
        story["comments"] = [each for each in comments if each["line"] >= symbol.top and each["text"] not in symbol.doc]
    traced = trace_symbol(inquiry.history, target.path, source.content, symbol)
    credits: list[Credit] = []
    with inquiry.deadline.part(HISTORY):
        credits = trace_of(inquiry.snapshot, target, source, (symbol.start, symbol.end)).commits
    explaining = _explaining(traced, {each.commit for each in credits}, inquiry.snapshot.ignored)
    rated = reasons_for_symbol(inquiry, source, symbol, explaining, {each.commit: each.share for each in credits})
    answer["why"] = why_rows(inquiry, rated)
    _add_history(story, inquiry, traced, [step for step in traced.steps if inquiry.full or step in explaining], rated)
    if traced.introduced:
        story["built_on"] = _built_on(inquiry, traced.introduced.commit, credits)
    if is_generated_or_vendored(target.path, source.content):
        story["notes"] = [*story.get("notes", []), GENERATED]


def symbol_meant(inquiry: Inquiry, target: Target) -> Symbol:
    """The symbol that a target names, or that lies around its lines. It is an error if there is none."""
    return _meant(target, _symbols_in(inquiry, target.path, _source_of(target)))


def _source_of(target: Target) -> FileText:
    target.require_file("symbols")
    if target.source is None:
        raise GitWhyError(
            f"{target.path} can't be parsed: it is no plain file, or {limits.too_large(limits.SOURCE_BYTES)}",
            f"ask about the whole file: git why {target.path}",
        )
    return target.source


def _symbols_in(inquiry: Inquiry, path: str, source: FileText) -> list[Symbol]:
    """Only a file with no symbols can be binary, so any other's warm answer never loads the decoder."""
    symbols = outline_of(inquiry.snapshot.repo, path, source.content)
    if not symbols and is_binary(decode(source.content)):
        raise GitWhyError(f"{path} has no symbols: it is not text", f"ask about the whole file: git why {path}")
    return symbols


def _add_history(
    story: SymbolStory, inquiry: Inquiry, traced: SymbolHistory, shown: Sequence[SymbolChange], rated: Sequence[Rated]
) -> None:
    inquiry.commits.messages(step.commit.oid for step in shown)
    story["history"] = [step_row(inquiry, step, rated) for step in shown]
    story["history_total"] = len(traced.steps)
    if notes := notes_on(traced):
        story["notes"] = notes
    if traced.introduced:
        story["introduced"] = story["history"][shown.index(traced.introduced)]


def _built_on(inquiry: Inquiry, origin: Commit, credits: Sequence[Credit]) -> list[CommitRow]:
    """The commits from before a symbol's origin that wrote some of the code which it has today."""
    history = inquiry.history
    earlier = [
        credit
        for credit in credits
        if credit.share >= _LEAST_EARLIER_SHARE
        and credit.commit != origin.oid
        and (seq := history.number(credit.commit)) is not None
        and not history.is_after(seq, origin.seq)
    ]
    return [inquiry.explainer.row(credit.commit) for credit in inquiry.capped(earlier, _SHOWN_EARLIER)]


def _meant(target: Target, symbols: Sequence[Symbol]) -> Symbol:
    if target.symbol_name is not None:
        return _called(target.path, target.symbol_name, symbols)
    if target.lines is None:
        raise GitWhyError("--symbol needs a line", f"ask as in `git why {target.path}:44 --symbol`")
    start, end = checked_range(target, *target.lines)
    if symbol := around(symbols, start, end) or around(symbols, start):
        return symbol
    raise GitWhyError(
        f"line {start} of {target.path} is in no function, class, type or constant",
        f"ask about the lines themselves: git why {target.path}:{start}",
    )


def _called(path: str, name: str, symbols: Sequence[Symbol]) -> Symbol:
    found = named(symbols, name)
    if len(found) > 1:
        listed = ", ".join(f"{each.name} (line {each.start})" for each in found[:_LISTED_IN_AN_ERROR])
        raise GitWhyError(
            f'"{name}" matches {len(found)} symbols in {path}: {listed}',
            f"pick one by its line, as in `git why {path}:{found[0].start} --symbol`",
        )
    if found:
        return found[0]
    elsewhere = f"`git why {name}` looks in every file, and among deleted symbols"
    if nearest := nearest_names(symbols, name):
        raise GitWhyError(f'{path} has no symbol "{name}"', f"did you mean {' or '.join(nearest)}? {elsewhere}")
    raise GitWhyError(f'{path} has no symbol "{name}"', f"ask by line, as in `git why {path}:1-9`; {elsewhere}")


def _explaining(traced: SymbolHistory, surviving: Collection[str], ignored: Collection[str]) -> list[SymbolChange]:
    """The origin and the few later steps that tell most: those whose code is still there, then other changes of it."""

    def worth(step: SymbolChange) -> tuple[bool, bool, float, tuple[int, str]]:
        return step.commit.oid in surviving, Aspect.BODY in step.changes, score(step.commit), step.commit.order

    later = [
        step
        for step in _not_reverted(traced.steps, surviving)
        if step != traced.introduced and step.changes != (Aspect.FORMAT,) and not _says_nothing(step.commit, ignored)
    ]
    return [*filter(None, [traced.introduced]), *sorted(later, key=worth, reverse=True)[:_SHOWN_SINCE]]


def _not_reverted(steps: Sequence[SymbolChange], surviving: Collection[str]) -> list[SymbolChange]:
    """The steps, newest first, without those that a later one reverts by name and that have left no code."""
    kept: list[SymbolChange] = []
    reverts: list[str] = []
    for step in steps:
        commit = step.commit
        if commit.oid in surviving or not any(f'"{commit.subject}"' in subject for subject in reverts):
            kept.append(step)
        if commit.kind == Kind.REVERT:
            reverts.append(commit.subject)
    return kept


def _says_nothing(commit: Commit, ignored: Collection[str]) -> bool:
    return is_noise(commit, ignored) or is_bare_revert(commit)
