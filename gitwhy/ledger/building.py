"""Putting the ledger's pages together: whole if there is time, and else from what is certain."""

from collections import defaultdict
from collections.abc import Mapping

from gitwhy.cache import codec
from gitwhy.cache.memo import digest
from gitwhy.deadline import OutOfTimeError
from gitwhy.decisions.assessment import Relations, scope_source, standing_of, superseded, surely_in_force
from gitwhy.decisions.authority import Ruling
from gitwhy.decisions.model import Authority, Standing
from gitwhy.decisions.supersession import succession
from gitwhy.events.event import Verb
from gitwhy.ledger.pages import NOTHING_KNOWN, EventFacts, Pages
from gitwhy.ledger.scoping import Scoper
from gitwhy.ledger.view import View
from gitwhy.ledger.worksheet import Summary, summaries_of, summary_of
from gitwhy.settings import FILE


def build(view: View) -> Pages:
    """The pages of a revision. They are not whole if time ran out."""
    try:
        view.expect_records()
        records, facts = view.records, _event_facts(view)
    except OutOfTimeError:
        return NOTHING_KNOWN
    try:
        return _pages(view, summaries_of(view) if records else {}, facts)
    except OutOfTimeError:
        pass
    try:
        certain = _certain_summaries(view)
    except OutOfTimeError:
        certain = {}
    return _pages(view, certain, facts)._replace(is_whole=False, unknown=len(records) - len(certain))


def _event_facts(view: View) -> EventFacts:
    project = view.project

    def read() -> EventFacts:
        episodes = [event for event in view.events if event.episode]
        dismissed = [event.candidate for event in view.events if event.verb is Verb.DISMISS and event.candidate]
        return EventFacts(episodes, dismissed, len(project.event_log.unshared), project.event_log.problems)

    key = (project.tips, view.until, bool(view.repo.remotes))
    return view.memo.remember(EventFacts, view.slot("event facts"), key, read, project.complete)


def _certain_summaries(view: View) -> dict[str, Summary]:
    """The records that govern some files whatever the history holds, each with only that part of its scope."""
    scoper = Scoper(view.tree, view.history, view.memo)
    accepted = Ruling(Authority.ACCEPTED)
    view.tree.expect_many_look_ups()
    found = {}
    for record in surely_in_force(list(view.records.values()), view.events, view.catalog.linked):
        if scope := scoper.without_history(record.path, scope_source(record, accepted)):
            found[record.path] = summary_of(standing_of(record, accepted, None, scope, Relations(), {}), replaces=())
    return found


def _pages(view: View, summaries: Mapping[str, Summary], facts: EventFacts) -> Pages:
    ids = {path: view.records[path].id for path in summaries}
    packed = {path: summary.standing for path, summary in summaries.items()}
    successors, cycles = succession({path: each.replaces for path, each in summaries.items() if each.replaces})
    for older, newer in successors.items():
        packed[older] = codec.dump(superseded(codec.load(Standing, packed[older]), ids[newer[0]]))
    by_prefix = defaultdict(list)
    for index, summary in enumerate(summaries.values()):
        for prefix in summary.prefixes:
            by_prefix[prefix].append(index)
    settled = sorted({*facts.dismissed, *(each for summary in summaries.values() for each in summary.mined_from)})
    problems = [*view.shelved[1], *facts.problems]
    if view.working and view.working.settings != view.committed.settings and view.records:
        problems.append(f"{FILE} has uncommitted changes, which accept nothing until they are committed")
    return Pages(
        edition=digest((packed, cycles, settled)),
        paths=list(summaries),
        ids=list(ids.values()),
        standings=list(packed.values()),
        by_prefix=by_prefix,
        undeclared=[index for index, summary in enumerate(summaries.values()) if not summary.is_declared],
        cycles=[[ids[path] for path in cycle] for cycle in cycles],
        episodes=facts.episodes,
        settled_candidates=settled,
        unshared=facts.unshared,
        problems=problems,
    )
