"""What a record's text says, before any question of who accepted it."""

from enum import StrEnum
from typing import NamedTuple


class Status(StrEnum):
    ACCEPTED = "accepted"
    PROPOSED = "proposed"
    REJECTED = "rejected"
    DEPRECATED = "deprecated"
    SUPERSEDED = "superseded"
    NONE = "none"

    @property
    def withdraws(self) -> bool:
        return self in (Status.REJECTED, Status.DEPRECATED, Status.SUPERSEDED)


class Reference(NamedTuple):
    """Another record, as a text points at it: by file, by number, or both."""

    target: str = ""
    number: int | None = None
    quote: str = ""


class Stance(NamedTuple):
    """Something that a record chooses or rules out, and the words that say so."""

    subject: str
    quote: str


class Document(NamedTuple):
    heading: str = ""
    title: str = ""
    status: Status = Status.NONE
    states_status: bool = False
    has_decision: bool = False
    has_context: bool = False
    decision: str = ""
    rationale: str = ""
    scope: tuple[str, ...] = ()
    mentions: tuple[str, ...] = ()
    """Words and links that may name a file."""
    supersedes: tuple[Reference, ...] = ()
    superseded_by: tuple[Reference, ...] = ()
    conflicts_with: tuple[Reference, ...] = ()
    links: tuple[str, ...] = ()
    """Relative links to other documents."""
    chosen: tuple[Stance, ...] = ()
    ruled_out: tuple[Stance, ...] = ()
    mined_from: tuple[str, ...] = ()
    problems: tuple[str, ...] = ()
    unreadable: bool = False


class Text(NamedTuple):
    """One version of a record."""

    blob: str
    document: Document


class Record(NamedTuple):
    id: str
    path: str
    committed: Text | None
    working: Text | None
    """The working file, where it is not the committed one."""

    @property
    def latest(self) -> Text:
        text = self.working or self.committed
        assert text is not None
        return text

    @property
    def settled(self) -> Text:
        return self.committed or self.latest
