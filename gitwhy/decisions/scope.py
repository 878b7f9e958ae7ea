"""Which files a record binds."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from gitwhy.text import globs
from gitwhy.text.filenames import self_and_folders, within


class Link(StrEnum):
    """How a record comes to be about a file, the strongest first. An inferred link never binds."""

    DECLARED = "declared"
    NAMED = "named"
    CITED = "cited"
    INFERRED = "inferred"


class Rule(NamedTuple):
    """One entry of a scope: a literal path or a gitignore pattern, which takes files in or leaves them out."""

    text: str
    prefix: str
    """Everything that it matches lies at or under this path."""
    literal: bool
    excludes: bool = False

    def matches(self, path: str) -> bool:
        """Whether the entry names this file, or a folder above it."""
        return within(path, self.prefix) and (self.literal or globs.matches(self.text, path))

    def specificity(self, path: str) -> tuple[int, int, int]:
        """A key that is highest for the file itself, then the deeper folder, then the pattern that spells out more."""
        depth = self.prefix.count("/") + bool(self.prefix)
        return path == self.prefix, depth, len(self.text.replace("*", "").replace("/", ""))


class Match(NamedTuple):
    """How specifically, and by what link, a scope takes in a file."""

    specificity: tuple[int, int, int]
    link: Link


class Scope(NamedTuple):
    """The files that a record binds: its entries as written and as rules, and what renames and comments add."""

    written: tuple[str, ...] = ()
    rules: tuple[Rule, ...] = ()
    link: Link = Link.NAMED
    """Where the rules come from."""
    moved: tuple[str, ...] = ()
    """Today's names of files that were renamed out of the rules' reach."""
    passed: tuple[str, ...] = ()
    """The names that those files had on the way."""
    cited: tuple[str, ...] = ()

    @property
    def names_files(self) -> bool:
        """Whether it could take in any file."""
        return bool(self.cited) or any(not rule.excludes for rule in self.rules)

    @property
    def prefixes(self) -> list[str]:
        """The paths that every file in it lies at or under."""
        return sorted({*(rule.prefix for rule in self.rules if not rule.excludes), *self.moved, *self.cited})

    @property
    def entries(self) -> list[str]:
        """The patterns and paths that bind."""
        return list(dict.fromkeys([*self.written, *self.moved, *self.cited]))

    def rule_for(self, path: str) -> Rule | None:
        """The last rule that matches a file, which is the one that counts."""
        return next((rule for rule in reversed(self.rules) if rule.matches(path)), None)

    def includes(self, path: str) -> bool:
        """Whether the rules take in a file under this very name."""
        rule = self.rule_for(path)
        return rule is not None and not rule.excludes

    def has_bound(self, path: str) -> bool:
        """Whether the rules take in a file, under this name or under one that it had before it was renamed."""
        return self.includes(path) or path in self.moved or path in self.passed

    def match(self, path: str) -> Match | None:
        """How the scope takes in a file today, or None if it does not."""
        exact = Rule(path, path, True).specificity(path)
        if self.includes(path):
            rules = (rule.specificity(path) for rule in self.rules if not rule.excludes and rule.matches(path))
            return Match(exact if path in self.cited else max(rules), self.link)
        if path in self.moved:
            return Match(exact, self.link)
        return Match(exact, Link.CITED) if path in self.cited else None


def for_folder(match: Match, folder: str) -> Match:
    """A match of one of a folder's files, ranked for the folder: first the scopes that cover all of it."""
    _, depth, spelled = match.specificity
    covers_all = depth <= folder.count("/") + bool(folder)
    return match._replace(specificity=(covers_all, depth if covers_all else -depth, spelled))


def plain_path(entry: str) -> str:
    """An entry as the path that it would be, if it is one."""
    return entry.removeprefix("!").replace("\\", "/").removeprefix("./").strip("/")


def rules_of(entries: Iterable[str], is_tracked: Callable[[str], bool]) -> Iterator[Rule]:
    """The rules for some entries. A tracked path is literal and anchored at the root; anything else is a pattern."""
    for entry in entries:
        for each in [entry] if is_tracked(plain_path(entry)) else globs.expand_braces(entry):
            excludes, path = each.startswith("!"), plain_path(each)
            pattern = each.removeprefix("!").removeprefix("./")
            if path in ("", "."):
                yield Rule("**", "", True, excludes)
            elif is_tracked(path):
                yield Rule(path, path, True, excludes)
            elif folder := next((each for each in self_and_folders(path) if "[" in each and is_tracked(each)), ""):
                # In `app/[id]/**` the brackets are the folder's own.
                yield Rule(globs.escaped(folder) + pattern.lstrip("/")[len(folder) :], folder, False, excludes)
            else:
                yield Rule(pattern, globs.fixed_folder(pattern), False, excludes)


def declares_scope(entries: Iterable[str]) -> bool:
    """Whether a record's entries take in any file. Exclusions alone only narrow what its text names."""
    return any(not entry.startswith("!") for entry in entries)


def scope_of(
    declared: Sequence[str], named: Sequence[str], cited: Sequence[str], is_tracked: Callable[[str], bool]
) -> Scope:
    """A record's scope before any rename is followed. `named` counts only where nothing is declared."""
    rules = tuple(rules_of(declared, is_tracked))
    if any(not rule.excludes for rule in rules):
        return Scope(tuple(declared), rules, Link.DECLARED, cited=tuple(cited))
    literals = tuple(Rule(path, path, literal=True) for path in named)
    return Scope((*named, *declared), literals + rules, Link.NAMED, cited=tuple(cited))


def rebased(scope: Scope, old: str, new: str) -> Scope:
    """Repeats the rules for a folder under the name that the whole folder was given."""
    rules = [
        rule._replace(
            text=(new if rule.literal else globs.escaped(new)) + rule.text.lstrip("/")[len(old) :],
            prefix=new + rule.prefix[len(old) :],
        )
        for rule in scope.rules
        if within(rule.prefix, old) and rule.text.lstrip("/").startswith(old)
    ]
    anchored = [
        rule if rule.literal or "/" in rule.text.rstrip("/") else rule._replace(text=f"/{rule.text}") for rule in rules
    ]
    return scope._replace(
        written=(*scope.written, *("!" * rule.excludes + rule.text for rule in rules)), rules=(*scope.rules, *anchored)
    )


def carried(scope: Scope, renames: Iterable[tuple[str, str]]) -> Scope:
    """The scope with the names that renames, given oldest first, have taken its files to."""
    moved: set[str] = set()
    passed: set[str] = set()
    for old, new in renames:
        if old in moved or scope.includes(old):
            if old in moved:
                moved.remove(old)
                passed.add(old)
            if scope.rule_for(new) is None:
                moved.add(new)
    return scope._replace(moved=tuple(sorted(moved)), passed=tuple(sorted(passed - moved)))
