"""Which records a file seems to relate to. An inference never governs."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gitwhy import limits
from gitwhy.cache.cached import cached
from gitwhy.decisions.scope import Link
from gitwhy.decisions.standing import Standing
from gitwhy.lazy import cached_property
from gitwhy.ledger.ledger import Ledger
from gitwhy.linking import explanations
from gitwhy.linking.commits import CommitFinder, SmallCommits
from gitwhy.linking.features import Features
from gitwhy.linking.file_words import FileWords
from gitwhy.linking.index import LinkIndex
from gitwhy.linking.sample import sample_order
from gitwhy.linking.weights import SHOWN, WORTH_HISTORY, fitted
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


class _FileMatch(NamedTuple):
    """A file, with the records whose words are close enough to make its history worth reading."""

    file: FileWords
    features: dict[str, Features]


class Inference:
    """Infers the links of one revision's files. A record that declares its scope needs none, and gets none."""

    def __init__(self, ledger: Ledger) -> None:
        self.cache = ledger.cache
        self.cache_key = ledger
        self._ledger = ledger
        self._snapshot = ledger.snapshot
        self._deadline = ledger.snapshot.deadline
        self._commits = CommitFinder(ledger.snapshot.history, ledger.paths)
        self._records = [standing for standing in ledger if standing.scope.link is not Link.DECLARED]

    def prepare(self) -> None:
        """Fills the cache with what every question about a file needs."""
        if self._records:
            self._index.comparer  # noqa: B018

    def of_each(self, paths: Iterable[str]) -> dict[str, list[Inferred]]:
        """Returns each file's links, strongest first. A file with none may be left out."""
        return self._links(self._matches(self._linkable(paths)))

    def of_tree(self) -> dict[str, list[Inferred]]:
        """Returns the links of the whole tree's files, or in a huge tree of those likeliest to have any."""
        return self.of_each(self._likeliest(self._linkable(self._snapshot.tree.files), limits.INFERENCE_FILES))

    def for_files(self, paths: Iterable[str]) -> list[tuple[Standing, Inferred]]:
        """Returns each record that any of the files links to, once, by its strongest link; strongest first."""
        wanted = sorted(set(paths))
        if not self._records or not any(map(may_hold_code, wanted)):
            return []
        return self.with_records(self._for_files(wanted))

    def with_records(self, links: Iterable[Inferred]) -> list[tuple[Standing, Inferred]]:
        """Returns the record of each link, once, with its strongest link; strongest first."""
        best: dict[str, Inferred] = {}
        for link in sorted(links, key=lambda link: (-link.strength, link.record, link.reason)):
            best.setdefault(link.record, link)
        return [(standing, link) for link in best.values() if (standing := self._ledger.at(link.record))]

    def measure(self, paths: Iterable[str]) -> dict[str, dict[str, Features]]:
        """Returns the features of each file with each of its closest records, however weak, for fitting weights."""
        matches = self._matches(self._linkable(paths), least=-math.inf)
        self._prepare_history(matches)
        return {
            each.file.path: self._with_history(each, self._commits.small_commits(each.file.path)) for each in matches
        }

    @cached_property
    def _index(self) -> LinkIndex:
        return LinkIndex(self._snapshot.tree, self._records, self._snapshot.worktree)

    def _linkable(self, paths: Iterable[str]) -> list[str]:
        return list(filter(may_hold_code, paths)) if self._records else []

    @cached
    def _for_files(self, paths: Sequence[str]) -> list[Inferred]:
        """Returns the links of the most promising files."""
        matches = self._matches(self._likeliest(self._linkable(paths), limits.FOLDER_FILES))
        return [link for links in self._links(_most_promising(matches)).values() for link in links]

    def _likeliest(self, paths: list[str], most: int) -> list[str]:
        """Returns at most `most` files, first those whose paths share most terms with the records' titles."""
        if len(paths) <= most:
            return paths
        titles = self._index.title_terms()
        return sorted(paths, key=lambda path: (-len(titles.intersection(terms(path))), sample_order(path)))[:most]

    def _matches(self, paths: Sequence[str], least: float = WORTH_HISTORY) -> list[_FileMatch]:
        found = []
        for file in self._index.file_words(paths):
            self._deadline.check()
            comparer = self._index.comparer
            closest = comparer.closest(file)
            measured = {
                words.path: comparer.features(file, words, closest) for words in self._index.record_words(closest)
            }
            if close := {record: each for record, each in measured.items() if _by_words(each) >= least}:
                found.append(_FileMatch(file, close))
        return found

    def _prepare_history(self, matches: Sequence[_FileMatch]) -> None:
        self._commits.prepare([path for file, features in matches for path in (file.path, *features)])

    def _links(self, matches: Sequence[_FileMatch]) -> dict[str, list[Inferred]]:
        self._prepare_history(matches)
        found = {}
        for match in matches:
            self._deadline.check()
            small = self._commits.small_commits(match.file.path)
            strengths = fitted().strengths_of(self._with_history(match, small))
            found[match.file.path] = [
                Inferred(record, strength, self._reason(match.file, small, record))
                for record, strength in strengths.items()
                if strength >= SHOWN
            ]
        return found

    def _with_history(self, match: _FileMatch, small: SmallCommits) -> dict[str, Features]:
        """Adds the features that need the history."""
        return {
            record: features._replace(
                title_in_subject=self._best_subject(small, record)[0],
                shared_commit=self._commits.shared_commit(small, record) is not None,
            )
            for record, features in match.features.items()
        }

    def _best_subject(self, small: SmallCommits, record: str) -> tuple[float, str]:
        """Returns the similarity and the text of the file's commit subject that best matches a record's title."""
        (words,) = self._index.record_words([record])
        similarity_of = self._index.comparer.title_similarity
        return max(
            ((similarity_of(words, each), subject) for subject, each in small.subjects.items()),
            default=(0.0, ""),
        )

    def _reason(self, file: FileWords, small: SmallCommits, record: str) -> str:
        comparer = self._index.comparer
        (words,) = self._index.record_words([record])
        similarity, subject = self._best_subject(small, record)
        parts = (
            explanations.from_words(
                comparer.shared_names(file, words),
                comparer.shared_terms(file, words),
                words.text,
            ),
            explanations.from_commits(self._commits.shared_commit(small, record), subject, similarity),
        )
        return "; ".join(filter(None, parts))


def _by_words(features: Features) -> float:
    return fitted().strength_of(features)


def _most_promising(matches: Sequence[_FileMatch]) -> list[_FileMatch]:
    """Returns the few files whose history is read: each record's closest file, then each one's second, and so on."""
    by_record: dict[str, list[tuple[float, str]]] = {}
    for file, features in matches:
        for record, each in features.items():
            by_record.setdefault(record, []).append((-_by_words(each), file.path))
    by_rank = sorted((rank, *pair) for pairs in by_record.values() for rank, pair in enumerate(sorted(pairs)))
    chosen = list(dict.fromkeys(path for _, _, path in by_rank))[:_FILES_FOLLOWED]
    return [match for match in matches if match.file.path in chosen]
