"""Setting a record's status with the smallest edit that reads back right."""

from collections.abc import Iterator
from datetime import date

from gitwhy.errors import UnreadableError
from gitwhy.records.document import Status
from gitwhy.records.edit.draft import Draft, Splice
from gitwhy.records.edit.wording import (
    Goal,
    new_wording,
    replace_emoji,
    replace_value,
    replace_word,
    value_stop,
    wording_like,
)
from gitwhy.records.parse import parse_document, parse_header
from gitwhy.records.status.claims import Claim
from gitwhy.records.status.places import Place, Span
from gitwhy.records.status.reading import Finding, StatusReading, read_status
from gitwhy.records.status.settling import deciding
from gitwhy.records.status.words import vocabulary
from gitwhy.settings import Settings
from gitwhy.text.patterns import pattern

_DATED_ENTRY = pattern(r"(?P<bullet>[\W_]*)\d{4}-\d\d-\d\d(?P<joint>[\s:–—-]*)")  # "- 2024-01-05: "
_BOX = pattern(r"\W*?\[(?P<tick>[ xX])\] (?P<word>\w*)")  # "- [x] Proposed"
_SEPARATOR_AT_END = pattern(r"\W*$")
_EMPTY_LAST_CELL = pattern(r"\|(?=\s*\|\s*$)")


def with_status(path: str, content: bytes, status: Status, settings: Settings, successor: str | None = None) -> bytes:
    """Returns the record with a new status, or raises `UnreadableError` if no edit reads back as that.

    `successor` is the path of the record that replaces this one.
    """
    draft = Draft(path, content)
    reading = read_status(draft.outline, vocabulary(settings.statuses))
    if reading.status is status and not successor:
        return content
    for splices in _attempts(Goal(draft, path, status, successor), reading):
        edited = draft.with_(splices)
        if parse_header(path, edited, settings).status is status:
            return edited
    problems = parse_document(path, content, settings).problems
    raise UnreadableError(problems[0] if problems else "its status is written in a form that can't be edited safely")


def _attempts(goal: Goal, reading: StatusReading) -> Iterator[list[Splice]]:
    """Yields edits, least change first: one word per place; also dropping what contradicts it; setting it all aside."""
    # A change log is left as it is. A stated status takes precedence over it.
    findings = [finding for finding in reading.findings if not finding.place.log]
    stated = [finding for finding in findings if finding.place.spans]
    no_notices = [_removal(notice.span) for notice in reading.notices]
    if not stated:
        first = _filled(goal, findings[0].place) if findings else _new_place(goal)
        yield [first]
        yield [first, *no_notices]
        return
    yield [splice for finding in stated for splice in _in_its_own_style(goal, finding)]
    words = [splice for finding in stated for splice in _reworded(goal, finding)]
    yield words
    yield [*words, *(splice for finding in stated for splice in _without_contradictions(goal, finding)), *no_notices]
    values = [replace_value(goal, finding.place.spans[0]) for finding in stated]
    other_lines = {claim.span.line for finding in stated for claim in finding.claims} - {each.line for each in values}
    yield [*values, *map(Splice, other_lines), *no_notices]


def _removal(span: Span) -> Splice:
    """Returns the splice that removes a whole line, or a mark such as [DEPRECATED] in the title."""
    return Splice(span.line, span.start, span.start + len(span.text)) if span.start else Splice(span.line)


def _in_its_own_style(goal: Goal, finding: Finding) -> list[Splice]:
    return _next_entry(goal, finding) or _moved_tick(goal, finding) or _reworded(goal, finding)


def _next_entry(goal: Goal, finding: Finding) -> list[Splice]:
    """Returns one more line for a dated history, since changing an old one would falsify it."""
    claim = _claim_to_edit(goal, finding)
    if claim is None:
        return []
    entry = _DATED_ENTRY.fullmatch(goal.draft.outline.source[claim.span.line][: claim.start])
    if entry is None:
        return []
    line = f"{entry['bullet']}{date.today()}{entry['joint']}{wording_like(goal, claim)}"
    return [goal.draft.insertion(finding.claims[-1].span.line + 1, [line])]


def _moved_tick(goal: Goal, finding: Finding) -> list[Splice]:
    """Returns the splices that move the tick in a list of boxes, if one of the boxes is the new status."""
    boxes = [(span, box) for span in finding.place.spans if (box := _BOX.match(span.text))]
    wanted = next((span for span, box in boxes if box["word"].lower() == goal.status), None)
    if wanted is None:
        return []
    return [
        Splice(span.line, span.start + box.start("tick"), span.start + box.end("tick"), "x" if span == wanted else " ")
        for span, box in boxes
    ]


def _claim_to_edit(goal: Goal, finding: Finding) -> Claim | None:
    """Returns a claim that already says the new status, or else the latest of those that give the old one."""
    claims = deciding(finding.claims)
    if not goal.successor and (agreeing := [claim for claim in claims if claim.status is goal.status]):
        return agreeing[0]
    if finding.status is Status.NONE:
        return None
    current = [claim for claim in claims if claim.status is finding.status]
    return max(current, key=lambda claim: claim.date or date.min, default=None)


def _reworded(goal: Goal, finding: Finding) -> list[Splice]:
    claim = _claim_to_edit(goal, finding)
    if claim is None:
        return [replace_value(goal, finding.place.spans[0])]
    if claim.status is goal.status and not goal.successor:
        return []
    # A badge holds the word twice, in its text and in its address.
    twins = [each for each in finding.claims if each.span.line == claim.span.line and each.span != claim.span]
    return [*(replace_word(goal, each) for each in (claim, *twins)), *replace_emoji(goal, claim)]


def _without_contradictions(goal: Goal, finding: Finding) -> Iterator[Splice]:
    """Yields the removal of each other line that claims another status, and of such a claim after the edited one."""
    kept = _claim_to_edit(goal, finding)
    kept_line = kept.span.line if kept else finding.place.spans[0].line
    for claim in finding.claims:
        if claim is kept or claim.status is goal.status or claim.word.progress:
            continue
        if claim.span.line != kept_line:
            yield Splice(claim.span.line)
        elif kept and claim.start > kept.start:
            separator_width = len(claim.lead) - len(_SEPARATOR_AT_END.sub("", claim.lead))
            yield Splice(kept_line, claim.start - separator_width, value_stop(claim.span, claim.stop))
            return


def _filled(goal: Goal, place: Place) -> Splice:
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
