"""Setting a record's status with the smallest edit that reads back right."""

import posixpath
import re
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple
from urllib.parse import quote

from gitwhy.errors import UnreadableError
from gitwhy.records.document import Status
from gitwhy.records.edit.draft import Draft, Splice
from gitwhy.records.markup import Syntax
from gitwhy.records.naming import name_of_record
from gitwhy.records.parse import parse_document
from gitwhy.records.references import split_references
from gitwhy.records.status.claims import Claim
from gitwhy.records.status.places import Place, Span
from gitwhy.records.status.reading import Finding, StatusReading, read_status
from gitwhy.records.status.words import vocabulary, word_for
from gitwhy.settings import Settings
from gitwhy.text.filenames import folder_of

_EMOJI = {Status.ACCEPTED: "✅", Status.PROPOSED: "🤔", Status.REJECTED: "❌"}


class _Goal(NamedTuple):
    draft: Draft
    path: str
    status: Status
    successor: str | None


def with_status(path: str, content: bytes, status: Status, settings: Settings, successor: str | None = None) -> bytes:
    """`successor` is the path of the record that replaces this one."""
    draft = Draft(path, content)
    reading = read_status(draft.outline, vocabulary(settings.statuses))
    if reading.status is status and not successor:
        return content
    for splices in _attempts(_Goal(draft, path, status, successor), reading):
        edited = draft.with_(splices)
        if parse_document(path, edited, settings).status is status:
            return edited
    problems = parse_document(path, content, settings).problems
    raise UnreadableError(problems[0] if problems else "its status is written in a form that can't be edited safely")


def _attempts(goal: _Goal, reading: StatusReading) -> Iterator[list[Splice]]:
    """Least change first: one word per place; also dropping what contradicts it; setting it all aside."""
    # A change log is left as it is. A stated status takes precedence over it.
    findings = [finding for finding in reading.findings if not finding.place.log]
    stated = [finding for finding in findings if finding.place.spans]
    notices = [_without(notice.span) for notice in reading.notices]
    if not stated:
        first = _fill(goal, findings[0].place) if findings else _new_place(goal)
        yield [first]
        yield [first, *notices]
        return
    words = [splice for finding in stated for splice in _reword(goal, finding)]
    yield [
        splice
        for finding in stated
        for splice in _next_entry(goal, finding) or _other_box(goal, finding) or _reword(goal, finding)
    ]
    yield words
    yield [*words, *(splice for finding in stated for splice in _contradictions(goal, finding)), *notices]
    values = [_replace_value(goal, finding.place.spans[0]) for finding in stated]
    others = {claim.span.line for finding in stated for claim in finding.claims} - {value.line for value in values}
    yield [*values, *map(Splice, others), *notices]


def _without(span: Span) -> Splice:
    """A whole line, or a mark such as [DEPRECATED] in the title."""
    return Splice(span.line, span.start, span.start + len(span.text)) if span.start else Splice(span.line)


def _next_entry(goal: _Goal, finding: Finding) -> list[Splice]:
    """A dated history gets one more line, since changing an old one would falsify it."""
    claim = _deciding(goal, finding)
    line = goal.draft.outline.source[claim.span.line] if claim else ""
    entry = re.fullmatch(r"([\W_]*)\d{4}-\d\d-\d\d([\s:–—-]*)", line[: claim.start]) if claim else None
    if not (claim and entry):
        return []
    word = _wording(goal, claim.span, line[claim.start : claim.stop], claim.word.language)
    return [goal.draft.insertion(finding.claims[-1].span.line + 1, [f"{entry[1]}{date.today()}{entry[2]}{word}"])]


def _other_box(goal: _Goal, finding: Finding) -> list[Splice]:
    """In a list of tick boxes, the tick moves."""
    boxes = [(span, box) for span in finding.place.spans if (box := re.match(r"\W*?\[([ xX])\] (\w*)", span.text))]
    wanted = [span for span, box in boxes if box[2].lower() == goal.status][:1]
    return [
        Splice(span.line, span.start + box.start(1), span.start + box.end(1), "x" if span in wanted else " ")
        for span, box in boxes
        if wanted
    ]


def _deciding(goal: _Goal, finding: Finding) -> Claim | None:
    claims = [claim for claim in finding.claims if not claim.word.progress] or finding.claims
    if not goal.successor and (agreeing := [claim for claim in claims if claim.status is goal.status]):
        return agreeing[0]
    current = [claim for claim in claims if claim.status is finding.status is not Status.NONE]
    return max(current, key=lambda claim: claim.date.toordinal() if claim.date else 0, default=None)


def _reword(goal: _Goal, finding: Finding) -> list[Splice]:
    claim = _deciding(goal, finding)
    if claim is None:
        return [_replace_value(goal, finding.place.spans[0])]
    if claim.status is goal.status and not goal.successor:
        return []
    # A badge holds the word twice, in its text and in its address.
    twins = [each for each in finding.claims if each.span.line == claim.span.line and each.span != claim.span]
    return [*(_replace_word(goal, each) for each in (claim, *twins)), *_replace_emoji(goal, claim)]


def _replace_emoji(goal: _Goal, claim: Claim) -> list[Splice]:
    """So that "❌ Rejected" doesn't become "❌ Accepted"."""
    emoji = re.search(
        "([\u231a-\u27bf\U0001f300-\U0001faff]\ufe0f?)[ *_]*$", claim.span.text[: claim.start - claim.span.start]
    )
    if not emoji:
        return []
    start, stop = (claim.span.start + at for at in emoji.span(1))
    return [Splice(claim.span.line, start, stop, _EMOJI.get(goal.status, "⌛"))]


def _replace_word(goal: _Goal, claim: Claim) -> Splice:
    line = goal.draft.outline.source[claim.span.line]
    new = _wording(goal, claim.span, line[claim.start : claim.stop], claim.word.language)
    successors, remark = split_references(claim.rest)
    stop = _value_stop(claim.span, claim.stop)
    if claim.status.withdraws and successors and not re.search(r"[^\W_]", remark):
        return Splice(claim.span.line, claim.start, stop, new + _unclosed(claim))
    # "Approved by Ann" must not become "Deprecated by Ann".
    if (claim.status.withdraws and successors) or re.match(r" (?:by|in favou?r)\b", claim.rest):
        return Splice(claim.span.line, claim.start, stop, f"{new} (formerly {line[claim.start : stop]})")
    # A reStructuredText grid table is broken unless its cell keeps its width.
    padding = re.match(r" +(?= \|)", line[claim.stop :]) if goal.draft.outline.syntax is Syntax.RST else None
    stop = claim.stop + (padding.end() if padding else 0)
    return Splice(claim.span.line, claim.start, stop, new.ljust(stop - claim.start) if padding else new)


def _unclosed(claim: Claim) -> str:
    """The emphasis that closes right after the word, when what follows it is being replaced."""
    closing = re.match(r"(?: by)?:?([*_`]*)", claim.rest)
    return closing[1] if closing else ""


def _contradictions(goal: _Goal, finding: Finding) -> Iterator[Splice]:
    kept = _deciding(goal, finding)
    kept_line = kept.span.line if kept else finding.place.spans[0].line
    for claim in finding.claims:
        if claim is kept or claim.status is goal.status or claim.word.progress:
            continue
        if claim.span.line != kept_line:
            yield Splice(claim.span.line)
        elif kept and claim.start > kept.start:
            separator = re.search(r"\W*$", claim.lead)
            yield Splice(
                kept_line, claim.start - len(separator[0] if separator else ""), _value_stop(claim.span, claim.stop)
            )
            return


def _value_stop(span: Span, least: int) -> int:
    """Where a value ends, before any closing quote, emphasis or cell."""
    cell = re.sub(r"\|[^|]*\|\s*$", "", span.text)
    return max(least, span.start + len(re.sub(r"(?:</\w+>\s*)+$", "", cell).rstrip(" \t*_\"'|")))


def _replace_value(goal: _Goal, span: Span) -> Splice:
    lead = re.match(r"(?:[\s>|]|[-+*] |[*_\"'])*", span.text)
    start = span.start + (lead.end() if lead else 0)
    style = "aa" if span.line < goal.draft.outline.front.stop else "Aa"
    stop = _value_stop(span, start)
    old = goal.draft.outline.source[span.line][start:stop]
    # What someone wrote is kept. A template's list of choices is not.
    blank = re.search(r"[{<|]|\bor\b|/ ?\w+ ?/|^\[[^\]]*\]$|^\W*$", old) and "](" not in old
    return Splice(span.line, start, stop, _wording(goal, span, style, 0) + ("" if blank else f" (formerly {old})"))


def _fill(goal: _Goal, place: Place) -> Splice:
    outline = goal.draft.outline
    line, span = outline.source[place.line], Span(place.line, 0, "")
    if place.line < outline.front.stop:
        colon = line.find(":") + 1
        return Splice(place.line, colon, colon, f" {_wording(goal, span, 'aa', 0)}")
    word = _wording(goal, span, "Aa", 0)
    if outline.lines[place.line].level:
        underlined = not line.lstrip().startswith(("#", "=", "<"))
        return goal.draft.insertion(place.line + 1 + underlined, ["", word])
    cell = re.search(r"\|(?=\s*\|\s*$)", line)
    end = cell.end() if cell else len(line.rstrip())
    return Splice(place.line, end, end, f" {word}")


def _new_place(goal: _Goal) -> Splice:
    outline = goal.draft.outline
    if outline.front.stop:
        word = _wording(goal, Span(0, 0, ""), "aa", 0)
        at = outline.front.first if outline.front.toml else outline.front.stop - 1
        return goal.draft.insertion(at, [f'status = "{word}"' if outline.front.toml else f"status: {word}"])
    first = next((section for section in outline.sections[1:] if section.start > (outline.title_line or -1)), None)
    return goal.draft.new_section("Status", [_wording(goal, Span(0, 0, ""), "Aa", 0)], first)


def _wording(goal: _Goal, span: Span, like: str, language: int) -> str:
    """The new status in the language and letter case of the old one."""
    outline = goal.draft.outline
    word = word_for(goal.status, language)
    word = word.upper() if like.isupper() and len(like) > 3 else word.capitalize() if like[:1].isupper() else word
    if not goal.successor or "/badge/" in "".join(outline.source[span.line : span.line + 1]):
        return word
    name = name_of_record(goal.successor)
    target = quote(posixpath.relpath(f"/{goal.successor}", f"/{folder_of(goal.path)}"))
    links = {
        Syntax.MARKDOWN: f"[{name}]({target})",
        Syntax.ASCIIDOC: f"link:{target}[{name}]",
        Syntax.RST: f"`{name} <{target}>`_",
    }
    return f"{word} {'' if language else 'by '}{target if span.line < outline.front.stop else links[outline.syntax]}"
