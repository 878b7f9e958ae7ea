"""The plain data that goes into a search for a reason, and comes out of it."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from gitwhy.source.comments import Comment


class Passage(NamedTuple):
    """The code that is asked about, as one commit left it. Give its lines, its text, or both.

    Without lines, the text is looked for among what the commit wrote, in `path` or else in its other files.
    """

    path: str
    start: int | None = None
    end: int | None = None
    text: str = ""


class CommentsToday(NamedTuple):
    """The comments in and just above a passage as it is now, and the file and blob that they are in."""

    file: str
    blob: str
    comments: "Sequence[Comment]"
    lines: tuple[int, int] | None = None
    """The first and last line of the passage."""


class Source(StrEnum):
    """Where some words were written."""

    MESSAGE = "message"
    MERGE = "merge"
    CHANGELOG = "changelog"
    TEST = "test"
    COMMENT = "comment"


class Place(NamedTuple):
    """Some lines of one version of a file, counted from 1 and including both ends."""

    file: str
    blob: str
    start: int
    end: int


class Excerpt(NamedTuple):
    """Somebody's own words, and where they stand. A gap in them is marked `[…]`."""

    kind: Source
    text: str
    """Empty only for a test that has a name and nothing more."""
    commit: str | None
    """The commit that wrote them. None for words that were found in today's files."""
    place: Place | None = None
    label: str = ""
    """The pull request's number, the id of another of its commits, the changelog's version or the test's name."""

    @property
    def line(self) -> str:
        """Returns the label and the text together, as in `2.4.1: Fixed bans during outages.`"""
        return ": ".join(part for part in (self.label, self.text) if part)


class Reference(NamedTuple):
    """An issue, a pull request, an advisory or a ticket. It has no `url` where that can't be told."""

    id: str
    url: str | None


class Reason(NamedTuple):
    """All that the clone says of why a commit was made."""

    quotes: list[Excerpt]
    """At most two, the best first. The subject is among them only if it explains, and the body doesn't."""
    is_stated: bool
    """Whether a quote explains. If not, any quote only says what was done, and the references are the way on."""
    came_with: list[Excerpt]
    references: list[Reference]


class Finding(NamedTuple):
    """A passage that may be worth a caution, on lines counted from 1."""

    start: int
    end: int
    reason: str
    source: Source
    strength: float
    """From about 4 for a plain explanation to 7 or more for a matter of security."""
