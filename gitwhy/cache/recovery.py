"""Carrying on when the cache is damaged or can't be used. Any other failure is a bug, and is let through."""

import contextlib
import os
import sqlite3
import zlib
from collections.abc import Callable, Iterator
from typing import TypeVar

from gitwhy.cache.folder import CacheFolder, result_code
from gitwhy.errors import FileChangedError, GitWhyError

T = TypeVar("T")

_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
# The files may be whole, but the disk or another process keeps this one from using them.
_UNAVAILABLE = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_NOLFS,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_READONLY,
)
_TRIES_ON_DISK = 2
_FOLDER = "gitwhy"


def using_cache(git_dir: str, work: Callable[[CacheFolder], T]) -> T:
    """Runs `work`. If the cache fails under it, runs it again on a fresh one, and then with none."""
    for _ in range(_TRIES_ON_DISK):
        with contextlib.closing(CacheFolder(os.path.join(git_dir, _FOLDER))) as cache:
            try:
                return work(cache)
            except Exception as error:
                if not _is_the_caches_fault(error, cache):
                    raise
                is_only_busy = result_code(error) == sqlite3.SQLITE_BUSY
        if not is_only_busy:
            cache.discard()
    with contextlib.closing(CacheFolder(None)) as cache:
        return work(cache)


def discard_cache(git_dir: str) -> None:
    """Deletes the cache's files."""
    CacheFolder(os.path.join(git_dir, _FOLDER)).discard()


def _is_the_caches_fault(error: Exception, cache: CacheFolder) -> bool:
    if isinstance(error, zlib.error) or result_code(error) in (*_DAMAGED, *_UNAVAILABLE):
        return True
    if type(error) in (GitWhyError, FileChangedError):
        return False
    # SQLite keeps no checksums, so a damaged value fails later and in any way. Only a look at the files can tell.
    return cache.is_damaged()


@contextlib.contextmanager
def holding_lock(git_dir: str, name: str) -> Iterator[None]:
    """Holds one of the cache's locks. Where the cache can't be written, the work goes on without it."""
    with contextlib.closing(CacheFolder(os.path.join(git_dir, _FOLDER))) as cache, contextlib.ExitStack() as held:
        with contextlib.suppress(OSError, sqlite3.Error):
            held.enter_context(cache.lock(name))
        yield
