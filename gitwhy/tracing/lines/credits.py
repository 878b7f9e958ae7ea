"""What a trace answers, and the plain data that it passes from one commit to the next."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from gitwhy.tracing.versions import FileAt, Gap


class Role(StrEnum):
    """What a commit did for the behaviour of a passage."""

    INTRODUCED = "introduced"
    CHANGED = "changed"


class Why(StrEnum):
    """Why a commit that touched a passage gets no credit for it. Where several apply, the first is shown."""

    RESTORED = "restored"
    """It brought back what an earlier commit had removed or changed, as a revert does."""
    MOVED = "moved"
    COPIED = "copied"
    IGNORED = "ignored"
    """It is listed in `.git-blame-ignore-revs`."""
    RENAMED = "renamed"
    """It renamed an identifier."""
    ANNOTATED = "annotated"
    """It changed only types, modifiers or comments."""
    REFORMATTED = "reformatted"


class WrittenLines(NamedTuple):
    """Lines of a file as some commit left them. They count from 1, and `end` is included."""

    path: str
    blob: str
    start: int
    end: int
    text: str


class Credit(NamedTuple):
    """A commit that made the passage behave as it does."""

    commit: str
    role: Role
    share: float
    """Its part of the passage's weight, from 0 to 1."""
    passage: WrittenLines
    is_before_origin: bool
    """Whether it wrote an earlier form of the code, which the origin built on."""


class PassedOver(NamedTuple):
    """A commit that touched the passage and left its behaviour alone."""

    commit: str
    why: Why
    detail: str = ""
    """The path it was moved or copied from, `old -> new` for a rename, or the commit whose change was undone."""


class DeadEnd(NamedTuple):
    """Part of the passage is at least as old as `commit`, and the clone can't tell more."""

    commit: str
    path: str
    gap: Gap
    share: float


class Trace(NamedTuple):
    """The history of some lines."""

    start: int
    end: int
    """The last line that was traced. It is less than was asked for if the range is too long or the file too short."""
    commits: list[Credit]
    """The origin first, then the others by their claim to be it.

    None has the role `introduced` if the origin is uncommitted or out of reach.
    """
    passed_over: list[PassedOver]
    """Newest first."""
    uncommitted: list[int]
    """The lines that differ from the tip's in more than formatting."""
    dead_ends: list[DeadEnd]
    is_generated: bool = False
    """Whether the file looks generated or vendored, so that its commits may only have run a tool."""


class Mark(NamedTuple):
    """A token that is being followed: its line and its place in that line, both from 0."""

    line: int
    place: int
    weight: float
    acts: bool
    """Whether it bears on behaviour, as a comment or a type beside code does not."""
    passage: int = 0
    """Which passage it belongs to, where one walk follows many. The weights of each add up to 1."""


class Contribution(NamedTuple):
    """The weight that one commit wrote of a passage, and the lines of the passage as it left them."""

    passage: int
    commit: str
    weight: float
    decided: float
    """How much of `weight` changed the logic or a value of lines that were there before."""
    path: str
    blob: str
    first: int
    last: int


class StepResult(NamedTuple):
    """What one step of the walk did to the tokens that it touched."""

    earlier: list[tuple[FileAt, list[Mark]]]
    """The tokens that are older than the commit, in the versions that they came from."""
    works: list[Contribution]
    passed_over: PassedOver | None = None
    dead_end: DeadEnd | None = None
    """Its share is still a weight."""


def weight_of(marks: list[Mark]) -> float:
    """Returns the weight of all these tokens."""
    return sum(mark.weight for mark in marks)


def by_passage(marks: Iterable[Mark]) -> dict[int, list[Mark]]:
    """Returns the tokens of each passage, in the order given."""
    found: dict[int, list[Mark]] = {}
    for mark in marks:
        found.setdefault(mark.passage, []).append(mark)
    return found
