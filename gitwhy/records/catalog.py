"""Resolves a link, a number or a citation in a comment to the record that it means."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from typing import TypeVar

from gitwhy.cache.codec import digest
from gitwhy.lazy import cached_property
from gitwhy.records.clues import CITABLE_NAME, PREFIXED_NUMBER, WORD, page_name
from gitwhy.records.document import RecordReference
from gitwhy.records.naming import home_of, name_of_record, number_of, prefix_of, series_of
from gitwhy.text.filenames import folder_of, is_document, name_of, within

T = TypeVar("T")
# The part of a records folder's path that follows its package: `/docs/adr` in `services/api/docs/adr`.
_DOCS_FOLDERS = re.compile(
    r"(?i)(?:^|/)(?:\.\w+|docs?|documentation|architecture|design|[^/]*(?:adr|decision)[^/]*)(?:/.*)?$"
)
_HAS_WORDS = re.compile(r"\d[-_][a-z]")
_URL = re.compile(r"https?://\S+")
# In "cosmos-sdk ADR-1" or "acme/platform ADR 7" the number is another repository's.
_ELSEWHERE = re.compile(r"(?i)(?<![\w./-])[a-z]\w*[-/][\w-]+(?:'s)? adr")
_CITED_NUMBER = re.compile(r"(?i)(?<![\w/.-])@?adr[-_ :#]{0,3}(\d{1,6})(?!\w|\.\d|-[a-z\d])")


def path_in_url(url: str, names: Collection[str]) -> str | None:
    """The file that a forge's link shows, if the link is to a repository with one of these names."""
    match = re.match(r"https?://[^/]+/(?:[^/]+/)+?([^/]+)/(?:-/)?(?:blob|tree)/[^/]+/([^#?]+)", url)
    return match[2] if match and match[1].lower() in names else None


class Catalog:
    """An index of a repository's records by name, number and package.

    A package is the part of a monorepo that a records folder belongs to. Each has its own numbering.
    """

    def __init__(self, paths: Iterable[str], repository_names: Collection[str]) -> None:
        self.paths = set(paths)
        self._names = repository_names

    @cached_property
    def cache_key(self) -> str:
        """What stands for it as an argument of a cached function."""
        return digest((self.paths, self._names))

    @cached_property
    def has_one_package(self) -> bool:
        """Whether all the records belong to the same part of the repository."""
        return len(set(self._packages.values())) == 1

    def linked(self, source: str, reference: RecordReference) -> str | None:
        """The record that a reference in the record `source` means. A number stays inside its own package."""
        target = reference.target
        if "://" in target:
            return self._named(source, self._at_url(target) or "")
        if target:
            beside = posixpath.normpath(posixpath.join(folder_of(source), target))
            found = beside if beside in self.paths else self._named(source, target)
            if found or reference.number is None:
                return found
        return None if reference.number is None else self._numbered(source, reference)

    def cited(self, source: str, comment: str) -> set[str]:
        """The records that a comment in the file `source` cites beyond doubt."""
        urls = {url: self._at_url(url.rstrip(".,)>")) for url in _URL.findall(comment)}
        text = _URL.sub(" ", comment)
        words = [word.rstrip("./-") for word in WORD.findall(text)]
        distinct = [word for word in words if is_document(word) or CITABLE_NAME.search(word)]
        found = {
            self._named(source, word)
            for word in [*filter(None, urls.values()), *distinct]
            if not re.fullmatch(r"(?i)adr-?\d+", word)
        }
        # "ADR 7" beside a link to another repository's records is that repository's.
        if not any(path is None and re.search(r"(?i)adr|decision", url) for url, path in urls.items()):
            text = _ELSEWHERE.sub(lambda match: match[0] if "adr" in match[0][:-3].lower() else "", text)
            for number in _CITED_NUMBER.findall(text):
                found.add(self._nearest(source, [path for path in self._by_number[int(number)] if not series_of(path)]))
        return {path for path in found if path}

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        return _grouped(self.paths, lambda path: name_of_record(path).lower())

    @cached_property
    def _by_number(self) -> dict[int | None, list[str]]:
        return _grouped(self.paths, number_of)

    @cached_property
    def _packages(self) -> dict[str, str]:
        return {path: _DOCS_FOLDERS.sub("", home_of(path)) for path in self.paths}

    @cached_property
    def _beside_adrs(self) -> set[str]:
        """The series of all the records, if plain ADRs are among them."""
        series = set(map(series_of, self.paths))
        return series if "" in series else set()

    def _numbered(self, source: str, reference: RecordReference) -> str | None:
        """The one other record with the reference's number, in the package and the series of the record `source`."""
        package, series = self._packages.get(source), "" if reference.says_adr else series_of(source)
        paths = [
            path for path in self._by_number[reference.number] if self._packages[path] == package and path != source
        ]
        # A team whose only records have a prefix of its own may still call them ADRs. An RFC is never meant.
        paths = [path for path in paths if series_of(path) == series] or [
            path for path in paths if series_of(path) != "rfc" and (series or series_of(path) not in self._beside_adrs)
        ]
        return _only([path for path in paths if home_of(path) == home_of(source)] or paths)

    def _at_url(self, url: str) -> str | None:
        """The file that a forge's link shows, or the name of the record whose published page it is."""
        if "/blob/" in url or "/tree/" in url:
            return path_in_url(url, self._names)
        page = page_name(url)
        return page if page in self._by_name and _HAS_WORDS.search(page) else None

    def _named(self, source: str, written: str) -> str | None:
        """The record that a path, a name or a prefixed number such as `RFC-7` means."""
        written = re.sub(r"^(?:\.{0,2}/)+", "", written).rstrip("/")
        name = name_of_record(written) if is_document(written) else name_of(written)
        paths = self._by_name.get(name.lower(), [])
        if not paths and (prefixed := PREFIXED_NUMBER.fullmatch(name)):
            paths = [
                path
                for path in self._by_number[int(prefixed[2])]
                if prefixed[1].lower().rstrip("-") in (prefix_of(path), series_of(path))
            ]
        exact = [path for path in paths if f"/{path}".endswith(f"/{written}")]
        return _only(exact) or _only(paths) or self._nearest(source, exact or paths)

    def _nearest(self, source: str, paths: list[str]) -> str | None:
        """The one of `paths` whose package is the closest around the file `source`."""
        around = [path for path in paths if self.has_one_package or within(source, self._packages[path])]
        depth = max((len(self._packages[path]) for path in around), default=0)
        return _only([path for path in around if len(self._packages[path]) == depth])


def _grouped(paths: Iterable[str], key: Callable[[str], T]) -> dict[T, list[str]]:
    groups = defaultdict(list)
    for path in sorted(paths):
        groups[key(path)].append(path)
    return groups


def _only(paths: list[str]) -> str | None:
    return paths[0] if len(paths) == 1 else None
