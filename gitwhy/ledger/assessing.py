"""Gathers the facts about each record, and has the rules in `decisions/` say where it stands."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from gitwhy.cache.cached import cached_each
from gitwhy.context.snapshot import Snapshot
from gitwhy.decisions.acceptance import acceptances
from gitwhy.decisions.assessment import (
    ScopeSource,
    confirmed_state,
    relations_of,
    scope_source,
    standing_of,
    summary_of,
)
from gitwhy.decisions.authority import Ruling, is_local_only, rule
from gitwhy.decisions.identity import follow_record
from gitwhy.decisions.ordering import Follows, follows_of, in_order
from gitwhy.decisions.standing import Acceptance, Authority, Standing
from gitwhy.decisions.supersession import claims_once_accepted
from gitwhy.decisions.vouching import RecordEvent, can_decide, describes, is_unverified, says_accepted
from gitwhy.events.event import Event, RecordState
from gitwhy.lazy import cached_property
from gitwhy.ledger.placing import Placement, Placer
from gitwhy.ledger.references import References
from gitwhy.ledger.scoping import ResolvedScope, Scoper
from gitwhy.ledger.versions import Versions
from gitwhy.records.document import Check, Record, RecordReference

_UNCONFIRMED = "the record was edited since it was confirmed, and this clone lacks that text; confirm it again"
# Old versions are read for this many records at a time, which bounds the memory that they take.
_RECORDS_AT_ONCE = 100


class Assessment(NamedTuple):
    """Where a record stands before any other supersedes it."""

    standing: Standing
    replaces: tuple[str, ...]
    """The records that it withdraws, if it is or was in force."""


class Assessor:
    """Assesses the records of one revision."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.cache = snapshot.cache
        self.cache_key = snapshot
        self._snapshot = snapshot
        self._history = snapshot.history
        self._events = snapshot.events
        self._ids = {path: record.id for path, record in snapshot.records.items()}
        self.versions = Versions(snapshot.tree, snapshot.history, snapshot.records, snapshot.committed.settings)
        self._references = References(snapshot.repo, snapshot.catalog, snapshot.committed, self.versions)
        self._scoper = Scoper(snapshot.tree, snapshot.history)

    @cached_each("Assessing records")
    def assess(self, paths: list[str]) -> Iterator[tuple[str, Assessment]]:
        """Assesses the records at some paths."""
        snapshot = self._snapshot
        # Git reads the history while the comments are read.
        self._history.prefetch_changes()
        citations = snapshot.marks.citations_in_tree(snapshot.tree)
        self._history.read_all_changes()
        events = self._events_by_record()
        for position, path in enumerate(paths):
            if position % _RECORDS_AT_ONCE == 0:
                self.versions.prefetch(paths[position : position + _RECORDS_AT_ONCE])
            yield path, self._assess(snapshot.records[path], events[path], citations.get(path, ()))

    def scope(
        self,
        path: str,
        source: ScopeSource,
        cited: Sequence[str],
        by_commit: Acceptance | None,
        events: Sequence[Event] = (),
    ) -> ResolvedScope:
        """A record's scope. It dates from its acceptance, else its first event in this history, else its birth."""
        changes = self.versions.changes(path)
        birth = changes[-1].commit.oid if changes else None
        starts = [by_commit.commit if by_commit else None, *(event.commit for event in events)]
        since = next((commit for commit in starts if self._history.number(commit) is not None), birth)
        return self._scoper.resolve(path, source, cited, since, birth)

    def replaced_by(self, path: str, reference: RecordReference) -> str | None:
        """The record that the one at `path` means by a claim to supersede."""
        return self._references.meant(path, reference)

    @cached_property
    def follows(self) -> Follows:
        """What each event follows."""
        return follows_of(self._events.log.events)

    def _assess(self, record: Record, events: Sequence[RecordEvent], cited: Sequence[str]) -> Assessment:
        approvals = self._events.approvals
        ruling = rule(record, events, self.follows, approvals)
        by_commit = self.versions.acceptance(record) if says_accepted(record.committed) else None
        deciding = [placed.event for placed in ruling.applying if can_decide(placed, approvals)]
        scope, _ = self.scope(record.path, scope_source(record, ruling), cited, by_commit, deciding)
        relations = relations_of(record, ruling, partial(self._linked, record), self._path_today)
        standing = standing_of(record, ruling, acceptances(ruling, by_commit, approvals), scope, relations, self._ids)
        standing = standing._replace(
            events=tuple(event.id for event in in_order((placed.event for placed in events), self.follows)),
            unverified=tuple(summary_of(each.event) for each in events if is_unverified(each, record, approvals)),
            local_only=is_local_only(record, events, self.follows, approvals),
            unshared=any(placed.event.id in self._unshared for placed in ruling.applying[-1:]),
            edited_at=self._edited_at(standing),
        )
        if confirmed := confirmed_state(record, ruling):
            standing = standing._replace(checks=self._confirmed_checks(record, confirmed))
        replaces = standing.supersedes if ruling.authority is Authority.ACCEPTED else ()
        if standing.supersedes and ruling.authority is Authority.WITHDRAWN:
            trusted = [placed.event for placed in events if can_decide(placed, approvals)]
            accepted = self._replaced_while_in_force(record, ruling, trusted)
            replaces = tuple(path for path in standing.supersedes if path in accepted)
        return Assessment(standing, replaces)

    def _events_by_record(self) -> dict[str, list[RecordEvent]]:
        events, records = self._events, self._snapshot.records
        subjects = {event: event.record for event in events.listed if event.record}
        found = defaultdict(list)
        for event, (path, lapsed) in self._place(subjects).items():
            if path:
                signers = events.signatures.signers.get(event.id, ())
                is_described = self._describes_a_commit(subjects[event], records[path])
                found[path].append(RecordEvent(event, lapsed, signers, events.is_own(event), is_described))
        return found

    @cached_each("Placing events")
    def _place(self, events: list[Event]) -> Iterator[tuple[Event, Placement]]:
        placer = Placer(self._history, self.versions, self._snapshot.records)
        self.versions.prefetch({event.record.path for event in events if event.record})
        yield from ((event, placer.place(event.record, event.commit)) for event in events if event.record)

    def _describes_a_commit(self, subject: RecordState, record: Record) -> bool:
        changes = self.versions.changes(record.path)
        older = (self.versions.document(change.path, change.blob) for change in changes if not change.ends)
        is_as_now = record.committed is not None and describes(subject, record.committed.document)
        return is_as_now or any(describes(subject, document) for document in older if document)

    def _edited_at(self, standing: Standing) -> str:
        accepted = standing.acceptance.blob if standing.acceptance else ""
        changes = self.versions.changes(standing.path) if accepted not in ("", standing.blob) else []
        edits = (change for change in changes if change.blob == standing.blob != change.old_blob)
        is_older = any(change.blob == accepted for change in changes)
        return next((change.commit.date for change in edits if is_older), "")

    def _confirmed_checks(self, record: Record, confirmed: RecordState) -> tuple[Check, ...]:
        """The checks of a text that was confirmed, and has been edited since."""
        if document := self.versions.document(confirmed.path, confirmed.blob):
            return document.checks
        return tuple(check._replace(fault=_UNCONFIRMED) for check in record.settled.document.checks)

    def _replaced_while_in_force(self, record: Record, ruling: Ruling, events: Sequence[Event]) -> set[str | None]:
        versions = self.versions
        source = claims_once_accepted(
            ruling, events, versions.earlier(record.path), lambda each: versions.document(each.path, each.blob)
        )
        if isinstance(source, Event):
            return {
                self._path_today(path, source.commit) for path in (source.record.supersedes if source.record else ())
            }
        return {self.replaced_by(record.path, reference) for reference in source.supersedes} if source else set()

    @cached_property
    def _unshared(self) -> set[str]:
        return set(self._events.log.unshared)

    def _linked(self, record: Record, reference: RecordReference) -> str | None:
        if reference in record.settled.document.supersedes:
            return self.replaced_by(record.path, reference)
        return self._snapshot.catalog.linked(record.path, reference)

    def _path_today(self, path: str, commit: str) -> str:
        """The name that a record had at `commit`, followed through renames."""
        return follow_record(self.versions, path, self._history.number(commit)).path or path
