"""Works out a record's status from every place that states one. In doubt it is `none`, never `accepted`."""

from typing import NamedTuple

from gitwhy import limits
from gitwhy.errors import UnreadableError
from gitwhy.records.document import Status
from gitwhy.records.headings import fold
from gitwhy.records.inline import plain_text
from gitwhy.records.outline import Outline
from gitwhy.records.status.claims import Claim, claims_in
from gitwhy.records.status.layouts import change_log, status_places
from gitwhy.records.status.notices import notices_in
from gitwhy.records.status.places import Span, StatusPlace
from gitwhy.records.status.resolving import names_successor, resolve, resolve_history, stage_of
from gitwhy.records.status.words import Vocabulary
from gitwhy.records.status.wrapping import with_sentence_start
from gitwhy.text.patterns import pattern, verbose
from gitwhy.text.prose import shorten

_MOST_LINES = 200
_BARE_STATUS_CHARACTERS = 100
_MOST_QUOTED = 3
_QUOTE_CHARACTERS = 60

_ONCE_ACCEPTED = pattern(r"\b(?:was|originally|formerly|previously|original status)\W+(?:accepted|approved)\b")
_TICKED = pattern(r"\W*\[[xX]\]")
_LABEL_OR_DATE = verbose(r"[\W_]* (?: [\w -]{1,24} [*_]* [:|] | [\d\W]*$ )")  # "Date:", "2024-01-05"
_PLACEHOLDER = verbose(r"""
    \W* (?: \{ | <(?!/?(?:b|em|span|strong|td|img|font)\b) | status\W*$ )       # {proposed | accepted}, <status>
  | .{0,40} \be\.g\.
""")
_DATED_PROPOSAL = pattern(r"\b(?:proposed|drafted)(?: on)? \d")
_MARKS_AND_DATE = pattern(r"^[\W_]+|[\W\d_]+$")


class StatusStatement(NamedTuple):
    """One place, with its claims and the status that they give."""

    place: StatusPlace
    claims: list[Claim]
    status: Status


class StatusReading(NamedTuple):
    """A record's status, what it was read from, and a warning if it is unclear."""

    status: Status
    statements: list[StatusStatement]
    notices: list[Claim]
    """Lines such as "Superseded by ADR 7" outside the places of the status."""
    problem: str = ""

    @property
    def recalls_acceptance(self) -> bool:
        """Whether the status says that the record is, or once was, accepted."""
        quotes = (fold(span.text) for statement in self.statements for span in statement.place.spans[:_MOST_LINES])
        return any(claim.status is Status.ACCEPTED for claim in self.claims) or any(map(_ONCE_ACCEPTED.search, quotes))

    @property
    def claims(self) -> list[Claim]:
        """The claims of every place, and then the notices."""
        return [*(claim for statement in self.statements for claim in statement.claims), *self.notices]


def read_status(outline: Outline, words: Vocabulary) -> StatusReading:
    """Returns a record's status. Raises `UnreadableError` if its places hold more text than the limit."""
    places = status_places(outline)
    if sum(len(span.text) for place in places for span in place.spans[:_MOST_LINES]) > limits.STATUS_CHARACTERS:
        raise UnreadableError(f"its status is longer than the limit of {limits.STATUS_CHARACTERS:,} characters")
    statements = [_read_place(outline, place, words) for place in places]
    statements = [statement for statement in statements if not _is_about_something_else(statement)]
    statements = statements or _bare_word_under_title(outline, words) or _from_change_log(outline, words)
    stated = [statement for statement in statements if statement.place.spans]
    notices = notices_in(outline, words, {span.line for statement in stated for span in statement.place.spans})
    status = _combined_status([statement for statement in stated if not _is_out_of_date(statement, stated)], notices)
    return StatusReading(status, statements, notices, _problem(stated, notices) if status is Status.NONE else "")


def _is_out_of_date(statement: StatusStatement, stated: list[StatusStatement]) -> bool:
    """Returns whether another place tells a later step than this history, or dates this proposal's acceptance."""
    others = [other for other in stated if other is not statement and not other.place.is_history]
    if statement.place.is_history:
        return any(stage_of(other.status) > stage_of(statement.status) for other in others)
    return statement.status is Status.PROPOSED and any(map(_recalls_its_proposal, others))


def _recalls_its_proposal(statement: StatusStatement) -> bool:
    """Returns whether a place reads like "Accepted 2024-02-01 (proposed 2024-01-05)"."""
    verdict = statement.claims[0] if statement.status is Status.ACCEPTED else None
    return bool(verdict and verdict.date and _DATED_PROPOSAL.search(fold(verdict.rest)))


def _combined_status(stated: list[StatusStatement], notices: list[Claim]) -> Status:
    """Returns the status that the places and the notices give together."""
    superseding = [claim for statement in stated if statement.status is Status.SUPERSEDED for claim in statement.claims]
    if any(map(names_successor, [*superseding, *notices])):
        return Status.SUPERSEDED
    statuses = [*(statement.status for statement in stated), *(notice.status for notice in notices)]
    if len(set(statuses)) == 1 or (statuses and all(status.withdraws for status in statuses)):
        return statuses[0]
    if notices and set(statuses) == {Status.ACCEPTED, Status.DEPRECATED}:
        return Status.DEPRECATED
    return Status.NONE


def _read_place(outline: Outline, place: StatusPlace, words: Vocabulary) -> StatusStatement:
    ticked = [span for span in place.spans if _TICKED.match(span.text)]
    claims: list[Claim] = []
    starts_with_claim: bool | None = None  # Whether the status's first line has a claim; None until that line is read.
    for span in (ticked or place.spans)[:_MOST_LINES]:
        is_first_line = starts_with_claim is None or bool(span.date_text)
        whole = span if is_first_line else with_sentence_start(outline, span)
        found = claims_in(whole, outline.source[span.line], words, is_first_line=is_first_line)
        # "Date: …" and the like may come before the status itself.
        if starts_with_claim is None and (found or not _LABEL_OR_DATE.match(span.text)):
            starts_with_claim = bool(found)
        claims += found
    status = resolve_history(claims) if place.is_history else resolve(claims)
    is_unfilled = place.spans and _is_placeholder(fold(place.spans[0].text), words)
    is_only_progress = place.in_body and all(claim.word.progress for claim in claims)
    is_unsure = status is Status.ACCEPTED and (not starts_with_claim or is_only_progress)
    return StatusStatement(place, claims, Status.NONE if is_unfilled or is_unsure else status)


def _is_placeholder(text: str, words: Vocabulary) -> bool:
    """Returns whether a status is still the template's. One word left in its braces, as `{Active}`, was filled in."""
    return bool(_PLACEHOLDER.match(text)) and not words.is_word(text.strip(" *_{}"))


def _is_about_something_else(statement: StatusStatement) -> bool:
    return statement.place.in_body and bool(statement.place.spans) and statement.status is Status.NONE


def _bare_word_under_title(outline: Outline, words: Vocabulary) -> list[StatusStatement]:
    """Returns a quoted or bold line right under the title that is nothing but a status word."""
    for index, text in outline.text_lines(outline.sections[0])[:1]:
        word = _MARKS_AND_DATE.sub("", fold(text[:_BARE_STATUS_CHARACTERS]))
        if text.startswith((">", "**")) and words.is_word(word):
            return [_read_place(outline, StatusPlace([Span(index, 0, text)], index), words)]
    return []


def _from_change_log(outline: Outline, words: Vocabulary) -> list[StatusStatement]:
    """Returns the status in a change log. Logs often stop at "Draft", so only a later, dated status counts."""
    log = change_log(outline)
    if log is None:
        return []
    openings = (
        claim
        for span in log.spans[:_MOST_LINES]
        for claim in claims_in(span, span.text, words, is_first_line=False)[:1]
    )
    claims = [claim for claim in openings if claim.date]
    status = resolve([claim for claim in claims if not claim.word.progress])
    return [] if status in (Status.NONE, Status.PROPOSED) else [StatusStatement(log, claims, status)]


def _problem(stated: list[StatusStatement], notices: list[Claim]) -> str:
    """Returns the warning for a record whose status is `none`, or nothing if it states none."""
    texts = [*(statement.place.spans for statement in stated), *([notice.span] for notice in notices)]
    if not texts:
        return ""
    line = texts[0][0].line + 1
    quotes = list(dict.fromkeys(map(_quoted, texts[:_MOST_QUOTED])))
    if len(quotes) > 1:
        return f"line {line}: its statuses {' and '.join(quotes)} disagree, so it counts as none"
    # A word that the settings map to `none` was understood, and needs no warning.
    claims = stated[0].claims if stated else []
    if any(claim.status is Status.NONE and not claim.rest.strip(" *_\"'") for claim in claims):
        return ""
    return f"line {line}: its status {quotes[0]} can't be told, so it counts as none"


def _quoted(spans: list[Span]) -> str:
    text = plain_text(" ".join(span.text.strip() for span in spans[:_MOST_QUOTED]))
    return '"' + shorten(text.strip("*_:| "), _QUOTE_CHARACTERS) + '"'
