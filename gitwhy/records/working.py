"""Documents by their blob ids, whether git has stored them or they are only in the working tree."""

from collections.abc import Iterable, Iterator, Mapping

from gitwhy import limits
from gitwhy.errors import FileChangedError
from gitwhy.git.objects import blob_id, read_blobs
from gitwhy.git.repository import Repository
from gitwhy.git.worktree import Worktree


def working_blobs(worktree: Worktree, paths: Iterable[str]) -> dict[str, str]:
    """The blob id of each working document."""
    sizes = {path: stat.st_size for path in paths if (stat := worktree.stat(path))}
    too_large = {path: _too_large_id(worktree) for path, size in sizes.items() if size > limits.DOCUMENT_BYTES}
    return dict(sorted((too_large | worktree.blob_ids([path for path in sizes if path not in too_large])).items()))


def read_documents(
    repo: Repository, paths: Mapping[str, str], worktree: Worktree | None
) -> Iterator[tuple[str, bytes | None]]:
    """Given blob ids with their paths, yields each blob's content, which is None past the size limit.

    What git has not stored is read from the working file. If that was saved since it was hashed, the command restarts.
    """
    unstored = dict(paths)
    for blob, content in read_blobs(repo, paths, limits.DOCUMENT_BYTES):
        del unstored[blob]
        yield blob, content
    for blob, path in unstored.items():
        if worktree and (content := worktree.read(path, limits.DOCUMENT_BYTES)) is not None:
            if blob == _too_large_id(worktree):
                yield blob, None
                continue
            stored = content if blob_id(repo, content) == blob else worktree.as_stored(path, content)
            if blob_id(repo, stored) != blob:
                raise FileChangedError(path)
            yield blob, stored


def _too_large_id(worktree: Worktree) -> str:
    """A file past the limit is only ever refused, so it is not hashed, and all such files share one id."""
    return blob_id(worktree.repo, b"\0too large for git why")
