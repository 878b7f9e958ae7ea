"""The files of a tree as checks see them: links are followed, and what can't be read says why."""

import posixpath
from collections.abc import Iterable, Mapping
from functools import partial
from typing import NamedTuple

from gitwhy import limits
from gitwhy.decisions.checks import Code
from gitwhy.git.objects import Tree, read_blobs
from gitwhy.git.process import path_text
from gitwhy.git.repository import Repository
from gitwhy.source.masking import without_comments
from gitwhy.text.decoding import decode, lines_of
from gitwhy.text.filenames import extension_of, folder_of

# The name decides, never the content: a script still runs with a few NUL bytes at its end.
_BINARY_FORMATS = """7z a aar avi avif bin bmp bz2 class db dll doc docx dylib eot exe flac gif gz heic icns ico jar
jpeg jpg jks lib mo mov mp3 mp4 npy npz o odt ogg onnx otf p12 parquet pdf pkl png ppt pptx psd pyc rar so sqlite tar
tgz tif tiff ttf war wasm wav webm webp whl woff woff2 xls xlsx xz zip zst"""
_BINARY_EXTENSIONS = frozenset(_BINARY_FORMATS.split())
_LINK_MODE = "120000"
_LINK_BYTES = 4096
_MOST_LINKS = 40
_LFS_POINTER = b"version https://git-lfs."


class CheckedFile(NamedTuple):
    """What stands behind a name. `path` differs from the name if that is a link."""

    path: str
    oid: str
    unreadable: str = ""
    """Why its content can't be read."""
    is_folder: bool = False
    """It stands for files that can't be listed, as a submodule does."""


def is_binary_format(path: str) -> bool:
    """Returns whether a file is named as a picture, an archive or the like. No check applies to those."""
    return extension_of(path) in _BINARY_EXTENSIONS


def checked_files(tree: Tree) -> dict[str, CheckedFile]:
    """Returns a tree's files by their names. A file in a linked folder also has a name below the link."""
    links = {path: entry.oid for path, entry in tree.files.items() if entry.mode == _LINK_MODE}
    contents = dict(read_blobs(tree.repo, links.values(), _LINK_BYTES))
    targets = {path: path_text(contents.get(oid) or b"/") for path, oid in links.items()}
    files = {
        path: CheckedFile(path, entry.oid) if entry.is_file else CheckedFile(path, entry.oid, "it is a submodule", True)
        for path, entry in tree.files.items()
        if path not in links
    }
    folders = {}
    for link, oid in links.items():
        target = _resolve(link, targets)
        if target is None or not tree.under([target]):
            files[link] = CheckedFile(link, oid, "it is a link to something that is not in the repository")
        elif target in tree.files:
            files[link] = files[target]
        else:
            folders[link] = target
    below_links = {}
    for link, folder in folders.items():
        for path, entry in tree.under([folder]).items():
            nested = CheckedFile(path, entry.oid, "it is a link to a folder, inside a linked folder", True)
            below_links[f"{link}/{path[len(folder) :].lstrip('/')}"] = files.get(path, nested)
    return files | below_links


def _resolve(link: str, targets: Mapping[str, str]) -> str | None:
    """Returns the path that a link leads to, or None if it leaves the repository or goes round in a circle."""
    path, parts, followed = "", link.split("/"), 0
    while parts:
        path = posixpath.normpath(posixpath.join(path, parts.pop(0)))
        if path in targets:
            followed += 1
            if followed > _MOST_LINKS or targets[path].startswith("/"):
                return None
            path, parts = folder_of(path), [*targets[path].split("/"), *parts]
        elif path == "..":
            return None
    return "" if path == "." else path


def read_files(repo: Repository, files: Iterable[CheckedFile]) -> dict[CheckedFile, bytes | str]:
    """Returns each file's bytes, or else the reason why they can't be read."""
    wanted = list(files)
    contents = dict(read_blobs(repo, (file.oid for file in wanted if not file.unreadable), limits.SOURCE_BYTES))

    def content_of(file: CheckedFile) -> bytes | str:
        if file.unreadable or file.oid not in contents:
            return file.unreadable or "this clone lacks its content"
        content = contents[file.oid]
        if content is None:
            return limits.too_large(limits.SOURCE_BYTES)
        return "its content is kept in Git LFS" if content.startswith(_LFS_POINTER) else content

    return {file: content_of(file) for file in wanted}


def readings_of(name: str, content: bytes) -> list[Code]:
    """Returns a file's text in its own encoding, and then as UTF-8 if that differs.

    A few odd bytes can make plain code look like UTF-16, and an interpreter would still run it.
    """
    texts = dict.fromkeys([decode(content), content.decode("utf-8-sig", "ignore")])
    return [Code("\n".join(lines_of(text)), partial(without_comments, name)) for text in texts]
