"""The images that the page embeds. They come from the commit, never from the disk or the network."""

import base64
import re
from collections import defaultdict
from collections.abc import Iterator
from posixpath import commonpath
from typing import NamedTuple
from urllib.parse import unquote

from gitwhy import limits
from gitwhy.context.snapshot import Snapshot
from gitwhy.errors import UnreadableError
from gitwhy.git.objects import read_blob
from gitwhy.lazy import cached_property
from gitwhy.records.catalog import path_in_url
from gitwhy.report.diagrams import Diagrams
from gitwhy.report.links import path_of
from gitwhy.text.filenames import extension_of, name_of
from gitwhy.text.patterns import pattern

# An SVG that is shown as an image can neither run its scripts nor fetch anything.
_TYPES = {"png": "png", "jpg": "jpeg", "jpeg": "jpeg", "gif": "gif", "webp": "webp", "avif": "avif", "svg": "svg+xml"}
_LFS_POINTER = b"version https://git-lfs"
_LEADING_DOTS = pattern(r"^(?:\.{0,2}/|@site/)+")
_FOLLOWS_THE_THEME = re.compile(rb"prefers-color-scheme|color-scheme\W{1,3}(?:light dark|dark light)")
_SVG_TAG = re.compile(rb"<svg\s[^<>]*")
_FIXED_WIDTH = re.compile(rb"""\swidth=["'][\d.]+[a-z]*["']""")
_VIEW_WIDTH = re.compile(rb"""\sviewBox=["'] ?(?:[-\d.e]+[ ,]+){2}(\d{1,6})""")


class Image(NamedTuple):
    """An image as a data address, or else why it isn't shown and where it can be seen."""

    data: str = ""
    why_not: str = ""
    address: str = ""
    path: str = ""
    width: str = ""
    """The width that an SVG was drawn at, if it leaves its size to the page."""
    follows_the_theme: bool = False


class Images:
    """Finds the images of one page, up to its limit on their total size."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._bytes_left = limits.PAGE_IMAGES_BYTES
        self._contents: dict[str, bytes | None] = {}
        self._diagrams = Diagrams(snapshot.repo)
        self._shown: set[str] = set()
        self._linked: set[str] = set()

    def find(self, source: str, written: str) -> Image:
        """Returns the image that the record `source` asks for."""
        if written.startswith("data:image/"):
            return Image(written)
        if path := self._path_of(source, written):
            if (image := self._file(path)).data:
                self._shown.add(path)
            return image
        if _is_remote(written):
            return Image(why_not="it is on another site", address=written)
        return Image(why_not="the commit has no such image")

    def link(self, source: str, written: str) -> str | None:
        """Returns the path of the image that a link leads to, if it does, and keeps it for `linked`."""
        if path := self._path_of(source, written):
            self._linked.add(path)
        return path

    def linked(self) -> Iterator[Image]:
        """Yields the images that are only linked to. Call it last, so that they get the room that is left."""
        return map(self._file, sorted(self._linked - self._shown))

    def diagram(self, source: str) -> Image:
        """Returns the drawing of a Mermaid diagram."""
        try:
            return self._embedded(self._diagrams.svg_of(source), "svg")
        except UnreadableError as error:
            return Image(why_not=str(error))

    def _path_of(self, source: str, written: str) -> str | None:
        target = unquote(written.partition("#")[0].partition("?")[0])
        if extension_of(target) not in _TYPES:
            return None
        path = path_in_url(target, self._snapshot.repo.names) if _is_remote(written) else self._resolve(source, target)
        return path if path and path in self._by_name.get(name_of(path), ()) else None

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

    def _file(self, path: str) -> Image:
        blob = self._snapshot.tree.files[path].oid
        if blob not in self._contents:
            self._contents[blob] = read_blob(self._snapshot.repo, blob, min(limits.IMAGE_BYTES, self._bytes_left))
        return self._embedded(self._contents[blob], extension_of(path))._replace(path=path)

    def _embedded(self, content: bytes | None, extension: str) -> Image:
        if self._bytes_left < (limits.IMAGE_BYTES if content is None else len(content)):
            return Image(why_not=f"the page holds at most {limits.PAGE_IMAGES_BYTES // limits.MIB} MiB of images")
        if content is None:
            return Image(why_not=f"{limits.too_large(limits.IMAGE_BYTES)}, or this clone lacks it")
        if content.startswith(_LFS_POINTER):
            return Image(why_not="it is kept in Git LFS")
        self._bytes_left -= len(content)
        data = f"data:image/{_TYPES[extension]};base64,{base64.b64encode(content).decode()}"
        if extension != "svg":
            return Image(data)
        return Image(data, width=_drawn_width(content), follows_the_theme=bool(_FOLLOWS_THE_THEME.search(content)))


def _is_remote(written: str) -> bool:
    return written.lower().startswith(("http://", "https://"))


def _drawn_width(svg: bytes) -> str:
    tag = _SVG_TAG.search(svg)
    view = _VIEW_WIDTH.search(tag[0]) if tag and not _FIXED_WIDTH.search(tag[0]) else None
    return view[1].decode() if view else ""
