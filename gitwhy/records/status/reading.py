"""A record's status, from all that its places claim. In doubt it is `none`, never `accepted`."""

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
from gitwhy.records.status.resolving import names_successor, settle, settle_history, stage_of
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


class PlaceReading(NamedTuple):
    """One place, with its claims and the status that they give."""

    place: StatusPlace
    claims: list[Claim]
    status: Status


class StatusReading(NamedTuple):
    """A record's status, what it was read from, and a warning if it can't be told."""

    status: Status
    findings: list[PlaceReading]
    notices: list[Claim]
    """Lines such as "Superseded by ADR 7" that stand outside any status."""
    problem: str = ""

    @property
    def recalls_acceptance(self) -> bool:
        """Whether the status says that the record is, or once was, accepted."""
        said = (fold(span.text) for finding in self.findings for span in finding.place.spans[:_MOST_LINES])
        return any(claim.status is Status.ACCEPTED for claim in self.claims) or any(map(_ONCE_ACCEPTED.search, said))

    @property
    def claims(self) -> list[Claim]:
        """The claims of every place, and then the notices."""
        return [*(claim for finding in self.findings for claim in finding.claims), *self.notices]


def read_status(outline: Outline, words: Vocabulary) -> StatusReading:
    """Returns a record's status. Raises `UnreadableError` if its places hold more text than the limit."""
    places = status_places(outline)
    if sum(len(span.text) for place in places for span in place.spans[:_MOST_LINES]) > limits.STATUS_CHARACTERS:
        raise UnreadableError(f"its status is longer than the limit of {limits.STATUS_CHARACTERS:,} characters")
    findings = [finding for place in places if not _is_about_something_else(finding := _finding(outline, place, words))]
    findings = findings or _under_title(outline, words) or _logged_verdict(outline, words)
    stated = [finding for finding in findings if finding.place.spans]
    notices = notices_in(outline, words, {span.line for finding in stated for span in finding.place.spans})
    status = _agreed([finding for finding in stated if not _lags(finding, stated)], notices)
    return StatusReading(status, findings, notices, _problem(stated, notices) if status is Status.NONE else "")


def _lags(finding: PlaceReading, stated: list[PlaceReading]) -> bool:
    """Returns whether a place was not kept up: a history that stops short, or a proposal whose acceptance is dated."""
    others = [other for other in stated if other is not finding and not other.place.history]
    if finding.place.history:
        return any(stage_of(other.status) > stage_of(finding.status) for other in others)
    return finding.status is Status.PROPOSED and any(map(_recalls_its_proposal, others))


def _recalls_its_proposal(finding: PlaceReading) -> bool:
    """Returns whether a place reads like "Accepted 2024-02-01 (proposed 2024-01-05)"."""
    verdict = finding.claims[0] if finding.status is Status.ACCEPTED else None
    return bool(verdict and verdict.date and _DATED_PROPOSAL.search(fold(verdict.rest)))


def _agreed(stated: list[PlaceReading], notices: list[Claim]) -> Status:
    """Returns the status that the places and the notices give together."""
    superseding = [claim for finding in stated if finding.status is Status.SUPERSEDED for claim in finding.claims]
    if any(map(names_successor, [*superseding, *notices])):
        return Status.SUPERSEDED
    statuses = [*(finding.status for finding in stated), *(notice.status for notice in notices)]
    if len(set(statuses)) == 1 or (statuses and all(status.withdraws for status in statuses)):
        return statuses[0]
    if notices and set(statuses) == {Status.ACCEPTED, Status.DEPRECATED}:
        return Status.DEPRECATED
    return Status.NONE


def _finding(outline: Outline, place: StatusPlace, words: Vocabulary) -> PlaceReading:
    ticked = [span for span in place.spans if _TICKED.match(span.text)]
    claims: list[Claim] = []
    opens_with_claim: bool | None = None  # None until the first line of the status itself has been read.
    for span in (ticked or place.spans)[:_MOST_LINES]:
        opens = opens_with_claim is None or bool(span.entry)
        found = claims_in(
            span if opens else with_sentence_start(outline, span), outline.source[span.line], words, opens=opens
        )
        # "Date: …" and the like may come before the status itself.
        if opens_with_claim is None and (found or not _LABEL_OR_DATE.match(span.text)):
            opens_with_claim = bool(found)
        claims += found
    status = settle_history(claims) if place.history else settle(claims)
    is_unfilled = place.spans and _is_placeholder(fold(place.spans[0].text), words)
    only_tells_progress = place.doubtful and all(claim.word.progress for claim in claims)
    is_unsure = status is Status.ACCEPTED and (not opens_with_claim or only_tells_progress)
    return PlaceReading(place, claims, Status.NONE if is_unfilled or is_unsure else status)


def _is_placeholder(text: str, words: Vocabulary) -> bool:
    """Returns whether a status is still the template's. One word left in its braces, as `{Active}`, was filled in."""
    return bool(_PLACEHOLDER.match(text)) and not words.is_word(text.strip(" *_{}"))


def _is_about_something_else(finding: PlaceReading) -> bool:
    return finding.place.doubtful and bool(finding.place.spans) and finding.status is Status.NONE


def _under_title(outline: Outline, words: Vocabulary) -> list[PlaceReading]:
    """Returns a quoted or bold line right under the title that is nothing but a status word."""
    for index, text in outline.text_lines(outline.sections[0])[:1]:
        if text.startswith((">", "**")) and words.is_word(
            _MARKS_AND_DATE.sub("", fold(text[:_BARE_STATUS_CHARACTERS]))
        ):
            return [_finding(outline, StatusPlace([Span(index, 0, text)], index), words)]
    return []


def _logged_verdict(outline: Outline, words: Vocabulary) -> list[PlaceReading]:
    """Returns a change log's verdict. Logs are seldom kept up, so "Draft" is none, but a dated "Approved" is."""
    log = change_log(outline)
    if log is None:
        return []
    openings = (
        claim for span in log.spans[:_MOST_LINES] for claim in claims_in(span, span.text, words, opens=False)[:1]
    )
    claims = [claim for claim in openings if claim.date]
    status = settle([claim for claim in claims if not claim.word.progress])
    return [] if status in (Status.NONE, Status.PROPOSED) else [PlaceReading(log, claims, status)]


def _problem(stated: list[PlaceReading], notices: list[Claim]) -> str:
    """Returns the warning for a record whose status is `none`, or nothing if it states none."""
    statements = [*(finding.place.spans for finding in stated), *([notice.span] for notice in notices)]
    if not statements:
        return ""
    line = statements[0][0].line + 1
    said = list(dict.fromkeys(map(_quoted, statements[:_MOST_QUOTED])))
    if len(said) > 1:
        return f"line {line}: its statuses {' and '.join(said)} disagree, so it counts as none"
    # A word that the settings map to `none` was told, and needs no warning.
    claims = stated[0].claims if stated else []
    if any(claim.status is Status.NONE and not claim.rest.strip(" *_\"'") for claim in claims):
        return ""
    return f"line {line}: its status {said[0]} can't be told, so it counts as none"


def _quoted(spans: list[Span]) -> str:
    text = plain_text(" ".join(span.text.strip() for span in spans[:_MOST_QUOTED]))
    return '"' + shorten(text.strip("*_:| "), _QUOTE_CHARACTERS) + '"'
