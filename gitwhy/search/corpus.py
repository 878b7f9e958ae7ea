"""The texts that are searched: records and docs, as they are in the working tree."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from gitwhy.cache.cached import cached_each
from gitwhy.context.snapshot import Snapshot
from gitwhy.errors import UnreadableError
from gitwhy.git.repository import Repository
from gitwhy.git.worktree import Worktree
from gitwhy.lazy import cached_property
from gitwhy.ledger.ledger import Ledger
from gitwhy.records.working import read_documents, working_blobs
from gitwhy.text.filenames import is_document, is_test, is_vendored, stem_of

_NOT_DOCS = re.compile(r"(?i)licen[sc]e|copying|notice|authors|contributors|.*template.*|code.of.conduct")


class Part(NamedTuple):
    """A section of a document, or a piece of a long one."""

    section: str
    line: int
    end: int
    text: str


class Page(NamedTuple):
    """A document as it is searched: its title, its prose in parts, and its code, tables and tags."""

    title: str = ""
    parts: tuple[Part, ...] = ()
    code: str = ""
    problem: str = ""


class Corpus:
    """The records and docs of one snapshot."""

    def __init__(self, snapshot: Snapshot, record_paths: Sequence[str]) -> None:
        self._snapshot = snapshot
        self._record_paths = record_paths

    @classmethod
    def of(cls, ledger: Ledger) -> "Corpus":
        """The corpus of a ledger's revision."""
        return cls(ledger.snapshot, ledger.paths)

    @cached_property
    def records(self) -> dict[str, str]:
        """Each record's path and blob."""
        return {path: record.latest.blob for path, record in self._snapshot.records.items()}

    @cached_property
    def docs(self) -> dict[str, str]:
        """Each doc's path and blob."""
        snapshot = self._snapshot
        records = set(self._record_paths)

        def is_doc(path: str) -> bool:
            return (
                is_document(path)
                and path not in records
                and not (is_vendored(path) or is_test(path) or _NOT_DOCS.fullmatch(stem_of(path)))
            )

        if snapshot.worktree is None:
            return {path: entry.oid for path, entry in snapshot.tree.files.items() if entry.is_file and is_doc(path)}
        wiki = snapshot.worktree.walk(snapshot.settings.wiki) if snapshot.settings.wiki else []
        tracked = [path for path, is_tracked in snapshot.listed.items() if is_tracked]
        paths = list(filter(is_doc, [*tracked, *wiki]))
        found = working_blobs(snapshot.worktree, paths)
        # A sparse checkout leaves tracked files out of the working tree.
        absent = (
            snapshot.tree.under(set(paths) - found.keys())
            if snapshot.repo.setting("core.sparsecheckout") == "true"
            else {}
        )
        return dict(sorted((found | {path: entry.oid for path, entry in absent.items() if entry.is_file}).items()))

    def pages(self, blobs: Mapping[str, str]) -> dict[str, Page]:
        """Returns each path's page, which is empty if its content can't be had."""
        found = self.readable_pages(blobs)
        return {path: found.get(path, Page()) for path in blobs}

    def readable_pages(self, blobs: Mapping[str, str]) -> dict[str, Page]:
        """Returns the pages whose content can be had. Each text is parsed once, and kept."""
        found = _pages(self._snapshot.repo, blobs.items(), self._snapshot.worktree)
        return {path: page for (path, _), page in found.items()}


@cached_each("Reading documents")
def _pages(
    repo: Repository, files: list[tuple[str, str]], worktree: Worktree | None
) -> Iterator[tuple[tuple[str, str], Page]]:
    contents = dict(read_documents(repo, {blob: path for path, blob in files}, worktree))
    return (((path, blob), _page(path, contents[blob])) for path, blob in files if blob in contents)


def _page(path: str, content: bytes | None) -> Page:
    from gitwhy.records.excerpts import passages
    from gitwhy.records.inline import plain_text
    from gitwhy.records.parse import outline_of

    try:
        outline = outline_of(path, content)
    except UnreadableError as error:
        return Page(problem=f"not searched: {error}")
    rest: Iterable[str] = (line.text for line in outline.lines if line.code or line.text.lstrip().startswith("|"))
    tags = outline.front.values("tags", "keywords", "topics", "description")
    return Page(
        plain_text(outline.heading), tuple(Part(*passage) for passage in passages(outline)), "\n".join([*rest, *tags])
    )
