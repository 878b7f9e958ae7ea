"""Finds the state of a record's code that its drift is measured from."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from gitwhy.cache.cached import cached
from gitwhy.context.marks import MarkFinder
from gitwhy.decisions.currency import digest_of
from gitwhy.decisions.scope import Scope
from gitwhy.decisions.standing import Acceptance, Standing
from gitwhy.git.objects import Tree
from gitwhy.history.commit import Change, Commit
from gitwhy.history.history import History

_SEARCHED_FOR_DIGEST = 60
_VERSIONS_AT_ONCE = 16


class Baseline(NamedTuple):
    """A commit, and the files that were in scope there, with their blobs."""

    commit: str | None
    """Empty if nothing has been in scope yet; None where this clone's history can't tell."""
    files: dict[str, str]


class Baselines:
    """Finds baselines in one revision's history."""

    def __init__(self, history: History, marks: MarkFinder) -> None:
        self.cache = history.cache
        self.cache_key = history, marks
        self.history = history
        self._marks = marks

    def of(self, standing: Standing) -> Baseline:
        """The code as it was at acceptance or, if none was in scope then, when the first came."""
        commit = self._accepted_at(standing)
        if commit is None:
            return Baseline(None, {})
        files = self.files_at(standing.path, standing.scope, commit) if commit else {}
        if not files and (first := self._first_in_scope(standing, commit)):
            return Baseline(first, self.files_at(standing.path, standing.scope, first))
        return Baseline(commit, files)

    def files_at(self, record: str, scope: Scope, commit: str) -> dict[str, str]:
        """The files in a record's scope at a commit, with their blobs. A cited one counts if it cited it then."""
        cited = self.history.former_names(scope.cited)
        files = _files_in_scope(Tree(self.history.repo, commit), scope, set(cited))
        only_cited = {file for file in files.items() if file[0] in cited and not scope.has_bound(file[0])}
        citing = self._marks.citations_in(only_cited)
        not_yet_citing = {file for file in only_cited if record not in citing.get(file, ())}
        return {path: blob for path, blob in files.items() if path != record and (path, blob) not in not_yet_citing}

    def _accepted_at(self, standing: Standing) -> str | None:
        """Returns the commit to measure from: empty if nothing was in scope yet, None if it is unknown.

        A confirm counts only if this history has the code that its author saw. If not, the acceptance before it does.
        """
        acceptances = list(filter(None, (standing.acceptance, *standing.former_acceptances)))
        for acceptance in acceptances:
            if acceptance.at is None:
                return None
            if commit := self._commit_with_accepted_code(standing, acceptance, acceptance.at):
                return commit
            if self.history.repo.shallow:
                return None
        first = acceptances[-1] if acceptances else None
        if first is None or first.at is None:
            return None
        return self._last_before(standing.scope, first.at) if first.digest else ""

    def _commit_with_accepted_code(self, standing: Standing, acceptance: Acceptance, at: str) -> str | None:
        """The commit of this history that has the code as it was at an acceptance."""
        if self.history.number(acceptance.commit) is not None:
            return acceptance.commit
        # A squash or a rebase took the confirm's commit away, or its branch has not merged yet.
        nearest = self._nearest_in_time(standing.scope, at) if acceptance.digest else []
        for commit in sorted(nearest[:_SEARCHED_FOR_DIGEST], key=lambda commit: commit.order):
            if digest_of(self.files_at(standing.path, standing.scope, commit.oid)) == acceptance.digest:
                return commit.oid
        return None

    def _last_before(self, scope: Scope, date: str) -> str:
        """The newest commit that changed the scope before a moment, or nothing if none did."""
        moment = datetime.fromisoformat(date)
        commits = (change.commit for change in self._changes_in_scope(scope))
        return next((commit.oid for commit in commits if datetime.fromisoformat(commit.date) <= moment), "")

    def _nearest_in_time(self, scope: Scope, date: str) -> list[Commit]:
        moment = datetime.fromisoformat(date).timestamp()
        commits = dict.fromkeys(change.commit for change in self._changes_in_scope(scope))
        return sorted(commits, key=lambda commit: abs(datetime.fromisoformat(commit.date).timestamp() - moment))

    def _changes_in_scope(self, scope: Scope) -> list[Change]:
        """Returns the changes to the files in a scope, newest first."""
        cited = self.history.former_names(scope.cited)
        changes = self.history.changes([*scope.prefixes, *scope.passed, *cited])
        return [change for change in changes if change.path in cited or scope.has_bound(change.path)]

    def _first_in_scope(self, standing: Standing, base: str) -> str | None:
        """The first commit after `base` that wrote a file in scope, or a comment that cites the record."""
        since = self.history.number(base)
        later = [
            change
            for change in reversed(self._changes_in_scope(standing.scope))
            if not change.ends and change.path != standing.path and self.history.is_after(change.commit.seq, since)
        ]
        for start in range(0, len(later), _VERSIONS_AT_ONCE):
            if change := self._first_binding(standing, later[start : start + _VERSIONS_AT_ONCE]):
                return change.commit.oid
        return None

    def _first_binding(self, standing: Standing, changes: Sequence[Change]) -> Change | None:
        unbound = [(change.path, change.blob) for change in changes if not standing.scope.has_bound(change.path)]
        citing = self._marks.citations_in(unbound)
        for change in changes:
            if standing.scope.has_bound(change.path) or standing.path in citing.get((change.path, change.blob), ()):
                return change
        return None


@cached
def _files_in_scope(tree: Tree, scope: Scope, cited: set[str]) -> dict[str, str]:
    entries = tree.under([*scope.prefixes, *scope.passed, *cited])
    return {path: entry.oid for path, entry in entries.items() if scope.has_bound(path) or path in cited}
