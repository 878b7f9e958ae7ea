"""What an answer warns of. Code tells problems apart by their kind, never by their wording."""

from enum import StrEnum
from typing import NamedTuple


class ProblemKind(StrEnum):
    """The cause of a problem. `doctor` reports those of records, events and settings under these names."""

    UNREADABLE_RECORD = "unreadable_record"
    UNREADABLE_STATUS = "unreadable_status"
    UNREADABLE_EVENT = "unreadable_event"
    MALFORMED_CHECK = "malformed_check"
    UNCHECKED_SIGNATURES = "unchecked_signatures"
    UNCOMMITTED_SETTINGS = "uncommitted_settings"
    SKIPPED_INPUT = "skipped_input"
    """A doc, a source file or a message could not be read."""
    INCOMPLETE_CLONE = "incomplete_clone"
    """The clone is shallow or partial."""
    UNREADABLE_DISCUSSIONS = "unreadable_discussions"
    NO_CHANGE = "no_change"
    OTHER_NAME = "other_name"
    """A path that was asked about is a link to another, or differs from it in letter case."""


class Problem(NamedTuple):
    """Something that keeps an answer from being whole."""

    kind: ProblemKind
    place: str
    """The path or object id that it is about; empty if it is about the whole clone."""
    message: str
    """The whole warning, as it is shown."""


def in_file(kind: ProblemKind, path: str, complaint: str) -> Problem:
    """A problem whose message starts with the file that it is about."""
    return Problem(kind, path, f"{path}: {complaint}")


def malformed_check(path: str, line: int, fault: str) -> Problem:
    """The problem of a check that can't be run, which names its record and line."""
    return in_file(ProblemKind.MALFORMED_CHECK, path, f"line {line}: this check can't be run: {fault}")
