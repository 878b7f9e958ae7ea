"""The files and folders that a record's text names beyond doubt."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from functools import cached_property

from gitwhy.records.catalog import path_in_url
from gitwhy.text.filenames import folder_of, is_authored, is_document, is_test, name_of, stem_of

_EVERYWHERE = """app apps bin build cmd code components config data dist doc docs example examples internal java kotlin
lib libs main modules packages pkg public python resources scala scripts source sources src test tests
tools util utils"""
_COMMON_FOLDERS = frozenset(_EVERYWHERE.split())
# Names that prose uses for any such file, or that are products.
_ANY_FILE = """__init__ action bar config configuration d3 data example express file foo index input main next node nuxt
output react script test three vue"""
_COMMON_STEMS = frozenset(_ANY_FILE.split())


class FileIndex:
    """The files of a tree, or those of them that could matter, arranged for resolving names."""

    def __init__(self, files: Collection[str], count_all: Callable[[], int] | None = None) -> None:
        """Where `files` are only some of the tree's, `count_all` tells how many it has."""
        self.files = files
        self.count_all = count_all or files.__len__

    @cached_property
    def folders(self) -> dict[str, int]:
        """How many files lie below each folder, and how many of them are not documents."""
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
        return path in self.files or path in self.folders

    def called(self, name: str) -> list[str]:
        """The files and folders with this name, wherever they lie."""
        return self._by_name.get(name, [])

    def ending_in(self, tail: str) -> list[str]:
        return [path for path in self.called(name_of(tail)) if f"/{path}".endswith(f"/{tail}")]


def named_paths(
    mentions: Iterable[str], record: str, index: FileIndex, repository_names: Collection[str]
) -> dict[str, str]:
    """Each mention that resolves, with its path."""
    resolved = ((mention, _resolve(mention, record, index, repository_names)) for mention in mentions)
    return {mention: path for mention, path in resolved if path and _is_subject(path, record, index)}


def last_name(mention: str, record: str) -> str:
    """The name that any file or folder has which a mention in a record resolves to."""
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
    if ("/" in tail or mention.startswith(("/", "./"))) and tail in index.files:
        return tail
    if tail in index.folders and "/" in mention and (not mention.startswith("/") or "/" in tail):
        return tail
    matches = index.ending_in(tail)
    if len(matches) != 1 or mention.startswith("/"):
        return None
    path = matches[0]
    if path in index.folders:
        # "client/server" is prose. A folder given by its tail needs its closing slash.
        return path if mention.endswith("/") and "/" in tail else None
    vague = (
        "/" not in tail
        and path != tail
        and (stem_of(tail).lower() in _COMMON_STEMS or (is_test(path) and not is_test(tail)))
    )
    return None if vague or (path != tail and not is_authored(path)) else path


def _is_subject(path: str, record: str, index: FileIndex) -> bool:
    """Not a document or a picture, and not a folder so broad that naming it says nothing."""
    if path in index.files:
        illustration = path.lower().endswith(
            (".png", ".jpg", ".jpeg", ".gif", ".svg", ".pdf", ".puml", ".drawio", ".mmd")
        )
        return not (is_document(path) or illustration or path.startswith(folder_of(record) + "/"))
    size = index.folders[path]
    broad = size > 50 and size > index.count_all() / 4
    return (
        size > 0
        and not broad
        and not record.startswith(path + "/")
        and not _COMMON_FOLDERS.issuperset(path.lower().split("/"))
    )
