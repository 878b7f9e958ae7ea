"""Keeps the ledger's index across commits that touch no record's grounds, without loading any record.

Most commits are of that kind. In any doubt the answer is no, and the worksheet decides record by record.
"""

from typing import NamedTuple

from gitwhy.cache.memo import digest
from gitwhy.context.snapshot import Snapshot
from gitwhy.context.steps import Step
from gitwhy.ledger.index import LedgerIndex
from gitwhy.ledger.scoping import tracks_the_same
from gitwhy.ledger.worksheet import Worksheet
from gitwhy.records.loading import affects_discovery

# The step is always taken from the worksheet's commit, which must not fall so far behind that it is of no use.
_MOST_COMMITS = 200


class _AllGrounds(NamedTuple):
    """The grounds of every assessment and of every event's placement, taken together."""

    paths: list[str]
    """Only those that are no documents, since a change to any document counts."""
    commits: list[str]
    prefixes: list[str]
    tracked: dict[str, bool]
    binds_by_prose: bool


class _Kept(NamedTuple):
    tip: str | None
    citations: str
    grounds: _AllGrounds
    ledger: LedgerIndex


def keep_index(snapshot: Snapshot, sheet: Worksheet, index: LedgerIndex) -> None:
    """Stores the whole index that a worksheet gave, with all that it rests on."""
    # A record that is not committed dates from the tip, so any commit touches it.
    if all(record.committed for record in snapshot.records.values()):
        kept = _Kept(sheet.tip, sheet.citations, _all_grounds(sheet), index)
        snapshot.memo.put(*_slot_and_key(snapshot), kept)


def untouched_index(snapshot: Snapshot) -> LedgerIndex | None:
    """Returns the index that was kept, if it is surely that of this revision too."""
    kept = snapshot.memo.get(_Kept, *_slot_and_key(snapshot))
    step = snapshot.step_from(kept.tip) if kept else None
    if kept is None or step is None or len(step.commits) > _MOST_COMMITS or _may_touch(step, kept.grounds):
        return None
    if not tracks_the_same(snapshot.tree, kept.grounds.tracked, step.reshaped):
        return None
    return kept.ledger if digest(snapshot.marks.citations_in_tree(snapshot.tree)) == kept.citations else None


def _slot_and_key(snapshot: Snapshot) -> tuple[object, object]:
    return snapshot.slot("untouched"), (snapshot.working, snapshot.events_key, snapshot.repo.names)


def _may_touch(step: Step, grounds: _AllGrounds) -> bool:
    return (
        any(map(affects_discovery, step.touched))
        or not step.touched.isdisjoint(grounds.paths)
        or not step.commits.isdisjoint(grounds.commits)
        or not step.renamed_from.isdisjoint(grounds.prefixes)
        or (grounds.binds_by_prose and bool(step.reshaped))
    )


def _all_grounds(sheet: Worksheet) -> _AllGrounds:
    grounds, placements = [entry.grounds for entry in sheet.entries.values()], sheet.placements.values()
    paths = {path for each in grounds for path in each.paths} | {name for each in placements for name in each.names}
    return _AllGrounds(
        paths=[path for path in paths if not affects_discovery(path)],
        commits=list({commit for each in grounds for commit in each.commits} | {each.commit for each in placements}),
        prefixes=list({prefix for each in grounds for prefix in each.prefixes}),
        tracked={path: is_there for each in grounds for path, is_there in each.tree.tracked.items()},
        binds_by_prose=any(each.tree.mentions.binding for each in grounds),
    )
