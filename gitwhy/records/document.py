"""The data that is parsed from a record's file. Whether anyone accepted it is decided elsewhere, in `decisions/`."""

from enum import StrEnum
from typing import NamedTuple


class Status(StrEnum):
    """The status that a record's text states. `NONE` means that it states none, or none that is clear."""

    ACCEPTED = "accepted"
    PROPOSED = "proposed"
    REJECTED = "rejected"
    DEPRECATED = "deprecated"
    SUPERSEDED = "superseded"
    NONE = "none"

    @property
    def withdraws(self) -> bool:
        """Whether a record with this status is withdrawn: rejected, deprecated or superseded."""
        return self in (Status.REJECTED, Status.DEPRECATED, Status.SUPERSEDED)


class RecordReference(NamedTuple):
    """A reference to another record: by file, by number, or both."""

    target: str = ""
    number: int | None = None
    quote: str = ""
    says_adr: bool = False
    """Whether the text calls it an ADR, so that it can't mean an RFC with the same number."""


class Stance(NamedTuple):
    """Something that a record chooses or rules out, and the words that say so."""

    subject: str
    quote: str


class CheckKind(StrEnum):
    """Whether a check's pattern must be absent or present."""

    FORBID = "forbid"
    REQUIRE = "require"


class Check(NamedTuple):
    """A pattern that a record forbids or requires in some files."""

    kind: CheckKind
    pattern: str
    paths: tuple[str, ...] = ()
    """Where it applies. With none, that is the record's scope."""
    message: str = ""
    line: int = 0
    """Its line in the record, counting from 1."""
    fault: str = ""
    """Why it can't be run, if it is malformed. Then only its line means anything."""
    reads_comments: bool = False

    @property
    def rule(self) -> tuple[CheckKind, str, bool]:
        """What it demands of a file. Two checks with the same rule find the same."""
        return self.kind, self.pattern, self.reads_comments


class Mentions(NamedTuple):
    """The words and links of a record that may name a file or a folder."""

    binding: tuple[str, ...] = ()
    """Those outside its context, options and links. A file named here is in the record's scope."""
    decided: tuple[str, ...] = ()
    """Those in the decision itself. A folder named here is in its scope too."""


class Document(NamedTuple):
    """All that is read from one version of a record's text."""

    heading: str = ""
    """The title as it is written, as in "ADR 7: Use JWT"."""
    title: str = ""
    """The heading without its numbering, as in "Use JWT"."""
    status: Status = Status.NONE
    states_status: bool = False
    """Whether it has a place for a status, even one that is empty or unclear."""
    has_decision: bool = False
    has_context: bool = False
    decision: str = ""
    rationale: str = ""
    scope: tuple[str, ...] = ()
    mentions: Mentions = Mentions()
    supersedes: tuple[RecordReference, ...] = ()
    may_supersede: tuple[RecordReference, ...] = ()
    """Records that its prose seems to replace, in wording too loose to count. Each comes with its sentence."""
    recalls_acceptance: bool = False
    """Whether its status says that it is, or once was, accepted."""
    is_stub: bool = False
    """Whether it does nothing but include another file."""
    is_unfilled: bool = False
    """Whether its decision is empty, or still the template's prompt."""
    superseded_by: tuple[RecordReference, ...] = ()
    conflicts_with: tuple[RecordReference, ...] = ()
    links: tuple[str, ...] = ()
    """Relative links to other documents."""
    chosen: tuple[Stance, ...] = ()
    ruled_out: tuple[Stance, ...] = ()
    mined_from: tuple[str, ...] = ()
    """The ids of the mined candidates that it was written from."""
    checks: tuple[Check, ...] = ()
    problems: tuple[str, ...] = ()
    status_problem: str = ""
    """The entry of `problems` that explains why it has no status, if any."""
    unreadable: bool = False


class Header(NamedTuple):
    """The part of a `Document` that is needed of a record's old versions."""

    title: str = ""
    status: Status = Status.NONE
    unreadable: bool = False


class Text(NamedTuple):
    """One version of a record."""

    blob: str
    document: Document


class Record(NamedTuple):
    """A record's file, as it is committed and as it stands in the working tree. One of the two may be missing."""

    id: str
    path: str
    committed: Text | None
    working: Text | None
    """The working file, where it is not the committed one."""

    @property
    def latest(self) -> Text:
        """The working version if there is one, else the committed one."""
        text = self.working or self.committed
        assert text is not None
        return text

    @property
    def settled(self) -> Text:
        """The committed version if there is one, else the working one."""
        return self.committed or self.latest
