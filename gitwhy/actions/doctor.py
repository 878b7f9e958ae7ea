"""What keeps answers from being whole, each with its remedy."""

import posixpath
from collections.abc import Iterator
from typing import NamedTuple

from gitwhy.actions.hooks import REFRESHING, Hooks
from gitwhy.actions.setup import has_synced
from gitwhy.context.opened import OpenedRepository
from gitwhy.context.snapshot import Snapshot
from gitwhy.decisions.standing import Authority
from gitwhy.git.objects import Tree
from gitwhy.git.repository import Repository
from gitwhy.ledger.ledger import Ledger
from gitwhy.problems import ProblemKind
from gitwhy.records.document import Document
from gitwhy.text.filenames import folder_of
from gitwhy.text.words import count


class Finding(NamedTuple):
    """One thing that is amiss, and what to do about it."""

    kind: str
    message: str
    remedy: str


_REMEDIES = {
    ProblemKind.UNREADABLE_EVENT: "upgrade git why; the event is kept either way",
    ProblemKind.UNREADABLE_STATUS: "state one plain status, or map your word under [statuses] in .gitwhy.toml",
    ProblemKind.UNREADABLE_RECORD: "mend the file and commit it",
}
_MOVED_FILES = 3


def examine(opened: OpenedRepository) -> list[Finding]:
    """Everything that is amiss in the records, the events and the clone."""
    snapshot = opened.snapshot()
    ledger = Ledger(snapshot)
    return [
        *(Finding(each.kind.value, each.message, _REMEDIES[each.kind]) for each in ledger.index.problems),
        *_dead_scopes(ledger, snapshot.tree),
        *_broken_links(snapshot),
        *_sharing(opened, ledger.index.unshared),
        *_clone(opened.repo),
    ]


def _dead_scopes(ledger: Ledger, tree: Tree) -> Iterator[Finding]:
    tree.expect_many_look_ups()
    for standing in ledger:
        if standing.authority is Authority.WITHDRAWN:
            continue
        scope = standing.scope
        moved = f" (its files are now {', '.join(scope.moved[:_MOVED_FILES])})" if scope.moved else ""
        for rule in scope.rules:
            if not rule.excludes and not any(map(rule.matches, tree.under([rule.prefix]))):
                message = f'{standing.id}: "{rule.text}" matches no file{moved}'
                yield Finding("dead_scope", message, f"update the scope in {standing.path}, or deprecate the record")


def _broken_links(snapshot: Snapshot) -> Iterator[Finding]:
    for path, record in snapshot.records.items():
        for link in dict.fromkeys(_dead_links(snapshot, path, record.latest.document)):
            message = f"{record.id} points at {link}, which is missing or ambiguous"
            yield Finding("broken_link", message, f"mend the link in {path}")


def _dead_links(snapshot: Snapshot, path: str, document: Document) -> Iterator[str]:
    for link in document.links:
        beside = posixpath.normpath(posixpath.join(folder_of(path), link))
        places = (beside.lstrip("/"), link.lstrip("/"))
        if not any(place in snapshot.tree.files or place in snapshot.listed for place in places):
            yield link
    for reference in (*document.supersedes, *document.superseded_by):
        if snapshot.catalog.linked(path, reference) is None and "://" not in reference.target:
            yield reference.target or f"ADR {reference.number}"


def _sharing(opened: OpenedRepository, unshared: int) -> Iterator[Finding]:
    repo = opened.repo
    if unshared:
        yield Finding("unsynced_notes", f"{count(unshared, 'event')} not yet shared", "run `git why sync`")
    elif repo.remotes and not opened.event_tips.remotes and not any(has_synced(repo, name) for name in repo.remotes):
        message = "this clone has never fetched the notes, so it may lack acceptances"
        yield Finding("notes_not_fetched", message, "run `git why sync`")


def _clone(repo: Repository) -> Iterator[Finding]:
    hooks = Hooks(repo)
    if repo.root and not hooks.is_installed(REFRESHING[0]):
        yield Finding("missing_hook", "no post-commit hook keeps the indexes warm", "run `git why init`")
    if repo.shallow:
        yield Finding(
            "shallow_clone",
            "this is a shallow clone, so older origins and acceptances are unknown",
            "run `git fetch --unshallow`",
        )
