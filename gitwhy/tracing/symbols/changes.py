"""What tracing a symbol gives."""

from enum import StrEnum
from typing import NamedTuple

from gitwhy.history.commit import Commit
from gitwhy.tracing.versions import Gap


class Aspect(StrEnum):
    """What a commit did to a symbol."""

    INTRODUCED = "introduced"
    BODY = "body"
    SIGNATURE = "signature"
    """Parameters, types, modifiers, annotations or decorators."""
    RENAMED = "renamed"
    MOVED = "moved"
    """To another file or class, or with its file."""
    DOC = "doc"
    """Its docstring, the comment above it, or a comment inside it."""
    FORMAT = "format"
    """Nothing but white space that means nothing, the kind of quotes, the order of keys, or the style of the code."""


class SymbolChange(NamedTuple):
    """A commit that changed a symbol, and where that commit left it."""

    commit: Commit
    changes: tuple[Aspect, ...]
    path: str
    start: int
    end: int


class SymbolHistory(NamedTuple):
    """Everything that happened to a symbol."""

    steps: list[SymbolChange]
    """Newest first."""
    introduced: SymbolChange | None
    """None if the symbol is not committed yet, or if `gap` hides its origin."""
    uncommitted: tuple[Aspect, ...]
    """How the working file's version differs from the committed one."""
    gap: Gap | None
