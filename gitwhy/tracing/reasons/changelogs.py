"""The changelog entry about a commit: one that it or its merge added, or a later one that names its issue."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gitwhy import limits
from gitwhy.cache.cached import cached, cached_each
from gitwhy.git.objects import Tree, read_blobs
from gitwhy.git.repository import Repository
from gitwhy.text.filenames import folder_of, name_of, self_and_folders
from gitwhy.tracing.reasons.changelog_entries import Entry, entries_at, is_changelog, is_log_folder
from gitwhy.tracing.reasons.reading import Edit, Versions, text_lines, versions_of
from gitwhy.tracing.reasons.reason import Excerpt, Place, Source
from gitwhy.tracing.reasons.topic import Topic, closeness, repeats, telling_terms

MOST_EDITED_LOGS = 8
MOST_NEW_ENTRIES = 300
MOST_FILES_IN_A_FOLDER = 60
_MOST_NEW_LINES = 3000
_MOST_PARAGRAPHS_OF_A_FRAGMENT = 3
# Of several entries, the one about a commit shares about two words with it that the others lack.
_ABOUT = 1.5
_MOST_HITS = 20
_DOC_FOLDERS = ("doc", "docs", "Documentation")
_DEEPEST_FOLDER = 3
_SHORT_ID = 7
# An entry is looked up again by a run of its plain words, which needs this many characters to be worth it.
_SHORTEST_CLUE = 12
_LONGEST_CLUE = 60


class Wanted(NamedTuple):
    """How to know the entry about a commit."""

    commit: str
    names: tuple[str, ...]
    """Its own issues, pull requests and advisories, such as `#4718`, the most telling first."""
    topic: Topic


def added_entry(repo: Repository, edits: Sequence[Edit], by: str, wanted: Wanted, *, is_alone: bool) -> Excerpt | None:
    """Returns the entry about a commit among those that these edits, made by the commit `by`, added.

    `is_alone` says that the edits came with little else, so that a lone entry needs no words in common with the commit.
    """
    logs = [edit for edit in edits if is_changelog(edit.path)][:MOST_EDITED_LOGS]
    examined = _entries_added_by(repo, logs).items()
    found = [(edit, entry) for edit, entries in examined for entry in entries]
    if not found:
        return None
    near = closeness(wanted.topic, [telling_terms(entry.text) for _, entry in found])
    patterns = list(map(_pattern_for, wanted.names))
    named = [
        any(pattern.search(f"{entry.text} #{name_of(edit.path)}") for pattern in patterns) for edit, entry in found
    ]
    best = max(range(len(found)), key=lambda index: (named[index], near[index]))
    # A fragment is one entry, however many paragraphs it has.
    is_lone = len(found) == 1 or (
        len(logs) == 1 and not logs[0].old_blob and len(found) <= _MOST_PARAGRAPHS_OF_A_FRAGMENT
    )
    if not (named[best] or near[best] >= _ABOUT or (is_alone and (is_lone or near[best] > 0))):
        return None
    edit, entry = found[best]
    return Excerpt(Source.CHANGELOG, entry.text, by, Place(edit.path, edit.blob, entry.start, entry.end), entry.version)


@cached_each("Reading changelogs")
def _entries_added_by(repo: Repository, edits: list[Edit]) -> Iterator[tuple[Edit, list[Entry]]]:
    return ((edit, _new_entries(versions)) for edit, versions in versions_of(repo, edits))


def _new_entries(versions: Versions) -> list[Entry]:
    """Returns the entries that an edit added, and not those that it only reworded or wrapped anew."""
    added = entries_at(versions.path, versions.lines, versions.new_indexes()[:_MOST_NEW_LINES])[:MOST_NEW_ENTRIES]
    reverse = Versions(versions.path, b"", versions.old_lines, versions.lines)
    removed = entries_at(versions.path, reverse.lines, reverse.new_indexes()[:_MOST_NEW_LINES])[:MOST_NEW_ENTRIES]
    before = [telling_terms(entry.text) for entry in removed]
    return [entry for entry in added if not _is_reworded(telling_terms(entry.text), before)]


def _is_reworded(terms: set[str], before: Sequence[set[str]]) -> bool:
    """Returns whether some removed entry has twice as many terms in common with these as not."""
    return any(len(terms & old) > len(terms ^ old) * 2 for old in before)


def _pattern_for(name: str) -> re.Pattern[str]:
    if name[0] in "#!":
        return re.compile(rf"(?:(?<![\w&])[#!]|(?i:\bgh-|/pull/|/issues/|\bissue |\bPR ?#?)){name[1:]}(?![\w-]|\.\d)")
    return re.compile(rf"(?<![\w-]){re.escape(name)}(?!\w)")


class Changelogs:
    """The changelogs of one revision."""

    def __init__(self, repo: Repository, tip: str | None) -> None:
        self._repo = repo
        self._tip = tip

    def naming(self, wanted: Wanted, near: str) -> Excerpt | None:
        """Returns the entry that names the commit or one of its issues, in the changelogs above the path `near`."""
        clues = [(name.lstrip("#!"), _pattern_for(name)) for name in wanted.names]
        short = wanted.commit[:_SHORT_ID]
        found = self._search([*clues, (short, re.compile(rf"\b{short}"))], near)
        closest = closeness(wanted.topic, [telling_terms(excerpt.text) for excerpt in found])
        # Of equals the last is the oldest, and so the release that first had the change.
        return found[max(range(len(found)), key=lambda index: (closest[index], index))] if found else None

    def with_version(self, excerpt: Excerpt, near: str) -> Excerpt:
        """Returns an entry that was written before its release, labelled with the version that it is now under."""
        clue = max(re.findall(r"[A-Za-z ,]+", excerpt.text[:_LONGEST_CLUE]), key=len, default="").strip()
        if excerpt.label or len(clue) < _SHORTEST_CLUE:
            return excerpt
        found = self._search([(clue, re.compile(re.escape(clue)))], near)
        same = [each for each in found if repeats(excerpt.text, each.text)]
        return excerpt._replace(label=same[-1].label) if same else excerpt

    def _search(self, clues: Sequence[tuple[str, re.Pattern[str]]], near: str) -> list[Excerpt]:
        """Returns the entries that match a pattern. Each comes with a text that its matches hold, to go faster."""
        logs = self.logs_above(near)
        return _entries_matching(self._repo, logs, [(text, pattern.pattern) for text, pattern in clues]) if logs else []

    def logs_above(self, path: str) -> dict[str, str]:
        """Returns the blob of each changelog at the root, in its docs, and in the first folders above `path`."""
        folders = list(self_and_folders(folder_of(path)))[-_DEEPEST_FOLDER - 1 :]
        return {file: blob for folder in folders for file, blob in _logs_in(self._repo, self._tip, folder).items()}


@cached
def _logs_in(repo: Repository, commit: str | None, folder: str) -> dict[str, str]:
    return dict(_list_logs(Tree(repo, commit), folder))


def _list_logs(tree: Tree, folder: str) -> Iterator[tuple[str, str]]:
    for path, entry in tree.children(folder).items():
        if entry.is_file and is_changelog(path):
            yield path, entry.oid
        elif entry.is_folder and path in _DOC_FOLDERS:
            yield from _list_logs(tree, path)
        elif entry.is_folder and is_log_folder(name_of(path)):
            files = tree.under([path])
            if len(files) <= MOST_FILES_IN_A_FOLDER:
                yield from ((file, each.oid) for file, each in files.items() if each.is_file and is_changelog(file))


@cached
def _entries_matching(repo: Repository, logs: dict[str, str], clues: list[tuple[str, str]]) -> list[Excerpt]:
    contents = dict(read_blobs(repo, logs.values(), limits.DOCUMENT_BYTES))
    patterns = [(text, re.compile(pattern)) for text, pattern in clues]
    return [each for path, blob in logs.items() for each in _matching(path, blob, contents.get(blob) or b"", patterns)]


def _matching(path: str, blob: str, content: bytes, clues: Sequence[tuple[str, re.Pattern[str]]]) -> list[Excerpt]:
    present = [(text, pattern) for text, pattern in clues if text.encode() in content]
    lines = text_lines(content) if present else []
    hits = {
        index
        for text, pattern in present
        for index, line in enumerate(lines)
        if text in line and pattern.search(re.sub(r":\w+:`(?=\d)", " #", line))
    }
    return [
        Excerpt(Source.CHANGELOG, entry.text, None, Place(path, blob, entry.start, entry.end), entry.version)
        for entry in entries_at(path, lines, sorted(hits)[:_MOST_HITS])
    ]
