"""A record's status, from all that its places claim. In doubt it is `none`, never `accepted`."""

import itertools
import re
from typing import NamedTuple

from gitwhy import limits
from gitwhy.errors import UnreadableError
from gitwhy.records.document import Status
from gitwhy.records.markup import plain
from gitwhy.records.outline import Outline
from gitwhy.records.references import references_in
from gitwhy.records.status.claims import Claim, claims_in
from gitwhy.records.status.places import Place, Span, change_log, status_places
from gitwhy.records.status.words import Vocabulary
from gitwhy.records.vocabulary import Role, fold
from gitwhy.text.patterns import pattern
from gitwhy.text.prose import shorten

_MOST_LINES = 200
_ARROW = pattern(r"→|⇒|->|=>|\bthen\b")
_EITHER = pattern(r"[|/]|\bor\b")
_PLACEHOLDER = pattern(r"\W*(?:\{|<(?!/?(?:b|em|span|strong|td|img|font)\b)|status\W*$)|.*\be\.g\.")
_NOTICE = pattern(
    r"supersed|superced|replaced|deprecated|obsolete|withdrawn|rejected|remplac|ersetzt|abgelost|reemplaz"
)
_SUCCESSOR_KEYS = ("superseded_by", "supersededby", "superceded_by", "replaced_by")


class Finding(NamedTuple):
    place: Place
    claims: list[Claim]
    status: Status


class StatusReading(NamedTuple):
    status: Status
    findings: list[Finding]
    notices: list[Claim]
    """Lines such as "Superseded by ADR 7" that stand outside any status."""
    problem: str = ""

    @property
    def claims(self) -> list[Claim]:
        return [*(claim for finding in self.findings for claim in finding.claims), *self.notices]


def read_status(outline: Outline, words: Vocabulary) -> StatusReading:
    places = status_places(outline)[:_MOST_LINES]
    if sum(len(span.text) for place in places for span in place.spans[:_MOST_LINES]) > limits.STATUS_CHARACTERS:
        raise UnreadableError(f"its status is longer than the limit of {limits.STATUS_CHARACTERS:,} characters")
    findings = [_finding(outline, place, words) for place in places]
    findings = [f for f in findings if not f.place.doubtful or f.status is not Status.NONE or not f.place.spans]
    findings = findings or _under_title(outline, words) or _logged_verdict(outline, words)
    notices = _notices(outline, words, {span.line for finding in findings for span in finding.place.spans})
    stated = [finding for finding in findings if finding.place.spans]
    statuses = {finding.status for finding in stated} | {notice.status for notice in notices}
    deciding = [*(claim for f in stated if f.status is Status.SUPERSEDED for claim in f.claims), *notices]
    if any(map(_names_successor, deciding)):
        return StatusReading(Status.SUPERSEDED, findings, notices)
    if statuses and all(status.withdraws for status in statuses):
        return StatusReading(stated[0].status if stated else notices[0].status, findings, notices)
    if notices and statuses - {Status.ACCEPTED} == {Status.DEPRECATED}:
        return StatusReading(Status.DEPRECATED, findings, notices)
    if len(statuses) == 1 and Status.NONE not in statuses:
        return StatusReading(statuses.pop(), findings, notices)
    return StatusReading(Status.NONE, findings, notices, _problem(stated, notices))


def _finding(outline: Outline, place: Place, words: Vocabulary) -> Finding:
    ticked = [span for span in place.spans if re.match(r"\W*\[[xX]\]", span.text)]
    claims: list[Claim] = []
    opening = None
    for span in (ticked or place.spans)[:_MOST_LINES]:
        found = claims_in(span, outline.source[span.line], words, opens=opening is None)
        # "Date: …" and the like may come before the status itself.
        if opening is None and (found or not re.match(r"[\W_]*(?:[\w -]{1,24}[*_]*[:|]|[\d\W]*$)", span.text)):
            opening = bool(found)
        claims += found
    status = _settle(claims)
    unfilled = place.spans and _PLACEHOLDER.match(place.spans[0].text.lower())
    unsure = status is Status.ACCEPTED and (not opening or (place.doubtful and all(c.word.progress for c in claims)))
    return Finding(place, claims, Status.NONE if unfilled or unsure else status)


def _under_title(outline: Outline, words: Vocabulary) -> list[Finding]:
    """A quoted or bold line right under the title that is nothing but a status word."""
    for index, text in list(outline.text_lines(outline.sections[0]))[:1]:
        if text.startswith((">", "**")) and words.is_word(re.sub(r"^[\W_]+|[\W\d_]+$", "", fold(text[:100]))):
            return [_finding(outline, Place([Span(index, 0, text)], index), words)]
    return []


def _logged_verdict(outline: Outline, words: Vocabulary) -> list[Finding]:
    """A log's "Draft" says little, since logs are seldom kept up. A dated "Approved" is a statement."""
    log = change_log(outline)
    spans = log.spans[:_MOST_LINES] if log else []
    claims = [claim for span in spans for claim in claims_in(span, span.text, words, opens=False)[:1] if claim.date]
    status = _settle([claim for claim in claims if not claim.word.progress])
    return [Finding(log, claims, status)] if log and status not in (Status.NONE, Status.PROPOSED) else []


def _settle(every_claim: list[Claim]) -> Status:
    """One status from the claims of one place, if they agree or have an order."""
    claims = [claim for claim in every_claim if not claim.word.progress] or every_claim
    statuses = list(dict.fromkeys(claim.status for claim in claims))
    if len(statuses) < 2:
        return statuses[0] if statuses else Status.NONE
    if all(claim.date for claim in claims):
        latest = max(claim.date for claim in claims if claim.date)
        last_day = {claim.status for claim in claims if claim.date == latest}
        # Within one day, the order is that of a record's life.
        furthest = {status for status in last_day if status.withdraws} or last_day - {Status.PROPOSED} or last_day
        if len(furthest) == 1:
            return furthest.pop()
    if all(_ARROW.search(claim.lead) for claim in claims[1:]):
        return claims[-1].status
    withdrawn = [status for status in statuses if status.withdraws]
    if withdrawn == statuses and len(statuses) == 2:
        return Status.SUPERSEDED if any(map(_names_successor, claims)) else statuses[0]
    pairs = itertools.pairwise(claims)
    if len(statuses) > 3 or any(
        a.span == b.span and a.status != b.status and _EITHER.fullmatch(b.lead.strip(" *_`[]\"'")) for a, b in pairs
    ):
        return Status.NONE
    if any(map(_names_successor, claims)):
        return Status.SUPERSEDED
    if len(statuses) == 2 and withdrawn and set(statuses) != {Status.ACCEPTED, Status.REJECTED}:
        return withdrawn[0]
    return Status.NONE


def _names_successor(claim: Claim) -> bool:
    return claim.status is Status.SUPERSEDED and bool(references_in(claim.rest))


def _notices(outline: Outline, words: Vocabulary, taken: set[int]) -> list[Claim]:
    """A banner or a label can withdraw a record. It can never accept one."""
    spans = [
        Span(field.start, 0, f"superseded by {', '.join(field.values[:20])}")
        for field in outline.front.fields
        if field.key in _SUCCESSOR_KEYS and field.values
    ]
    title = outline.lines[outline.title_line].text[:1000] if outline.title_line is not None else ""
    spans += (
        Span(outline.title_line or 0, mark.start(), mark[0])
        for mark in re.finditer(r"[\[(][^\[\]()]{5,80}[\])](?!\()", title)
    )
    links = set()
    for section in outline.sections:
        if (section.start < outline.header_stop and section.level == 0) or (
            section.role is Role.LINKS and not section.above
        ):
            lines = [Span(at, 0, text[:1000]) for at, text in outline.text_lines(section) if at not in taken]
            spans += lines
            links |= {span.line for span in lines if section.level}
    notices = []
    for span in [span for span in spans if _NOTICE.search(fold(span.text))][:_MOST_LINES]:
        for claim in claims_in(span, span.text, words, opens=False)[:1]:
            speaks_of_itself = re.search(r"(?i)\bthis\b", claim.lead) or not re.search(r"[^\W_]", claim.rest)
            opens_line = not re.search(r"[^\W\d_]", re.sub(r"(?i)note|warning|important", "", claim.lead))
            if claim.status.withdraws and (
                (_names_successor(claim) and opens_line) or (speaks_of_itself and span.line not in links)
            ):
                notices.append(claim)
    return notices


def _problem(stated: list[Finding], notices: list[Claim]) -> str:
    quoted = [(f.place.spans[0].line, " ".join(span.text.strip() for span in f.place.spans[:3])) for f in stated]
    quoted += [(notice.span.line, notice.span.text) for notice in notices]
    said = [f'"{shorten(plain(text).strip("*_:| "), 60)}"' for _, text in quoted[:3]]
    if len(said := list(dict.fromkeys(said))) > 1:
        return f"line {quoted[0][0] + 1}: its statuses {' and '.join(said)} disagree, so it counts as none"
    # A word that the settings map to `none` was told, and needs no warning.
    if not said or any(claim.status is Status.NONE and not claim.rest.strip(" *_\"'") for claim in stated[0].claims):
        return ""
    return f"line {quoted[0][0] + 1}: its status {said[0]} can't be told, so it counts as none"
