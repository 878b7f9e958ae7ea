"""The definitions in old versions of files."""

from functools import lru_cache
from typing import NamedTuple

from gitwhy.source.symbols.outline import definitions_of
from gitwhy.source.symbols.symbol import Definition, short_name
from gitwhy.tracing.versions import FileAt, Gap, VersionError, VersionReader

_KEPT_OUTLINES = 12


class Placed(NamedTuple):
    """A definition with its file."""

    file: FileAt
    definition: Definition
    text: bytes
    """Its whole lines."""

    @property
    def path(self) -> str:
        """Its file's path."""
        return self.file.path

    @property
    def parts(self) -> tuple[str, ...]:
        """All that is written in it, whatever its place and its owner."""
        each = self.definition
        return each.comment, each.docstring, each.annotations, each.signature, each.body


class DefinitionReader:
    """Parses versions of files, and keeps the last few. Its methods raise `VersionError`."""

    def __init__(self, versions: VersionReader) -> None:
        self.versions = versions
        self._parsed = lru_cache(maxsize=_KEPT_OUTLINES)(self._parse)

    def all_in(self, file: FileAt) -> list[Placed]:
        """Returns a file's definitions in order."""
        return [self._placed(file, each) for each in self._parsed(file.path, file.blob)]

    def in_lines(self, file: FileAt, name: str, top: int, end: int) -> Placed | None:
        """Returns the definition of a name if it fills just these lines, which alone are parsed. They count from 1."""
        lines = self.versions.read(file.path, file.blob).lines[top - 1 : end]
        for each in definitions_of(file.path, b"\n".join([*lines, b""])):
            if short_name(each.name) == short_name(name) and (each.top, each.end) == (1, len(lines)):
                return self._placed(file, each._replace(name=name, top=top, start=each.start + top - 1, end=end))
        return None

    def at(self, file: FileAt, name: str, top: int, end: int) -> Placed:
        """Returns the definition of a name that is known to be on these lines, from a parse of the whole file."""
        namesakes = (each for each in self.all_in(file) if short_name(each.definition.name) == short_name(name))
        overlapping = (each for each in namesakes if each.definition.top <= end and top <= each.definition.end)
        nearest = min(overlapping, key=lambda each: abs(each.definition.top - top), default=None)
        # A syntax error further up can hide it from a parse of the whole file.
        if found := nearest or self.in_lines(file, name, top, end):
            return found
        raise VersionError(Gap.UNREADABLE, "it doesn't parse")

    def _parse(self, path: str, blob: str) -> list[Definition]:
        return definitions_of(path, self.versions.read(path, blob).text)

    def _placed(self, file: FileAt, definition: Definition) -> Placed:
        lines = self.versions.read(file.path, file.blob).lines
        return Placed(file, definition, b"\n".join(lines[definition.start - 1 : definition.end]))
