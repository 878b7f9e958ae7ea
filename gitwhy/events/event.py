"""An event, and its one line of JSON. docs/format.md is the specification: what it says must open for ever."""

import json
import re
from datetime import datetime
from enum import StrEnum
from typing import Any, NamedTuple, TypeVar

from gitwhy import limits
from gitwhy.errors import UnreadableError
from gitwhy.text.globs import check_patterns

T = TypeVar("T")
VERSION = 1
_OID_OR_NOTHING = re.compile(r"(?:[0-9a-f]{40}|[0-9a-f]{64})?")
_STATUSES = ("accepted", "proposed", "rejected", "deprecated", "superseded", "none")
_KEPT_WHEN_EMPTY = ("scope", "title")
_COMPLAINT_CHARACTERS = 100
_SIGNATURE_FIELD = b',"signature":'


class Verb(StrEnum):
    """What an event does. The values are stored."""

    CONFIRM = "confirm"
    DEPRECATE = "deprecate"
    SUPERSEDE = "supersede"
    DISMISS = "dismiss"
    EPISODE = "episode"


class RecordState(NamedTuple):
    """The record that an event is about, as the command left it. docs/format.md explains each field."""

    path: str
    title: str
    blob: str
    status: str
    scope: tuple[str, ...] = ()
    named: tuple[str, ...] = ()
    decision: str = ""
    rationale: str = ""
    supersedes: tuple[str, ...] = ()
    base: str = ""
    past: tuple[str, ...] = ()
    digest: str = ""


class Episode(NamedTuple):
    """A dated fact about some files, which binds nobody."""

    text: str
    date: str
    paths: tuple[str, ...]


class Event(NamedTuple):
    """One thing that somebody recorded: who, when, on which commit, and about what."""

    verb: Verb
    name: str
    email: str
    at: str
    commit: str = ""
    after: tuple[str, ...] = ()
    """The ids of the latest events that its writer knew for the record. Only this orders events, never `at`."""
    message: str = ""
    record: RecordState | None = None
    successor: str = ""
    candidate: str = ""
    episode: Episode | None = None
    id: str = ""
    """The id of the blob that holds it; empty until it is stored."""
    signature: str = ""
    signed_text: str = ""
    """What the signature claims to cover: the event's line without that field."""

    @property
    def time(self) -> float:
        """The moment of `at`, in seconds since the epoch."""
        return datetime.fromisoformat(self.at).timestamp()


def encode(event: Event) -> bytes:
    """Returns the line that stores an event. Optional fields that are empty are left out."""
    record = event.record._asdict() if event.record else {}
    optional = {
        "message": event.message,
        "record": {key: value for key, value in record.items() if value or key in _KEPT_WHEN_EMPTY},
        "successor": event.successor,
        "candidate": event.candidate,
        "episode": event.episode and event.episode._asdict(),
    }
    fields = {
        "v": VERSION,
        "type": event.verb,
        "after": event.after,
        "by": {"name": event.name, "email": event.email},
        "at": event.at,
        "commit": event.commit or None,
        **{key: value for key, value in optional.items() if value},
    }
    # Only the stand-ins for bytes that weren't UTF-8 fail to encode, and their backslash form is JSON's own escape.
    return json.dumps(fields, ensure_ascii=False, separators=(",", ":")).encode("utf-8", "backslashreplace") + b"\n"


def with_signature(line: bytes, signature: str) -> bytes:
    """Returns an event's line with its signature as the last field."""
    return line.removesuffix(b"}\n") + _SIGNATURE_FIELD + json.dumps(signature).encode() + b"}\n"


def decode(line: bytes, event_id: str) -> Event:
    """Returns the event that a line stores. Raises `UnreadableError` if it is anything else."""
    if len(line) > limits.EVENT_BYTES:
        raise UnreadableError(limits.too_large(limits.EVENT_BYTES))
    try:
        fields = json.loads(line.decode())
        version = _field(fields, "v", int)
        if version != VERSION:
            raise UnreadableError(f"it has format version {version}, which a newer git why may read")
        by = _field(fields, "by", dict)
        event = Event(
            verb=Verb(_field(fields, "type", str)),
            name=_field(by, "name", str),
            email=_field(by, "email", str, ""),
            at=_field(fields, "at", str),
            commit=_oid(_field(fields, "commit", str, "")),
            after=_strings(fields, "after"),
            message=_field(fields, "message", str, ""),
            record=_subject(fields["record"]) if fields.get("record") else None,
            successor=_field(fields, "successor", str, ""),
            candidate=_field(fields, "candidate", str, ""),
            episode=_episode(fields["episode"]) if fields.get("episode") else None,
            id=event_id,
        )
        if datetime.fromisoformat(event.at).tzinfo is None:
            raise ValueError('"at" has no time zone')
    except (ValueError, RecursionError) as error:
        raise UnreadableError(f"it is not an event: {str(error)[:_COMPLAINT_CHARACTERS]}") from None
    if not _has_one_topic(event):
        raise UnreadableError("it doesn't say what it is about")
    signature, stored = fields.get("signature"), line.removesuffix(b"\n") + b"\n"
    unsigned = stored.rpartition(_SIGNATURE_FIELD)[0] + b"}\n"
    # A field after the signature would not be covered by it.
    if isinstance(signature, str) and with_signature(unsigned, signature) == stored:
        return event._replace(signature=signature, signed_text=unsigned.decode())
    return event


def _has_one_topic(event: Event) -> bool:
    """Tells whether an event names what its verb needs: an episode, a record, or a candidate to dismiss."""
    if event.record and event.episode:
        return False
    if event.verb is Verb.EPISODE:
        return event.episode is not None
    dismisses_candidate = event.verb is Verb.DISMISS and bool(event.candidate)
    return event.record is not None or dismisses_candidate


def _subject(fields: object) -> RecordState:
    subject = RecordState(
        path=_path(_field(fields, "path", str)),
        title=_field(fields, "title", str),
        blob=_oid(_field(fields, "blob", str)),
        status=_field(fields, "status", str),
        scope=tuple(pattern for pattern in _strings(fields, "scope") if "\0" not in pattern),
        named=tuple(map(_path, _strings(fields, "named"))),
        decision=_field(fields, "decision", str, ""),
        rationale=_field(fields, "rationale", str, ""),
        supersedes=_strings(fields, "supersedes"),
        base=_oid(_field(fields, "base", str, "")),
        past=_strings(fields, "past"),
        digest=_field(fields, "digest", str, ""),
    )
    if subject.status not in _STATUSES or not subject.blob:
        raise ValueError("its record has no status or no blob")
    check_patterns(subject.scope)
    return subject


def _episode(fields: object) -> Episode:
    date = _field(fields, "date", str)
    datetime.fromisoformat(date)
    return Episode(_field(fields, "text", str), date, tuple(map(_path, _strings(fields, "paths"))))


def _field(fields: Any, key: str, kind: type[T], default: T | None = None) -> T:
    """Returns a field of a JSON object, which is required unless it has a default. Raises `ValueError` otherwise."""
    value = fields.get(key) if isinstance(fields, dict) else None
    value = default if value is None else value
    if not isinstance(value, kind) or isinstance(value, bool):
        raise ValueError(f'"{key}" is missing or of the wrong type')
    if isinstance(value, str):
        # This raises for a lone surrogate that stands for no byte, which could be neither printed nor given to git.
        value.encode("utf-8", "surrogateescape")
    return value


def _strings(fields: object, key: str) -> tuple[str, ...]:
    return tuple(_field({key: item}, key, str) for item in _field(fields, key, list, []))


def _oid(value: str) -> str:
    if not _OID_OR_NOTHING.fullmatch(value):
        raise ValueError("an object id is malformed")
    return value


def _path(value: str) -> str:
    if value != "." and ("\0" in value or {"", ".", ".."} & set(value.split("/"))):
        raise ValueError("a path is not relative to the root")
    return value
