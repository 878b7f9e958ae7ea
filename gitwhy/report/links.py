"""Where a link in a record leads, once all the records are in one page."""

import posixpath
from collections.abc import Mapping
from urllib.parse import unquote

from docutils.nodes import make_id

from gitwhy.context.snapshot import Snapshot
from gitwhy.records.document import RecordReference
from gitwhy.records.references import references_in
from gitwhy.report.addresses import record_address, view_address
from gitwhy.report.labels import Labels
from gitwhy.text.filenames import folder_of
from gitwhy.text.patterns import pattern

_PUBLISHED_BY_NUMBER = pattern(r"(?i)(?:^(?:\.\.?/)*|(?:adrs?|decisions)/)(\d{1,6})/?$")  # "/adr/9", "../9"
_LAST_TWO_WORDS = pattern(r"(?:\S+ )?ADR[- ]?\d+$")


def path_of(source: str, written: str) -> str:
    """Resolves a relative link in the file `source`. One that starts with a slash is relative to the root."""
    return posixpath.normpath(posixpath.join(folder_of(source), written)).lstrip("/")


class RecordLinks:
    """Resolves the links of one record."""

    def __init__(self, snapshot: Snapshot, source: str, ids: Mapping[str, str], labels: Labels) -> None:
        """`ids` has each record's id by its path."""
        self.source = source
        self.record_id = ids[source]
        self._snapshot = snapshot
        self._ids = ids
        self._labels = labels

    def address_of(self, written: str, text: str) -> str | None:
        """Returns the address of a record, a file or a site; None if the link leads to nothing that is known."""
        target, _, anchor = written.strip().partition("#")
        if target.lower().startswith(("http://", "https://", "mailto:", "//")):
            shown = self._snapshot.catalog.linked(self.source, RecordReference(target)) if "://" in target else None
            return self._record(shown, anchor) or ("https:" if target.startswith("//") else "") + written.strip()
        target = unquote(target.partition("?")[0])
        path = path_of(self.source, target) if target else self.source
        if path in self._ids:
            return self._record(path, anchor)
        if self._snapshot.tree.tracks(path):
            return self._record(self._record_in(path), anchor) or view_address(path=path)
        return self._record(self._guess_record(target, text), anchor) or self._document_at(path)

    def reference(self, name: str) -> tuple[str, str] | None:
        """Returns the address and the title of what a `:ref:` or a `:doc:` names, if the commit has it."""
        if target := self._labels.find(self.source, name):
            return self._record(target.path, make_id(target.label)) or view_address(path=target.path), target.title
        return None

    def address_of_mention(self, text: str) -> str | None:
        """Returns the address of the record whose number ends a text, unless it is another project's or this one."""
        words = _LAST_TWO_WORDS.search(text)
        cited = self._snapshot.catalog.cited(self.source, words[0]) if words else set()
        return self._record(cited.pop(), "") if len(cited) == 1 and self.source not in cited else None

    def _document_at(self, route: str) -> str | None:
        """Returns the address of the document that a site publishes without its extension, maybe from a subfolder."""
        top = self.source.partition("/")[0]
        paths = (f"{site}{route}{extension}" for site in ("", f"{top}/") for extension in (".md", ".rst", ".adoc"))
        return next((view_address(path=path) for path in paths if self._snapshot.tree.tracks(path)), None)

    def _record(self, path: str | None, anchor: str) -> str | None:
        return record_address(self._ids[path], unquote(anchor)) if path and path in self._ids else None

    def _record_in(self, folder: str) -> str | None:
        """Returns the record that has this folder to itself, if there is one."""
        found = self._snapshot.catalog.linked(self.source, RecordReference(folder))
        return found if found and folder_of(found) == folder else None

    def _guess_record(self, target: str, text: str) -> str | None:
        """Returns the record that a link to no file probably means: one that has moved, or its published address."""
        numbered = _PUBLISHED_BY_NUMBER.search(target)
        in_text = references_in(text)[:1] if text.lower().startswith("adr") else []
        number = int(numbered[1]) if numbered else next((reference.number for reference in in_text), None)
        return self._snapshot.catalog.linked(self.source, RecordReference(target.removesuffix(".html"), number))
