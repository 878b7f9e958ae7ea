"""Which records a file seems to relate to. An inference never governs."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from gitwhy import limits
from gitwhy.cache.cached import cached
from gitwhy.decisions.scope import Link
from gitwhy.decisions.standing import Standing
from gitwhy.lazy import cached_property
from gitwhy.ledger.ledger import Ledger
from gitwhy.linking import reasons
from gitwhy.linking.commits import CommitClues, Past
from gitwhy.linking.features import Features
from gitwhy.linking.index import LinkIndex
from gitwhy.linking.meaning import closeness
from gitwhy.linking.sample import lot_of
from gitwhy.linking.sources import Source
from gitwhy.linking.weights import SHOWN, WORTH_HISTORY, fitted
from gitwhy.search import model_files
from gitwhy.search.meaning import Meaning, meaning_for
from gitwhy.text.filenames import may_hold_code
from gitwhy.text.words import terms

_FILES_FOLLOWED = 20
"""Of a folder's files, the history of only this many is read."""


class Inferred(NamedTuple):
    """A link from a file to a record."""

    record: str
    """The record's path."""
    strength: float
    reason: str


class _Prospect(NamedTuple):
    """A file, with the records that its words alone make worth a look at its history."""

    source: Source
    features: dict[str, Features]


class Inference:
    """Infers the links of one revision's files. A record that declares its scope needs none, and gets none."""

    def __init__(self, ledger: Ledger) -> None:
        self.cache = ledger.cache
        self.cache_key = ledger
        self._ledger = ledger
        self._snapshot = ledger.snapshot
        self._deadline = ledger.snapshot.deadline
        self._clues = CommitClues(ledger.snapshot.history, ledger.paths)
        self._records = [standing for standing in ledger if standing.scope.link is not Link.DECLARED]
        self._has_records = bool(self._records)
        self._known: dict[str, list[Inferred]] = {}

    def prepare(self) -> None:
        """Brings up to date what every question about a file needs."""
        if self._has_records:
            self._index.comparer  # noqa: B018

    def of(self, path: str) -> list[Inferred]:
        """Returns a file's links, strongest first."""
        return self.of_each([path])[path]

    def of_each(self, paths: Iterable[str]) -> dict[str, list[Inferred]]:
        """Returns each file's links. It is much faster than asking for them one by one."""
        wanted = list(paths)
        if new := self._linkable(path for path in wanted if path not in self._known):
            self._known |= {path: [] for path in new} | self._links(self._prospects(new))
        return {path: self._known.get(path, []) for path in wanted}

    def of_tree(self) -> dict[str, list[Inferred]]:
        """Returns the links of the whole tree's files, or in a huge tree of those likeliest to have any."""
        return self.of_each(self._likeliest(self._linkable(self._snapshot.tree.files), limits.INFERENCE_FILES))

    def for_files(self, paths: Iterable[str]) -> list[tuple[Standing, Inferred]]:
        """Returns each record that any of the files links to, once, by its strongest link; strongest first."""
        wanted = sorted(set(paths))
        if not self._has_records or not any(map(may_hold_code, wanted)):
            return []
        if all(path in self._known for path in wanted):
            links = _strongest(self.of_each(wanted))
        else:
            links = self._for_files(wanted, with_model=model_files.is_ready())
        return [(standing, link) for link in links if (standing := self._ledger.at(link.record))]

    def measure(self, paths: Iterable[str]) -> dict[str, dict[str, Features]]:
        """Returns the features of each file with each of its closest records, however weak, for fitting weights."""
        prospects = self._prospects(self._linkable(paths), least=-math.inf)
        self._prepare_history(prospects)
        return {each.source.path: self._completed(each, self._clues.past_of(each.source.path)) for each in prospects}

    @cached_property
    def _meaning(self) -> Meaning | None:
        return meaning_for(self._snapshot.repo)

    @cached_property
    def _index(self) -> LinkIndex:
        return LinkIndex(self._snapshot.tree, self._records, self._snapshot.worktree)

    def _linkable(self, paths: Iterable[str]) -> list[str]:
        return list(filter(may_hold_code, paths)) if self._has_records else []

    @cached
    def _for_files(self, paths: Sequence[str], *, with_model: bool) -> list[Inferred]:
        prospects = self._prospects(self._likeliest(self._linkable(paths), limits.FOLDER_FILES))
        return _strongest(self._links(_most_promising(prospects)))

    def _likeliest(self, paths: list[str], most: int) -> list[str]:
        """Returns at most `most` files, first those whose paths share most terms with the records' titles."""
        if len(paths) <= most:
            return paths
        titles = self._index.title_terms()
        return sorted(paths, key=lambda path: (-len(titles.intersection(terms(path))), lot_of(path)))[:most]

    def _prospects(self, paths: Sequence[str], least: float = WORTH_HISTORY) -> list[_Prospect]:
        found = []
        for source in self._index.sources(paths):
            self._deadline.check()
            comparer = self._index.comparer
            closest = comparer.closest(source)
            measured = {topic.path: comparer.features(source, topic, closest) for topic in self._index.topics(closest)}
            if worthy := {record: each for record, each in measured.items() if _by_words(each) >= least}:
                found.append(_Prospect(source, worthy))
        return found

    def _prepare_history(self, prospects: Sequence[_Prospect]) -> None:
        self._clues.prepare([path for source, features in prospects for path in (source.path, *features)])

    def _links(self, prospects: Sequence[_Prospect]) -> dict[str, list[Inferred]]:
        self._prepare_history(prospects)
        found = {}
        for prospect in prospects:
            self._deadline.check()
            past = self._clues.past_of(prospect.source.path)
            strengths = fitted(with_model=bool(self._meaning)).strengths_of(self._completed(prospect, past))
            found[prospect.source.path] = [
                Inferred(record, strength, self._reason(prospect.source, past, record))
                for record, strength in strengths.items()
                if strength >= SHOWN
            ]
        return found

    def _completed(self, prospect: _Prospect, past: Past) -> dict[str, Features]:
        """Adds to each pair's features what history says, and what the sentence model does."""
        meaning, path = self._meaning, prospect.source.path
        found = {}
        for record, features in prospect.features.items():
            standing = self._ledger.at(record)
            found[record] = features._replace(
                title_in_subject=self._echo(past, record)[0],
                companion=self._clues.companion(past, record) is not None,
                meaning=closeness(meaning, path, standing.title) if meaning and standing else 0,
            )
        return found

    def _echo(self, past: Past, record: str) -> tuple[float, str]:
        """Returns how closely the closest subject of a file's commits echoes a record's title, and that subject."""
        (topic,) = self._index.topics([record])
        echo_of = self._index.comparer.echo_of_title
        return max(((echo_of(topic, words), subject) for subject, words in past.subjects.items()), default=(0.0, ""))

    def _reason(self, source: Source, past: Past, record: str) -> str:
        comparer = self._index.comparer
        (topic,) = self._index.topics([record])
        echo, subject = self._echo(past, record)
        told = (
            reasons.from_words(
                comparer.shared_names(source, topic), comparer.shared_terms(source, topic), topic.wording
            ),
            reasons.from_commits(self._clues.companion(past, record), subject, echo),
        )
        return "; ".join(filter(None, told))


def _by_words(features: Features) -> float:
    return fitted(with_model=False).strength_of(features)


def _strongest_first(link: Inferred) -> tuple[float, str, str]:
    return -link.strength, link.record, link.reason


def _strongest(links: Mapping[str, Sequence[Inferred]]) -> list[Inferred]:
    best: dict[str, Inferred] = {}
    for link in sorted((link for each in links.values() for link in each), key=_strongest_first):
        best.setdefault(link.record, link)
    return list(best.values())


def _most_promising(prospects: Sequence[_Prospect]) -> list[_Prospect]:
    """Returns the few files whose history is read: each record's closest file, then each one's second, and so on."""
    by_record: dict[str, list[tuple[float, str]]] = {}
    for source, features in prospects:
        for record, each in features.items():
            by_record.setdefault(record, []).append((-_by_words(each), source.path))
    turns = sorted((turn, *pair) for pairs in by_record.values() for turn, pair in enumerate(sorted(pairs)))
    chosen = list(dict.fromkeys(path for _, _, path in turns))[:_FILES_FOLLOWED]
    return [prospect for prospect in prospects if prospect.source.path in chosen]
