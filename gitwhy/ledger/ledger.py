"""The ledger: every record's standing at one revision."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gitwhy.cache.cached import cached
from gitwhy.context.snapshot import Snapshot
from gitwhy.deadline import OutOfTimeError
from gitwhy.decisions.assessment import superseded
from gitwhy.decisions.scope import Match, for_folder
from gitwhy.decisions.standing import Standing
from gitwhy.decisions.supersession import succession
from gitwhy.events.event import Event, Verb
from gitwhy.lazy import cached_property
from gitwhy.ledger.assessing import Assessor
from gitwhy.problems import Problem, ProblemKind
from gitwhy.settings import FILE
from gitwhy.text.filenames import self_and_folders

RULINGS = "rulings"
"""The name under which an answer lists the ledger as incomplete."""

Matched = tuple[Standing, Match]
"""A record, and how its scope takes in some file."""


class _Contents(NamedTuple):
    standings: dict[str, Standing]
    cycles: list[list[str]]
    episodes: list[Event]
    settled_candidates: list[str]
    unshared: int
    problems: list[Problem]


class Ledger:
    """Where the records stand. If time ran out it holds none of them, and `is_whole` is false."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.cache = snapshot.cache
        self.cache_key = snapshot
        self.is_whole = False
        contents = _Contents({}, [], [], [], 0, [])
        with snapshot.deadline.part(RULINGS):
            contents, self.is_whole = _contents(snapshot), True
        self._standings = contents.standings
        self.paths = list(contents.standings)
        self.ids = [standing.id for standing in self]
        self.cycles = contents.cycles
        """The ids of the records that claim to supersede each other."""
        self.episodes = contents.episodes
        self.settled_candidates = contents.settled_candidates
        """The ids of the mined candidates that were dismissed or written out."""
        self.unshared = contents.unshared
        """How many events no remote has."""
        self.problems = contents.problems
        snapshot.repo.warn(*self.problems)

    def __iter__(self) -> Iterator[Standing]:
        return iter(self._standings.values())

    def require_whole(self) -> None:
        """Raises `OutOfTimeError` unless every record is known. Call it before saying that no record applies."""
        if not self.is_whole:
            raise OutOfTimeError

    def at(self, path: str) -> Standing | None:
        """The standing of the record in this file, or None if it is no record."""
        return self._standings.get(path)

    def called(self, record_id: str) -> Standing | None:
        """The standing of the record with exactly this id, or None if there is none."""
        return next((standing for standing in self if standing.id == record_id), None)

    def at_each(self, paths: Iterable[str]) -> list[Standing]:
        """The standings of those of the files that are records."""
        return [self._standings[path] for path in paths if path in self._standings]

    def with_checks(self) -> list[Standing]:
        """The standings of the records that have checks, whatever their authority."""
        return [standing for standing in self if standing.checks]

    def differing_from(self, other: "Ledger") -> list[Standing]:
        """The standings that another ledger doesn't have exactly as they are here."""
        return [standing for standing in self if other.at(standing.path) != standing]

    def matching(self, path: str) -> list[Matched]:
        """The records whose scope takes in a file."""
        near = {record for prefix in self_and_folders(path) for record in self._by_prefix.get(prefix, ())}
        return [(standing, match) for standing in self.at_each(sorted(near)) if (match := standing.scope.match(path))]

    def matching_folder(self, folder: str, files: Iterable[str]) -> list[Matched]:
        """The records that take in any of a folder's files, each once."""
        found: dict[str, Matched] = {}
        for path in files if self._by_prefix else ():
            for standing, match in self.matching(path):
                found.setdefault(standing.id, (standing, for_folder(match, folder)))
        return list(found.values())

    def governed(self, path: str) -> bool:
        """Whether any record governs a file."""
        self.require_whole()
        return any(standing.governs for standing, _ in self.matching(path))

    @cached_property
    def _by_prefix(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for standing in self:
            for prefix in standing.scope.prefixes:
                found[prefix].append(standing.path)
        return found


@cached
def _contents(snapshot: Snapshot) -> _Contents:
    assessed = Assessor(snapshot).assess(snapshot.records)
    standings = {path: each.standing for path, each in assessed.items()}
    successors, cycles = succession({path: each.replaces for path, each in assessed.items() if each.replaces})
    for older, newer in successors.items():
        standings[older] = superseded(standings[older], assessed[newer[0]].standing)
    events = snapshot.events
    dismissed = {event.candidate for event in events.listed if event.verb is Verb.DISMISS and event.candidate}
    problems = [*snapshot.loaded.problems, *events.log.problems, *events.signatures.problems]
    if snapshot.settings != snapshot.committed.settings and snapshot.records:
        message = f"{FILE} has uncommitted changes, which accept nothing until they are committed"
        problems.append(Problem(ProblemKind.UNCOMMITTED_SETTINGS, FILE, message))
    return _Contents(
        standings=standings,
        cycles=[[standings[path].id for path in cycle] for cycle in cycles],
        episodes=[event for event in events.listed if event.episode],
        settled_candidates=sorted(dismissed.union(*(standing.mined_from for standing in standings.values()))),
        unshared=len(events.log.unshared),
        problems=problems,
    )
