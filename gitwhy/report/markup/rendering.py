"""Converts a record to safe HTML for the page."""

import textwrap
from html import escape
from typing import NamedTuple

from gitwhy.errors import UnreadableError
from gitwhy.records.markup import Syntax
from gitwhy.records.outline import Outline
from gitwhy.report.images import Images
from gitwhy.report.links import RecordLinks
from gitwhy.report.markup.asciidoc.blocks import asciidoc_html
from gitwhy.report.markup.embedding import embed
from gitwhy.report.markup.markdown import markdown_html
from gitwhy.report.markup.rst import rst_html
from gitwhy.report.markup.sanitising import safe_html, tree_of
from gitwhy.text.inert import inert
from gitwhy.text.patterns import pattern

_CONVERTERS = {Syntax.MARKDOWN: markdown_html, Syntax.RST: rst_html, Syntax.ASCIIDOC: asciidoc_html}
_KEY_AND_VALUE = pattern(r"(?s)([^:=\n]*)[:=]?(.*)")


class Rendered(NamedTuple):
    """A record's text as the page shows it."""

    html: str = ""
    """It has been through the sanitiser."""
    fields: tuple[tuple[str, str], ...] = ()
    """The front matter's keys and values, as plain text."""
    problem: str = ""


def rendered(outline: Outline, links: RecordLinks, images: Images) -> Rendered:
    """Returns a record's whole text. One whose markup can't be converted is shown as its source."""
    text = inert("\n".join(outline.source[outline.front.stop :]) + "\n")
    try:
        tree = tree_of(_CONVERTERS[outline.syntax](text))
        embed(tree, outline.heading, links, images)
        return Rendered(inert(safe_html(tree)), _fields(outline))
    except Exception as error:  # The converters raise all kinds on odd input, and one record must not hide the rest.
        reason = str(error) if isinstance(error, UnreadableError) else "its markup could not be converted"
        return Rendered(f"<pre>{escape(text)}</pre>", _fields(outline), f"This is the source, because {reason}.")


def _fields(outline: Outline) -> tuple[tuple[str, str], ...]:
    written = ("\n".join(outline.source[field.start : field.stop]) for field in outline.front.fields)
    pairs = filter(None, map(_KEY_AND_VALUE.match, written))
    return tuple((pair[1].strip(), _unquoted(textwrap.dedent(pair[2]).strip())) for pair in pairs)


def _unquoted(value: str) -> str:
    is_quoted = value[:1] in ("'", '"') and value.endswith(value[0]) and value.count(value[0]) == 2
    return value[1:-1] if is_quoted else value
