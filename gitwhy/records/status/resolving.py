"""Makes one status of the claims in one place."""

from datetime import date
from itertools import pairwise

from gitwhy.records.document import Status
from gitwhy.records.references import references_in
from gitwhy.records.status.claims import Claim
from gitwhy.text.patterns import pattern

_MOST_STATUSES = 3  # More is a template's list of choices.
_ARROW = pattern(r"→|⇒|->|=>|\bthen\b")
_EITHER = pattern(r"[|/]|or")
_RECALLING = pattern(r"\b(?:originally|initially|first|previously|formerly|was)\W*$")
_SAYS_MORE = pattern(r"[^\w.;|]*\w")
_STAGES = {Status.NONE: 0, Status.PROPOSED: 1, Status.ACCEPTED: 2}
_WITHDRAWN_STAGE = 3


def stage_of(status: Status) -> int:
    """Returns how far into a record's life a status comes: proposed, then accepted, then withdrawn."""
    return _STAGES.get(status, _WITHDRAWN_STAGE)


def resolve_history(all_claims: list[Claim]) -> Status:
    """Returns the latest status of a history. Without dates, its end is the one that is further from the proposal."""
    claims = without_progress(all_claims)
    if not claims:
        return Status.NONE
    first, last = claims[0], claims[-1]
    if first.date and last.date and first.date != last.date:
        is_newest_first = first.date > last.date
    else:
        is_newest_first = stage_of(first.status) > stage_of(last.status)
    in_order = claims[::-1] if is_newest_first else claims
    if all(claim.date for claim in claims):
        in_order = sorted(in_order, key=lambda claim: claim.date or date.min)
    return in_order[-1].status


def resolve(all_claims: list[Claim]) -> Status:
    """Returns the status that the claims give if they agree or have an order, and otherwise `NONE`."""
    claims = without_progress(all_claims)
    if len({claim.status for claim in claims}) > 1 and (latest := _latest(claims)):
        return latest
    if not _offers_a_choice(claims):
        claims = [claim for claim in claims if not _is_a_remark(claim, claims[0])]
    statuses = list(dict.fromkeys(claim.status for claim in claims))
    if len(statuses) < 2:
        return statuses[0] if statuses else Status.NONE
    if all(_ARROW.search(claim.preceding) for claim in claims[1:]):
        return claims[-1].status
    withdrawn = [status for status in statuses if status.withdraws]
    both_withdraw = len(withdrawn) == len(statuses) == 2
    if not both_withdraw and (len(statuses) > _MOST_STATUSES or _offers_a_choice(claims)):
        return Status.NONE
    if any(map(names_successor, claims)):
        return Status.SUPERSEDED
    # A withdrawal comes after the other status, except that an accepted record isn't later rejected.
    if len(statuses) == 2 and withdrawn and set(statuses) != {Status.ACCEPTED, Status.REJECTED}:
        return withdrawn[0]
    return Status.NONE


def _is_a_remark(claim: Claim, first: Claim) -> bool:
    """Returns whether a later claim only mentions an earlier status, or is about a rejected option.

    A bare word, as in "Accepted (draft)", is not such a remark: it leaves the status in doubt.
    """
    is_about_an_option = first.status is Status.ACCEPTED and claim.status is Status.REJECTED
    if not (is_about_an_option or stage_of(claim.status) < stage_of(first.status)) or _ARROW.search(claim.preceding):
        return False
    if claim.date and (claim.date > first.date if first.date else is_about_an_option):
        return False
    return bool(claim.date or _RECALLING.search(claim.preceding) or _SAYS_MORE.match(claim.rest))


def without_progress(claims: list[Claim]) -> list[Claim]:
    """Returns the claims without those about progress, such as "implemented", unless there are no others."""
    return [claim for claim in claims if not claim.word.progress] or claims


def names_successor(claim: Claim) -> bool:
    """Returns whether a claim says which record replaces this one."""
    return claim.status is Status.SUPERSEDED and bool(references_in(claim.rest))


def _latest(claims: list[Claim]) -> Status | None:
    """Returns the last status of a history, if every claim has a date and the last day's are in a clear order."""
    dates = [claim.date for claim in claims if claim.date]
    if len(dates) < len(claims):
        return None
    last_date = max(dates)
    last_day = {claim.status for claim in claims if claim.date == last_date}
    # Within one day, the order is that of a record's life.
    furthest = {status for status in last_day if status.withdraws} or last_day - {Status.PROPOSED} or last_day
    return furthest.pop() if len(furthest) == 1 else None


def _offers_a_choice(claims: list[Claim]) -> bool:
    """Returns whether two claims stand side by side, as in "Accepted | Rejected"."""
    return any(
        one.span == other.span and one.status != other.status and _EITHER.fullmatch(other.preceding.strip(" *_`[]\"'"))
        for one, other in pairwise(claims)
    )
