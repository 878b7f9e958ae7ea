"""Which records a file seems to relate to. An inference never governs."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from gitwhy import limits
from gitwhy.cache import codec
from gitwhy.cache.memo import digest
from gitwhy.decisions.model import Standing
from gitwhy.git.objects import read_blobs
from gitwhy.history.lineage import by_name_today
from gitwhy.history.model import Act, Kind
from gitwhy.ledger.book import Ledger
from gitwhy.records.naming import number_of
from gitwhy.search.corpus import Corpus, Page
from gitwhy.text.filenames import may_hold_code, says_generated
from gitwhy.text.words import terms

_READ_BYTES = 200 * limits.KIB
_FILES_AT_ONCE = 500
_NAMES = re.compile(rb"[A-Za-z_][A-Za-z0-9_]{1,60}")


LIKELY = 2.5
"""From this strength on, a link is worth a reviewer's time, or suggesting as a scope."""
_SMALL_COMMIT = 25


class Inferred(NamedTuple):
    record: str
    strength: float
    reason: str


class Topic(NamedTuple):
    page: Page
    companions: dict[str, str]
    """The files of the small commits that added the record or cite it, and which it was."""


class Source(NamedTuple):
    words: dict[str, int]
    subjects: list[str]
    """Of the small commits that changed it."""


class Inference:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._view = ledger.view

    def for_files(self, paths: Iterable[str]) -> list[tuple[Standing, Inferred]]:
        """Each record once, by its strongest link, strongest first."""
        best: dict[str, Inferred] = {}
        for link in sorted(
            (link for path in paths for link in self.of(path)), key=lambda link: (-link.strength, link.record)
        ):
            best.setdefault(link.record, link)
        return [(standing, link) for link in best.values() if (standing := self._ledger.at(link.record))]

    def of(self, path: str) -> list[Inferred]:
        return codec.load(list[Inferred], self.links.get(path, "[]"))

    @cached_property
    def links(self) -> dict[str, str]:
        """Each file's links as JSON of their own. A record that declares its scope needs none."""
        if not self._ledger.pages.undeclared:
            return {}
        return self._view.remember(dict[str, str], "links", self._ledger.pages.edition, self._fit)

    def _fit(self) -> dict[str, str]:
        standings = [self._ledger.standing(index) for index in self._ledger.pages.undeclared]
        pages = Corpus.of(self._ledger).pages({standing.path: standing.blob for standing in standings})
        files = self._sources({term for standing in standings for term in terms(standing.title)})
        words = self._words(files)
        subjects, companions = self._subjects(), self._companions(standings)
        if self._view.project.deadline.missed:
            return {}

        from gitwhy.search.linking import link

        topics = {path: Topic(page, companions[path]) for path, page in pages.items()}
        sources = {path: Source(words[blob], subjects[path]) for path, blob in files.items() if words.get(blob)}
        return {path: codec.dump(links) for path, links in link(topics, sources).items()}

    def _subjects(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for path, change in by_name_today(self._view.history.recent()):
            if change.commit.width <= _SMALL_COMMIT and change.commit.kind != Kind.NOISE:
                found[path].append(change.commit.subject)
        return found

    def _sources(self, titles: set[str]) -> dict[str, str]:
        files = {
            path: entry.oid for path, entry in self._view.tree.files.items() if entry.is_file and may_hold_code(path)
        }
        if len(files) <= limits.INFERENCE_FILES:
            return files
        likeliest = sorted(files, key=lambda path: (-len(titles.intersection(terms(path))), digest(path)))
        return {path: files[path] for path in sorted(likeliest[: limits.INFERENCE_FILES])}

    def _words(self, files: Mapping[str, str]) -> dict[str, dict[str, int]]:
        """Each blob's terms, counted. They are kept, so a later commit reads only the files that it changed."""

        def count(missing: list[str]) -> dict[str, dict[str, int]]:
            found = {}
            for start in range(0, len(missing), _FILES_AT_ONCE):
                if self._view.project.deadline.passed():
                    break
                for blob, content in read_blobs(
                    self._view.repo, missing[start : start + _FILES_AT_ONCE], limits.SOURCE_BYTES
                ):
                    readable = content and b"\0" not in content[:8000] and not says_generated(content)
                    found[blob] = _counted(content[:_READ_BYTES]) if content and readable else {}
            return found

        return self._view.memo.each(dict[str, int], "words", files.values(), count)

    def _companions(self, standings: list[Standing]) -> dict[str, dict[str, str]]:
        history = self._view.history
        numbers = Counter(map(number_of, self._ledger.pages.paths))
        history.prepare(standing.path for standing in standings)
        found: dict[str, dict[str, str]] = {}
        for standing in standings:
            changes = history.changes([standing.path])
            commits = {
                change.commit: "changed by the commit that added it"
                for change in changes[-1:]
                if change.act == Act.ADDED
            }
            if numbers[number := number_of(standing.path)] == 1:
                commits |= {
                    commit: "changed by a commit that cites it"
                    for commit, _ in history.mentioning(f"ADR {number}", "adr")
                }
            small = {
                commit.seq: how
                for commit, how in commits.items()
                if commit.width <= _SMALL_COMMIT and commit.oid not in self._view.repo.shallow
            }
            found[standing.path] = {
                c.path: f"{small[c.commit.seq]} ({c.commit.oid[:7]})" for c in history.changes_of(list(small))
            }
        return found


def _counted(content: bytes) -> dict[str, int]:
    counts: Counter[str] = Counter()
    for name, times in Counter(_NAMES.findall(content)).items():
        for term in terms(name.decode()):
            counts[term] += times
    return counts
