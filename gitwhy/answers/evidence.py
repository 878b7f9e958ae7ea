"""Evidence ids. Each spells out what it points at, so it is the same everywhere and needs no index."""

import re
import zlib
from typing import NamedTuple

from gitwhy.answers.types import EvidenceRef, Provenance
from gitwhy.discussions.thread import Post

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


def post_ref(thread: str, post: Post) -> EvidenceRef:
    """A reference to a post of the thread with a name such as `#12`. It says who wrote it, since anyone can."""
    checksum = zlib.crc32(f"{thread} {post.id}".encode("utf-8", "replace"))
    return {
        "id": f"ev_d{thread[1:]}_{checksum:08x}",
        "kind": "discussion",
        "thread": thread,
        "url": post.url or None,
        "author": post.author,
        "is_maintainer": post.is_maintainer,
        "date": post.created,
    }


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
