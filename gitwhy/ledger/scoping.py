"""Resolves a record's scope against the tree now, the tree at acceptance, and the renames between."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from gitwhy.cache.memo import digest
from gitwhy.decisions.named import FileIndex, named_paths
from gitwhy.decisions.scope import Link, Rule, Scope, carried, plain_path, rebased, rules_of
from gitwhy.git.objects import Tree
from gitwhy.ledger.renames import Renames
from gitwhy.ledger.view import View
from gitwhy.text.filenames import within


class Scoper:
    def __init__(self, view: View) -> None:
        self._view = view
        self._renames = Renames(view.history)
        self._now = FileIndex(view.tree.files)

    @cached_property
    def citations(self) -> dict[str, list[str]]:
        """For each record, the files whose committed comments cite it."""
        catalog = self._view.catalog
        found = defaultdict(list)
        for path, marks in self._view.marks(catalog.signs).in_tree(self._view.tree).items():
            for record in {record for remark in marks.citing for record in catalog.cited(path, remark.text)}:
                found[record].append(path)
        return found

    def named(self, record: str, mentions: Sequence[str], since: str | None) -> list[str]:
        names = self._view.repo.names
        found = named_paths(mentions, record, self._now, names)
        unresolved = [mention for mention in mentions if mention not in found]
        if since and unresolved and not self._view.project.deadline.passed():
            key = digest((since, record, unresolved, names))

            def then(_: list[str]) -> dict[str, dict[str, str]]:
                return {key: named_paths(unresolved, record, FileIndex(Tree(self._view.repo, since).files), names)}

            found |= self._view.memo.each(dict[str, str], "named", [key], then)[key]
        return sorted(set(found.values()))

    def scope(
        self, record: str, declared: Sequence[str], named: Sequence[str], since: str | None, birth: str | None
    ) -> Scope:
        """`named` counts only where nothing is declared. `since` is the acceptance, `birth` its first commit."""
        rules = tuple(rules_of(declared, lambda path: self._is_tracked(path, declared, since)))
        scope = Scope(tuple(declared), rules, Link.DECLARED, cited=tuple(self.citations.get(record, ())))
        if all(rule.excludes for rule in rules):
            literals = tuple(Rule(path, path, True) for path in named)
            scope = scope._replace(written=(*named, *declared), rules=literals + rules, link=Link.NAMED)
        if all(rule.excludes for rule in scope.rules):
            return scope
        history = self._view.history
        accepted, born = history.number(since), history.number(birth)
        scope = self._with_renamed_folders(scope, born)
        wanted = [rule for rule in scope.rules if not rule.excludes]
        # A path that was renamed while the record was still a proposal, and names nothing now, is followed too.
        dead = [rule.prefix for rule in wanted if rule.prefix and not self._now.tracks(rule.prefix)]
        moves = {*self._renames.leaving((rule.prefix for rule in wanted), accepted), *self._renames.leaving(dead, born)}
        ordered = sorted(moves, key=lambda change: (change.commit.order, change.path))
        return carried(scope, ((change.other, change.path) for change in ordered))

    def _with_renamed_folders(self, scope: Scope, since: int | None) -> Scope:
        """A folder that moved as a whole, to a name that was free, takes its future files along."""
        pending = sorted({rule.prefix for rule in scope.rules if rule.prefix and not rule.excludes}, reverse=True)
        seen = set(pending)
        while pending:
            old = pending.pop()
            moves = (
                []
                if self._now.tracks(old)
                else [c for c in self._renames.leaving([old], since) if c.other.startswith(f"{old}/")]
            )
            last = [change for change in moves if change.commit == moves[-1].commit]
            names = {
                c.path.removesuffix(c.other[len(old) :]) if c.path.endswith(c.other[len(old) :]) else "" for c in last
            }
            if (
                len(names) == 1
                and (new := names.pop())
                and new not in seen
                and not Tree(self._view.repo, f"{last[0].commit.oid}^").under([new])
            ):
                scope = rebased(scope, old, new)
                seen.add(new)
                pending.append(new)
        return scope

    def _is_tracked(self, path: str, declared: Sequence[str], since: str | None) -> bool:
        if self._now.tracks(path):
            return True
        # With a slash and no brackets, a path means the same as a pattern, so it need not be looked up.
        if since is None or "*" in path or ("/" in path and "[" not in path) or path not in map(plain_path, declared):
            return False
        if not path or {".", ".."} & set(path.split("/")) or "\0" in path:
            return False
        key = digest((since, path))
        found = self._view.memo.each(
            bool,
            "tracked",
            [key],
            lambda _: {key: any(within(each, path) for each in Tree(self._view.repo, since).under([path]))},
        )
        return found[key]
