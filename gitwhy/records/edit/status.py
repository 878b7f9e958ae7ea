"""Sets a record's status. It tries edits from the smallest up, and takes the first that parses as the new status."""

from collections.abc import Iterator
from datetime import date

from gitwhy.errors import UnreadableError
from gitwhy.records.document import Status
from gitwhy.records.edit.editor import Editor, Splice, keeps_every_word
from gitwhy.records.edit.wording import (
    StatusChange,
    is_blank,
    mark_as_former,
    new_wording,
    replace_emoji,
    replace_value,
    replace_word,
    wording_like,
)
from gitwhy.records.headings import fold
from gitwhy.records.parse import parse_document, parse_header
from gitwhy.records.status.claims import Claim
from gitwhy.records.status.dates import has_date
from gitwhy.records.status.labels import CELL
from gitwhy.records.status.places import StatusPlace
from gitwhy.records.status.reading import StatusReading, StatusStatement, read_status
from gitwhy.records.status.resolving import without_progress
from gitwhy.records.status.words import vocabulary
from gitwhy.settings import Settings
from gitwhy.text.patterns import pattern

_DATED_ENTRY = pattern(r"(?P<bullet>[\W_]*)\d{4}-\d\d-\d\d(?P<gap>[\s:–—-]*)")  # "- 2024-01-05: "
_BULLET = pattern(r"\s*(?:[-*+]|\d+[.)]) +")
_BOX = pattern(r"\W*?\[(?P<tick>[ xX])\] (?P<word>\w*)")  # "- [x] Proposed"
_EMPTY_LAST_CELL = pattern(r"\|(?=\s*\|\s*$)")


def with_status(path: str, content: bytes, status: Status, settings: Settings, successor: str | None = None) -> bytes:
    """Returns the record with a new status, or raises `UnreadableError` if no edit reads back as that.

    `successor` is the path of the record that replaces this one. No word is deleted except the old status.
    """
    editor, words = Editor(path, content), vocabulary(settings.statuses)
    reading = read_status(editor.outline, words)
    if reading.status is status and not successor:
        return content
    change = StatusChange(editor, path, status, successor, words)
    for splices in _attempts(change, reading):
        edited = editor.apply(splices)
        reads_back = parse_header(path, edited, settings).status is status
        if reads_back and _loses_only_the_old_status(change, reading, edited):
            return edited
    problems = parse_document(path, content, settings).problems
    raise UnreadableError(problems[0] if problems else "its status is written in a form that can't be edited safely")


def _loses_only_the_old_status(change: StatusChange, reading: StatusReading, edited: bytes) -> bool:
    source = change.editor.outline.source
    old_words = [source[claim.span.line][claim.start : claim.stop] for claim in reading.claims]
    spans = [span for statement in reading.statements for span in statement.place.spans]
    blanks = [span.text for span in spans if is_blank(change, span.text)]
    ticks = [box["tick"] for span in spans if (box := _BOX.match(span.text))]
    return keeps_every_word(change.editor.apply([]), edited, [*old_words, *blanks, *ticks])


def _attempts(change: StatusChange, reading: StatusReading) -> Iterator[list[Splice]]:
    """Yields edits, the smallest first. Later ones also mark whatever contradicts the new status as "formerly"."""
    # A change log is left as it is. A stated status takes precedence over it.
    statements = [statement for statement in reading.statements if not statement.place.is_change_log]
    stated = [statement for statement in statements if statement.place.spans]
    no_notices = [splice for notice in reading.notices for splice in _without_notice(change, notice)]
    if not stated:
        first = _fill_empty_place(change, statements[0].place) if statements else _new_place(change)
        yield [first]
        yield [first, *no_notices]
        return
    in_style = [splice for statement in stated for splice in _in_the_style_of(change, statement)]
    yield in_style
    yield [*in_style, *no_notices]
    words = [splice for statement in stated for splice in _with_word_replaced(change, statement)]
    yield words
    no_contradictions = [splice for statement in stated for splice in _without_contradictions(change, statement)]
    yield [*words, *no_contradictions, *no_notices]
    values = [replace_value(change, statement.place.spans[0]) for statement in stated]
    first_claims = {claim.span.line: claim for statement in stated for claim in reversed(statement.claims)}
    others = [claim for line, claim in first_claims.items() if all(line != each.line for each in values)]
    yield [*values, *(splice for claim in others for splice in mark_as_former(claim)), *no_notices]


def _without_notice(change: StatusChange, notice: Claim) -> list[Splice]:
    """Returns the splices that cancel a notice. Only a bare mark in the title, such as [DEPRECATED], is deleted."""
    span, outline = notice.span, change.editor.outline
    for field in outline.front.fields:
        if field.start == span.line:
            return [Splice(at, 0, 0, "# ") for at in range(field.start, field.stop) if outline.source[at].strip()]
    if span.start and change.words.is_word(fold(span.text[1:-1])):
        return [Splice(span.line, span.start, span.start + len(span.text))]
    return [Splice(span.line, notice.start, notice.start, "formerly ")] if span.start else mark_as_former(notice)


def _in_the_style_of(change: StatusChange, statement: StatusStatement) -> list[Splice]:
    return _next_entry(change, statement) or _moved_tick(change, statement) or _with_word_replaced(change, statement)


def _next_entry(change: StatusChange, statement: StatusStatement) -> list[Splice]:
    """Returns one more entry for a dated history, since changing an old one would falsify it."""
    if not statement.claims or (statement.status is change.status and not change.successor):
        return []
    source, last = change.editor.outline.source, statement.claims[-1]
    line, wording, today = source[last.span.line], wording_like(change, last), date.today()
    after = last.span.line + 1
    if last.span.date_text:
        item = next(at for at in range(last.span.line, -1, -1) if source[at].lstrip().startswith("- "))
        indent = source[item][: source[item].index("-")]
        while after < len(source) and source[after].startswith(f"{indent} "):
            after += 1
        return [change.editor.insertion(after, [f"{indent}- date: {today}", f"{indent}  status: {wording}"])]
    if entry := _DATED_ENTRY.fullmatch(line[: last.start]):
        return [change.editor.insertion(after, [f"{entry['bullet']}{today}{entry['gap']}{wording}"])]
    lines = {claim.span.line for claim in statement.claims}
    is_dated_history = len(lines) > 1 and all(claim.date for claim in statement.claims)
    if not is_dated_history or last.span.line < change.editor.outline.front.stop:
        return []
    if line.lstrip().startswith("|"):
        cells = (
            wording if cell.start() <= last.start < cell.end() else str(today) if has_date(fold(cell[0])) else ""
            for cell in list(CELL.finditer(line.rstrip().removesuffix("|")))
        )
        return [change.editor.insertion(after, [f"| {' | '.join(cells)} |"])]
    bullet, text = _BULLET.match(line), f"{wording}, {today}"
    return [change.editor.insertion(after, [bullet[0] + text] if bullet else ["", text])]


def _moved_tick(change: StatusChange, statement: StatusStatement) -> list[Splice]:
    """Returns the splices that move the tick in a list of boxes, if one of the boxes is the new status."""
    boxes = [(span, box) for span in statement.place.spans if (box := _BOX.match(span.text))]
    wanted = next((span for span, box in boxes if box["word"].lower() == change.status), None)
    if wanted is None:
        return []
    return [
        Splice(span.line, span.start + box.start("tick"), span.start + box.end("tick"), "x" if span == wanted else " ")
        for span, box in boxes
    ]


def _claim_to_edit(change: StatusChange, statement: StatusStatement) -> Claim | None:
    """Returns a claim that already says the new status, or else the latest of those that give the old one."""
    claims = without_progress(statement.claims)
    if not change.successor and (agreeing := [claim for claim in claims if claim.status is change.status]):
        return agreeing[0]
    if statement.status is Status.NONE:
        return None
    current = [claim for claim in claims if claim.status is statement.status]
    return max(current, key=lambda claim: claim.date or date.min, default=None)


def _with_word_replaced(change: StatusChange, statement: StatusStatement) -> list[Splice]:
    claim = _claim_to_edit(change, statement)
    if claim is None:
        return [replace_value(change, statement.place.spans[0])]
    if claim.status is change.status and not change.successor:
        return []
    # A badge holds the word twice, in its text and in its address.
    twins = [each for each in statement.claims if each.span.line == claim.span.line and each.span != claim.span]
    is_history = len({each.status for each in without_progress(statement.claims)}) > 1
    return [*(replace_word(change, each, keep=is_history) for each in (claim, *twins)), *replace_emoji(change, claim)]


def _without_contradictions(change: StatusChange, statement: StatusStatement) -> Iterator[Splice]:
    """Yields splices that mark the first contradicting claim on each line as former, unless it precedes the edit."""
    kept = _claim_to_edit(change, statement)
    kept_line = kept.span.line if kept else statement.place.spans[0].line
    is_reworded = kept is None or kept.status is not change.status or bool(change.successor)
    done = {kept_line} if is_reworded else set()
    for claim in statement.claims:
        contradicts = claim is not kept and claim.status is not change.status and not claim.word.progress
        is_before_kept = kept is not None and claim.span.line == kept_line and claim.start < kept.start
        if contradicts and claim.span.line not in done and not is_before_kept:
            done.add(claim.span.line)
            yield from mark_as_former(claim)


def _fill_empty_place(change: StatusChange, place: StatusPlace) -> Splice:
    """Returns the splice that fills an empty field, section, cell or label."""
    outline = change.editor.outline
    line, wording = outline.source[place.line], new_wording(change, place.line)
    if outline.lines[place.line].level:
        heading_lines = 1 if line.lstrip().startswith(("#", "=", "<")) else 2
        return change.editor.insertion(place.line + heading_lines, ["", wording])
    if place.line < outline.front.stop:
        column = line.find(":") + 1
    elif cell := _EMPTY_LAST_CELL.search(line):
        column = cell.end()
    else:
        column = len(line.rstrip())
    return Splice(place.line, column, column, f" {wording}")


def _new_place(change: StatusChange) -> Splice:
    """Returns the splice that adds a field to the front matter, or else a first section."""
    outline, front = change.editor.outline, change.editor.outline.front
    if front.toml:
        return change.editor.insertion(front.first, [f'status = "{new_wording(change, front.first)}"'])
    if front.stop:
        return change.editor.insertion(front.stop - 1, [f"status: {new_wording(change, front.stop - 1)}"])
    first = next(filter(outline.is_below_title, outline.sections[1:]), None)
    return change.editor.new_section("Status", [new_wording(change)], first)
