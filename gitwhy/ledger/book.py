"""The ledger: every record's standing at one revision, cached, and opened only at the pages that are asked for."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from gitwhy.cache import codec
from gitwhy.cache.memo import digest
from gitwhy.decisions.model import Standing
from gitwhy.decisions.scope import Link, Match
from gitwhy.events.event import Event, Verb
from gitwhy.git.log import difference
from gitwhy.ledger.view import View
from gitwhy.records.discovery import ADR_DIR
from gitwhy.settings import FILE
from gitwhy.source.marks import MarkFinder
from gitwhy.text.filenames import is_document, self_and_folders

_MOST_SKIPPED_COMMITS = 2000


class Pages(NamedTuple):
    tip: str | None
    edition: str
    """Changes when any standing does."""
    built_at: str | None
    touched_at: dict[str, str | None]
    """For a record whose files were edited since the pages were built, the tip at which that was noticed."""
    paths: list[str]
    ids: list[str]
    standings: list[str]
    """Each as JSON of its own, so that a question decodes only those it needs."""
    by_prefix: dict[str, list[int]]
    undeclared: list[int]
    cycles: list[list[str]]
    episodes: list[Event]
    settled_candidates: list[str]
    """Mined candidates that were dismissed or written out."""
    unshared: int
    signs: list[str]
    anchors: list[str]
    """The commits that events were made at."""
    problems: list[str]

    def near(self, path: str) -> list[int]:
        """The records whose scope could take in a file."""
        return sorted({index for prefix in self_and_folders(path) for index in self.by_prefix.get(prefix, ())})


class Ledger:
    def __init__(self, view: View) -> None:
        self.view = view
        self.pages = _pages(view)
        self._opened: dict[int, Standing] = {}
        view.warn(self.pages.problems)

    def standing(self, index: int) -> Standing:
        if index not in self._opened:
            self._opened[index] = codec.load(Standing, self.pages.standings[index])
        return self._opened[index]

    def __iter__(self) -> Iterator[Standing]:
        return map(self.standing, range(len(self.pages.paths)))

    @cached_property
    def _index(self) -> dict[str, int]:
        return {path: index for index, path in enumerate(self.pages.paths)}

    def at(self, path: str) -> Standing | None:
        return self.standing(self._index[path]) if path in self._index else None

    @cached_property
    def marks(self) -> MarkFinder:
        return self.view.marks(self.pages.signs)

    def matching(self, path: str) -> list[tuple[Standing, Match]]:
        """The records whose scope takes in a file."""
        found = ((standing, standing.scope.match(path)) for standing in map(self.standing, self.pages.near(path)))
        return [(standing, match) for standing, match in found if match]

    def matching_folder(self, folder: str, files: Iterable[str]) -> list[tuple[Standing, Match]]:
        """The records that take in any of a folder's files. Those that cover the folder itself rank first."""
        best: dict[str, tuple[Standing, Match]] = {}
        for path in files if self.pages.by_prefix else ():
            for standing in map(self.standing, self.pages.near(path)):
                if standing.id not in best and (match := standing.scope.match(path)):
                    _, depth, spelled = match.specificity
                    whole = depth <= folder.count("/") + bool(folder)
                    best[standing.id] = (
                        standing,
                        match._replace(specificity=(whole, depth if whole else -depth, spelled)),
                    )
        return list(best.values())

    def governed(self, path: str) -> bool:
        return any(each.governs and each.scope.match(path) for each in map(self.standing, self.pages.near(path)))


def _pages(view: View) -> Pages:
    project, repo = view.project, view.repo
    key = (view.working, project.tips, view.until, repo.names, repo.shape)
    pages = view.memo.get(Pages, view.slot("ledger"), key)
    if pages and pages.tip == view.tip:
        return pages
    pages = (pages and _carried_over(view, pages)) or _build(view)
    if project.complete():
        view.memo.put(view.slot("ledger"), key, pages)
    return pages


def _carried_over(view: View, last: Pages) -> Pages | None:
    """Most commits edit existing code and cite nothing new. They leave every standing as it was."""
    history = view.history
    before, now = (history.graph.find(tip) if tip else None for tip in (last.tip, view.tip))
    if before is None or now is None or not last.tip or not view.tip or not view.repo.commit(last.tip):
        return None
    between = history.graph.between(before, now, _MOST_SKIPPED_COMMITS)
    if between is None or not between.isdisjoint(map(history.graph.find, last.anchors)):
        return None
    deltas = difference(view.repo, last.tip, view.tip, renames=False)
    touched = [*((delta.status, delta.path) for delta in deltas), *history.touched_by(between)]
    if any(status != "M" or is_document(path) or path.endswith((FILE, ADR_DIR)) for status, path in touched):
        return None
    marks = view.marks(last.signs).in_blobs((d.path, blob) for d in deltas for blob in (d.old_blob, d.blob))

    def citing(path: str, blob: str) -> list[str]:
        return [remark.text for remark in marks[path, blob].citing] if (path, blob) in marks else []

    if any(citing(delta.path, delta.old_blob) != citing(delta.path, delta.blob) for delta in deltas):
        return None
    affected = {last.paths[index] for _, path in touched for index in last.near(path)}
    return last._replace(tip=view.tip, touched_at=last.touched_at | dict.fromkeys(affected, view.tip))


def _build(view: View) -> Pages:
    from gitwhy.ledger.standings import Assessor

    log = view.project.event_log
    events = [event for event in log.events if view.until is None or event.time <= view.until]
    standings, cycles = Assessor(view, events).assess() if view.records else ([], [])
    by_prefix: dict[str, list[int]] = {}
    for index, standing in enumerate(standings):
        for prefix in standing.scope.prefixes:
            by_prefix.setdefault(prefix, []).append(index)
    written_out = [each for standing in standings for each in standing.mined_from]
    problems = [*view.shelved[1], *log.problems]
    if view.working and view.working.settings != view.committed.settings and view.records:
        problems.append(f"{FILE} has uncommitted changes, which accept nothing until they are committed")
    packed = [codec.dump(standing) for standing in standings]
    settled = sorted(
        {*written_out, *(event.candidate for event in events if event.verb is Verb.DISMISS and event.candidate)}
    )
    return Pages(
        tip=view.tip,
        edition=digest((packed, cycles, settled)),
        built_at=view.tip,
        touched_at={},
        paths=[standing.path for standing in standings],
        ids=[standing.id for standing in standings],
        standings=packed,
        by_prefix=by_prefix,
        undeclared=[index for index, standing in enumerate(standings) if standing.scope.link is not Link.DECLARED],
        cycles=cycles,
        episodes=[event for event in events if event.episode],
        settled_candidates=settled,
        unshared=len(log.unshared),
        signs=view.catalog.signs,
        anchors=sorted({event.commit for event in events if event.record and event.commit}),
        problems=problems,
    )
