"""The words of one revision's files and records, as linking compares them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from gitwhy.cache.cached import cached
from gitwhy.decisions.standing import Standing
from gitwhy.git.objects import Tree
from gitwhy.git.worktree import Worktree
from gitwhy.lazy import cached_property
from gitwhy.linking.features import Comparer
from gitwhy.linking.file_words import FileWords, read_file_words
from gitwhy.linking.profiles import Profiles, profiles_of
from gitwhy.linking.record_words import RecordWords, read_record_words, title_terms
from gitwhy.linking.sample import choose_sample, sample_of

_FILES_AT_ONCE = 2000
"""Of a long list of files, the words of only this many are in memory at once."""


class LinkIndex:
    """Reads a tree's files and some records, each when it is first needed."""

    def __init__(self, tree: Tree, records: Sequence[Standing], worktree: Worktree | None) -> None:
        self.cache = tree.cache
        self.cache_key = [(record.path, record.blob, record.title) for record in records]
        self._tree = tree
        self._worktree = worktree
        self._records = {record.path: record for record in records}
        self._words: dict[str, RecordWords] = {}

    @cached_property
    def comparer(self) -> Comparer:
        """Measures a file against a record."""
        blobs, scale = choose_sample(self._tree)
        return Comparer(sample_of(self._tree.repo, blobs)._replace(scale=scale), self._profiles(blobs))

    @cached
    def _profiles(self, sampled: Mapping[str, str]) -> Profiles:
        return profiles_of(self.record_words(self._records), sample_of(self._tree.repo, sampled))

    def file_words(self, paths: Sequence[str]) -> Iterator[FileWords]:
        """Yields those of the paths that are committed files and hold words."""
        entries = self._tree.under(paths)
        blobs = [(path, entries[path].oid) for path in paths if path in entries and entries[path].is_file]
        for start in range(0, len(blobs), _FILES_AT_ONCE):
            yield from read_file_words(self._tree.repo, dict(blobs[start : start + _FILES_AT_ONCE]))

    def record_words(self, paths: Iterable[str]) -> list[RecordWords]:
        """Returns those of the records whose text this clone has."""
        wanted = list(paths)
        if new := [self._records[path] for path in wanted if path not in self._words]:
            read = read_record_words(self._tree.repo, new, self._worktree)
            self._words.update((words.path, words) for words in read)
        return [self._words[path] for path in wanted if path in self._words]

    def title_terms(self) -> set[str]:
        """Returns the terms of all the records' titles."""
        return {term for record in self._records.values() for term in title_terms(record)}
