"""Works out where every record stands."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from gitwhy.decisions.authority import Bearing, Ruling, accepted_text, in_order, rule, says_accepted
from gitwhy.decisions.model import Acceptance, Authority, Currency, Standing
from gitwhy.decisions.scope import Scope
from gitwhy.decisions.supersession import succession
from gitwhy.events.event import Event, Verb
from gitwhy.ledger.scoping import Scoper
from gitwhy.ledger.tracing import Tracer
from gitwhy.ledger.versions import Versions
from gitwhy.ledger.view import View
from gitwhy.records.document import Document, Record, Reference, Status, Text
from gitwhy.records.naming import name_of_record, number_of


class Assessment(NamedTuple):
    standings: list[Standing]
    cycles: list[list[str]]


def title_of(path: str, document: Document) -> str:
    """A bare number opens many real titles, so it only counts as numbering if it is the record's own."""
    title = re.sub(rf"^0*{number_of(path)} +(?=\S)", "", document.title)
    return (
        title
        or re.sub(r"[-_]+", " ", re.sub(r"(?i)^(?:adr)?[\W\d_]*", "", name_of_record(path))).capitalize()
        or name_of_record(path)
    )


class Assessor:
    def __init__(self, view: View, events: Sequence[Event]) -> None:
        self._view = view
        self._events = events
        self._follows = {event.id: event.after for event in view.project.event_log.events}
        self._unshared = set(view.project.event_log.unshared)
        self._versions = Versions(view)
        self._tracer = Tracer(view, self._versions)
        self._scoper = Scoper(view)

    def assess(self) -> Assessment:
        records = self._view.records
        bearings = self._tracer.bearings(self._events)
        standings = {path: self._standing(record, bearings.get(path, [])) for path, record in records.items()}
        claims = {
            path: each.supersedes
            for path, each in standings.items()
            if each.supersedes and self._was_accepted(each, bearings.get(path, []))
        }
        successors, cycles = succession(claims)
        for older, newer in successors.items():
            standing = standings[older]
            standings[older] = standing._replace(
                authority=Authority.WITHDRAWN,
                withdrawn_as=standing.withdrawn_as or Currency.SUPERSEDED,
                superseded_by=standing.superseded_by or records[newer[0]].id,
            )
        return Assessment(list(standings.values()), [[records[path].id for path in cycle] for cycle in cycles])

    def _standing(self, record: Record, bearings: list[Bearing]) -> Standing:
        ruling = rule(record, bearings, self._follows)
        confirm = ruling.winner if ruling.authority is Authority.ACCEPTED else None
        by_commit = self._versions.acceptance(record) if says_accepted(record.committed) else None
        binding = accepted_text(record, confirm) if ruling.authority is Authority.ACCEPTED else record.settled
        shown = self._shown(record, ruling, binding)
        subject = confirm.record if confirm and not binding else None
        quoted = subject or shown.document
        says = binding.document if binding else Document()
        supersedes = self._linked(record, says.supersedes)
        if subject and confirm:
            supersedes = [self._tracer.today(path, confirm.commit) for path in subject.supersedes]
        return Standing(
            id=record.id,
            path=record.path,
            title=subject.title if subject and subject.title else title_of(record.path, shown.document),
            status=shown.document.status,
            authority=ruling.authority,
            withdrawn_as=ruling.withdrawn_as,
            acceptance=self._acceptance(ruling, by_commit),
            blob=shown.blob,
            decision=quoted.decision,
            rationale=quoted.rationale,
            scope=self._scope(record, ruling, binding, by_commit),
            uncommitted=record.working is not None,
            text_changed=subject is not None,
            supersedes=tuple(path for path in supersedes if path in self._view.records and path != record.path),
            superseded_by=self._successor(record, ruling, shown),
            events=tuple(event.id for event in in_order((bearing.event for bearing in bearings), self._follows)),
            applying=tuple(event.id for event in ruling.applying),
            contested=_contest(ruling),
            unshared=ruling.winner is not None and ruling.winner.id in self._unshared,
            opposes=tuple((path, each.quote) for each in says.conflicts_with for path in self._linked(record, [each])),
            chosen=says.chosen,
            ruled_out=says.ruled_out,
            mined_from=record.latest.document.mined_from,
        )

    @staticmethod
    def _shown(record: Record, ruling: Ruling, binding: Text | None) -> Text:
        """An uncommitted edit is shown for a candidate, or where a command made it. It never poses as a ruling."""
        left_with = ruling.winner.record.status if ruling.winner and ruling.winner.record else None
        if ruling.authority is Authority.ACCEPTED and binding:
            return binding
        by_working_file = left_with is not None and left_with != record.settled.document.status
        return record.latest if ruling.authority is Authority.CANDIDATE or by_working_file else record.settled

    @staticmethod
    def _acceptance(ruling: Ruling, by_commit: Acceptance | None) -> Acceptance | None:
        confirms = [event for event in ruling.applying if event.verb is Verb.CONFIRM]
        event = ruling.winner if ruling.winner in confirms else next(reversed(confirms), None)
        if event and event.record:
            return Acceptance(event.name, event.email, event.at, event.commit or None, event.id, event.record.digest)
        return by_commit

    def _scope(self, record: Record, ruling: Ruling, binding: Text | None, by_commit: Acceptance | None) -> Scope:
        changes = self._versions.changes(record.path)
        birth = changes[-1].commit.oid if changes else None
        confirmed_at = (
            event.commit for event in ruling.applying if self._view.history.number(event.commit) is not None
        )
        since = (by_commit and by_commit.commit) or next(confirmed_at, None) or birth
        subject = ruling.winner.record if ruling.winner and ruling.winner.verb is Verb.CONFIRM else None
        declared = binding.document.scope if binding else subject.scope if subject else ()
        named = set(subject.named if subject and (not binding or binding.blob == subject.blob) else ())
        if binding and all(entry.startswith("!") for entry in declared):
            named.update(self._scoper.named(record.path, binding.document.mentions, since))
        return self._scoper.scope(
            record.path, declared, sorted(named), since or self._view.tip, birth or self._view.tip
        )

    def _linked(self, record: Record, references: Sequence[Reference]) -> list[str]:
        found = (self._view.catalog.linked(record.path, reference) for reference in references)
        return list(dict.fromkeys(path for path in found if path and path != record.path))

    def _successor(self, record: Record, ruling: Ruling, shown: Text) -> str | None:
        if ruling.authority is not Authority.WITHDRAWN:
            return None
        recorded = (
            [self._tracer.today(ruling.winner.successor, ruling.winner.commit)]
            if ruling.winner and ruling.winner.successor
            else []
        )
        paths = [*recorded, *self._linked(record, shown.document.superseded_by)]
        return next((self._view.records[path].id for path in paths if path in self._view.records), None)

    def _was_accepted(self, standing: Standing, bearings: list[Bearing]) -> bool:
        """Whether it is in force, or was until it was withdrawn."""
        if standing.authority is Authority.CANDIDATE or standing.withdrawn_as is Currency.REJECTED:
            return False
        if standing.acceptance:
            return True
        seen = self._versions.statuses(standing.path)
        last = next((status for status in seen if status and not status.withdraws), None)
        confirmed_as = [
            each.event.record.status for each in bearings if each.event.verb is Verb.CONFIRM and each.event.record
        ]
        # One that history only knows as superseded, as in a shallow clone, was in force before it was replaced.
        return last is Status.ACCEPTED or last in confirmed_as or set(seen) == {Status.SUPERSEDED}


def _contest(ruling: Ruling) -> str:
    if not (ruling.overruled and ruling.winner):
        return ""
    return (
        f"{ruling.overruled.name} confirmed it on {ruling.overruled.at[:10]} and {ruling.winner.name} withdrew it on "
        f"{ruling.winner.at[:10]}, neither knowing of the other; the withdrawal holds"
    )
