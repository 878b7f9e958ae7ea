"""One status from the claims of one place."""

from itertools import pairwise

from gitwhy.records.document import Status
from gitwhy.records.references import references_in
from gitwhy.records.status.claims import Claim
from gitwhy.text.patterns import pattern

_MOST_STATUSES = 3  # More is a template's list of choices.
_ARROW = pattern(r"→|⇒|->|=>|\bthen\b")
_EITHER = pattern(r"[|/]|or")


def settle(every_claim: list[Claim]) -> Status:
    """Returns the status that the claims give if they agree or have an order, and otherwise `NONE`."""
    claims = deciding(every_claim)
    statuses = list(dict.fromkeys(claim.status for claim in claims))
    if len(statuses) < 2:
        return statuses[0] if statuses else Status.NONE
    if latest := _latest(claims):
        return latest
    if all(_ARROW.search(claim.lead) for claim in claims[1:]):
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


def deciding(claims: list[Claim]) -> list[Claim]:
    """Returns the claims that tell what was decided, or, if there are none, those that tell how far the work is."""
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
        one.span == other.span and one.status != other.status and _EITHER.fullmatch(other.lead.strip(" *_`[]\"'"))
        for one, other in pairwise(claims)
    )
