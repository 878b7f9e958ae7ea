"""Resolves a record's scope against the tree now, the tree at acceptance, and the renames between."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gitwhy.cache.memo import Memo
from gitwhy.decisions.assessment import ScopeSource
from gitwhy.decisions.named import FileIndex, last_name, named_paths
from gitwhy.decisions.scope import Scope, carried, declares_scope, plain_path, rebased, scope_of
from gitwhy.git.objects import Tree
from gitwhy.history.history import History
from gitwhy.history.lineage import counterpart_folder
from gitwhy.lazy import cached_property
from gitwhy.ledger.renames import oldest_first, renames_after
from gitwhy.records.document import Mentions


class TreeFacts(NamedTuple):
    """All that a scope took from today's tree. It holds for as long as another tree gives the same."""

    tracked: dict[str, bool]
    """The paths that were looked up, and whether each is there."""
    mentions: Mentions
    named: dict[str, str]
    """Those of the mentions that resolve, with their paths."""


class ResolvedScope(NamedTuple):
    """A scope, the files that its record names, and what it rests on."""

    scope: Scope
    named: list[str]
    facts: TreeFacts


def tracks_the_same(tree: Tree, tracked: Mapping[str, bool], places: set[str]) -> bool:
    """Whether paths that were looked up before are still there or still missing, when only `places` may differ."""
    return all(tree.tracks(path) == was for path, was in tracked.items() if path in places)


class Scoper:
    """Works out scopes in one tree and its history."""

    def __init__(self, tree: Tree, history: History, memo: Memo) -> None:
        self._tree = tree
        self._history = history
        self._repo = history.repo
        self._memo = memo

    def resolve(
        self, record: str, source: ScopeSource, cited: Sequence[str], since: str | None, birth: str | None
    ) -> ResolvedScope:
        """`since` is the commit that accepted the record and `birth` its first; None if there is none yet."""
        mentions = Mentions() if declares_scope(source.declared) else source.mentions
        facts = TreeFacts({}, mentions, self._named_now(record, mentions))
        unresolved = mentions._replace(binding=tuple(each for each in mentions.binding if each not in facts.named))
        named = sorted({*source.named, *facts.named.values(), *self._named_at(record, unresolved, since)})

        def is_tracked(path: str) -> bool:
            return self._tracks(path, facts) or self._was_tracked(path, source.declared, since)

        scope = scope_of(source.declared, named, cited, is_tracked)
        if any(not rule.excludes for rule in scope.rules):
            tip = self._history.tip
            scope = self._with_renames(
                scope, self._history.number(since or tip), self._history.number(birth or tip), facts
            )
        return ResolvedScope(scope, named, facts)

    def without_history(self, record: str, source: ScopeSource) -> Scope | None:
        """The part of a scope that today's tree alone makes certain; None if history could take something out of it."""
        mentions = Mentions() if declares_scope(source.declared) else source.mentions
        named = sorted(set(self._named_now(record, mentions).values()))
        scope = scope_of(source.declared, named, (), self._tree.tracks)
        is_certain = all(self._tree.tracks(rule.prefix) if rule.prefix else "*" in rule.text for rule in scope.rules)
        return scope if is_certain and scope.names_files else None

    def still_holds(self, record: str, facts: TreeFacts, places: set[str]) -> bool:
        """Whether today's tree gives the same facts, when files have come or gone only at or below `places`."""
        if not tracks_the_same(self._tree, facts.tracked, places):
            return False
        return self._named_now(record, facts.mentions) == facts.named

    @cached_property
    def _files_now(self) -> FileIndex:
        return FileIndex(self._tree.files)

    @cached_property
    def _files_ever(self) -> FileIndex:
        return FileIndex({*self._history.paths_ever(), *self._tree.files})

    def _tracks(self, path: str, facts: TreeFacts) -> bool:
        facts.tracked[path] = self._tree.tracks(path)
        return facts.tracked[path]

    def _named_now(self, record: str, mentions: Mentions) -> dict[str, str]:
        return named_paths(mentions, record, self._files_now, self._repo.names) if mentions.binding else {}

    def _named_at(self, record: str, mentions: Mentions, commit: str | None) -> list[str]:
        """The files that mentions named in an older tree. Only the paths that ever had those names are listed."""
        if commit is None or not mentions.binding:
            return []

        def resolve() -> list[str]:
            then = Tree(self._repo, commit)
            namesakes = [path for each in mentions.binding for path in self._files_ever.called(last_name(each, record))]
            index = FileIndex(then.under(namesakes), count_all=lambda: len(then.files))
            return list(named_paths(mentions, record, index, self._repo.names).values())

        return self._memo.one(list[str], "named", (commit, record, mentions, self._repo.names), resolve)

    def _was_tracked(self, path: str, declared: Sequence[str], commit: str | None) -> bool:
        # With a slash and no brackets, a path means the same as a pattern, so it need not be looked up.
        reads_as_pattern = "*" in path or ("/" in path and "[" not in path)
        if commit is None or reads_as_pattern or path not in map(plain_path, declared):
            return False

        def look_up() -> bool:
            return self._files_ever.tracks(path) and Tree(self._repo, commit).tracks(path)

        return self._memo.one(bool, "tracked", (commit, path), look_up)

    def _with_renames(self, scope: Scope, accepted: int | None, born: int | None, facts: TreeFacts) -> Scope:
        scope = self._with_renamed_folders(scope, born, facts)
        prefixes = [rule.prefix for rule in scope.rules if not rule.excludes]
        # A path that was renamed while the record was still a proposal, and names nothing now, is followed too.
        dead = [prefix for prefix in prefixes if prefix and not self._tracks(prefix, facts)]
        moves = {*renames_after(self._history, prefixes, accepted), *renames_after(self._history, dead, born)}
        return carried(scope, ((change.other, change.path) for change in oldest_first(moves)))

    def _with_renamed_folders(self, scope: Scope, since: int | None, facts: TreeFacts) -> Scope:
        pending = sorted({rule.prefix for rule in scope.rules if rule.prefix and not rule.excludes}, reverse=True)
        seen = set(pending)
        while pending:
            old = pending.pop()
            new = None if self._tracks(old, facts) else self._new_name_of(old, since)
            if new and new not in seen:
                scope = rebased(scope, old, new)
                seen.add(new)
                pending.append(new)
        return scope

    def _new_name_of(self, folder: str, since: int | None) -> str | None:
        """Where a folder moved as a whole, to a name that was free. It then takes its future files along."""
        moves = [each for each in renames_after(self._history, [folder], since) if each.other.startswith(f"{folder}/")]
        if not moves:
            return None
        commit = moves[-1].commit
        new = counterpart_folder(folder, ((each.other, each.path) for each in moves if each.commit == commit))
        return new if new and not Tree(self._repo, f"{commit.oid}^").tracks(new) else None
