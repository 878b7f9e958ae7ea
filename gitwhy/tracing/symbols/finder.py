"""Finding a symbol's version in another blob, by the cheapest way that is sure."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gitwhy.cache.cached import cached
from gitwhy.errors import UnreadableError
from gitwhy.git.repository import Repository
from gitwhy.source.symbols.symbol import Definition, owner_of, short_name
from gitwhy.tracing.symbols import matching, regions, windows
from gitwhy.tracing.symbols.contents import Contents
from gitwhy.tracing.symbols.matching import Placed
from gitwhy.tracing.symbols.versions import Version, checksum, digests_of


class Found(NamedTuple):
    """The outcome of one search."""

    version: Version | None
    changed_owner: bool = False
    """It was in another class of the same file."""


@dataclass
class _Question:
    cache_key: tuple[object, ...]
    search: Callable[[], Found]


@cached
def _answer(repo: Repository, question: _Question) -> Found:
    return question.search()


class Finder:
    """Searches that depend on nothing but their arguments. Each outcome is noted, so that none is made twice."""

    def __init__(self, contents: Contents) -> None:
        self.contents = contents
        self._windows: dict[str, tuple[windows.Window, int]] = {}
        self._definitions: dict[str, Definition] = {}

    def once(self, question: tuple[object, ...], search: Callable[[], Found]) -> Found:
        """Returns the outcome noted for a question, or else searches."""
        return _answer(self.contents.repo, _Question(question, search))

    def version_of(self, symbol: Placed) -> Version:
        """Returns what is kept of a definition."""
        path, blob, definition = symbol
        window = windows.window_of(self.contents.read(blob), definition.top, definition.end)
        digests = digests_of(path, definition)
        key = checksum(window.text, window.opens_file, window.closes_file, definition.top - window.line, digests)
        self._windows[key] = window, definition.top - window.line
        self._definitions[key] = definition
        return Version(path, blob, definition.name, definition.top, definition.start, definition.end, digests, key)

    def placed(self, version: Version) -> Placed:
        """Returns a version's definition from a parse of its whole file."""
        there = [
            each
            for each in self.contents.definitions(version.path, version.blob)
            if each.start == version.start and short_name(each.name) == short_name(version.name)
        ]
        exact = [each for each in there if digests_of(version.path, each) == version.digests]
        return Placed(version.path, version.blob, next(iter(exact or there), None) or self._definition(version))

    def name_of(self, version: Version) -> str:
        """Returns a version's qualified name. One found by its text alone may have its class's later name."""

        def search() -> Found:
            content = self.contents.read(version.blob)
            owners = (re.escape(owner.encode()) for owner in owner_of(version.name).split("."))
            if all(re.search(rb"%b\b(?<!\w%b)" % (owner, owner), content) for owner in owners):
                return Found(version)
            return Found(version._replace(name=self.placed(version).definition.name))

        if not owner_of(version.name):
            return version.name
        return (self.once(("name", _address(version)), search).version or version).name

    def before(self, version: Version, path: str, blob: str) -> Found:
        """Returns what a version was in the blob that its commit replaced."""

        def search() -> Found:
            if path == version.path and (found := self._unchanged(version, blob) or self._nearby(version, blob)):
                return Found(found)
            return self._by_parsing(version, path, blob, least=0.0)

        return self.once(("before", _address(version), path, blob), search)

    def beside(self, versions: Sequence[Version], blob: str) -> Version | None:
        """Returns the symbol in a blob from another branch of the file. `versions` are known, the nearest first."""

        def search() -> Found:
            for version in versions:
                if found := self._unchanged(version, blob):
                    return Found(found)
            content = self.contents.read(blob)
            for version in _one_per_signature(versions):
                name = short_name(version.name)
                if name.isascii() and name.encode() not in content and b"\0" not in content:
                    continue
                if found := self._nearby(version, blob):
                    return Found(found)
                if found := self._by_parsing(version, version.path, blob, matching.NEARLY_SAME).version:
                    return Found(found)
            return Found(None)

        return self.once(("beside", list(map(_address, versions)), blob), search).version

    def _window(self, version: Version) -> tuple[windows.Window, int]:
        """Returns the window around a version, and how many lines into it the symbol starts."""
        if version.window not in self._windows:
            window = windows.window_of(self.contents.read(version.blob), version.top, version.end)
            self._windows[version.window] = window, version.top - window.line
        return self._windows[version.window]

    def _unchanged(self, version: Version, blob: str) -> Version | None:
        window, lead = self._window(version)
        line = windows.line_of(window, self.contents.read(blob))
        if line is None:
            return None
        shift = line + lead - version.top
        return version._replace(
            blob=blob, top=version.top + shift, start=version.start + shift, end=version.end + shift
        )

    def _nearby(self, version: Version, blob: str) -> Version | None:
        like = self._definition(version)._replace(name=version.name)
        content = self.contents.read(blob)
        definition = windows.with_new_body(*self._window(version), like, content)
        definition = definition or regions.find(version.path, content, like, self.contents.read(version.blob))
        return self.version_of(Placed(version.path, blob, definition)) if definition else None

    def _definition(self, version: Version) -> Definition:
        """Returns a version's parts, perhaps with the lines and the owner that they have in another blob."""
        if version.window not in self._definitions:
            for each in self.contents.definitions(version.path, version.blob):
                if each.start == version.start and short_name(each.name) == short_name(version.name):
                    self._definitions[version.window] = each
                    return each
            # A syntax error further up hides it from a parse of the whole file, so its own lines are parsed.
            self._definitions[version.window] = self._from_its_lines(version)
        return self._definitions[version.window]

    def _from_its_lines(self, version: Version) -> Definition:
        lines = self.contents.read(version.blob).split(b"\n")[version.top - 1 : version.end]
        for each in self.contents.definitions(version.path, self.contents.add(b"\n".join([*lines, b""]))):
            if short_name(each.name) == short_name(version.name):
                return each._replace(name=version.name)
        raise UnreadableError("it doesn't parse")

    def _by_parsing(self, version: Version, path: str, blob: str, least: float) -> Found:
        symbol = self.placed(version)
        old, new = self.contents.definitions(path, blob), self.contents.definitions(version.path, version.blob)
        if symbol.definition not in new:
            new = [*new, symbol.definition]
        if same := matching.same_in(symbol, old, new):
            return Found(self.version_of(Placed(path, blob, same)))
        vanished = [Placed(path, blob, each) for each in matching.without(old, new)]
        rivals = [symbol._replace(definition=each) for each in matching.without(new, old)]
        source = matching.best_source(symbol, vanished, rivals, elsewhere=False, least=least)
        if source is None:
            return Found(None)
        left, joined = owner_of(source.definition.name), owner_of(symbol.definition.name)
        # If the one is gone and the other is new, a class was renamed and the symbol stayed in it.
        changed_owner = left != joined and (_has_owner(new, left) or _has_owner(old, joined))
        return Found(self.version_of(source), changed_owner)


def _address(version: Version) -> tuple[object, ...]:
    return version.path, version.blob, version.name, version.start, version.window


def _one_per_signature(versions: Sequence[Version]) -> list[Version]:
    first: dict[tuple[str, str], Version] = {}
    for version in versions:
        first.setdefault((version.name, version.digests.signature), version)
    return list(first.values())


def _has_owner(definitions: Sequence[Definition], owner: str) -> bool:
    return not owner or any(owner in (each.name, owner_of(each.name)) for each in definitions)
