"""Adds "Supersedes" lines to a new record."""

from collections.abc import Sequence

from gitwhy.errors import UnreadableError
from gitwhy.records.edit.editor import Editor
from gitwhy.records.edit.wording import link_to
from gitwhy.records.parse import parse_document
from gitwhy.settings import Settings


def with_supersedes(path: str, content: bytes, replaced: Sequence[str], settings: Settings) -> bytes:
    """Returns the record with a line for each of the paths `replaced`, at the end of its header."""
    if not replaced:
        return content
    editor = Editor(path, content)
    links = (link_to(other, path, editor.outline.syntax) for other in dict.fromkeys(replaced))
    lines = [line for link in links for line in (f"Supersedes {link}", "")]
    edited = editor.apply([editor.paragraphs_at(editor.outline.header_stop, lines)])
    before, after = (parse_document(path, each, settings) for each in (content, edited))
    if len(after.supersedes) < len(set(replaced)) or (after.status, after.scope) != (before.status, before.scope):
        raise UnreadableError("its template has no place to say what it supersedes")
    return edited
