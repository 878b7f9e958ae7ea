"""Where Sphinx's `:ref:` and `:doc:` lead, in any document of the commit."""

import posixpath
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from gitwhy.context.snapshot import Snapshot
from gitwhy.lazy import cached_property
from gitwhy.records.working import read_documents
from gitwhy.text.decoding import document_lines, text_of
from gitwhy.text.filenames import extension_of, folder_of, self_and_folders
from gitwhy.text.patterns import pattern

_EXTENSIONS = ("rst", "md")
_LABEL = pattern(r"\s*\.\. _`?([^`:]{1,200})`?:$|\(([^()]{1,200})\)=$")  # ".. _use-kafka:", or MyST's "(use-kafka)="
_UNDERLINE = pattern(r"""([-=~^#*+"'`:._])\1{2,}$""")
_MARKDOWN_HEADING = pattern(r"#{1,6} +(\S.*)")


class Target(NamedTuple):
    """A place in a document."""

    path: str
    title: str
    """The heading there, if there is one."""
    label: str = ""
    """It is empty for the top of the document."""


class Labels:
    """Reads the documents when the first reference is looked up, since most repositories have none."""

    def __init__(self, snapshot: Snapshot, records: Mapping[str, str]) -> None:
        """`records` has the blob that the page shows for each record's path."""
        self._snapshot = snapshot
        self._records = records

    def find(self, source: str, name: str) -> Target | None:
        """Returns the place with a label, or the document with a name, as the record `source` means it."""
        labelled, documents = self._targets
        if found := labelled.get(_normal(name)):
            return max(found, key=lambda target: len(posixpath.commonpath([target.path, source])))
        # A name that starts with a slash is relative to the site's root, which may be any folder above.
        folders = self_and_folders(folder_of(source)) if name.startswith("/") else [folder_of(source)]
        stems = (posixpath.normpath(posixpath.join(folder, name.lstrip("/"))) for folder in folders)
        return next((documents[stem] for stem in stems if stem in documents), None)

    @cached_property
    def _targets(self) -> tuple[dict[str, list[Target]], dict[str, Target]]:
        """The places by their label, and the documents by their path without its extension."""
        snapshot = self._snapshot
        blobs = {path: entry.oid for path, entry in snapshot.tree.files.items() if entry.is_file} | dict(self._records)
        paths = {blob: path for path, blob in blobs.items() if extension_of(path) in _EXTENSIONS}
        labelled: dict[str, list[Target]] = {}
        documents = {}
        for blob, content in read_documents(snapshot.repo, paths, snapshot.worktree):
            for label, target in _targets_in(paths[blob], document_lines(text_of(content or b""))):
                if label:
                    labelled.setdefault(_normal(label), []).append(target)
                else:
                    documents[posixpath.splitext(target.path)[0]] = target
        return labelled, documents


def _normal(label: str) -> str:
    return " ".join(label.lower().split())


def _targets_in(path: str, lines: list[str]) -> Iterator[tuple[str, Target]]:
    """Yields each label with its place, and last the document itself, which has no label."""
    first_title = ""
    waiting: list[str] = []
    stripped = [line.rstrip() for line in lines]
    for line, below in zip(stripped, [*stripped[1:], ""], strict=False):
        if label := _LABEL.match(line):
            waiting.append(label[1] or label[2])
        elif line and not _UNDERLINE.match(line):
            title = _title_at(path, line, below)
            is_top = bool(title) and not first_title
            yield from ((name, Target(path, title, "" if is_top else name)) for name in waiting)
            first_title, waiting = first_title or title, []
    yield "", Target(path, first_title)


def _title_at(path: str, line: str, below: str) -> str:
    if extension_of(path) == "md":
        title = heading[1] if (heading := _MARKDOWN_HEADING.match(line)) else ""
    else:
        title = line if _UNDERLINE.match(below) else ""
    return title.strip().replace("`", "")
