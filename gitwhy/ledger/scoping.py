"""Resolves a record's scope against the tree now, the tree at acceptance, and the renames between."""

from collections.abc import Sequence
from typing import NamedTuple

from gitwhy.cache.cached import cached
from gitwhy.decisions.assessment import ScopeSource
from gitwhy.decisions.named import FileIndex, last_name, named_paths
from gitwhy.decisions.scope import Scope, carried, declares_scope, plain_path, rebased, scope_of
from gitwhy.git.objects import Tree
from gitwhy.history.history import History
from gitwhy.lazy import cached_property
from gitwhy.ledger.renames import oldest_first, renames_after
from gitwhy.records.document import Mentions
from gitwhy.text.filenames import counterpart_folder, within


class ResolvedScope(NamedTuple):
    """A scope, and the files that its record names."""

    scope: Scope
    named: list[str]


class Scoper:
    """Works out scopes in one tree and its history."""

    def __init__(self, tree: Tree, history: History) -> None:
        self.cache = tree.cache
        self.cache_key = tree.repo
        """Its cached methods look only at the older commit that they are given."""
        self._tree = tree
        self._history = history
        self._repo = history.repo

    def resolve(
        self, record: str, source: ScopeSource, cited: Sequence[str], since: str | None, birth: str | None
    ) -> ResolvedScope:
        """`since` is the commit that accepted the record and `birth` its first; None if there is none yet."""
        self._tree.prefetch()
        mentions = Mentions() if declares_scope(source.declared) else source.mentions
        named_now = named_paths(mentions, record, self._files_now, self._repo.names)
        unresolved = mentions._replace(binding=tuple(each for each in mentions.binding if each not in named_now))
        named_then = self._named_at(since, record, unresolved) if since and unresolved.binding else []
        named = sorted({*source.named, *named_now.values(), *named_then})

        def is_tracked(path: str) -> bool:
            if self._tree.tracks(path):
                return True
            # With a slash and no brackets, a path means the same as a pattern, so it need not be looked up.
            reads_as_pattern = "*" in path or ("/" in path and "[" not in path)
            is_declared = path in map(plain_path, source.declared)
            return since is not None and is_declared and not reads_as_pattern and self._was_tracked(since, path)

        scope = scope_of(source.declared, named, cited, is_tracked)
        if any(not rule.excludes for rule in scope.rules):
            tip = self._history.tip
            scope = self._with_renames(scope, self._history.number(since or tip), self._history.number(birth or tip))
        return ResolvedScope(scope, named)

    @cached_property
    def _files_now(self) -> FileIndex:
        return FileIndex(self._tree.files)

    @cached_property
    def _files_ever(self) -> FileIndex:
        return FileIndex({*self._history.paths_ever(), *self._tree.files})

    @cached
    def _named_at(self, commit: str, record: str, mentions: Mentions) -> list[str]:
        """The files that mentions named in an older tree. Only the paths that ever had those names are listed."""
        then = Tree(self._repo, commit)
        namesakes = [path for each in mentions.binding for path in self._files_ever.called(last_name(each, record))]
        index = FileIndex(then.under(namesakes), count_all=lambda: len(then.files))
        return list(named_paths(mentions, record, index, self._repo.names).values())

    @cached
    def _was_tracked(self, commit: str, path: str) -> bool:
        return self._files_ever.tracks(path) and Tree(self._repo, commit).tracks(path)

    def _with_renames(self, scope: Scope, accepted: int | None, born: int | None) -> Scope:
        scope = self._with_renamed_folders(scope, born)
        prefixes = [rule.prefix for rule in scope.rules if not rule.excludes]
        # A path that was renamed while the record was still a proposal, and names nothing now, is followed too.
        dead = [prefix for prefix in prefixes if prefix and not self._tree.tracks(prefix)]
        moves = {*renames_after(self._history, prefixes, accepted), *renames_after(self._history, dead, born)}
        return carried(scope, ((change.other, change.path) for change in oldest_first(moves)))

    def _with_renamed_folders(self, scope: Scope, since: int | None) -> Scope:
        pending = sorted({rule.prefix for rule in scope.rules if rule.prefix and not rule.excludes}, reverse=True)
        seen = set(pending)
        while pending:
            old = pending.pop()
            new = None if self._tree.tracks(old) else self._new_name_of(old, since)
            if new and new not in seen:
                scope = rebased(scope, old, new)
                seen.add(new)
                pending.append(new)
        return scope

    def _new_name_of(self, folder: str, since: int | None) -> str | None:
        """Returns where most of a folder's files went, if that folder was new. It then binds future files there."""
        moves = [each for each in renames_after(self._history, [folder], since) if within(each.other, folder)]
        new = counterpart_folder(folder, ((each.other, each.path) for each in moves))
        if new is None:
            return None
        first = next(each.commit for each in moves if within(each.path, new))
        return None if Tree(self._repo, f"{first.oid}^").tracks(new) else new
