"""What keeps answers from being whole, each with its remedy."""

import posixpath
from collections.abc import Iterator
from typing import NamedTuple

from gitwhy.actions.hooks import REFRESHING, Hooks
from gitwhy.actions.setup import has_synced
from gitwhy.decisions.model import Authority
from gitwhy.ledger.book import Ledger
from gitwhy.ledger.view import Project
from gitwhy.text.filenames import folder_of
from gitwhy.text.words import count


class Finding(NamedTuple):
    kind: str
    message: str
    remedy: str


def examine(project: Project) -> list[Finding]:
    ledger = Ledger(project.view())
    return [*_unreadable(ledger), *_dead_scopes(ledger), *_broken_links(ledger), *_sharing(ledger), *_clone(project)]


def _unreadable(ledger: Ledger) -> Iterator[Finding]:
    for problem in ledger.pages.problems:
        if problem.startswith(("event ", "the notes ")):
            yield Finding("unreadable_event", problem, "upgrade git why; the event is kept either way")
        elif problem.endswith("counts as none"):
            yield Finding(
                "unreadable_status",
                problem,
                "state one plain status, or map your word under [statuses] in .gitwhy.toml",
            )
        else:
            yield Finding("unreadable_record", problem, "mend the file and commit it")


def _dead_scopes(ledger: Ledger) -> Iterator[Finding]:
    tree = ledger.view.tree
    for standing in ledger:
        for rule in standing.scope.rules if standing.authority is not Authority.WITHDRAWN else ():
            if not rule.excludes and not any(map(rule.matches, tree.under([rule.prefix]))):
                moved = f" (its files are now {', '.join(standing.scope.moved[:3])})" if standing.scope.moved else ""
                yield Finding(
                    "dead_scope",
                    f'{standing.id}: "{rule.text}" matches no file{moved}',
                    f"update the scope in {standing.path}, or deprecate the record",
                )


def _broken_links(ledger: Ledger) -> Iterator[Finding]:
    view = ledger.view
    for path, record in view.records.items():
        document = record.latest.document
        dead = []
        for link in document.links:
            places = {posixpath.normpath(posixpath.join(folder_of(path), link)).lstrip("/"), link.lstrip("/")}
            if not any(place in view.tree.files or place in view.listed for place in places):
                dead.append(link)
        for reference in (*document.supersedes, *document.superseded_by):
            if view.catalog.linked(path, reference) is None and "://" not in reference.target:
                dead.append(reference.target or f"ADR {reference.number}")
        for link in dict.fromkeys(dead):
            yield Finding(
                "broken_link",
                f"{record.id} points at {link}, which is missing or ambiguous",
                f"mend the link in {path}",
            )


def _sharing(ledger: Ledger) -> Iterator[Finding]:
    project = ledger.view.project
    remotes = project.repo.remotes
    if ledger.pages.unshared:
        yield Finding("unsynced_notes", f"{count(ledger.pages.unshared, 'event')} not yet shared", "run `git why sync`")
    elif remotes and not project.tips.remotes and not any(has_synced(project.repo, name) for name in remotes):
        yield Finding(
            "notes_not_fetched",
            "this clone has never fetched the notes, so it may lack acceptances",
            "run `git why sync`",
        )


def _clone(project: Project) -> Iterator[Finding]:
    repo = project.repo
    hooks = Hooks(repo)
    if repo.root and not hooks.is_installed(REFRESHING[0]):
        yield Finding("missing_hook", "no post-commit hook keeps the indexes warm", "run `git why init`")
    if repo.shallow:
        yield Finding(
            "shallow_clone",
            "this is a shallow clone, so older origins and acceptances are unknown",
            "run `git fetch --unshallow`",
        )
