"""The warnings that are shown after a command has accepted or withdrawn records."""

from collections.abc import Iterator, Sequence

from gitwhy.decisions.standing import Authority, Standing
from gitwhy.events.event import Event, Verb
from gitwhy.ledger.ledger import Ledger
from gitwhy.text.words import count

_FILES_NAMED = 3


def warnings_after(ledger: Ledger, events: Sequence[Event]) -> Iterator[str]:
    """Yields the warnings for the records of some events, which the ledger already holds."""
    for event in events:
        standing = ledger.at(event.record.path) if event.record else None
        if standing and event.verb is Verb.CONFIRM:
            yield from _after_confirm(ledger, standing)
        elif standing and event.verb is Verb.SUPERSEDE:
            yield from _left_ungoverned(ledger, standing)


def _after_confirm(ledger: Ledger, standing: Standing) -> Iterator[str]:
    if standing.authority is Authority.WITHDRAWN:
        yield f"{standing.id} stays withdrawn for as long as {standing.superseded_by} says that it supersedes it"
    if ledger.snapshot.records[standing.path].latest.document.is_unfilled:
        yield f"{standing.id} is accepted, but its template is unfilled: write the decision into {standing.path}"
    for replaced in ledger.at_each(standing.supersedes):
        if replaced.superseded_by == standing.id:
            yield from _left_ungoverned(ledger, replaced)
            if lost := {check.rule for check in replaced.checks} - {check.rule for check in standing.checks}:
                yield f"{standing.id} lacks {count(len(lost), 'check')} of {replaced.id}; copy over any that still hold"


def _left_ungoverned(ledger: Ledger, withdrawn: Standing) -> Iterator[str]:
    scope = withdrawn.scope
    files = [path for path in ledger.snapshot.tree.under(scope.prefixes) if scope.match(path)]
    if left := sorted(path for path in files if not ledger.governed(path)):
        names = ", ".join(left[:_FILES_NAMED]) + (" and more" if len(left) > _FILES_NAMED else "")
        yield (
            f"{withdrawn.id} leaves {count(len(left), 'file')} ungoverned: {names}; to cover them, run "
            f"`git why decision confirm {withdrawn.superseded_by} --scope PATTERN`"
        )
