"""Splits any document into paragraphs and list items of plain text."""

from typing import NamedTuple

from gitwhy.records.inline import plain_text
from gitwhy.records.markup import Syntax, syntax_of
from gitwhy.records.outline import Outline, is_label_or_row
from gitwhy.text.filenames import is_document


class Paragraph(NamedTuple):
    """A paragraph or a list item."""

    line: int
    """Its first line, counting from 1."""
    heading: str
    """The nearest heading above it, or else the document's title."""
    text: str
    """Its words on one line, without markup or a bullet. Inline code keeps its backticks."""


def paragraphs_of(path: str, text: str) -> list[Paragraph]:
    """Returns the prose of a Markdown, reStructuredText, AsciiDoc or plain text file.

    Front matter, code blocks, tables, images, comments and HTML tags are left out. Raises `UnreadableError` for a text
    that is past a limit.
    """
    # Plain text reads best as reStructuredText, where a heading is underlined and indented text is not code.
    outline = Outline(text, syntax_of(path) if is_document(path) else Syntax.RST)
    found = (
        Paragraph(block.line + 1, section.title or plain_text(outline.heading), block.prose)
        for section in outline.sections
        for block in outline.blocks(section, lambda line, _above: is_label_or_row(line))
    )
    return [paragraph for paragraph in found if paragraph.text]
