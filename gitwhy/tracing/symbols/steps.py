"""What tracing a symbol gives."""

from enum import StrEnum
from typing import NamedTuple

from gitwhy.history.commit import Commit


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
    """Nothing but white space, the kind of quotes or a trailing comma."""


class Step(NamedTuple):
    """A commit that changed a symbol, and where that commit left it."""

    commit: Commit
    changes: tuple[Aspect, ...]
    path: str
    name: str
    start: int
    end: int
    blob: str


class Gap(StrEnum):
    """Why a history may go on further than it could be followed."""

    SHALLOW = "shallow"
    UNREADABLE = "unreadable"
    """A version of a file is missing from the clone, too large, or not text."""
    MERGE = "merge"
    """The symbol first appears in a merge."""


class SymbolHistory(NamedTuple):
    """Everything that happened to a symbol."""

    steps: list[Step]
    """Newest first."""
    introduced: Step | None
    """None if the symbol is not committed yet, or if `gap` hides its origin."""
    uncommitted: tuple[Aspect, ...]
    """How the working file's version differs from the committed one."""
    gap: Gap | None


class Edit(NamedTuple):
    """A file before and after a change. A blob is empty on the side that has no file."""

    old_path: str
    old_blob: str
    path: str
    blob: str
