"""Suggesting a scope from inferred links, and writing the patterns that a person picks."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import TypedDict

from gitwhy.actions.applying import PlannedEdit, apply, current_content, editing, one_at_a_time
from gitwhy.answers.names import record_named
from gitwhy.context.opening import open_repository
from gitwhy.context.snapshot import Snapshot
from gitwhy.decisions.scope import Link
from gitwhy.decisions.standing import Authority, Standing
from gitwhy.errors import GitWhyError
from gitwhy.git.repository import Repository
from gitwhy.git.worktree import Worktree
from gitwhy.ledger.ledger import Ledger
from gitwhy.linking.inference import Inference, Inferred
from gitwhy.linking.patterns import patterns_for
from gitwhy.records.edit.scope import with_scope
from gitwhy.settings import Settings
from gitwhy.text.filenames import is_test, may_hold_code

_NAMED = "named in the record"


class Suggestion(TypedDict):
    """The patterns suggested for one record, each with its reason, and whether they were written into it."""

    id: str
    title: str
    file: str
    patterns: list[str]
    reasons: dict[str, str]
    applied: bool


def suggest(ids: Sequence[str]) -> list[Suggestion]:
    """Suggests a scope for some records, or for all that are accepted. One with nothing close has no patterns."""
    return open_repository(lambda repo: _suggestions(Ledger(Snapshot(repo)), ids), timeout=None)


def guesses_of(suggestion: Suggestion) -> list[str]:
    """Returns the patterns that the record's own text doesn't name."""
    return [pattern for pattern, reason in suggestion["reasons"].items() if reason != _NAMED]


def write_scopes(choices: Sequence[tuple[Suggestion, Collection[str]]]) -> list[Suggestion]:
    """Writes the patterns that were picked from each suggestion into its record, and returns what was written."""
    chosen = [_narrowed(suggestion, picked) for suggestion, picked in choices]

    def planned(repo: Repository) -> tuple[Repository, list[PlannedEdit]]:
        snapshot = Snapshot(repo)
        return repo, [_edit(snapshot.require_worktree(), each, snapshot.settings) for each in chosen if each["applied"]]

    with one_at_a_time():
        apply(*open_repository(planned, timeout=None))
    return chosen


def _narrowed(suggestion: Suggestion, picked: Collection[str]) -> Suggestion:
    """Keeps the picked patterns, and the files that the text names, which would otherwise stop being bound."""
    guesses = guesses_of(suggestion)
    reasons = {each: reason for each, reason in suggestion["reasons"].items() if each in picked or each not in guesses}
    if guesses and not picked:
        reasons = {}
    return {**suggestion, "patterns": list(reasons), "reasons": reasons, "applied": bool(reasons)}


def _edit(worktree: Worktree, suggestion: Suggestion, settings: Settings) -> PlannedEdit:
    path = suggestion["file"]
    before = current_content(worktree, path)
    with editing(path, 'list the paths by hand, under an "Affected paths" heading'):
        return PlannedEdit(path, before, with_scope(path, before, suggestion["patterns"], settings))


def _suggestions(ledger: Ledger, ids: Sequence[str]) -> list[Suggestion]:
    snapshot = ledger.snapshot
    named = list(dict.fromkeys(record_named(ledger, typed, "decision scope") for typed in ids))
    for standing in named:
        if standing.scope.link is Link.DECLARED:
            raise GitWhyError(f"{standing.id} already declares its scope", f"change it in {standing.path}")
    links: dict[str, dict[str, Inferred]] = defaultdict(dict)
    for path, inferred in Inference(ledger).of_tree().items():
        for link in inferred:
            links[link.record][path] = link
    source_files = [path for path in snapshot.tree.files if may_hold_code(path) and not is_test(path)]
    suggestions: list[Suggestion] = []
    for standing in named or filter(_needs_a_scope, ledger):
        if not snapshot.records[standing.path].latest.document.scope:
            reasons = dict.fromkeys(standing.scope.written, _NAMED)
            guesses = patterns_for(links[standing.path], source_files)
            reasons |= {pattern: reason for pattern, reason in guesses.items() if pattern not in reasons}
            suggestions.append(
                Suggestion(
                    id=standing.id,
                    title=standing.title,
                    file=standing.path,
                    patterns=list(reasons),
                    reasons=reasons,
                    applied=False,
                )
            )
    return suggestions


def _needs_a_scope(standing: Standing) -> bool:
    is_only_cited = standing.scope.cited and not standing.scope.rules
    return standing.authority is Authority.ACCEPTED and standing.scope.link is not Link.DECLARED and not is_only_cited
