"""What the comments of a whole tree say about decisions, kept up to date one changed file at a time."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gitwhy import limits
from gitwhy.cache.memo import Memo, digest
from gitwhy.git.log import difference
from gitwhy.git.objects import Tree, read_blobs
from gitwhy.git.repository import Repository
from gitwhy.source.comments import comments_of
from gitwhy.source.rationale import MARKERS, Remark, marked
from gitwhy.text.filenames import may_hold_code

_MARKERS = tuple(marker.encode() for marker in MARKERS)


class Marks(NamedTuple):
    blob: str
    decisions: tuple[Remark, ...] = ()
    citing: tuple[Remark, ...] = ()
    """Comments that may cite a record."""


class _Scan(NamedTuple):
    commit: str
    files: dict[str, Marks]


class MarkFinder:
    def __init__(self, repo: Repository, memo: Memo, signs: Sequence[str]) -> None:
        """`signs` are the patterns, in lower case, that a citation of one of this repository's records would match."""
        self._repo = repo
        self._memo = memo
        self._signs = list(signs)
        self._citing = [re.compile(sign.encode("utf-8", "replace")) for sign in signs]

    def in_tree(self, tree: Tree) -> dict[str, Marks]:
        if tree.commit is None:
            return {}
        slot = ("marks", self._repo.git_dir)
        last = self._memo.get(_Scan, slot, self._signs)
        if last and last.commit == tree.commit:
            return last.files
        if last and self._repo.commit(last.commit):
            changed = {delta.path for delta in difference(self._repo, last.commit, tree.commit, renames=False)}
            files = {path: marks for path, marks in last.files.items() if path not in changed}
            entries = tree.under(changed)
        else:
            files, entries = {}, tree.files
        found = self.in_blobs((path, entry.oid) for path, entry in entries.items() if entry.is_file)
        files |= {path: marks for (path, _), marks in found.items()}
        files = dict(sorted(files.items()))
        if not self._repo.lacks_blobs:
            self._memo.put(slot, self._signs, _Scan(tree.commit, files))
        return files

    def in_blobs(self, blobs: Iterable[tuple[str, str]]) -> dict[tuple[str, str], Marks]:
        """The marks in each path and blob that has any. Only the few files whose bytes look promising are lexed."""
        paths: dict[str, list[str]] = {}
        for path, blob in blobs:
            if may_hold_code(path):
                paths.setdefault(blob, []).append(path)
        found = {}
        for blob, content in read_blobs(self._repo, paths, limits.SOURCE_BYTES):
            if content and (any(marker in content for marker in _MARKERS) or self._may_cite(content)):
                for path in paths[blob]:
                    marks = self._lexed(path, blob, content)
                    if marks.decisions or marks.citing:
                        found[path, blob] = marks
        return found

    def _lexed(self, path: str, blob: str, content: bytes) -> Marks:
        def read(names: Iterable[str]) -> dict[str, Marks]:
            comments = comments_of(path, content)
            citing = (
                Remark(c.line, c.end, c.text) for c in comments if self._may_cite(c.text.encode("utf-8", "replace"))
            )
            return dict.fromkeys(names, Marks(blob, tuple(marked(comments)), tuple(citing)))

        return next(iter(self._memo.each(Marks, ("marks", self._signs), [blob + digest(path)], read).values()))

    def _may_cite(self, content: bytes) -> bool:
        lowered = content.lower()
        return any(pattern.search(lowered) for pattern in self._citing)
