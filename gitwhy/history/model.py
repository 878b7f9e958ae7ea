"""Commits and changes as the rest of the package sees them."""

from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    PLAIN = "plain"
    NOISE = "noise"
    """A bot, a version bump, a typo, a reformatting."""
    REVERT = "revert"
    FACT = "fact"
    """It has an `Incident:` or `Constraint:` trailer."""
    OVERSIZE = "oversize"


class Commit(NamedTuple):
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

    @property
    def order(self) -> tuple[int, str]:
        return self.rank, self.oid


class Act(StrEnum):
    ADDED = "A"
    MODIFIED = "M"
    DELETED = "D"
    MOVED_HERE = "R"
    MOVED_AWAY = "V"


class Change(NamedTuple):
    commit: Commit
    act: str
    path: str
    other: str
    """The other name, in a move."""
    old_blob: str
    blob: str

    @property
    def begins(self) -> bool:
        return self.act in (Act.ADDED, Act.MOVED_HERE)

    @property
    def ends(self) -> bool:
        return self.act in (Act.DELETED, Act.MOVED_AWAY)
