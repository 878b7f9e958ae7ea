"""Who accepted or withdrew a record, and when. A record's staleness counts from its latest acceptance."""

from gitwhy.decisions.authority import Ruling
from gitwhy.decisions.standing import Acceptance
from gitwhy.decisions.vouching import STATUS_AFTER
from gitwhy.events.event import Event, Verb
from gitwhy.settings import Approvals


def acceptances(ruling: Ruling, by_commit: Acceptance | None, approvals: Approvals) -> list[Acceptance]:
    """A record's acceptances, the one that counts first. The others hold for code that its author never saw.

    Anyone's confirm of a record that a commit accepted resets its staleness. With approvers, only theirs does.
    """
    confirms = [
        placed.event
        for placed in reversed(ruling.applying)
        if placed.event.verb is Verb.CONFIRM and (placed.signers or not approvals.signers or by_commit is None)
    ]
    if by_commit is None:
        confirms.sort(key=lambda event: event != ruling.winner)
    return [*map(_confirmed, confirms), *([by_commit] if by_commit and not ruling.required else [])]


def signed_by(ruling: Ruling, blob: str) -> tuple[str, ...]:
    """The approvers who confirmed this very text, each once."""
    first_names, known = [], set[str]()
    for event, _, signers, *_ in ruling.applying:
        if signers and event.verb is Verb.CONFIRM and event.record and event.record.blob == blob:
            first_names += [] if known.intersection(signers) else [signers[0]]
            known.update(signers)
    return tuple(first_names)


def withdrawal_reason(ruling: Ruling) -> str:
    """The message of the event that withdrew a record, or of the last one that says what the committed file says."""
    withdrawals = (each.event for each in reversed(ruling.applying) if STATUS_AFTER[each.event.verb].withdraws)
    event = ruling.winner or next(withdrawals, None)
    return event.message if event and ruling.withdrawn_as else ""


def _confirmed(event: Event) -> Acceptance:
    blob, digest = (event.record.blob, event.record.digest) if event.record else ("", "")
    return Acceptance(event.name, event.email, event.at, event.commit or None, event.id, digest, event.message, blob)
