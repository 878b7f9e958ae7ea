"""The files and folders that a record's text names beyond doubt."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Collection

from gitwhy.lazy import cached_property
from gitwhy.records.catalog import path_in_url
from gitwhy.records.document import Mentions
from gitwhy.text.filenames import extension_of, folder_of, is_authored, is_document, is_test, name_of, stem_of

_ANY_FOLDER = """app apps bin build cmd code components config data dist doc docs example examples internal java kotlin
lib libs main modules packages pkg public python resources scala scripts source sources src test tests
tools util utils"""
_COMMON_FOLDERS = frozenset(_ANY_FOLDER.split())
# Names that prose uses for any such file, or that are products.
_ANY_FILE = """__init__ action bar config configuration d3 data example express file foo index input main next node nuxt
output react script test three vue"""
_COMMON_STEMS = frozenset(_ANY_FILE.split())
_PICTURES = ("png", "jpg", "jpeg", "gif", "svg", "pdf", "puml", "drawio", "mmd")
# A folder of more files than this is too broad to name if it holds more than this share of the tree.
_SMALL_FOLDER = 50
_BROAD_SHARE = 0.25


class FileIndex:
    """The files of a tree, or those of them that could matter, arranged for resolving names."""

    def __init__(self, files: Collection[str], count_all: Callable[[], int] | None = None) -> None:
        """Where `files` are only some of the tree's, `count_all` tells how many it has."""
        self.files = files
        self.count_all = count_all or files.__len__

    @cached_property
    def folders(self) -> dict[str, int]:
        """For each folder, how many of the files below it are not documents."""
        direct: dict[str, int] = defaultdict(int)
        for path in self.files:
            direct[folder_of(path)] += not is_document(path)
        below: dict[str, int] = defaultdict(int)
        for folder, count in direct.items():
            while folder:
                below[folder] += count
                folder = folder_of(folder)
        return dict(below)

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for path in (*self.files, *self.folders):
            found[name_of(path)].append(path)
        return found

    def tracks(self, path: str) -> bool:
        """Whether there is a file or folder at this path."""
        return path in self.files or path in self.folders

    def called(self, name: str) -> list[str]:
        """The files and folders with this name, wherever they lie."""
        return self._by_name.get(name, [])

    def ending_in(self, tail: str) -> list[str]:
        """The files and folders whose path ends in these names."""
        return [path for path in self.called(name_of(tail)) if f"/{path}".endswith(f"/{tail}")]


def named_paths(mentions: Mentions, record: str, index: FileIndex, repository_names: Collection[str]) -> dict[str, str]:
    """Each mention in the record at `record` that binds, with its path. A folder binds only from the decision."""
    resolved = ((mention, _resolve(mention, record, index, repository_names)) for mention in mentions.binding)
    return {
        mention: path
        for mention, path in resolved
        if path and _is_subject(path, record, index) and (path in index.files or mention in mentions.decided)
    }


def last_name(mention: str, record: str) -> str:
    """Returns the last part of the path that a mention refers to."""
    path = mention.partition("?")[0] if "://" in mention else mention
    return name_of(posixpath.normpath(posixpath.join(folder_of(record), path)))


def _resolve(mention: str, record: str, index: FileIndex, repository_names: Collection[str]) -> str | None:
    if "://" in mention:
        path = (path_in_url(mention, repository_names) or "").rstrip("/")
        return path if index.tracks(path) else None
    if mention.startswith("."):
        beside = posixpath.normpath(posixpath.join(folder_of(record), mention))
        if index.tracks(beside) or mention.startswith("../"):
            return beside if index.tracks(beside) else None
    tail = mention.removeprefix("./").strip("/")
    if _is_whole_path(mention, tail, index):
        return tail
    return None if mention.startswith("/") else _by_tail(mention, tail, index)


def _is_whole_path(mention: str, tail: str, index: FileIndex) -> bool:
    """Whether a mention spells out a path from the root. `/name` names no folder, since routes look like that."""
    if tail in index.files:
        return "/" in mention
    return tail in index.folders and "/" in mention and ("/" in tail or not mention.startswith("/"))


def _by_tail(mention: str, tail: str, index: FileIndex) -> str | None:
    """The one file or folder whose path ends so, unless the name could stand for any such file."""
    matches = index.ending_in(tail)
    if len(matches) != 1:
        return None
    (path,) = matches
    if path in index.folders:
        # "client/server" is prose. A folder given by its tail needs its closing slash.
        return path if mention.endswith("/") and "/" in tail else None
    if path == tail:
        return path
    is_vague = "/" not in tail and (stem_of(tail).lower() in _COMMON_STEMS or (is_test(path) and not is_test(tail)))
    return path if is_authored(path) and not is_vague else None


def _is_subject(path: str, record: str, index: FileIndex) -> bool:
    """Whether a record can be about a path: not a document or a picture, nor a folder so broad that it says nothing."""
    if path in index.files:
        is_beside_the_record = path.startswith(folder_of(record) + "/")
        return not (is_document(path) or extension_of(path) in _PICTURES or is_beside_the_record)
    size = index.folders[path]
    is_broad = size > _SMALL_FOLDER and size > index.count_all() * _BROAD_SHARE
    is_common = _COMMON_FOLDERS.issuperset(path.lower().split("/"))
    return size > 0 and not (is_broad or is_common or record.startswith(path + "/"))
