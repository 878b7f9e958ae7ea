"""Gathers the facts about one record, and has the rules in `decisions/` say where it stands."""

from collections.abc import Sequence
from functools import cached_property, partial
from typing import NamedTuple

from gitwhy.context.snapshot import Snapshot
from gitwhy.decisions.assessment import ScopeSource, relations_of, scope_source, standing_of, was_in_force
from gitwhy.decisions.authority import RecordEvent, in_order, rule, says_accepted
from gitwhy.decisions.identity import follow_record
from gitwhy.decisions.standing import Acceptance, Standing
from gitwhy.events.event import Event
from gitwhy.ledger.scoping import ResolvedScope, Scoper, TreeFacts
from gitwhy.ledger.versions import Versions
from gitwhy.records.document import Record, Reference


class Grounds(NamedTuple):
    """What an assessment took from beyond its own record. It holds until one of these changes."""

    paths: list[str]
    """The documents whose history was read."""
    commits: list[str]
    """The commits that its events were made at."""
    prefixes: list[str]
    """The places from which a rename could carry its scope further."""
    links: list[tuple[Reference, str | None]]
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
        relations = relations_of(
            record, ruling, partial(self._linked, record.path, grounds), partial(self._today, grounds)
        )
        standing = standing_of(record, ruling, by_commit, scope, relations, self._ids)._replace(
            events=tuple(event.id for event in in_order(events, follows)),
            unshared=ruling.winner is not None and ruling.winner.id in self._unshared,
        )
        replaces = standing.supersedes
        if replaces and not was_in_force(standing, events, partial(self.versions.statuses, record.path)):
            replaces = ()
        return Assessment(standing, replaces, grounds)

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

    @cached_property
    def _follows(self) -> dict[str, tuple[str, ...]]:
        return {event.id: event.after for event in self._snapshot.event_log.events}

    @cached_property
    def _unshared(self) -> set[str]:
        return set(self._snapshot.event_log.unshared)

    def _linked(self, source: str, grounds: Grounds, reference: Reference) -> str | None:
        path = self._snapshot.catalog.linked(source, reference)
        grounds.links.append((reference, path))
        return path

    def _today(self, grounds: Grounds, path: str, commit: str) -> str:
        """The name that a record had at `commit`, followed through renames."""
        trail = follow_record(self.versions, path, self._history.number(commit))
        grounds.paths.extend(trail.names)
        return trail.path or path
