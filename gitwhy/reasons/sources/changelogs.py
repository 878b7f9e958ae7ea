"""The changelog entries that are tied to a commit: those that it or its merge added, and those that name its issue."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence

from gitwhy.cache.cached import cached, cached_each
from gitwhy.git import log
from gitwhy.git.forges import forge_of
from gitwhy.git.ids import short_id
from gitwhy.git.objects import Tree
from gitwhy.git.patches import FilePatch, patches_of
from gitwhy.git.repository import Repository
from gitwhy.history.commit import Commit
from gitwhy.history.history import History
from gitwhy.history.other_projects import is_of_another_project
from gitwhy.history.significance import SWEEPING
from gitwhy.reasons.files import SourceFile, passages_in
from gitwhy.reasons.passage import Passage, PassageKind, Tied, Work
from gitwhy.reasons.references.mentions import mentions_in
from gitwhy.reasons.references.ranking import mentions_around, own_names
from gitwhy.reasons.sources.documents import entry_lines, is_changelog
from gitwhy.reasons.sources.merges import merge_of
from gitwhy.text.blocks import blocks_of
from gitwhy.text.filenames import folder_of, self_and_folders

_MOST_LOGS = 60
"""A project with more keeps one for each release, and its entries are found by their words."""
_MOST_ENTRIES = 12
_SAME_OPENING = 40


def from_changelogs(history: History, work: Work) -> Iterator[Tied]:
    """Each entry is given as today's changelog has it, if it still does, since that is what a person would open."""
    repo, commit = history.repo, work.commit
    paths = [work.path] if work.path else [change.path for change in history.changes_of([commit.seq])]
    today = entries_today(history, paths if len(paths) <= SWEEPING else [])
    merge = merge_of(history, commit.oid)
    added = added_entries(history, [commit])[commit.oid]
    if not added and merge and merge.is_small and today:
        pair = f"{merge.oid} {merge.base}"
        added = _added(repo, [pair], sorted({each.file or "" for each in today})).get(pair, [])
    by_opening = {_opening(entry.text): entry for entry in today} if added else {}
    for entry in added[:_MOST_ENTRIES]:
        now = by_opening.get(_opening(entry.text))
        yield now or entry, {"added": math.log1p(len(added))}
    own, _ = mentions_around(log.messages(repo, [commit.oid])[commit.oid].message, merge)
    if own and today and is_of_another_project(history, commit.oid):
        own = [each for each in own if not each.is_plain_number]
    names = [*own_names(own, forge_of(repo.remotes)), short_id(commit.oid)]
    naming = [
        each
        for each in today
        if any(_names(each.text, name) and not _is_of_another_project(each.text, name, repo) for name in names)
    ]
    yield from ((entry, {"names its issue": 1.0}) for entry in naming[-_MOST_ENTRIES:])


def added_entries(history: History, commits: Sequence[Commit]) -> Mapping[str, list[Passage]]:
    """The entries that each of some commits added, where they stood then."""
    changes = history.changes_of([commit.seq for commit in commits])
    logs = {path for path in {change.path for change in changes} if is_changelog(path)}
    editing = (change.commit.oid for change in changes if change.path in logs and not change.commit.is_boundary)
    found = _added(history.repo, editing, sorted(logs))
    return {commit.oid: found.get(commit.oid, []) for commit in commits}


def entries_today(history: History, near: Sequence[str]) -> list[Passage]:
    """The entries of the changelogs at the root, in its docs, and in the folders above some paths."""
    above = {folder for path in ("", *near) for folder in self_and_folders(folder_of(path))}
    logs = [
        SourceFile(PassageKind.CHANGELOG, path, blob)
        for path, blob in _changelogs(Tree(history.repo, history.tip)).items()
        if folder_of(path) in above or folder_of(folder_of(path)) in above
    ]
    found = passages_in(history.repo, logs if len(logs) <= _MOST_LOGS else [])
    return [entry for entries in found.values() for entry in entries]


@cached
def _changelogs(tree: Tree) -> dict[str, str]:
    return {path: entry.oid for path, entry in tree.files.items() if entry.is_file and is_changelog(path)}


@cached_each("Reading changelogs")
def _added(repo: Repository, commits: list[str], logs: list[str]) -> Iterator[tuple[str, list[Passage]]]:
    for commit, patches in patches_of(repo, commits, logs).items():
        yield commit, [entry._replace(commit=commit.split()[0]) for patch in patches for entry in _entries_in(patch)]


def _entries_in(patch: FilePatch) -> list[Passage]:
    """An entry that was only reworded or wrapped anew is left out."""
    lines = dict(patch.added)
    first, before = min(lines, default=1), {_opening(block.text) for block in blocks_of(patch.removed)}
    added = entry_lines(patch.path, (lines.get(each, "") for each in range(first, max(lines, default=0) + 1)))
    return [
        Passage(PassageKind.CHANGELOG, text, "", None, patch.path, patch.blob, line, end)
        for text, line, end, _ in blocks_of(added, first)
        if _opening(text) not in before
    ]


def _opening(text: str) -> str:
    """The first letters of an entry, by which it is known again after a change of markup."""
    return re.sub(r"[\W_]+", "", text[: 3 * _SAME_OPENING])[:_SAME_OPENING]


def _names(text: str, name: str) -> bool:
    """Whether an entry names an issue such as `#12`, an advisory or a commit."""
    if name.lstrip("#!") not in text:
        return False
    before = r"(?:(?<![\w&])[#!]|(?i:\bgh-|/pull/|/issues/|\bissue |\bPR ?#?|:\w+:`))"
    return bool(re.search(rf"{before}{name[1:]}(?![\w-]|\.\d)" if name[0] in "#!" else rf"\b{re.escape(name)}", text))


def _is_of_another_project(text: str, name: str, repo: Repository) -> bool:
    """Whether an entry names a number only as another project's. Owners are not compared, since projects move."""
    projects = {each.project.rpartition("/")[2].lower() for each in mentions_in(text) if each.name == name}
    return bool(projects and repo.names) and projects.isdisjoint(["", *repo.names])
