"""From an evidence id to the object that it spells out, and from there to its text."""

from typing import NamedTuple

from gitwhy import limits
from gitwhy.answers.evidence import commit_ref, event_ref, file_ref, pointer_of
from gitwhy.answers.types import Evidence, EvidenceRef, Provenance
from gitwhy.context.snapshot import Snapshot
from gitwhy.errors import GitWhyError
from gitwhy.events.event import encode
from gitwhy.git import log
from gitwhy.git.objects import read_blob
from gitwhy.git.worktree import Worktree
from gitwhy.ledger.ledger import Ledger
from gitwhy.reasons.files import source_files
from gitwhy.reasons.sources.notes import note_on
from gitwhy.text.decoding import decode, document_lines, is_binary, lines_of
from gitwhy.text.filenames import is_document


class _File(NamedTuple):
    path: str
    blob: str
    commit: str | None
    """A commit that holds it; None for a working file."""


def evidence_named(ledger: Ledger, evidence_id: str) -> EvidenceRef:
    """What an `ev_…` id points at in this clone."""
    ref = _located(ledger, evidence_id)
    if ref is None:
        raise GitWhyError(
            f'nothing in this clone has the id "{evidence_id}"',
            "copy the id whole; if it came from another clone, run `git fetch` and `git why sync`",
        )
    return ref


def evidence_of(snapshot: Snapshot, ref: EvidenceRef) -> Evidence:
    """A reference with the text that it points at."""
    if ref["kind"] == "commit":
        message = log.messages(snapshot.repo, [ref["commit"]])[ref["commit"]].message
        if note := note_on(snapshot.repo, ref["commit"]):
            message = f"{message.rstrip()}\n\nNotes:\n{decode(note)}"
        return {**ref, "text": message.rstrip("\n")[: limits.MESSAGE_BYTES]}
    if ref["kind"] == "note":
        return {**ref, "text": _event_text(snapshot, ref["blob"])}
    text = _file_text(snapshot, ref["file"], ref["blob"])
    if "lines" not in ref:
        return {**ref, "text": text}
    start, end = ref["lines"]
    lines = lines_of(text) if ref["kind"] == "comment" else document_lines(text)
    if not 0 < start <= end <= max(1, len(lines)):
        raise GitWhyError(f"that version of {ref['file']} has no lines {start}-{end}", "copy the id whole")
    return {**ref, "text": "\n".join(lines[start - 1 : end])}


def _event_text(snapshot: Snapshot, event_id: str) -> str:
    """An event's line, which the format fixes as UTF-8. One that shares its note with others has no blob of its own."""
    line = read_blob(snapshot.repo, event_id, limits.SOURCE_BYTES)
    line = line or next(encode(event) for event in snapshot.events.log.events if event.id == event_id)
    return line.decode().rstrip("\n")


def _file_text(snapshot: Snapshot, path: str, blob: str) -> str:
    content = read_blob(snapshot.repo, blob, limits.SOURCE_BYTES)
    if content is None and snapshot.worktree:
        content = snapshot.worktree.read_as_stored(path, limits.SOURCE_BYTES)
    if content is None or len(content) > limits.SOURCE_BYTES:
        cause = f"this clone lacks it, or {limits.too_large(limits.SOURCE_BYTES)}"
    elif is_binary(text := decode(content)):
        cause = "it is not text"
    else:
        return text
    raise GitWhyError(f"{path} can't be shown: {cause}", f"see it with `git show {blob}`")


def _located(ledger: Ledger, evidence_id: str) -> EvidenceRef | None:
    snapshot, pointer = ledger.snapshot, pointer_of(evidence_id)
    if pointer is None:
        return None
    if pointer.kind == "c":
        commit = snapshot.repo.object_starting(pointer.prefix, "commit")
        return commit_ref(commit) if commit else None
    if pointer.kind == "e":
        ids = (event.id for event in snapshot.events.log.events)
        return next((event_ref(each) for each in ids if each.startswith(pointer.prefix)), None)
    ledger.require_whole()
    prefix = pointer.prefix
    file = _in_tree(ledger, prefix) or _in_worktree(ledger, prefix) or _in_history(snapshot, prefix)
    if file is None:
        return None
    ref = file_ref(_kind_of(ledger, file.path), file.path, file.blob, pointer.lines)
    return {**ref, "commit": file.commit} if file.commit else ref


def _kind_of(ledger: Ledger, path: str) -> Provenance:
    if ledger.at(path):
        return "adr"
    return "doc" if is_document(path) else "comment"


def _in_tree(ledger: Ledger, prefix: str) -> _File | None:
    """Of several files with the same content, a record is preferred."""
    tree = ledger.snapshot.tree
    paths = [path for path, entry in tree.files.items() if entry.oid.startswith(prefix)]
    path = min(paths, key=lambda path: not ledger.at(path), default=None)
    return None if path is None else _File(path, tree.files[path].oid, tree.commit)


def _in_worktree(ledger: Ledger, prefix: str) -> _File | None:
    snapshot = ledger.snapshot
    if snapshot.worktree is None:
        return None
    records = {path: record.latest.blob for path, record in snapshot.records.items()}
    searched = source_files(snapshot.tree, snapshot.worktree, records, snapshot.settings.wiki)
    blobs = [*((each.path, each.blob) for each in searched), *_uncommitted(snapshot.worktree, snapshot.tip).items()]
    return next((_File(path, blob, None) for path, blob in blobs if blob.startswith(prefix)), None)


def _uncommitted(worktree: Worktree, tip: str | None) -> dict[str, str]:
    stats = {path: worktree.stat(path) for path in worktree.uncommitted(tip)}
    return worktree.blob_ids([path for path, stat in stats.items() if stat and stat.st_size <= limits.SOURCE_BYTES])


def _in_history(snapshot: Snapshot, prefix: str) -> _File | None:
    blob = snapshot.repo.object_starting(prefix, "blob")
    if blob is None or (place := log.introducing(snapshot.repo, blob)) is None:
        return None
    commit, path = place
    return _File(path, blob, commit)
