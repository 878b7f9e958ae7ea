"""What comments say about decisions: they may cite a record, or mark a decision that nobody wrote up."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from gitwhy import limits
from gitwhy.cache.cached import cached, cached_each
from gitwhy.git.objects import Tree, read_blobs
from gitwhy.git.repository import Repository
from gitwhy.lazy import cached_property
from gitwhy.records.catalog import Catalog
from gitwhy.records.clues import ClueFinder, annotations_in, clues_to, unusual_patterns
from gitwhy.source.comments import comments_of
from gitwhy.source.rationale import MARKERS, Remark, marked
from gitwhy.text.filenames import may_hold_code

_MARKERS = tuple(marker.encode() for marker in MARKERS)

File = tuple[str, str]
"""A path, and the id of a blob at it."""


class Marks(NamedTuple):
    """The comments of a file that mark a decision, and those that may cite a record."""

    decisions: tuple[Remark, ...]
    citing: tuple[Remark, ...]


class _Hints(NamedTuple):
    """What a file's bytes show without being parsed."""

    has_marker: bool
    clues: tuple[str, ...]


class MarkFinder:
    """Scans the bytes of source files, and parses only the few that have a marker or a clue to an existing record."""

    def __init__(self, repo: Repository, catalog: Catalog) -> None:
        self.cache = repo.cache
        self.cache_key = catalog
        self._repo = repo
        self._catalog = catalog

    def decisions_in(self, files: Iterable[File]) -> dict[File, Marks]:
        """The marks of those of some files that may mark a decision."""
        return self.marks_of(file for file, hints in self._hints(files).items() if hints.has_marker)

    def citations_in(self, files: Iterable[File]) -> dict[File, set[str]]:
        """The records that the comments of some files cite. The files may be of any age."""
        suspects = {
            file: records
            for file, hints in self._hints(files).items()
            if (records := {record for clue in hints.clues for record in self._records_by_clue.get(clue, ())})
        }
        cited = self._cited_by(suspects)
        return {file: suspects[file].intersection(records) for file, records in cited.items()}

    @cached
    def citations_in_tree(self, tree: Tree) -> dict[str, list[str]]:
        """For each record, the files of a tree whose comments cite it."""
        found = defaultdict(list)
        for (path, _), records in sorted(self.citations_in(files_of(tree)).items()):
            for record in records:
                found[record].append(path)
        return found

    def marks_of(self, files: Iterable[File]) -> dict[File, Marks]:
        """Parses files. One that the clone lacks, or that is not source, is left out."""
        return _parse(self._repo, (file for file in files if may_hold_code(file[0])), self._patterns)

    @cached_each("Reading comments")
    def _cited_by(self, files: list[File]) -> Iterator[tuple[File, list[str]]]:
        for file, marks in self.marks_of(files).items():
            yield file, [record for remark in marks.citing for record in self._catalog.cited(file[0], remark.text)]

    def _hints(self, files: Iterable[File]) -> Mapping[File, _Hints]:
        sources = [file for file in files if may_hold_code(file[0])]
        by_blob = _scan(self._repo, (blob for _, blob in sources), self._patterns)
        return {file: hints for file in sources if (hints := by_blob.get(file[1]))}

    @cached_property
    def _patterns(self) -> list[str] | None:
        """None where there are no records, so that nothing can be cited."""
        return unusual_patterns(self._catalog.paths) if self._catalog.paths else None

    @cached_property
    def _records_by_clue(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for record in self._catalog.paths:
            for clue in clues_to(record):
                found[clue].append(record)
        return found


def files_of(tree: Tree) -> list[File]:
    """A tree's plain files."""
    return [(path, entry.oid) for path, entry in tree.files.items() if entry.is_file]


@cached_each("Looking for citations")
def _scan(repo: Repository, blobs: list[str], patterns: list[str] | None) -> Iterator[tuple[str, _Hints | None]]:
    finder = None if patterns is None else ClueFinder(patterns)
    for blob, content in read_blobs(repo, blobs, limits.SOURCE_BYTES):
        text = content or b""
        hints = _Hints(any(marker in text for marker in _MARKERS), finder.clues_in(text) if finder else ())
        yield blob, hints if any(hints) else None


@cached_each("Reading comments")
def _parse(repo: Repository, files: list[File], patterns: list[str] | None) -> Iterator[tuple[File, Marks]]:
    finder = None if patterns is None else ClueFinder(patterns)
    paths = defaultdict(list)
    for path, blob in files:
        paths[blob].append(path)
    for blob, content in read_blobs(repo, paths, limits.SOURCE_BYTES):
        for path in paths[blob]:
            comments = comments_of(path, content or b"", repo.deadline)
            citing = [
                Remark(comment.line, comment.end, text)
                for comment in comments
                if finder and finder.may_cite((text := comment.text).encode("utf-8", "replace"))
            ]
            citing += (Remark(line, line, cited) for line, cited in annotations_in(content or b""))
            yield (path, blob), Marks(tuple(marked(comments)), tuple(citing))
