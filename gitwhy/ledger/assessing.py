"""Gathers the facts about one record, and has the rules in `decisions/` say where it stands."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from gitwhy.context.snapshot import Snapshot
from gitwhy.decisions.assessment import ScopeSource, relations_of, scope_source, stand_in, standing_of
from gitwhy.decisions.authority import RecordEvent, Ruling, in_order, rule, says_accepted
from gitwhy.decisions.identity import follow_record
from gitwhy.decisions.standing import Acceptance, Authority, Standing
from gitwhy.decisions.supersession import claims_once_accepted
from gitwhy.events.event import Event, Subject
from gitwhy.lazy import cached_property
from gitwhy.ledger.scoping import ResolvedScope, Scoper, TreeFacts
from gitwhy.ledger.targets import Targets
from gitwhy.ledger.versions import Versions
from gitwhy.records.document import Check, Record, RecordReference

_UNCONFIRMED = "the record was edited since it was confirmed, and this clone lacks that text; confirm it again"


class Grounds(NamedTuple):
    """What an assessment took from beyond its own record. It holds until one of these changes."""

    paths: list[str]
    """The documents whose history was read."""
    commits: list[str]
    """The commits that its events were made at."""
    prefixes: list[str]
    """The places from which a rename could carry its scope further."""
    links: list[tuple[RecordReference, str | None]]
    """The references that were looked up, with the records that they meant."""
    tree: TreeFacts


class Assessment(NamedTuple):
    """Where a record stands before any other supersedes it."""

    standing: Standing
    replaces: tuple[str, ...]
    """The records that it withdraws, if it is or was in force."""
    grounds: Grounds


class Assessor:
    """Assesses the records of one revision."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._history = snapshot.history
        self._ids = {path: record.id for path, record in snapshot.records.items()}
        self.versions = Versions(snapshot)
        self._targets = Targets(snapshot, self.versions)
        self.scoper = Scoper(snapshot.tree, snapshot.history, snapshot.memo)

    def assess(self, record: Record, placed: Sequence[RecordEvent], cited: Sequence[str]) -> Assessment:
        """`placed` are the record's events, and `cited` the files whose comments cite it."""
        events = [each.event for each in placed]
        follows = self._follows if events else {}
        ruling = rule(record, placed, follows)
        by_commit = self.versions.acceptance(record) if says_accepted(record.committed) else None
        resolved = self.scope(record.path, scope_source(record, ruling), cited, by_commit, ruling.applying)
        scope = resolved.scope
        grounds = Grounds(
            paths=sorted(
                {record.path, *(name for c in self.versions.changes(record.path) for name in (c.path, c.other))}
            ),
            commits=sorted({event.commit for event in events}),
            prefixes=sorted({*(each.prefix for each in scope.rules), *scope.moved, *scope.passed}),
            links=[],
            tree=resolved.facts,
        )
        relations = relations_of(record, ruling, partial(self._linked, record, grounds), partial(self._today, grounds))
        standing = standing_of(record, ruling, by_commit, scope, relations, self._ids)._replace(
            events=tuple(event.id for event in in_order(events, follows)),
            unshared=ruling.winner is not None and ruling.winner.id in self._unshared,
        )
        if confirmed := stand_in(record, ruling):
            standing = standing._replace(checks=self._confirmed_checks(record, confirmed))
        replaces = standing.supersedes if ruling.authority is Authority.ACCEPTED else ()
        if standing.supersedes and ruling.authority is Authority.WITHDRAWN:
            accepted = self._replaced_while_in_force(record, ruling, events, grounds)
            replaces = tuple(path for path in standing.supersedes if path in accepted)
        return Assessment(standing, replaces, grounds)

    def _confirmed_checks(self, record: Record, confirmed: Subject) -> tuple[Check, ...]:
        """The checks of a text that was confirmed, and has been edited since."""
        if document := self.versions.document(confirmed.path, confirmed.blob):
            return document.checks
        return tuple(check._replace(fault=_UNCONFIRMED) for check in record.settled.document.checks)

    def _replaced_while_in_force(
        self, record: Record, ruling: Ruling, events: Sequence[Event], grounds: Grounds
    ) -> set[str | None]:
        versions = self.versions
        source = claims_once_accepted(
            ruling, events, versions.earlier(record.path), lambda each: versions.document(each.path, each.blob)
        )
        if isinstance(source, Event):
            paths = source.record.supersedes if source.record else ()
            return {self._today(grounds, path, source.commit) for path in paths}
        return {self._replaced(record, grounds, reference) for reference in source.supersedes} if source else set()

    def scope(
        self,
        path: str,
        source: ScopeSource,
        cited: Sequence[str],
        by_commit: Acceptance | None,
        events: Sequence[Event],
    ) -> ResolvedScope:
        """A record's scope. It dates from its acceptance, else its first event in this history, else its birth."""
        changes = self.versions.changes(path)
        birth = changes[-1].commit.oid if changes else None
        starts = [by_commit.commit if by_commit else None, *(event.commit for event in events)]
        since = next((commit for commit in starts if self._history.number(commit) is not None), birth)
        return self.scoper.resolve(path, source, cited, since, birth)

    def replaced_by(self, path: str, reference: RecordReference) -> str | None:
        """The record that the one at `path` means by a claim to supersede."""
        return self._targets.meant(path, reference, self._snapshot.catalog.linked(path, reference))[0]

    @cached_property
    def _follows(self) -> dict[str, tuple[str, ...]]:
        return {event.id: event.after for event in self._snapshot.event_log.events}

    @cached_property
    def _unshared(self) -> set[str]:
        return set(self._snapshot.event_log.unshared)

    def _linked(self, record: Record, grounds: Grounds, reference: RecordReference) -> str | None:
        if reference in record.settled.document.supersedes:
            return self._replaced(record, grounds, reference)
        return self._read_today(record, grounds, reference)

    def _read_today(self, record: Record, grounds: Grounds, reference: RecordReference) -> str | None:
        path = self._snapshot.catalog.linked(record.path, reference)
        grounds.links.append((reference, path))
        return path

    def _replaced(self, record: Record, grounds: Grounds, reference: RecordReference) -> str | None:
        path, names = self._targets.meant(record.path, reference, self._read_today(record, grounds, reference))
        grounds.paths.extend(names)
        return path

    def _today(self, grounds: Grounds, path: str, commit: str) -> str:
        """The name that a record had at `commit`, followed through renames."""
        trail = follow_record(self.versions, path, self._history.number(commit))
        grounds.paths.extend(trail.names)
        return trail.path or path
