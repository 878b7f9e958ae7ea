"""Commits and changes as the rest of the package sees them."""

from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    """What sort of commit its author and message show it to be."""

    PLAIN = "plain"
    NOISE = "noise"
    """A bot, a version bump, a typo, a reformatting."""
    REVERT = "revert"
    FACT = "fact"
    """It has an `Incident:` or `Constraint:` trailer."""
    OVERSIZE = "oversize"


class Commit(NamedTuple):
    """A commit that is not a merge, with what its message amounts to."""

    seq: int
    """Its number in this clone's graph. Never part of an answer or of an order."""
    oid: str
    rank: int
    """The commit time, raised where needed to lie after every parent's. The same in every clone."""
    author: str
    email: str
    date: str
    subject: str
    kind: str
    weight: int
    """How much its message explains; 0 if nothing."""
    width: int
    """How many files it changes."""
    decides: int
    """Whether its message states a decision."""
    is_boundary: bool = False
    """A shallow clone lacks its parents, so it only seems to add every file. It is the origin of nothing."""

    @property
    def order(self) -> tuple[int, str]:
        """A key that sorts commits oldest first, alike in every clone."""
        return self.rank, self.oid


class Act(StrEnum):
    """What a commit does at one path. A rename is two acts, one at each name."""

    ADDED = "A"
    MODIFIED = "M"
    DELETED = "D"
    MOVED_HERE = "R"
    MOVED_AWAY = "V"


class Change(NamedTuple):
    """What one commit does at one path. A blob id is empty on the side that has no file."""

    commit: Commit
    act: str
    path: str
    other: str
    """The other name, in a move."""
    old_blob: str
    blob: str

    @property
    def old_path(self) -> str:
        """Where the file was before the commit."""
        return self.other if self.act == Act.MOVED_HERE else self.path

    @property
    def begins(self) -> bool:
        """Whether a file comes to be at this path."""
        return self.act in (Act.ADDED, Act.MOVED_HERE)

    @property
    def ends(self) -> bool:
        """Whether the file at this path goes from it."""
        return self.act in (Act.DELETED, Act.MOVED_AWAY)
