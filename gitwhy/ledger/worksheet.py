"""Keeps every record's assessment between commands, and redoes only those that a change touches."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from gitwhy.cache.memo import Memo, digest
from gitwhy.context.snapshot import Snapshot
from gitwhy.context.steps import Step
from gitwhy.decisions.authority import RecordEvent
from gitwhy.decisions.scope import Link
from gitwhy.decisions.standing import Standing
from gitwhy.events.event import Event
from gitwhy.ledger.assessing import Assessor, Grounds
from gitwhy.ledger.placing import Placement, Placer
from gitwhy.ledger.shelf import shelve
from gitwhy.records.document import Record
from gitwhy.records.loading import affects_discovery

# Old versions are read for this many records at a time, which bounds the memory that they take.
_RECORDS_AT_ONCE = 100
_FEW_RECORDS = 3


class Summary(NamedTuple):
    """What the ledger's index takes from one record's assessment."""

    standing: str
    """Its name on the shelf."""
    prefixes: list[str]
    is_declared: bool
    replaces: tuple[str, ...]
    mined_from: tuple[str, ...]
    has_checks: bool


class Entry(NamedTuple):
    """One record's assessment, and what it rests on."""

    inputs: str
    """A digest of its texts, its events and the files that cite it."""
    grounds: Grounds
    summary: Summary


class Worksheet(NamedTuple):
    """The work done for one revision. What there was no time for is simply missing from it."""

    tip: str | None
    texts: dict[str, str]
    """A digest of each record's id and texts, by its path."""
    citations: str
    """A digest of the files that cite each record."""
    events_key: str
    unplaced: bool
    """Some events have yet to be placed."""
    placements: dict[str, Placement]
    entries: dict[str, Entry]


def summary_of(memo: Memo, standing: Standing, replaces: tuple[str, ...]) -> Summary:
    """Shelves a standing, and sums it up with the records that it withdraws."""
    name, scope = shelve(memo, standing), standing.scope
    is_declared = scope.link is Link.DECLARED
    return Summary(name, scope.prefixes, is_declared, replaces, standing.mined_from, bool(standing.checks))


def worksheet_of(snapshot: Snapshot) -> Worksheet:
    """The worksheet with an entry for every record. What was finished is kept even if time runs out."""
    working_settings = snapshot.working.settings if snapshot.working else None
    slot, key = snapshot.slot("worksheet"), (snapshot.committed.settings, working_settings, snapshot.repo.names)
    # Git goes on reading the history while the comments are read.
    citations = snapshot.marks.citations_in_tree(snapshot.tree)
    snapshot.history.read_all_changes()
    work = _Work(snapshot, citations, snapshot.memo.get(Worksheet, slot, key))
    try:
        work.place_events()
        work.assess_records()
    finally:
        snapshot.memo.put(slot, key, work.sheet)
    return work.sheet


class _Work:
    def __init__(self, snapshot: Snapshot, citations: Mapping[str, Sequence[str]], last: Worksheet | None) -> None:
        self._snapshot = snapshot
        self._citations = citations
        self._deadline = snapshot.deadline
        self._assessor = Assessor(snapshot)
        texts = {path: _digest_of_texts(record) for path, record in snapshot.records.items()}
        events_key = digest(snapshot.events_key)
        self.sheet = Worksheet(snapshot.tip, texts, digest(citations), events_key, True, {}, {})
        if last and (step := snapshot.step_from(last.tip)):
            self._carry_over(last, step)

    def place_events(self) -> None:
        """Finds the record of each event that has none noted."""
        if not self.sheet.unplaced:
            return
        snapshot, placements = self._snapshot, self.sheet.placements
        placer = Placer(snapshot.history, self._assessor.versions, snapshot.records)
        by_path: dict[str, list[Event]] = defaultdict(list)
        for event in snapshot.events:
            if event.record and event.id not in placements:
                by_path[event.record.path].append(event)
        for path in self._in_pieces(list(by_path), "Placing events"):
            for event in by_path[path]:
                self._deadline.check()
                if event.record:
                    placements[event.id] = placer.place(event.record, event.commit)
                    snapshot.memo.piece_done()
        self.sheet = self.sheet._replace(unplaced=False)

    def assess_records(self) -> None:
        """Assesses each record that has no entry, or whose own inputs have changed."""
        snapshot, citations, entries = self._snapshot, self._citations, self.sheet.entries
        lapses: dict[str | None, dict[str, bool]] = defaultdict(dict)
        for event_id, placement in sorted(self.sheet.placements.items()):
            lapses[placement.record][event_id] = placement.lapsed
        inputs = {
            path: digest((texts, lapses[path], citations.get(path), self.sheet.events_key if lapses[path] else None))
            for path, texts in self.sheet.texts.items()
        }
        outdated = [path for path in inputs if path not in entries or entries[path].inputs != inputs[path]]
        placed: dict[str, list[RecordEvent]] = defaultdict(list)
        for event in snapshot.events if any(lapses[path] for path in outdated) else ():
            if (found := self.sheet.placements.get(event.id)) and found.record:
                placed[found.record].append(RecordEvent(event, found.lapsed))
        if len(outdated) > _FEW_RECORDS:
            snapshot.tree.expect_many_look_ups()
        for path in self._in_pieces(outdated, "Assessing records"):
            standing, replaces, grounds = self._assessor.assess(
                snapshot.records[path], placed[path], citations.get(path, ())
            )
            entries[path] = Entry(inputs[path], grounds, summary_of(snapshot.memo, standing, replaces))
            snapshot.memo.piece_done()

    def _in_pieces(self, paths: Sequence[str], work: str) -> Iterator[str]:
        """Each path of a record, once its history is at hand and while there is time."""
        for done, path in enumerate(paths):
            self._deadline.check()
            self._deadline.report(work, done, len(paths))
            if done % _RECORDS_AT_ONCE == 0:
                self._assessor.versions.expect(paths[done : done + _RECORDS_AT_ONCE])
            yield path

    def _carry_over(self, last: Worksheet, step: Step) -> None:
        """Takes from the last worksheet all that the step to this revision leaves as it was."""
        texts = self.sheet.texts
        changed = step.touched | {path for path in {*texts, *last.texts} if texts.get(path) != last.texts.get(path)}
        # A record that is not committed dates from the tip, whichever that is.
        if last.tip != self.sheet.tip:
            changed |= {path for path, record in self._snapshot.records.items() if not record.committed}
        outdated = {
            path
            for path, entry in last.entries.items()
            if path not in texts or not self._grounds_hold(path, entry.grounds, changed, step)
        }
        self.sheet.entries.update((path, entry) for path, entry in last.entries.items() if path not in outdated)
        if last.events_key != self.sheet.events_key:
            return
        any_record_changed = bool(outdated) or any(map(affects_discovery, changed))
        for event_id, placement in last.placements.items():
            is_affected = placement.record in outdated or not changed.isdisjoint(placement.names)
            if not (is_affected or placement.commit in step.commits or (placement.is_by_text and any_record_changed)):
                self.sheet.placements[event_id] = placement
        self.sheet = self.sheet._replace(unplaced=last.unplaced or len(self.sheet.placements) < len(last.placements))

    def _grounds_hold(self, path: str, grounds: Grounds, changed: set[str], step: Step) -> bool:
        if not (changed.isdisjoint(grounds.paths) and step.commits.isdisjoint(grounds.commits)):
            return False
        if not step.renamed_from.isdisjoint(grounds.prefixes):
            return False
        catalog = self._snapshot.catalog
        for reference, meant in grounds.links:
            # The record meant may have another id now, which the standing spells out.
            if meant in changed or catalog.linked(path, reference) != meant:
                return False
        return not step.reshaped or self._assessor.scoper.still_holds(path, grounds.tree, step.reshaped)


def _digest_of_texts(record: Record) -> str:
    texts = (record.committed, record.working)
    versions = [(text.blob, text.document.unreadable) if text else None for text in texts]
    return digest((record.id, record.is_retyped, versions))
