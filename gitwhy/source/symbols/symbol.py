"""A symbol as an answer shows it, and as its file spells it."""

from enum import StrEnum
from typing import NamedTuple


class SymbolKind(StrEnum):
    """What a symbol is."""

    FUNCTION = "function"
    METHOD = "method"
    CLASS = "class"
    TYPE = "type"
    """A struct, interface, trait, enumeration or alias."""
    CONSTANT = "constant"
    """Also a variable at the top level of a file, and a member of an enumeration."""
    MODULE = "module"
    """A module or namespace that has a body."""
    SECTION = "section"
    """In a file with no grammar, the lines from one heading to the next."""


class Symbol(NamedTuple):
    """One definition in a file. Lines count from 1, and `end` is included."""

    name: str
    """With the names around it, joined by dots in every language: `Session.login`."""
    kind: SymbolKind
    start: int
    """Its first line, counting decorators and annotations but not the comment above."""
    end: int
    signature: str
    """What stands before its body, on one line and without annotations."""
    doc: str
    """Its docstring, or else the comment above it, as plain text. Empty if it has neither."""
    top: int
    """The first line of the comment above it, or else `start`."""
    is_prototype: bool = False
    """It only announces a function that is defined elsewhere."""


class Definition(NamedTuple):
    """A symbol's parts as they are written, which is what two versions of it are compared by."""

    name: str
    kind: SymbolKind
    top: int
    start: int
    end: int
    comment: str
    docstring: str
    annotations: str
    signature: str
    parameters: str
    body: str
    """Without the docstring."""
    is_prototype: bool = False


def short_name(name: str) -> str:
    """Returns the last part of a qualified name."""
    return name.rpartition(".")[2]


def owner_of(name: str) -> str:
    """Returns a qualified name without its last part."""
    return name.rpartition(".")[0]
