"""Where a record stands."""

from enum import StrEnum
from typing import NamedTuple

from gitwhy.decisions.scope import Scope
from gitwhy.records.document import Stance, Status


class Authority(StrEnum):
    ACCEPTED = "accepted"
    CANDIDATE = "candidate"
    WITHDRAWN = "withdrawn"


class Currency(StrEnum):
    ACTIVE = "active"
    NEEDS_REVIEW = "needs_review"
    UNCHECKABLE = "uncheckable"
    UNKNOWN = "unknown"
    """It governs, but whether its code has moved was not measured."""
    SUPERSEDED = "superseded"
    DEPRECATED = "deprecated"
    REJECTED = "rejected"


class Acceptance(NamedTuple):
    """By a confirm if it has an event, else by a commit. Who and when are None where history can't tell."""

    name: str | None = None
    email: str | None = None
    at: str | None = None
    commit: str | None = None
    event: str | None = None
    digest: str = ""


class Standing(NamedTuple):
    id: str
    path: str
    title: str
    status: Status
    authority: Authority
    withdrawn_as: Currency | None
    acceptance: Acceptance | None
    blob: str
    """The text that the row quotes."""
    decision: str
    rationale: str
    scope: Scope
    uncommitted: bool = False
    """The working file differs from the committed one."""
    text_changed: bool = False
    """An event alone accepts it, and the text is no longer the one confirmed."""
    supersedes: tuple[str, ...] = ()
    superseded_by: str | None = None
    events: tuple[str, ...] = ()
    """Every event that belongs to it, in order."""
    applying: tuple[str, ...] = ()
    contested: str = ""
    """How events that don't know of each other disagree."""
    unshared: bool = False
    opposes: tuple[tuple[str, str], ...] = ()
    """The records that it says it conflicts with, and its words."""
    chosen: tuple[Stance, ...] = ()
    ruled_out: tuple[Stance, ...] = ()
    mined_from: tuple[str, ...] = ()

    @property
    def governs(self) -> bool:
        return self.authority is Authority.ACCEPTED and self.scope.names_files

    @property
    def confidence(self) -> float:
        """For a candidate. Someone wrote it up, so it ranks above all that was mined."""
        return {Status.ACCEPTED: 1.0, Status.PROPOSED: 0.95}.get(self.status, 0.85)
