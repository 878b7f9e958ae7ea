"""A record that was accepted, and replaces another outright, withdraws it."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from gitwhy.decisions.authority import Ruling
from gitwhy.decisions.standing import Currency
from gitwhy.events.event import Event, Verb
from gitwhy.records.document import Document, Status


class Version(NamedTuple):
    """One committed text of a record."""

    path: str
    blob: str
    status: Status | None
    """None if the clone lacks the text."""
    is_import: bool = False
    """It is in this clone's first commit, so nothing is known of what came before."""


def claims_once_accepted(
    ruling: Ruling,
    events: Sequence[Event],
    versions: Sequence[Version],
    read: Callable[[Version], Document | None],
) -> Document | Event | None:
    """Where to find what a withdrawn record superseded while it was in force: in a text, or in a confirm.

    None if it never was in force. `events` are those that may decide, `versions` are newest first, and `read` gives
    what one of them says.
    """
    if ruling.required:
        return ruling.last_approval
    if ruling.withdrawn_as is Currency.REJECTED:
        return None
    withdrawn = ruling.winner.record if ruling.winner else None
    if withdrawn and withdrawn.status == Status.ACCEPTED:
        # The file was left saying accepted, but what was added to it since was added to a withdrawn record.
        return read(Version(withdrawn.path, withdrawn.blob, Status.ACCEPTED))
    last = next((each for each in versions if each.status and not each.status.withdraws), None)
    if last and last.status is Status.ACCEPTED:
        return read(last)
    for event in reversed(events):
        is_of_last = last is not None and event.record is not None and event.record.status == last.status
        if event.verb is Verb.CONFIRM and (is_of_last or any(event == placed.event for placed in ruling.applying)):
            return event
    first = read(versions[-1]) if versions and last is None else None
    if first and (first.recalls_acceptance or (versions[-1].is_import and first.status is Status.SUPERSEDED)):
        return first
    return None


class Succession(NamedTuple):
    """Which records are withdrawn by others, and which claims go round in a circle."""

    successors: dict[str, list[str]]
    """For each record that is withdrawn, those that replace it."""
    cycles: list[list[str]]


def succession(replaces: Mapping[str, Sequence[str]]) -> Succession:
    """What follows from the claims of the records that were accepted. Claims that form a cycle withdraw nothing."""
    successors: dict[str, list[str]] = {}
    cycles = set()
    reached = {record: _reached(record, replaces) for record in replaces}
    for newer, older_ones in sorted(replaces.items()):
        for older in older_ones:
            if newer in reached.get(older, ()):
                cycles.add(tuple(sorted(each for each in reached[newer] if newer in reached.get(each, ()))))
            else:
                successors.setdefault(older, []).append(newer)
    return Succession(successors, [list(cycle) for cycle in sorted(cycles) if len(cycle) > 1])


def _reached(start: str, replaces: Mapping[str, Sequence[str]]) -> set[str]:
    found: set[str] = set()
    pending = list(replaces[start])
    while pending:
        if (record := pending.pop()) not in found:
            found.add(record)
            pending += replaces.get(record, ())
    return found
