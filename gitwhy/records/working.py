"""Working files by blob id: hashing only those that changed, and reading just the bytes that were hashed."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping

from gitwhy import limits
from gitwhy.cache.memo import Memo
from gitwhy.errors import FileChangedError
from gitwhy.git.objects import blob_id
from gitwhy.git.worktree import Worktree, stamp_of

Contents = Callable[[Mapping[str, str]], Iterable[tuple[str, bytes | None]]]
"""Given blob ids with their paths, yields each blob's content: None for one past the limit."""

# A file written this recently could be written again without its times changing.
_SETTLED_NANOSECONDS = 2 * 10**9


def working_blobs(worktree: Worktree, memo: Memo, purpose: str, paths: Iterable[str]) -> dict[str, str]:
    """The blob id of each working document. The ids are kept under `purpose`, with each file's size and times."""
    slot, key = ("hashed", purpose), worktree.conversions
    known = memo.get(dict[str, str], slot, key) or {}
    settled = time.time_ns() - _SETTLED_NANOSECONDS
    stamps, blobs = {}, {}
    for path in paths:
        if stat := worktree.stat(path):
            stamp = stamp_of(stat)
            if known.get(path, "").startswith(stamp):
                blobs[path] = known[path].removeprefix(stamp)
            elif stat.st_size > limits.DOCUMENT_BYTES:
                blobs[path] = _stand_in_id(worktree, stamp)
            stamps[path] = stamp if max(stat.st_mtime_ns, stat.st_ctime_ns) < settled else ""
    blobs |= worktree.blob_ids([path for path in stamps if path not in blobs])
    kept = {path: stamps[path] + blob for path, blob in blobs.items() if stamps[path]}
    if kept != known:
        memo.put(slot, key, kept)
    return dict(sorted(blobs.items()))


def from_files(worktree: Worktree) -> Contents:
    """The `Contents` of working files. It raises `FileChangedError` for one that was saved since it was hashed."""

    def contents(paths: Mapping[str, str]) -> Iterator[tuple[str, bytes | None]]:
        for blob, path in paths.items():
            stat, content = worktree.stat(path), worktree.read(path, limits.DOCUMENT_BYTES)
            if stat is None or content is None:
                continue
            if blob == _stand_in_id(worktree, stamp_of(stat)):
                yield blob, None
            elif worktree.has_id(path, content, blob):
                yield blob, content
            else:
                raise FileChangedError(path)

    return contents


def _stand_in_id(worktree: Worktree, stamp: str) -> str:
    """A file past the limit is never hashed, since it is only ever refused. Its size and times give it an id."""
    return blob_id(worktree.repo, stamp.encode())
