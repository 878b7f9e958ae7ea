"""The three markups that records are written in, and the `Line` that each of them is read into."""

from enum import Enum, auto
from typing import NamedTuple

from gitwhy.records.inline import HTML_TAG
from gitwhy.text.filenames import extension_of
from gitwhy.text.patterns import pattern

HEADING_CHARACTERS = 1000


class Syntax(Enum):
    """The markup that a document is written in."""

    MARKDOWN = auto()
    RST = auto()
    ASCIIDOC = auto()


class Line(NamedTuple):
    """One line of a document, in any markup: a heading, text or code. A line that shows nothing is empty."""

    text: str = ""
    """The source line, with comments and struck-out text blanked, so that its columns are the file's."""
    level: int = 0
    """The level of a heading, or 0 for any other line."""
    code: bool = False


_SYNTAXES = {"rst": Syntax.RST, "adoc": Syntax.ASCIIDOC, "asciidoc": Syntax.ASCIIDOC}

_HEADING_OPENING = pattern(r"^(?:#+|=+ )")
_HEADING_CLOSING = pattern(r" (?:#+|=+|\{#[\w-]+\})$")  # "Title ##", "Title {#anchor}"


def syntax_of(path: str) -> Syntax:
    """Returns the markup that a file's extension stands for. Markdown is the default."""
    return _SYNTAXES.get(extension_of(path), Syntax.MARKDOWN)


def heading_text(line: Line) -> str:
    """Returns a heading's text, without the `#`, `=` or tags around it."""
    text = _HEADING_OPENING.sub("", HTML_TAG.sub("", line.text[:HEADING_CHARACTERS]).strip())
    return _HEADING_CLOSING.sub("", " ".join(text.split()))
