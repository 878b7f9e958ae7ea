"""Putting the ledger's index together: whole if there is time, and else from what is certain."""

import contextlib
from collections import defaultdict
from collections.abc import Mapping

from gitwhy.cache.memo import digest
from gitwhy.context.snapshot import Snapshot
from gitwhy.deadline import OutOfTimeError
from gitwhy.decisions.assessment import Relations, scope_source, standing_of, superseded, surely_in_force
from gitwhy.decisions.authority import Ruling
from gitwhy.decisions.standing import Authority
from gitwhy.decisions.supersession import succession
from gitwhy.events.event import Verb
from gitwhy.ledger.index import NOTHING_KNOWN, EventFacts, LedgerIndex
from gitwhy.ledger.scoping import Scoper
from gitwhy.ledger.shelf import fetch, shelve
from gitwhy.ledger.untouched import keep_index, untouched_index
from gitwhy.ledger.worksheet import Summary, summary_of, worksheet_of
from gitwhy.problems import Problem, ProblemKind
from gitwhy.settings import FILE


def build(snapshot: Snapshot) -> LedgerIndex:
    """The index of a revision. It is not whole if time ran out."""
    with contextlib.suppress(OutOfTimeError):
        if index := untouched_index(snapshot):
            return index
    try:
        snapshot.expect_records()
        records, facts = snapshot.records, _event_facts(snapshot)
    except OutOfTimeError:
        return NOTHING_KNOWN
    with contextlib.suppress(OutOfTimeError):
        return _whole_index(snapshot, facts)
    try:
        certain = _certain_summaries(snapshot)
    except OutOfTimeError:
        certain = {}
    return _index(snapshot, certain, facts)._replace(is_whole=False, unknown=len(records) - len(certain))


def _whole_index(snapshot: Snapshot, facts: EventFacts) -> LedgerIndex:
    if not snapshot.records:
        return _index(snapshot, {}, facts)
    sheet = worksheet_of(snapshot)
    index = _index(snapshot, {path: sheet.entries[path].summary for path in snapshot.records}, facts)
    keep_index(snapshot, sheet, index)
    return index


def _event_facts(snapshot: Snapshot) -> EventFacts:
    def read() -> EventFacts:
        events, log = snapshot.events, snapshot.event_log
        episodes = [event for event in events if event.episode]
        dismissed = [event.candidate for event in events if event.verb is Verb.DISMISS and event.candidate]
        return EventFacts(episodes, dismissed, len(log.unshared), log.problems)

    return snapshot.memo.remember(EventFacts, snapshot.slot("event facts"), snapshot.events_key, read)


def _certain_summaries(snapshot: Snapshot) -> dict[str, Summary]:
    """The records that govern some files whatever the history holds, each with only that part of its scope."""
    scoper = Scoper(snapshot.tree, snapshot.history, snapshot.memo)
    accepted = Ruling(Authority.ACCEPTED)
    snapshot.tree.expect_many_look_ups()
    found = {}
    for record in surely_in_force(list(snapshot.records.values()), snapshot.events, snapshot.catalog.linked):
        if scope := scoper.without_history(record.path, scope_source(record, accepted)):
            standing = standing_of(record, accepted, None, scope, Relations(), {})
            found[record.path] = summary_of(snapshot.memo, standing, replaces=())
    return found


def _index(snapshot: Snapshot, summaries: Mapping[str, Summary], facts: EventFacts) -> LedgerIndex:
    ids = {path: snapshot.records[path].id for path in summaries}
    names = {path: summary.standing for path, summary in summaries.items()}
    successors, cycles = succession({path: each.replaces for path, each in summaries.items() if each.replaces})
    replaced = fetch(snapshot.memo, (names[older] for older in successors))
    for older, newer in successors.items():
        names[older] = shelve(snapshot.memo, superseded(replaced[names[older]], ids[newer[0]]))
    by_prefix = defaultdict(list)
    for index, summary in enumerate(summaries.values()):
        for prefix in summary.prefixes:
            by_prefix[prefix].append(index)
    settled = sorted({*facts.dismissed, *(each for summary in summaries.values() for each in summary.mined_from)})
    problems = [*snapshot.loaded.problems, *facts.problems]
    if snapshot.working and snapshot.working.settings != snapshot.committed.settings and snapshot.records:
        message = f"{FILE} has uncommitted changes, which accept nothing until they are committed"
        problems.append(Problem(ProblemKind.UNREADABLE_RECORD, FILE, message))
    return LedgerIndex(
        checksum=digest((names, cycles, settled)),
        paths=list(summaries),
        ids=list(ids.values()),
        standings=list(names.values()),
        by_prefix=by_prefix,
        undeclared=[index for index, summary in enumerate(summaries.values()) if not summary.is_declared],
        cycles=[[ids[path] for path in cycle] for cycle in cycles],
        episodes=facts.episodes,
        settled_candidates=settled,
        unshared=facts.unshared,
        problems=problems,
        with_checks=[index for index, summary in enumerate(summaries.values()) if summary.has_checks],
    )
