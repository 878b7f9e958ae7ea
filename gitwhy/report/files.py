"""The repository's files and the records related to each, in the compact form that `assets/data.js` reads."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Literal, NamedTuple, TypedDict

from gitwhy import limits
from gitwhy.answers.inquiry import Inquiry
from gitwhy.decisions.scope import Link, Scope
from gitwhy.git.objects import Tree
from gitwhy.history.churn import recent_commits_by_file
from gitwhy.linking.inference import Inference
from gitwhy.text import globs
from gitwhy.text.filenames import folder_of, name_of, self_and_folders
from gitwhy.text.inert import inert

_REASONS = {
    Link.DECLARED: "the record's scope covers it",
    Link.NAMED: "the record's decision names it",
    Link.CITED: "a comment in it cites the record",
}


class FileLink(NamedTuple):
    """How one record relates to a file. One that `names` it would govern it, if it were in force."""

    record: int
    """The record's position in the page."""
    kind: Literal["governs", "names", "guess"]
    reason: str
    specificity: tuple[int, ...] = (0, 0)
    """How deep the part of its scope that takes in the file lies, and how much of a name that part spells out."""


class FileData(TypedDict):
    """Most files share their links with others, so each list of links is stored once."""

    folders: dict[str, list[tuple[str, int, int]]]
    """The files of each folder, as their name, their recent commits and a position in `links`."""
    links: list[tuple[FileLink, ...]]
    folder_commits: dict[str, int]
    left_out: int


def file_data(inquiry: Inquiry, positions: Mapping[str, int]) -> FileData:
    """Returns the files. Past the limit, it keeps those with a record, and then the most changed."""
    ledger = inquiry.ledger
    recent = recent_commits_by_file(inquiry.history, inquiry.snapshot.ignored)
    commits = {path: {commit.oid for commit in recent.get(path, ())} for path in inquiry.snapshot.tree.files}
    inferred = Inference(ledger).of_tree()

    def links_of(path: str) -> tuple[FileLink, ...]:
        matched = sorted(ledger.matching(path), key=lambda pair: pair[1].specificity, reverse=True)
        named = {
            standing.path: FileLink(
                positions[standing.path],
                "governs" if standing.governs else "names",
                _REASONS[match.link],
                match.specificity[1:],
            )
            for standing, match in matched
        }
        guessed = (link for link in inferred.get(path, ()) if link.record not in named)
        return *named.values(), *(FileLink(positions[link.record], "guess", inert(link.reason)) for link in guessed)

    lists: dict[tuple[FileLink, ...], int] = {(): 0}
    list_of = {path: lists.setdefault(links_of(path), len(lists)) for path in inquiry.snapshot.tree.files}
    kept = sorted(list_of, key=lambda path: (not list_of[path], -len(commits[path])))[: limits.PAGE_FILES]
    folders = defaultdict(list)
    for path in sorted(kept):
        folders[inert(folder_of(path))].append((inert(name_of(path)), len(commits[path]), list_of[path]))
    return {
        "folders": folders,
        "links": list(lists),
        "folder_commits": _commits_by_folder(commits),
        "left_out": len(list_of) - len(kept),
    }


def scope_rules(scope: Scope, tree: Tree) -> list[dict[str, object]]:
    """Returns the rules by which `assets/paths.js` tells whether a scope would take in a file that is not there yet."""
    return [
        {
            "parts": globs.parts_of(f"/{globs.escaped(rule.prefix)}" if rule.literal and rule.prefix else rule.text),
            "only_folders": not rule.literal and rule.text.endswith("/"),
            "excludes": rule.excludes,
            "specificity": rule.specificity("")[1:],
        }
        for rule in scope.rules
        if rule.prefix not in tree.files
    ]


def _commits_by_folder(commits: Mapping[str, set[str]]) -> dict[str, int]:
    """Counts a commit once in each folder, however many of its files it changed."""
    found: dict[str, set[str]] = defaultdict(set)
    for path, oids in commits.items():
        for folder in self_and_folders(folder_of(path)):
            found[inert(folder)] |= oids
    return {folder: len(oids) for folder, oids in found.items()}
