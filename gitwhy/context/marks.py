"""What the comments of a whole tree say about decisions, kept up to date one changed file at a time."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from gitwhy import limits
from gitwhy.cache.memo import Memo, digest
from gitwhy.deadline import Deadline
from gitwhy.git.objects import Tree, read_blobs
from gitwhy.git.repository import Repository
from gitwhy.lazy import cached_property
from gitwhy.records.catalog import Catalog
from gitwhy.records.clues import ANYTHING, ClueFinder, annotations_in, clues_to, unusual_patterns
from gitwhy.source.rationale import MARKERS, Remark, marked
from gitwhy.text.filenames import may_hold_code, name_of

_MARKERS = tuple(marker.encode() for marker in MARKERS)
FILES_AT_ONCE = 2000
_GLANCES = "glances"

File = tuple[str, str]
"""A path, and the id of a blob at it."""


class Glance(NamedTuple):
    """What a file's bytes show without being parsed."""

    blob: str
    has_marker: bool
    clues: tuple[str, ...]


class Marks(NamedTuple):
    """The comments of a file that mark a decision, and those that may cite a record."""

    blob: str
    decisions: tuple[Remark, ...] = ()
    citing: tuple[Remark, ...] = ()


class _Scan(NamedTuple):
    commit: str
    files: dict[str, Glance]
    """Only those that show anything."""
    unread: dict[str, str]
    """The paths and blobs that there was no time for."""


class MarkFinder:
    """Glances at every source file, and parses only the few that have a marker or a clue to an existing record."""

    def __init__(self, repo: Repository, memo: Memo, deadline: Deadline, catalog: Catalog) -> None:
        self._repo = repo
        self._memo = memo
        self._deadline = deadline
        self._catalog = catalog
        paths = sorted(catalog.paths)
        self._patterns = memo.remember(list[str], "patterns", paths, lambda: unusual_patterns(paths)) if paths else None

    def decisions_in_tree(self, tree: Tree) -> dict[str, Marks]:
        """The marks of each file of a tree that may mark a decision."""
        files = [(path, glance.blob) for path, glance in self._glances_in(tree).items() if glance.has_marker]
        return {path: marks for (path, _), marks in self.marks_of(files).items()}

    def decisions_in(self, files: Iterable[File]) -> dict[str, Marks]:
        """The marks of those of a few files that may mark a decision."""
        promising = [file for file, glance in self._glances_at(files).items() if glance.has_marker]
        return {path: marks for (path, _), marks in self.marks_of(promising).items()}

    def citations_in_tree(self, tree: Tree) -> dict[str, list[str]]:
        """For each record, the files of a tree whose comments cite it."""
        glances = {(path, glance.blob): glance for path, glance in self._glances_in(tree).items()}
        found = defaultdict(list)
        for (path, _), records in self._cited_by(glances).items():
            for record in records:
                found[record].append(path)
        return found

    @property
    def has_glanced(self) -> bool:
        """Whether any process has looked through a tree for the files that are worth parsing."""
        return self._memo.get(_Scan, _GLANCES, self._patterns) is not None

    def citing(self, record: str, files: Iterable[File]) -> set[File]:
        """Those of some files, of any age, whose comments cite a record."""
        clues = clues_to(record)
        glances = {file: glance for file, glance in self._glances_at(files).items() if clues & set(glance.clues)}
        return {file for file, records in self._cited_by(glances).items() if record in records}

    def expect(self, files: Iterable[File]) -> None:
        """Glances at several files at once that `citing` will be asked about one by one."""
        self._glances_at(files)

    def rivals_of(self, record: str) -> tuple[list[str], bool]:
        """All that can change whether a comment cites this record or another: those that share a clue with it."""
        return self._records_for(clues_to(record) - {ANYTHING}), self._catalog.has_one_package

    def marks_of(self, files: Iterable[File]) -> dict[File, Marks]:
        """Parses files. One that the clone lacks, or that is not source, is left out."""
        names = {(path, blob): blob + digest(name_of(path)) for path, blob in files if may_hold_code(path)}
        by_name = {name: file for file, name in names.items()}

        def parse(missing: list[str]) -> Iterator[tuple[str, Marks]]:
            contents = dict(read_blobs(self._repo, (by_name[name][1] for name in missing), limits.SOURCE_BYTES))
            for name in missing:
                path, blob = by_name[name]
                if blob in contents:
                    yield name, self._parsed(path, blob, contents[blob] or b"")

        known = self._memo.each_in_pieces(Marks, ("marks", self._patterns), by_name, parse, "Reading comments")
        return {file: known[name] for file, name in names.items() if name in known}

    def _cited_by(self, glances: dict[File, Glance]) -> dict[File, list[str]]:
        """The records that each file cites. That is only worked out again if those that its clues point at change."""
        suspects = {file: found for file, glance in glances.items() if (found := self._records_for(glance.clues))}
        names = {file: digest((file, records, self._catalog.has_one_package)) for file, records in suspects.items()}
        by_name = {name: file for file, name in names.items()}

        def resolve(missing: list[str]) -> Iterator[tuple[str, list[str]]]:
            for file, marks in self.marks_of(by_name[name] for name in missing).items():
                cited = {record for remark in marks.citing for record in self._catalog.cited(file[0], remark.text)}
                yield names[file], sorted(cited.intersection(suspects[file]))

        known = self._memo.each(list[str], ("cited", self._patterns, self._repo.names), by_name, resolve)
        return {file: known[name] for file, name in names.items() if name in known}

    def _records_for(self, clues: Collection[str]) -> list[str]:
        return sorted({record for clue in clues for record in self._records_by_clue.get(clue, ())})

    @cached_property
    def _records_by_clue(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for record in self._catalog.paths:
            for clue in clues_to(record):
                found[clue].append(record)
        return found

    @cached_property
    def _finder(self) -> ClueFinder | None:
        return None if self._patterns is None else ClueFinder(self._patterns)

    def _glances_in(self, tree: Tree) -> dict[str, Glance]:
        if tree.commit is None:
            return {}
        last = self._memo.get(_Scan, _GLANCES, self._patterns)
        if last and last.commit == tree.commit and not last.unread:
            return last.files
        scan = self._carried_over(last, tree, tree.commit)
        unread = list(scan.unread.items())
        try:
            for start in range(0, len(unread), FILES_AT_ONCE):
                self._deadline.check()
                self._deadline.report("Looking for citations", start, len(unread))
                self._scan(scan, unread[start : start + FILES_AT_ONCE])
        finally:
            scan = scan._replace(files=dict(sorted(scan.files.items())))
            self._memo.put(_GLANCES, self._patterns, scan)
        self._memo.save_if_shared()
        return scan.files

    def _carried_over(self, last: _Scan | None, tree: Tree, commit: str) -> _Scan:
        """What is left of the last scan, with every file that differs in this tree as unread."""
        deltas = tree.difference_from(last.commit) if last else None
        if last is None or deltas is None:
            scan, entries = _Scan(commit, {}, {}), tree.files
        else:
            scan = last._replace(commit=commit)
            for delta in deltas:
                scan.files.pop(delta.path, None)
                scan.unread.pop(delta.path, None)
            entries = tree.under(delta.path for delta in deltas if delta.blob and may_hold_code(delta.path))
        scan.unread.update(
            (path, entry.oid) for path, entry in entries.items() if entry.is_file and may_hold_code(path)
        )
        return scan

    def _scan(self, scan: _Scan, files: Sequence[File]) -> None:
        glances = dict(self._glance_at_blobs([blob for _, blob in files]))
        for path, blob in files:
            if (glance := glances.get(blob)) and (glance.has_marker or glance.clues):
                scan.files[path] = glance
            del scan.unread[path]
        self._memo.piece_done()

    def _glances_at(self, files: Iterable[File]) -> dict[File, Glance]:
        sources = [file for file in files if may_hold_code(file[0])]
        blobs = (blob for _, blob in sources)
        known = self._memo.each(Glance, ("glance", self._patterns), blobs, self._glance_at_blobs)
        return {file: known[file[1]] for file in sources if file[1] in known}

    def _glance_at_blobs(self, blobs: list[str]) -> Iterator[tuple[str, Glance]]:
        for blob, content in read_blobs(self._repo, blobs, limits.SOURCE_BYTES):
            text = content or b""
            clues = self._finder.clues_in(text) if self._finder else ()
            yield blob, Glance(blob, any(marker in text for marker in _MARKERS), clues)

    def _parsed(self, path: str, blob: str, content: bytes) -> Marks:
        from gitwhy.source.comments import comments_of

        comments = comments_of(path, content, self._deadline)
        finder = self._finder
        citing = [
            Remark(comment.line, comment.end, text)
            for comment in comments
            if finder and finder.may_cite((text := comment.text).encode("utf-8", "replace"))
        ]
        citing += (Remark(line, line, cited) for line, cited in annotations_in(content))
        return Marks(blob, tuple(marked(comments)), tuple(citing))
