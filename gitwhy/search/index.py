"""The keyword index of the records or the docs. Only a document that changed is read again."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from gitwhy.cache.postings import Entry, Postings, PostingStore
from gitwhy.context.snapshot import Snapshot
from gitwhy.search.corpus import Page
from gitwhy.text.filenames import name_of, stem_of
from gitwhy.text.words import terms

PageReader = Callable[[Mapping[str, str]], dict[str, Page]]
"""Given paths with their blob ids, returns the pages of those whose content can be had."""

_BATCH = 100
_TITLE_BOOST = 4
_SHORTEST_PREFIX = 4
_LAST_LETTER = "\uffff"
# BM25's k1 and b.
_SATURATION = 2.5
_LENGTH_SHARE = 1.0


class Holders(NamedTuple):
    """What the index says about a question's terms."""

    weights: dict[str, dict[str, float]]
    """For each term, the paths that hold it, each with the term's frequency there, saturated and scaled by length."""
    problems: dict[str, str]
    """A warning for each document that could not be searched."""


def page_terms(path: str, page: Page) -> list[str]:
    """Returns a document's terms, with those of its title and headings repeated so that they count more."""
    title = set(terms(f"{page.title} {re.sub(r'^[0-9_.-]+', '', stem_of(path))}"))
    headings = " ".join(dict.fromkeys(part.section for part in page.parts))
    body = terms(" ".join([headings, headings, *(part.text for part in page.parts)]))
    return [*sorted(title) * _TITLE_BOOST, *body, *terms(page.code)]


class KeywordIndex:
    """The index of some documents, given by path and blob id. It is brought up to date when it is read."""

    def __init__(self, snapshot: Snapshot, name: str, read: PageReader, blobs: Mapping[str, str]) -> None:
        self._store = PostingStore(snapshot.cache.folder, name)
        self._deadline = snapshot.deadline
        self._read = read
        self._blobs = blobs
        # A file's name is searched too, so the same text under another name is another document.
        self._names = {path: f"{blob} {name_of(path)}" for path, blob in blobs.items()}

    def holders(self, wanted: Sequence[str]) -> Holders:
        """Returns the documents that hold each term."""
        postings = self._postings([(term, term + _LAST_LETTER if _may_be_short(term) else term) for term in wanted])
        entries = {path: postings.entries[name] for path, name in self._names.items() if name in postings.entries}
        mean_length = sum(entry.length for entry in entries.values()) / max(len(entries), 1)
        weights = {}
        for term in wanted:
            counts = _counts_of(term, postings.counts)
            weights[term] = {
                path: _saturated(counts[entry.name], entry.length / mean_length)
                for path, entry in entries.items()
                if entry.name in counts
            }
        return Holders(weights, {path: entry.problem for path, entry in entries.items() if entry.problem})

    def _postings(self, ranges: Sequence[tuple[str, str]]) -> Postings:
        """Reads the index, after adding what it lacks. A document whose content can't be had is left out."""
        paths = {name: path for path, name in self._names.items()}
        while True:
            postings = self._store.read(paths, ranges)
            missing = [path for name, path in paths.items() if name not in postings.entries]
            for start in range(0, len(missing), _BATCH):
                batch = missing[start : start + _BATCH]
                stored = self._store.added_lately()
                for path in self._add([path for path in batch if self._names[path] not in stored]):
                    del paths[self._names[path]]
            if not missing:
                return postings
            self._store.prune(postings.unused)

    def _add(self, paths: Sequence[str]) -> list[str]:
        """Stores one batch, and returns those of the paths whose content can't be had."""
        if paths:
            self._deadline.check()
        pages = self._read({path: self._blobs[path] for path in paths})
        documents = []
        for path, page in pages.items():
            counts = Counter(page_terms(path, page))
            documents.append((Entry(self._names[path], counts.total(), page.problem), counts))
            if self._deadline.remaining() == 0:
                break
        if documents:
            self._store.add(documents)
        return [path for path in paths if path not in pages]


def _may_be_short(term: str) -> bool:
    return len(term) >= _SHORTEST_PREFIX


def _counts_of(term: str, counts: Mapping[str, Mapping[str, int]]) -> Mapping[str, int]:
    """A term that no document holds is taken as short for a longer one, as `auth` is for `authentication`."""
    if term in counts or not _may_be_short(term):
        return counts.get(term, {})
    most: dict[str, int] = {}
    for form, holders in counts.items():
        if form.startswith(term):
            most.update({name: max(times, most.get(name, 0)) for name, times in holders.items()})
    return most


def _saturated(times: int, relative_length: float) -> float:
    return times / (times + _SATURATION * (1 - _LENGTH_SHARE + _LENGTH_SHARE * relative_length))
