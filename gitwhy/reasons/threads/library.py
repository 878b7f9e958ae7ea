"""The clone's threads with their indexes. The store is in parts, so a fetch outdates only the parts that it changed."""

import math
import re
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from gitwhy import limits
from gitwhy.cache.cached import cached
from gitwhy.discussions.database import StoreError
from gitwhy.discussions.store import Part, Store
from gitwhy.discussions.thread import Post, Thread, ThreadState
from gitwhy.git.objects import Tree, read_blobs
from gitwhy.lazy import cached_property
from gitwhy.reasons.passage import Passage
from gitwhy.reasons.threads.posts import closed_by, thread_passages
from gitwhy.text.blocks import blocks_of
from gitwhy.text.decoding import text_lines
from gitwhy.text.filenames import name_of
from gitwhy.text.patterns import pattern
from gitwhy.text.words import letters, terms

if TYPE_CHECKING:
    from gitwhy.reasons.index import TermCounts

_TEMPLATE = pattern(r"(?i)(?:issue|(?:pull|merge)_request)_template")
_TEMPLATE_FOLDERS = (".github", ".gitlab", ".gitea", ".forgejo", "docs")
_REPEATS = 3
"""Words that open this many threads of a part are a template's, even if its file is gone."""
_TITLE_WEIGHT = 2
_FEW_ANSWERS = 5
_SHORTEST_LINE = 16
"""A line with fewer letters could be any line."""


class _Contents(NamedTuple):
    """What a part holds."""

    names: list[str]
    repeated: list[str]
    answered: dict[str, int]
    """In how many threads of others each person wrote."""
    keys: str
    """A line for each commit, each reviewed line of code and each closed issue: its key, a tab, and its thread."""


class Library:
    """The fetched threads, as one question reads them."""

    def __init__(self, store: Store, tree: Tree) -> None:
        self.store = store
        self.cache = tree.cache
        self._tree = tree
        self._parts = store.parts()
        self._threads: dict[str, Thread | None] = {}
        self.cache_key = tree, self._parts

    def thread(self, name: str) -> Thread | None:
        """Returns the thread with a name such as `#12`, if it is here."""
        if name not in self._threads:
            self._threads[name] = self.store.thread(name)
        return self._threads[name]

    def threads(self, names: Iterable[str]) -> list[Thread]:
        """Returns those of some threads that are here, each once."""
        return list(filter(None, map(self.thread, dict.fromkeys(names))))

    def passages(self, thread: Thread) -> list[Passage]:
        """Returns a thread's passages, without what a template put there."""
        kept = (
            each._replace(text="\n".join(line for line in each.text.split("\n") if line not in self._boilerplate))
            for each in thread_passages(thread)
        )
        return [each for each in kept if each.text]

    def holding(self, commits: Iterable[str]) -> list[Thread]:
        """Returns the pull requests that were merged as one of some commits, or ended with one."""
        return self.threads(name for oid in commits for _, name in self._starting(oid))

    def closing(self, name: str) -> list[Thread]:
        """Returns the merged requests that say that they close an issue."""
        return self.threads(request for _, request in self._starting(f"closes {name};"))

    @cached_property
    def standing(self) -> dict[str, float]:
        """How often each person answers others, from 0 to 1. A forge hides that many a maintainer is one."""
        answered = sum((Counter(each.answered) for each in self._contents.values()), Counter[str]())
        most = max(answered.values(), default=0) + _FEW_ANSWERS
        return {author: math.sqrt(times / most) for author, times in answered.items()}

    def reviewing(self, path: str, lines: Iterable[str]) -> list[str]:
        """Returns the names of the threads with a review comment on one of some lines of a file, the newest first."""
        wanted = {_line_key(path, line) for line in lines}
        return list(dict.fromkeys(name for key, name in self._starting(_file_key(path))[::-1] if key in wanted))

    def count_terms(self, wanted: Sequence[str]) -> "TermCounts[str]":
        """Looks terms up in the index, which is built as far as it is out of date."""
        # It needs numpy, which an answer about lines should not wait for.
        from gitwhy.reasons.index import count_in_parts

        def parts() -> Iterator[tuple[list[str], bytes]]:
            for done, (part, contents) in enumerate(self._contents.items()):
                self._tree.repo.deadline.report("Indexing discussions", done, len(self._parts))
                yield contents.names, _index_of(self.store, part)

        return count_in_parts(parts(), wanted)

    def _starting(self, start: str) -> list[tuple[str, str]]:
        line = re.compile(f"\n({re.escape(start)}\\w*)\t(.+)")
        return [found for contents in self._contents.values() for found in line.findall(contents.keys)]

    @cached_property
    def _contents(self) -> dict[Part, _Contents]:
        """A part that can't be read has had its warning, and is left out."""
        found = {}
        for part in self._parts:
            try:
                found[part] = _contents_of(self.store, part)
            except StoreError:
                continue
        return found

    @cached_property
    def _boilerplate(self) -> set[str]:
        return {*_template_text(self._tree), *(text for each in self._contents.values() for text in each.repeated)}


def reviewed_lines(post: Post) -> list[str]:
    """Returns the lines of code above a review comment, without the signs of the diff. The last is the one meant."""
    return [line[1:] for line in post.hunk.splitlines() if not line.startswith(("@@", "\\"))]


def _file_key(path: str) -> str:
    """Only the file's name counts, since files are often moved."""
    return f"{zlib.crc32(name_of(path).encode('utf-8', 'replace')):08x}_"


def _line_key(path: str, line: str) -> str:
    spelled = letters(line)
    return f"{_file_key(path)}{zlib.crc32(spelled.encode()):08x}" if len(spelled) >= _SHORTEST_LINE else ""


@cached
def _contents_of(store: Store, part: Part) -> _Contents:
    threads = store.threads_in(part)
    openings = Counter(text for each in threads for text in set(_paragraphs(each.posts[0].text.splitlines())))
    answered = Counter(
        author for each in threads for author in {post.author for post in each.posts} - {each.posts[0].author, ""}
    )
    return _Contents(
        [thread.name for thread in threads],
        sorted(text for text, times in openings.items() if times >= _REPEATS),
        dict(answered),
        "".join(f"\n{key}\t{each.name}" for each in threads for key in _keys_of(each, store.source.project) if key),
    )


def _keys_of(thread: Thread, project: str) -> list[str]:
    lines = {_line_key(post.path, line) for post in thread.posts for line in reviewed_lines(post)[-1:]}
    closed = closed_by(thread, project) if thread.state is ThreadState.MERGED else []
    return [*thread.commits, *sorted(lines), *(f"closes {name};" for name in closed)]


@cached
def _index_of(store: Store, part: Part) -> bytes:
    from gitwhy.reasons.index import indexed

    return indexed(store.deadline, [(number, 0, _terms_of(each)) for number, each in enumerate(store.threads_in(part))])


def _terms_of(thread: Thread) -> list[str]:
    """The title says what a thread is about. Its reviews are about details, so a word of theirs counts once."""
    talk, reviews = terms(thread.title) * _TITLE_WEIGHT, set()
    for passage in thread_passages(thread):
        if passage.post and passage.post.path:
            reviews.update(terms(passage.text))
        else:
            talk += terms(passage.text)
    return [*talk, *reviews]


@cached
def _template_text(tree: Tree) -> list[str]:
    files = tree.under(_TEMPLATE_FOLDERS) | tree.children("")
    blobs = (entry.oid for path, entry in files.items() if entry.is_file and _TEMPLATE.search(path))
    contents = (content for _, content in read_blobs(tree.repo, blobs, limits.DOCUMENT_BYTES) if content)
    return [text for content in contents for text in _paragraphs(text_lines(content))]


def _paragraphs(lines: Iterable[str]) -> list[str]:
    return [text for block in blocks_of(lines) for text in block.text.split("\n")]
