"""Setting a record's status with the smallest edit that reads back right."""

from collections.abc import Iterator
from datetime import date

from gitwhy.errors import UnreadableError
from gitwhy.records.document import Status
from gitwhy.records.edit.draft import Draft, Splice
from gitwhy.records.edit.keeping import keeps_every_word
from gitwhy.records.edit.wording import (
    Goal,
    is_blank,
    new_wording,
    replace_emoji,
    replace_value,
    replace_word,
    set_aside,
    wording_like,
)
from gitwhy.records.headings import fold
from gitwhy.records.parse import parse_document, parse_header
from gitwhy.records.status.claims import Claim
from gitwhy.records.status.dates import has_date
from gitwhy.records.status.labels import CELL
from gitwhy.records.status.places import StatusPlace
from gitwhy.records.status.reading import PlaceReading, StatusReading, read_status
from gitwhy.records.status.resolving import deciding
from gitwhy.records.status.words import vocabulary
from gitwhy.settings import Settings
from gitwhy.text.patterns import pattern

_DATED_ENTRY = pattern(r"(?P<bullet>[\W_]*)\d{4}-\d\d-\d\d(?P<joint>[\s:–—-]*)")  # "- 2024-01-05: "
_BULLET = pattern(r"\s*(?:[-*+] +|\d+[.)] +)?")
_BOX = pattern(r"\W*?\[(?P<tick>[ xX])\] (?P<word>\w*)")  # "- [x] Proposed"
_EMPTY_LAST_CELL = pattern(r"\|(?=\s*\|\s*$)")


def with_status(path: str, content: bytes, status: Status, settings: Settings, successor: str | None = None) -> bytes:
    """Returns the record with a new status, or raises `UnreadableError` if no edit reads back as that.

    `successor` is the path of the record that replaces this one. No word is lost but the old verdict.
    """
    draft, words = Draft(path, content), vocabulary(settings.statuses)
    reading = read_status(draft.outline, words)
    if reading.status is status and not successor:
        return content
    goal = Goal(draft, path, status, successor, words)
    for splices in _attempts(goal, reading):
        edited = draft.with_(splices)
        if parse_header(path, edited, settings).status is status and _loses_only_the_verdict(goal, reading, edited):
            return edited
    problems = parse_document(path, content, settings).problems
    raise UnreadableError(problems[0] if problems else "its status is written in a form that can't be edited safely")


def _loses_only_the_verdict(goal: Goal, reading: StatusReading, edited: bytes) -> bool:
    source = goal.draft.outline.source
    verdicts = [source[claim.span.line][claim.start : claim.stop] for claim in reading.claims]
    spans = [span for finding in reading.findings for span in finding.place.spans]
    blanks = [span.text for span in spans if is_blank(goal, span.text)]
    ticks = [box["tick"] for span in spans if (box := _BOX.match(span.text))]
    return keeps_every_word(goal.draft.with_([]), edited, [*verdicts, *blanks, *ticks])


def _attempts(goal: Goal, reading: StatusReading) -> Iterator[list[Splice]]:
    """Yields edits, least change first: a word or an entry in each place; then setting aside what contradicts it."""
    # A change log is left as it is. A stated status takes precedence over it.
    findings = [finding for finding in reading.findings if not finding.place.log]
    stated = [finding for finding in findings if finding.place.spans]
    no_notices = [splice for notice in reading.notices for splice in _without_notice(goal, notice)]
    if not stated:
        first = _filled(goal, findings[0].place) if findings else _new_place(goal)
        yield [first]
        yield [first, *no_notices]
        return
    in_style = [splice for finding in stated for splice in _in_its_own_style(goal, finding)]
    yield in_style
    yield [*in_style, *no_notices]
    words = [splice for finding in stated for splice in _reworded(goal, finding)]
    yield words
    yield [*words, *(splice for finding in stated for splice in _without_contradictions(goal, finding)), *no_notices]
    values = [replace_value(goal, finding.place.spans[0]) for finding in stated]
    first_claims = {claim.span.line: claim for finding in stated for claim in reversed(finding.claims)}
    others = [claim for line, claim in first_claims.items() if all(line != each.line for each in values)]
    yield [*values, *(splice for claim in others for splice in set_aside(claim)), *no_notices]


def _without_notice(goal: Goal, notice: Claim) -> list[Splice]:
    """Returns the splices that end a notice's force. Only a bare mark in the title, as [DEPRECATED], is removed."""
    span, outline = notice.span, goal.draft.outline
    for field in outline.front.fields:
        if field.start == span.line:
            return [Splice(at, 0, 0, "# ") for at in range(field.start, field.stop) if outline.source[at].strip()]
    if span.start and goal.words.is_word(fold(span.text[1:-1])):
        return [Splice(span.line, span.start, span.start + len(span.text))]
    return [Splice(span.line, notice.start, notice.start, "formerly ")] if span.start else set_aside(notice)


def _in_its_own_style(goal: Goal, finding: PlaceReading) -> list[Splice]:
    return _next_entry(goal, finding) or _moved_tick(goal, finding) or _reworded(goal, finding)


def _next_entry(goal: Goal, finding: PlaceReading) -> list[Splice]:
    """Returns one more entry for a dated history, since changing an old one would falsify it."""
    if not finding.claims or (finding.status is goal.status and not goal.successor):
        return []
    source, last = goal.draft.outline.source, finding.claims[-1]
    line, wording, today = source[last.span.line], wording_like(goal, last), date.today()
    after = last.span.line + 1
    if last.span.entry:
        item = next(at for at in range(last.span.line, -1, -1) if source[at].lstrip().startswith("- "))
        indent = source[item][: source[item].index("-")]
        while after < len(source) and source[after].startswith(f"{indent} "):
            after += 1
        return [goal.draft.insertion(after, [f"{indent}- date: {today}", f"{indent}  status: {wording}"])]
    if entry := _DATED_ENTRY.fullmatch(line[: last.start]):
        return [goal.draft.insertion(after, [f"{entry['bullet']}{today}{entry['joint']}{wording}"])]
    lines = {claim.span.line for claim in finding.claims}
    if (
        len(lines) < 2
        or last.span.line < goal.draft.outline.front.stop
        or not all(each.date for each in finding.claims)
    ):
        return []
    if line.lstrip().startswith("|"):
        cells = (
            wording if cell.start() <= last.start < cell.end() else str(today) if has_date(fold(cell[0])) else ""
            for cell in list(CELL.finditer(line.rstrip().removesuffix("|")))
        )
        return [goal.draft.insertion(after, [f"| {' | '.join(cells)} |"])]
    bullet = _BULLET.match(line)
    marker = bullet[0] if bullet else ""
    return [
        goal.draft.insertion(after, [f"{marker}{wording}, {today}"] if marker.strip() else ["", f"{wording}, {today}"])
    ]


def _moved_tick(goal: Goal, finding: PlaceReading) -> list[Splice]:
    """Returns the splices that move the tick in a list of boxes, if one of the boxes is the new status."""
    boxes = [(span, box) for span in finding.place.spans if (box := _BOX.match(span.text))]
    wanted = next((span for span, box in boxes if box["word"].lower() == goal.status), None)
    if wanted is None:
        return []
    return [
        Splice(span.line, span.start + box.start("tick"), span.start + box.end("tick"), "x" if span == wanted else " ")
        for span, box in boxes
    ]


def _claim_to_edit(goal: Goal, finding: PlaceReading) -> Claim | None:
    """Returns a claim that already says the new status, or else the latest of those that give the old one."""
    claims = deciding(finding.claims)
    if not goal.successor and (agreeing := [claim for claim in claims if claim.status is goal.status]):
        return agreeing[0]
    if finding.status is Status.NONE:
        return None
    current = [claim for claim in claims if claim.status is finding.status]
    return max(current, key=lambda claim: claim.date or date.min, default=None)


def _reworded(goal: Goal, finding: PlaceReading) -> list[Splice]:
    claim = _claim_to_edit(goal, finding)
    if claim is None:
        return [replace_value(goal, finding.place.spans[0])]
    if claim.status is goal.status and not goal.successor:
        return []
    # A badge holds the word twice, in its text and in its address.
    twins = [each for each in finding.claims if each.span.line == claim.span.line and each.span != claim.span]
    is_history = len({each.status for each in deciding(finding.claims)}) > 1
    return [*(replace_word(goal, each, keep=is_history) for each in (claim, *twins)), *replace_emoji(goal, claim)]


def _without_contradictions(goal: Goal, finding: PlaceReading) -> Iterator[Splice]:
    """Yields what sets aside the first claim of another status on each line, but for any before the edited one."""
    kept = _claim_to_edit(goal, finding)
    kept_line = kept.span.line if kept else finding.place.spans[0].line
    is_reworded = kept is None or kept.status is not goal.status or bool(goal.successor)
    done = {kept_line} if is_reworded else set()
    for claim in finding.claims:
        contradicts = claim is not kept and claim.status is not goal.status and not claim.word.progress
        is_before_kept = kept is not None and claim.span.line == kept_line and claim.start < kept.start
        if contradicts and claim.span.line not in done and not is_before_kept:
            done.add(claim.span.line)
            yield from set_aside(claim)


def _filled(goal: Goal, place: StatusPlace) -> Splice:
    """Returns the splice that fills an empty field, section, cell or label."""
    outline = goal.draft.outline
    line, wording = outline.source[place.line], new_wording(goal, place.line)
    if outline.lines[place.line].level:
        heading_lines = 1 if line.lstrip().startswith(("#", "=", "<")) else 2
        return goal.draft.insertion(place.line + heading_lines, ["", wording])
    if place.line < outline.front.stop:
        column = line.find(":") + 1
    elif cell := _EMPTY_LAST_CELL.search(line):
        column = cell.end()
    else:
        column = len(line.rstrip())
    return Splice(place.line, column, column, f" {wording}")


def _new_place(goal: Goal) -> Splice:
    """Returns the splice that adds a field to the front matter, or else a first section."""
    outline, front = goal.draft.outline, goal.draft.outline.front
    if front.toml:
        return goal.draft.insertion(front.first, [f'status = "{new_wording(goal, front.first)}"'])
    if front.stop:
        return goal.draft.insertion(front.stop - 1, [f"status: {new_wording(goal, front.stop - 1)}"])
    first = next(filter(outline.is_below_title, outline.sections[1:]), None)
    return goal.draft.new_section("Status", [new_wording(goal)], first)
