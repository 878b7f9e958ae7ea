"""Turning inferred links into a declared scope, for a person to check and commit."""

import contextlib
from collections import defaultdict
from collections.abc import Sequence
from typing import TypedDict

from gitwhy.actions.applying import Edit, apply, current_content, editing, one_at_a_time
from gitwhy.answers.names import record_named
from gitwhy.context.opening import open_repository
from gitwhy.context.snapshot import Snapshot
from gitwhy.decisions.scope import Link
from gitwhy.decisions.standing import Authority
from gitwhy.errors import GitWhyError
from gitwhy.git.repository import Repository
from gitwhy.ledger.ledger import Ledger
from gitwhy.linking.inference import Inference, Inferred
from gitwhy.linking.patterns import patterns_for
from gitwhy.records.edit.scope import with_scope
from gitwhy.text.filenames import is_test, may_hold_code


class Suggestion(TypedDict):
    """The patterns suggested for one record, each with its reason, and whether they were written into it."""

    id: str
    title: str
    file: str
    patterns: list[str]
    reasons: dict[str, str]
    applied: bool


def suggest(ids: Sequence[str], *, write: bool) -> list[Suggestion]:
    """A record with nothing close enough is listed with no patterns."""
    with one_at_a_time() if write else contextlib.nullcontext():
        repo, suggestions, edits = open_repository(lambda repo: _planned(repo, ids, write), timeout=None)
        apply(repo, edits)
    return suggestions


def _planned(repo: Repository, ids: Sequence[str], write: bool) -> tuple[Repository, list[Suggestion], list[Edit]]:
    ledger = Ledger(Snapshot(repo))
    snapshot = ledger.snapshot
    standings = list(dict.fromkeys(record_named(ledger, typed, "decision scope") for typed in ids))
    for standing in standings:
        if standing.scope.link is Link.DECLARED:
            raise GitWhyError(f"{standing.id} already declares its scope", f"change it in {standing.path}")
    links: dict[str, dict[str, Inferred]] = defaultdict(dict)
    for path, inferred in Inference(ledger).of_tree().items():
        for link in inferred:
            links[link.record][path] = link
    source_files = [path for path in snapshot.tree.files if may_hold_code(path) and not is_test(path)]
    suggestions: list[Suggestion] = []
    edits = []
    undeclared = (each for each in ledger if each.scope.link is not Link.DECLARED)
    for standing in standings or [each for each in undeclared if each.authority is Authority.ACCEPTED]:
        if not standings and standing.scope.cited and not standing.scope.rules:
            continue
        if snapshot.records[standing.path].latest.document.scope:
            continue
        # Declaring a scope ends the one that the text gave by naming files, so those are kept.
        reasons = dict.fromkeys(standing.scope.written, "named in the record")
        reasons |= patterns_for(links[standing.path], source_files)
        if write and reasons:
            before = current_content(snapshot.require_worktree(), standing.path)
            with editing(standing.path, 'list the paths by hand, under an "Affected paths" heading'):
                edits.append(
                    Edit(standing.path, before, with_scope(standing.path, before, list(reasons), snapshot.settings))
                )
        suggestions.append(
            {
                "id": standing.id,
                "title": standing.title,
                "file": standing.path,
                "patterns": list(reasons),
                "reasons": reasons,
                "applied": write and bool(reasons),
            }
        )
    return repo, suggestions, edits
