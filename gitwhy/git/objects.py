"""Reading blobs and trees."""

import hashlib
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from gitwhy.cache.store import Cache
from gitwhy.git.process import fields, one_per_line
from gitwhy.git.repository import Repository
from gitwhy.lazy import cached_property
from gitwhy.limits import MIB
from gitwhy.text.filenames import name_of

_BATCH_BYTES = 8 * MIB
_MOST_PATHSPECS = 200


class Entry(NamedTuple):
    """What a tree holds at one path."""

    mode: str
    oid: str

    @property
    def is_file(self) -> bool:
        """Whether it is a plain file: not a folder, a symbolic link or a submodule."""
        return self.mode.startswith("100")

    @property
    def is_folder(self) -> bool:
        """Whether it is a folder."""
        return self.mode == "040000"

    @property
    def is_submodule(self) -> bool:
        """Whether it is a submodule, whose `oid` is a commit of another repository."""
        return self.mode == "160000"


def blob_id(repo: Repository, content: bytes) -> str:
    """The id that git would give these bytes as a blob."""
    return hashlib.new(repo.object_format, b"blob %d\0" % len(content) + content).hexdigest()


def blob_sizes(repo: Repository, oids: Iterable[str]) -> dict[str, int]:
    """Each blob's size in bytes. Blobs that this clone lacks are left out."""
    wanted = list(dict.fromkeys(oids))
    if not wanted:
        return {}
    asked = one_per_line(wanted)
    if repo.partial:
        # There, cat-file dies on a blob that it may not fetch. With --missing, rev-list doesn't try.
        present = ("rev-list", "--objects", "--no-object-names", "--missing=allow-any", "--ignore-missing", "--stdin")
        asked = repo.git.run(*present, stdin=asked)
        repo.lacks_blobs |= asked.count(b"\n") < len(wanted)
    listed = repo.git.run("cat-file", "--batch-check", "--buffer", stdin=asked)
    rows = (line.split() for line in listed.decode().splitlines())
    sizes = {row[0]: int(row[2]) for row in rows if row[1] == "blob"}
    return {oid: sizes[oid] for oid in wanted if oid in sizes}


def read_blobs(repo: Repository, oids: Iterable[str], limit: int) -> Iterator[tuple[str, bytes | None]]:
    """Each blob that the clone has, with None for the content of one over `limit`, which is never loaded."""
    batch: list[str] = []
    held = 0
    for oid, size in blob_sizes(repo, oids).items():
        if size > limit:
            yield oid, None
            continue
        batch.append(oid)
        held += size
        if held > _BATCH_BYTES:
            yield from _read_batch(repo, batch)
            batch, held = [], 0
    yield from _read_batch(repo, batch)


def read_blob(repo: Repository, oid: str, limit: int) -> bytes | None:
    """A blob's content; None if it is over `limit`, or the clone lacks it."""
    return dict(read_blobs(repo, [oid], limit)).get(oid)


def _read_batch(repo: Repository, oids: list[str]) -> Iterator[tuple[str, bytes]]:
    output = repo.git.run("cat-file", "--batch", "--buffer", stdin=one_per_line(oids)) if oids else b""
    position = 0
    for oid in oids:
        start = output.index(b"\n", position) + 1
        end = start + int(output[position:start].split()[2])
        yield oid, output[start:end]
        position = end + 1


class Tree:
    """The files of one commit, listed only as far as they are asked for. With no commit it is empty."""

    def __init__(self, repo: Repository, commit: str | None) -> None:
        self.commit = commit
        self.repo = repo
        self._tracked: dict[str, bool] = {}

    @property
    def cache(self) -> Cache:
        """The repository's cache, so that a tree can be a cached function's first argument."""
        return self.repo.cache

    @property
    def cache_key(self) -> object:
        """What stands for it as an argument of a cached function."""
        return self.repo, self.commit

    def tracks(self, path: str) -> bool:
        """Whether there is a file or folder at this path, which may be any text at all."""
        if "\0" in path or {"", ".", ".."} & set(path.split("/")):
            return False
        if "files" in vars(self):
            first_below = bisect_left(self._sorted, path + "/")
            return path in self.files or "".join(self._sorted[first_below : first_below + 1]).startswith(path + "/")
        if path not in self._tracked:
            self._tracked[path] = path in self._list(paths=[path])
        return self._tracked[path]

    def entry(self, path: str) -> Entry | None:
        """The file, link or submodule at a path, if there is one."""
        return self.files.get(path) if "files" in vars(self) else self._list(paths=[path]).get(path)

    def prefetch(self) -> None:
        """Lists all the files once, where each look-up would otherwise call git."""
        _ = self.files

    @cached_property
    def files(self) -> dict[str, Entry]:
        """Every file by its path."""
        return self._list("-r")

    @cached_property
    def _sorted(self) -> list[str]:
        return sorted(self.files)

    def under(self, paths: Iterable[str]) -> dict[str, Entry]:
        """The files that are, or lie below, any of `paths`."""
        wanted = sorted(set(paths))
        if not wanted:
            return {}
        if wanted[0] == "":
            return self.files
        if "files" not in vars(self) and len(wanted) <= _MOST_PATHSPECS:
            return self._list("-r", paths=wanted)
        found = [path for path in wanted if path in self.files]
        for folder in wanted:
            # "0" is the character after "/".
            found += self._sorted[bisect_left(self._sorted, folder + "/") : bisect_left(self._sorted, folder + "0")]
        return {path: self.files[path] for path in found}

    def named(self, name: str) -> list[str]:
        """The files with this name, in any folder. Far cheaper than `files`, since no entry is built."""
        listed = (
            self.repo.git.run("ls-tree", "-z", "--full-tree", "-r", "--name-only", self.commit) if self.commit else b""
        )
        return [path for path in fields(listed) if path.endswith(name) and name_of(path) == name]

    def children(self, folder: str) -> dict[str, Entry]:
        """What lies directly in a folder."""
        return self._list(paths=[folder + "/"] if folder else [])

    def _list(self, *options: str, paths: Sequence[str] = ()) -> dict[str, Entry]:
        if self.commit is None:
            return {}
        listed = self.repo.git.run("ls-tree", "-z", "--full-tree", *options, self.commit, "--", *paths)
        rows = (row.partition("\t") for row in fields(listed))
        return {path: Entry(about[:6], about.rpartition(" ")[2]) for about, _, path in rows}
