"""What `doctor` finds in the events: those that don't count for the team, and the signatures that records lack."""

from collections.abc import Iterator

from gitwhy.actions.record_findings import DoctorFinding
from gitwhy.answers.rows import event_row
from gitwhy.answers.verification import remedy, what_happened
from gitwhy.decisions.assessment import summary_of
from gitwhy.decisions.standing import Authority, EventSummary, Standing
from gitwhy.ledger.ledger import Ledger
from gitwhy.records.document import Status
from gitwhy.text.words import count


def findings_in_events(ledger: Ledger) -> Iterator[DoctorFinding]:
    """Yields a finding for each such event. Signatures are counted by the working settings, so a team can try them."""
    events, approvals = ledger.snapshot.events, ledger.snapshot.settings.approvals
    own = {event.id: event for event in events.listed if events.is_own(event)}
    required = max(approvals.required, 1)
    for standing in ledger:
        for event_id in standing.applying if standing.local_only else ():
            if event_id in own:
                yield _finding("local_event", standing, summary_of(own[event_id]))
        yield from (_finding("unverified_event", standing, event) for event in standing.unverified)
        is_waiting = standing.authority is Authority.CANDIDATE and standing.status is Status.ACCEPTED
        should_bind = standing.authority is Authority.ACCEPTED or is_waiting
        signed = len(standing.signed_by or standing.pending)
        if approvals.signers and should_bind and signed < required:
            yield DoctorFinding("needs_signing", f"{standing.id} has {signed} of {count(required, 'signature')}")


def _finding(kind: str, standing: Standing, event: EventSummary) -> DoctorFinding:
    how = remedy(event.verb, standing.id, standing.approvals_required)
    return DoctorFinding(kind, f"{standing.id} was {what_happened(event_row(event))}", how)
