"""What a person is told of the events that don't count for the team, and of what would make them count."""

import shlex
from collections.abc import Iterator

from gitwhy.answers.types import DecisionRow, EventRow
from gitwhy.text.dates import day_of
from gitwhy.text.words import count

_SHOWN = 3
_DONE = {"confirm": "confirmed", "deprecate": "deprecated", "supersede": "superseded", "dismiss": "dismissed"}


def verification_notes(row: DecisionRow) -> Iterator[str]:
    """Yields a sentence or two on each of a record's events that the team's ruling doesn't rest on."""
    required, unverified = row.get("approvals_required", 0), row.get("unverified", [])
    if row.get("local_only"):
        how = "its edit is committed" if row.get("uncommitted") else "a commit says the same, or an approver signs it"
        yield f"This holds only in this clone. Others don't see it until {how}."
    for event in row.get("pending", []):
        yield f"Awaits more approvals: {what_happened(event)}. {remedy(event['type'], row['id'], required)}."
    for event in unverified[-_SHOWN:]:
        yield f"Unverified, so ignored: {what_happened(event)}. {remedy(event['type'], row['id'], required)}."
    if earlier := row.get("unverified_total", len(unverified)) - len(unverified[-_SHOWN:]):
        yield f"And {count(earlier, 'earlier unverified event')}, which `git why doctor` lists."


def what_happened(event: EventRow) -> str:
    """Returns words such as "deprecated by Ann on 2025-03-04"."""
    return f"{_DONE[event['type']]} by {event['by']} on {day_of(event['at'])}"


def remedy(verb: str, record_id: str, required: int) -> str:
    """Returns what would make an event count for the team."""
    command = f"git why decision {verb} {shlex.quote(record_id)}{' NEW' if verb == 'supersede' else ''}"
    if required:
        return f"To make it count, {count(required, 'approver')} must run `{command}`"
    return f"To make it count, run `{command}` and commit the edit, or have an approver run it"
