"""The ledger: every record's standing at one revision, cached, and opened only at the pages that are asked for."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from gitwhy.cache import codec
from gitwhy.deadline import OutOfTimeError
from gitwhy.decisions.model import Standing
from gitwhy.decisions.scope import Match
from gitwhy.ledger.pages import NOTHING_KNOWN, Pages
from gitwhy.ledger.view import View

RULINGS = "rulings"
"""What an answer is said to lack when the ledger is not whole."""


class Ledger:
    """Where the records stand. If time ran out it holds only the certain ones, and `is_whole` is false."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.pages = _pages(view)
        self.is_whole = self.pages.is_whole
        self._opened: dict[int, Standing] = {}
        view.warn(self.pages.problems)
        if not self.is_whole:
            view.project.deadline.leave_out(RULINGS)

    def require_whole(self) -> None:
        """Raises `OutOfTimeError` unless every record is known. Whatever rests on a record's absence calls it first."""
        if not self.is_whole:
            raise OutOfTimeError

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
        """Whether any record governs a file."""
        self.require_whole()
        return any(each.governs and each.scope.match(path) for each in map(self.standing, self.pages.near(path)))


def _pages(view: View) -> Pages:
    project, repo = view.project, view.repo
    try:
        key = (view.tip, view.working, project.tips, view.until, repo.names, repo.shape)
    except OutOfTimeError:
        return NOTHING_KNOWN
    pages = view.memo.get(Pages, view.slot("ledger"), key)
    if pages is None:
        from gitwhy.ledger.building import build

        pages = build(view)
        if pages.is_whole and project.complete():
            view.memo.put(view.slot("ledger"), key, pages)
    return pages
