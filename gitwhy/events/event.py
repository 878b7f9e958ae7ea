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
_OID = re.compile(r"(?:[0-9a-f]{40}|[0-9a-f]{64})?")
_STATUSES = ("accepted", "proposed", "rejected", "deprecated", "superseded", "none")


class Verb(StrEnum):
    CONFIRM = "confirm"
    DEPRECATE = "deprecate"
    SUPERSEDE = "supersede"
    DISMISS = "dismiss"
    EPISODE = "episode"


class Subject(NamedTuple):
    """The record as the command left it."""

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
    text: str
    date: str
    paths: tuple[str, ...]


class Event(NamedTuple):
    verb: Verb
    name: str
    email: str
    at: str
    commit: str = ""
    after: tuple[str, ...] = ()
    message: str = ""
    record: Subject | None = None
    successor: str = ""
    candidate: str = ""
    episode: Episode | None = None
    id: str = ""
    """The id of the blob that holds it; empty until it is stored."""

    @property
    def time(self) -> float:
        return datetime.fromisoformat(self.at).timestamp()


def encode(event: Event) -> bytes:
    optional = {
        "message": event.message,
        "record": event.record
        and {key: value for key, value in event.record._asdict().items() if value or key in ("scope", "title")},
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


def decode(line: bytes, event_id: str) -> Event:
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
        raise UnreadableError(f"it is not an event: {str(error)[:100]}") from None
    about = (
        event.episode
        if event.verb is Verb.EPISODE
        else event.record or (event.verb is Verb.DISMISS and event.candidate)
    )
    if not about or (event.record and event.episode):
        raise UnreadableError("it doesn't say what it is about")
    return event


def _subject(fields: object) -> Subject:
    subject = Subject(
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
    value = fields.get(key) if isinstance(fields, dict) else None
    value = default if value is None else value
    if not isinstance(value, kind) or isinstance(value, bool):
        raise ValueError(f'"{key}" is missing or of the wrong type')
    if isinstance(value, str):
        value.encode("utf-8", "surrogateescape")
    return value


def _strings(fields: object, key: str) -> tuple[str, ...]:
    return tuple(_field({key: item}, key, str) for item in _field(fields, key, list, []))


def _oid(value: str) -> str:
    if not _OID.fullmatch(value):
        raise ValueError("an object id is malformed")
    return value


def _path(value: str) -> str:
    if value != "." and ("\0" in value or {"", ".", ".."} & set(value.split("/"))):
        raise ValueError("a path is not relative to the root")
    return value
