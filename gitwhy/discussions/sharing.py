"""Sharing threads through a remote's `refs/gitwhy/discussions`. docs/format.md describes its files.

The clone never gets that ref, nor its objects, which go to a temporary folder. So no push can carry them elsewhere.
The ref's commit has no parent, so that what was deleted on the forge is in no history either.
"""

import json
import time
from typing import NamedTuple

from gitwhy import limits
from gitwhy.discussions.database import connected
from gitwhy.discussions.documents import MALFORMED, VERSION, from_document, web_address
from gitwhy.discussions.forges.address import last_address
from gitwhy.discussions.merging import combined
from gitwhy.discussions.store import (
    PART_SIZE,
    ForgeKind,
    Store,
    ThreadSource,
    open_store_or_fail,
    read_fact,
    read_thread,
    write_fact,
)
from gitwhy.discussions.times import from_seconds
from gitwhy.discussions.writing import Writer, writing
from gitwhy.errors import GitWhyError, UnreadableError
from gitwhy.git import transport
from gitwhy.git.forges import project_at
from gitwhy.git.notes import commit_tree, write_blob, write_flat_tree
from gitwhy.git.objects import Tree, blob_sizes, read_blob, read_blobs
from gitwhy.git.people import identity_or_tool
from gitwhy.git.repository import Repository
from gitwhy.git.scratch import scratch_objects
from gitwhy.text.patterns import pattern
from gitwhy.text.words import count

SHARED_REF = "refs/gitwhy/discussions"
_MANIFEST = "source.json"
_PART_FILE = pattern(r"[0-9]{1,9}\.jsonl")
# GitLab has an issue and a merge request for each number.
_MOST_THREADS_OF_A_PART = 2 * PART_SIZE
_CLOCK_DRIFT_SECONDS = 86_400
_TRIES = 5


class ReceivedThreads(NamedTuple):
    """How many threads a remote added or changed."""

    changed: int
    warnings: list[str]


class SharedThreads(NamedTuple):
    """What `share` did."""

    remote: str
    threads: int
    is_pushed: bool
    """False if the remote had them all."""
    warnings: list[str]


class _LastReceived(NamedTuple):
    remote: str
    commit: str


def receive_shared(repo: Repository, remote: str) -> ReceivedThreads:
    """Adds the threads that were shared on a remote. A failure is only a warning, so that events still arrive."""
    try:
        tip = transport.remote_tip(repo, remote, SHARED_REF)
        if not tip or _last_received(repo) == (remote, tip):
            return ReceivedThreads(0, [])
        with scratch_objects(repo):
            return _receive(repo, remote, tip)
    except GitWhyError as error:
        return ReceivedThreads(0, [f"the shared discussions were not received: {error.message}; {error.hint}"])


def share(repo: Repository) -> SharedThreads:
    """Pushes the clone's threads to the remote that they came from, together with those that are already there."""
    store, origin = open_store_or_fail(repo), last_address(repo) or _last_received(repo)
    if not store or not origin:
        raise GitWhyError("this clone has no discussions to share", "run `git why discussions fetch` first")
    remote = origin.remote
    _require_project_at(repo, remote, store.source)
    with scratch_objects(repo):
        theirs = transport.remote_tip(repo, remote, SHARED_REF)
        for _ in range(_TRIES):
            warnings = _receive(repo, remote, theirs).warnings if theirs else []
            tree, threads = _write_tree(repo, store)
            if theirs and tree == repo.git.line("rev-parse", f"{theirs}^{{tree}}"):
                return SharedThreads(remote, threads, False, warnings)
            commit = commit_tree(repo, tree, [], f"Share the discussions of {store.source.url}", identity_or_tool(repo))
            refusal = transport.push(repo, remote, f"{commit}:{SHARED_REF}", replacing=theirs)
            if not refusal:
                _note_received(repo, store.source, _LastReceived(remote, commit))
                return SharedThreads(remote, threads, True, warnings)
            # It is worth another try only if somebody else has shared meanwhile.
            refused_at, theirs = theirs, transport.remote_tip(repo, remote, SHARED_REF)
            if theirs == refused_at:
                break
    raise GitWhyError(f"{remote} refused the discussions: {refusal}", f"you need the right to push {SHARED_REF}")


def _require_project_at(repo: Repository, remote: str, source: ThreadSource) -> None:
    """A private project's talk must not go to a fork or a mirror that the remote has since been pointed at."""
    if remote not in repo.remotes:
        raise GitWhyError(
            f'the discussions came from the remote "{remote}", which is gone',
            "run `git why discussions fetch --remote NAME` with its new name",
        )
    for place in filter(None, map(project_at, [repo.remotes[remote], *transport.other_push_addresses(repo, remote)])):
        url = f"{place.site}/{place.project}"
        if _without_scheme_and_port(url) != _without_scheme_and_port(source.url):
            raise GitWhyError(
                f"these are the discussions of {source.url}, but {remote} pushes to {url}",
                "they are shared only with their own project: add a remote for it, "
                "and run `git why discussions fetch --remote NAME`",
            )


def _without_scheme_and_port(url: str) -> tuple[str, str]:
    host, _, path = url.lower().partition("://")[2].partition("/")
    return host.partition(":")[0], path


def _write_tree(repo: Repository, store: Store) -> tuple[str, int]:
    """Returns the tree of the stored threads, and how many it holds."""
    manifest = json.dumps({"v": VERSION, **store.source._asdict()})
    blobs, threads = {_MANIFEST: write_blob(repo, f"{manifest}\n".encode())}, 0
    with connected(store.path) as database:
        parts = [first for (first,) in database.execute("SELECT first FROM parts")]
    for done, first in enumerate(parts):
        repo.deadline.report("Packing the discussions", done, len(parts))
        with connected(store.path) as database:
            rows = database.execute("SELECT document FROM threads WHERE part = ? ORDER BY name", (first,))
            lines = [f"{document}\n" for (document,) in rows]
        blobs[f"{first}.jsonl"] = write_blob(repo, "".join(lines).encode())
        threads += len(lines)
    return write_flat_tree(repo, blobs), threads


def _receive(repo: Repository, remote: str, tip: str) -> ReceivedThreads:
    transport.fetch(repo, remote, tip)
    files = {name: entry.oid for name, entry in Tree(repo, tip).children("").items() if entry.is_file}
    source = _source_in(repo, remote, files.get(_MANIFEST))
    parts = {oid: name for name, oid in files.items() if _PART_FILE.fullmatch(name)}
    if sum(size for size in blob_sizes(repo, parts).values() if size <= limits.SHARED_FILE_BYTES) > limits.SHARED_BYTES:
        raise _unreadable(remote, limits.too_large(limits.SHARED_BYTES))
    changed, warnings = 0, []
    for done, (oid, content) in enumerate(read_blobs(repo, parts, limits.SHARED_FILE_BYTES)):
        repo.deadline.report("Reading the shared discussions", done, len(parts))
        place = f"{SHARED_REF}:{parts[oid]}"
        if content is None or content.count(b"\n") > _MOST_THREADS_OF_A_PART:
            fault = "it has too many lines" if content else limits.too_large(limits.SHARED_FILE_BYTES)
            warnings.append(f"{place} was skipped: {fault}")
            continue
        with writing(repo, source) as writer:
            skipped = sum(not _take(writer, line) for line in content.split(b"\n") if line.strip())
        changed += len(writer.changed)
        if skipped:
            warnings.append(f"{place}: skipped {count(skipped, 'thread')} not in the documented form")
    _note_received(repo, source, _LastReceived(remote, tip))
    return ReceivedThreads(changed, warnings)


def _take(writer: Writer, line: bytes) -> bool:
    """Combines a shared thread with the stored one, and tells whether it could be read."""
    if len(line) > limits.SHARED_THREAD_BYTES:
        return False
    try:
        theirs = from_document(line)
    except UnreadableError:
        return False
    # A date in the future would win over every true copy.
    if max(theirs.updated, *(post.edited for post in theirs.posts)) > from_seconds(time.time() + _CLOCK_DRIFT_SECONDS):
        return False
    is_withheld = writer.database.execute("SELECT 1 FROM withheld WHERE name = ?", (theirs.name,)).fetchone()
    if not is_withheld and not writer.holds(theirs.name, line):
        ours = read_thread(writer.database, theirs.name)
        writer.put(combined(ours, theirs) if ours else theirs)
    return True


def _source_in(repo: Repository, remote: str, manifest: str | None) -> ThreadSource:
    try:
        fields = json.loads((manifest and read_blob(repo, manifest, limits.SETTINGS_BYTES)) or b"")
        if fields["v"] > VERSION:
            raise GitWhyError(f"the discussions on {remote} were shared by a newer git why", "upgrade gitwhy")
        source = ThreadSource(ForgeKind(fields["forge"]), fields["site"], fields["project"])
        if web_address(source.site + "/" + source.project):
            return source
    except MALFORMED:
        pass
    raise _unreadable(remote, f"its {_MANIFEST} is not in the documented form")


def _unreadable(remote: str, fault: str) -> GitWhyError:
    return GitWhyError(
        f"{SHARED_REF} on {remote} can't be read: {fault}",
        f"delete it with `git push {remote} :{SHARED_REF}`, and share again",
    )


def _last_received(repo: Repository) -> _LastReceived | None:
    if not (store := open_store_or_fail(repo)):
        return None
    with connected(store.path) as database:
        return read_fact(database, "received", _LastReceived)


def _note_received(repo: Repository, source: ThreadSource, received: _LastReceived) -> None:
    with writing(repo, source) as writer:
        write_fact(writer.database, "received", received)
