"""Evidence ids. Each spells out the git object it points at, so it is the same everywhere and needs no index."""

import re
from typing import NamedTuple

from gitwhy.answers.types import EvidenceRef, Provenance

_DIGITS = 12
_ID = re.compile(r"ev_([cbe])([0-9a-f]{12})(?:_(\d{1,9})_(\d{1,9}))?")


class Pointer(NamedTuple):
    """An evidence id taken apart: the kind of object, the start of its id, and for a file perhaps some lines."""

    kind: str
    """`c` for a commit, `b` for a file's blob, `e` for an event."""
    prefix: str
    lines: tuple[int, int] | None


def commit_ref(oid: str) -> EvidenceRef:
    """A reference to a commit."""
    return {"id": f"ev_c{oid[:_DIGITS]}", "kind": "commit", "commit": oid}


def event_ref(oid: str) -> EvidenceRef:
    """A reference to an event."""
    return {"id": f"ev_e{oid[:_DIGITS]}", "kind": "note", "blob": oid}


def file_ref(kind: Provenance, path: str, blob: str, lines: tuple[int, int] | None = None) -> EvidenceRef:
    """A reference to one version of a file, or to some of its lines."""
    if lines is None:
        return {"id": f"ev_b{blob[:_DIGITS]}", "kind": kind, "file": path, "blob": blob}
    return {
        "id": f"ev_b{blob[:_DIGITS]}_{lines[0]}_{lines[1]}",
        "kind": kind,
        "file": path,
        "blob": blob,
        "lines": list(lines),
    }


def pointer_of(evidence_id: str) -> Pointer | None:
    """The parts of an evidence id, or None if it is malformed."""
    match = _ID.fullmatch(evidence_id)
    if not match or (match[3] and match[1] != "b"):
        return None
    return Pointer(match[1], match[2], (int(match[3]), int(match[4])) if match[3] else None)
