"""The files that passages are read from, as they are in the working tree."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from gitwhy.cache.cached import cached, cached_each
from gitwhy.git.objects import Tree
from gitwhy.git.repository import Repository
from gitwhy.git.worktree import Worktree
from gitwhy.reasons.passage import FileText, Passage, PassageKind
from gitwhy.reasons.sources.comments import comment_passages, has_comments
from gitwhy.reasons.sources.documents import (
    changelog_passages,
    document_passages,
    is_changelog,
    is_doc,
    record_passages,
)
from gitwhy.reasons.sources.notes import note_passages
from gitwhy.records.working import read_documents, working_blobs
from gitwhy.text.filenames import is_document


class FileSource(NamedTuple):
    """A kind of file that holds passages."""

    takes: Callable[[str], bool]
    read: Callable[[str, bytes], list[Passage]]


FILE_SOURCES = {
    PassageKind.RECORD: FileSource(lambda _: False, record_passages),
    PassageKind.NOTE: FileSource(lambda _: False, note_passages),
    PassageKind.CHANGELOG: FileSource(is_changelog, changelog_passages),
    PassageKind.DOC: FileSource(is_doc, document_passages),
    PassageKind.COMMENT: FileSource(has_comments, comment_passages),
}
"""A file belongs to the first source that takes its path. Records are known by more than that, and a note's
path is its commit."""


class SourceFile(NamedTuple):
    """One version of a file, and the source that reads it."""

    kind: PassageKind
    path: str
    blob: str


def source_files(
    tree: Tree, worktree: Worktree | None, records: Mapping[str, str], wiki: str | None
) -> list[SourceFile]:
    """The records, given with their blobs, and every tracked file that a source takes. A wiki need not be tracked."""
    if worktree is None:
        blobs = {path: entry.oid for path, entry in tree.files.items() if entry.is_file}
        changed: list[str] = []
    else:
        blobs, changed = worktree.tracked()
        changed += worktree.walk(wiki) if wiki else []
    kinds = _kinds(tree.repo, {*blobs, *changed})
    if worktree:
        blobs |= working_blobs(worktree, (path for path in changed if path in kinds))
    others = (SourceFile(kind, path, blobs[path]) for path, kind in kinds.items() if path in blobs)
    found = [SourceFile(PassageKind.RECORD, path, blob) for path, blob in records.items()]
    return [*found, *(file for file in others if file.path not in records)]


@cached_each(progress=None)
def read_passages(
    repo: Repository, files: list[SourceFile], worktree: Worktree | None
) -> Iterator[tuple[SourceFile, list[Passage] | None]]:
    """Yields the passages of each file whose content the clone has, or None for one past the size limit."""
    by_blob: dict[str, list[SourceFile]] = {}
    for file in files:
        by_blob.setdefault(file.blob, []).append(file)
    for blob, content in read_documents(repo, {file.blob: file.path for file in files}, worktree):
        for file in by_blob[blob]:
            found = FILE_SOURCES[file.kind].read(file.path, content or b"")
            kind = file.kind if file.kind is PassageKind.RECORD else None
            yield (
                file,
                None if content is None else [each._replace(blob=blob, kind=kind or each.kind) for each in found],
            )


def passages_in(
    repo: Repository, files: Iterable[SourceFile], worktree: Worktree | None = None
) -> dict[SourceFile, list[Passage]]:
    """The same, where a file past the limit has none."""
    return {file: found or [] for file, found in read_passages(repo, files, worktree).items()}


@cached
def comments_in(repo: Repository, file: FileText) -> list[Passage]:
    """The comments of the file that is asked about. A document has none."""
    found = [] if is_document(file.path) else comment_passages(file.path, file.content)
    return [each._replace(blob=file.blob, kind=PassageKind.COMMENT) for each in found]


@cached
def _kinds(repo: Repository, paths: set[str]) -> dict[str, PassageKind]:
    takers = (
        (path, next((kind for kind, source in FILE_SOURCES.items() if source.takes(path)), None))
        for path in sorted(paths)
    )
    return {path: kind for path, kind in takers if kind}
