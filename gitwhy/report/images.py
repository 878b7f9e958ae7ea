"""The images that the page embeds. They come from the commit, never from the disk or the network."""

import base64
from collections import defaultdict
from posixpath import commonpath
from typing import NamedTuple
from urllib.parse import unquote

from gitwhy import limits
from gitwhy.context.snapshot import Snapshot
from gitwhy.git.objects import read_blob
from gitwhy.lazy import cached_property
from gitwhy.records.catalog import path_in_url
from gitwhy.report.links import path_of
from gitwhy.text.filenames import extension_of, name_of
from gitwhy.text.patterns import pattern

# An SVG that is shown as an image can neither run its scripts nor fetch anything.
_TYPES = {"png": "png", "jpg": "jpeg", "jpeg": "jpeg", "gif": "gif", "webp": "webp", "avif": "avif", "svg": "svg+xml"}
_LFS_POINTER = b"version https://git-lfs"
_LEADING_DOTS = pattern(r"^(?:\.{0,2}/|@site/)+")


class Image(NamedTuple):
    """An image as a data address, or else why it isn't shown and where it can be seen."""

    data: str = ""
    why_not: str = ""
    address: str = ""


class Images:
    """Finds the images of one page, up to its limit on their total size."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._bytes_left = limits.PAGE_IMAGES_BYTES
        self._contents: dict[str, bytes | None] = {}

    def find(self, source: str, written: str) -> Image:
        """Returns the image that the record `source` asks for."""
        if written.startswith("data:image/"):
            return Image(written)
        is_remote = written.lower().startswith(("http://", "https://"))
        target = unquote(written.partition("#")[0].partition("?")[0])
        path = path_in_url(target, self._snapshot.repo.names) if is_remote else self._resolve(source, target)
        if path and path in self._by_name.get(name_of(path), ()):
            return self._embedded(path)
        if is_remote:
            return Image(why_not="it is on another site", address=written)
        return Image(why_not="the commit has no such image")

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for path, entry in self._snapshot.tree.files.items():
            if entry.is_file and extension_of(path) in _TYPES:
                found[name_of(path)].append(path)
        return found

    def _resolve(self, source: str, target: str) -> str | None:
        """Returns the image at that path, or else the nearest with the same ending: sites often keep images apart."""
        named = self._by_name.get(name_of(target), [])
        if (path := path_of(source, target)) in named:
            return path
        ending = "/" + _LEADING_DOTS.sub("", target)
        same_ending = [path for path in named if f"/{path}".endswith(ending)]
        return max(same_ending, key=lambda path: len(commonpath([path, source])), default=None)

    def _embedded(self, path: str) -> Image:
        blob = self._snapshot.tree.files[path].oid
        if blob not in self._contents:
            self._contents[blob] = read_blob(self._snapshot.repo, blob, min(limits.IMAGE_BYTES, self._bytes_left))
        content = self._contents[blob]
        if self._bytes_left < (limits.IMAGE_BYTES if content is None else len(content)):
            return Image(why_not=f"the page holds at most {limits.PAGE_IMAGES_BYTES // limits.MIB} MiB of images")
        if content is None:
            return Image(why_not=f"{limits.too_large(limits.IMAGE_BYTES)}, or this clone lacks it")
        if content.startswith(_LFS_POINTER):
            return Image(why_not="it is kept in Git LFS")
        self._bytes_left -= len(content)
        return Image(f"data:image/{_TYPES[extension_of(path)]};base64,{base64.b64encode(content).decode()}")
