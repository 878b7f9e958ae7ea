"""The result of assessing a record: whether it binds, who accepted it, and which files it covers."""

from enum import StrEnum
from typing import NamedTuple

from gitwhy.decisions.scope import Scope
from gitwhy.records.document import Check, Stance, Status

_CONFIDENCE = {Status.ACCEPTED: 1.0, Status.PROPOSED: 0.95}
_CONFIDENCE_WITHOUT_STATUS = 0.85


class Authority(StrEnum):
    """Whether a record binds: it does, it has yet to, or it no longer does."""

    ACCEPTED = "accepted"
    CANDIDATE = "candidate"
    WITHDRAWN = "withdrawn"


class Currency(StrEnum):
    """Whether an accepted record is still up to date, or how a record was withdrawn."""

    ACTIVE = "active"
    NEEDS_REVIEW = "needs_review"
    UNCHECKABLE = "uncheckable"
    UNKNOWN = "unknown"
    """It governs, but whether its code has moved was not measured."""
    SUPERSEDED = "superseded"
    DEPRECATED = "deprecated"
    REJECTED = "rejected"


class Acceptance(NamedTuple):
    """Who accepted a record and when, by a confirm event or else by a commit. None where history can't tell."""

    name: str | None = None
    email: str | None = None
    at: str | None = None
    commit: str | None = None
    event: str | None = None
    digest: str = ""
    reason: str = ""
    """The message that was given with the confirm."""
    blob: str = ""
    """The text that was accepted."""


class EventSummary(NamedTuple):
    """An event, as far as an answer shows one that doesn't decide."""

    id: str
    verb: str
    by: str
    at: str


class Standing(NamedTuple):
    """Everything that an answer says of a record, except how far its code has changed."""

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
    successors: tuple[str, ...] = ()
    """The paths of all the records that its own status, or the event that withdrew it, names in its place."""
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
    checks: tuple[Check, ...] = ()
    """Those of the text whose scope counts. They bind only while it is accepted."""
    withdrawal_reason: str = ""
    """The message that was given with the event that withdrew it."""
    former_acceptances: tuple[Acceptance, ...] = ()
    """Newest first. Drift is measured from one of these where the revision lacks the code that a confirm saw."""
    edited_at: str = ""
    """When a commit last changed its text, if that was after its acceptance."""
    signed_by: tuple[str, ...] = ()
    approvals_required: int = 0
    pending: tuple[EventSummary, ...] = ()
    """Signed events that too few approvers agree with."""
    unverified: tuple[EventSummary, ...] = ()
    local_only: bool = False
    """It stands so only in this clone, through an event that nothing else vouches for."""

    @property
    def governs(self) -> bool:
        """Whether it is accepted and names some files."""
        return self.authority is Authority.ACCEPTED and self.scope.names_files

    @property
    def confidence(self) -> float:
        """How likely a candidate is to be a real decision. Someone wrote it up, so it ranks above any mined one."""
        return _CONFIDENCE.get(self.status, _CONFIDENCE_WITHOUT_STATUS)
