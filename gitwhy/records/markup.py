"""The three markups that records are written in, and their inline marks."""

import re
from enum import Enum, auto
from typing import NamedTuple

from gitwhy.text.filenames import extension_of
from gitwhy.text.patterns import pattern, verbose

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
    """Above 0 for a heading."""
    code: bool = False


_SYNTAXES = {"rst": Syntax.RST, "adoc": Syntax.ASCIIDOC, "asciidoc": Syntax.ASCIIDOC}

# Every repeat in these patterns is bounded, so that a line of unclosed marks takes linear time.
_LINK = verbose(r"""
    !? \[ ([^\[\]]{0,300}+) \]                                   # [text](target "title"), [text][label]
    (?: \( [^()\s]{0,500}+ (?:[ ]"[^"]{0,200}+")? \) | \[ [^\[\]]{0,100}+ \] )
  | (?: :\w{1,20}: )? ` ([^`<>]{1,300}) [ ]<[^`<>]{1,500}>` _{0,2}   # `text <target>`_, :doc:`text <target>`
  | (?: xref: | link: | https?:// ) [^\s\[]{1,500}+ \[ ([^\]]{1,300}+) \]   # link:target[text]
""")
_NAMED_LINK = pattern(r"`([^`]{1,200})`__?(?!\w)")  # `text`_
_EMPHASIS = verbose(r"""
    (?: (\* (?<![\w*/]\*) \*{0,2})                      # stars, but not the one in src/*
        (?=[^\s*_/.]) ([^*\n]{1,500}+) (?<=[^\s/]) \1
      | (_ (?<![\w*/]_) _?)                             # underscores, but not those in snake_case
        (?=[^\s*_/.]) ([^*_\n]{1,500}+ (?:_[^*_\n]{0,500}+){0,10}?) (?<=[^\s/]) \3
    ) (?![\w*])
""")
_TAG = verbose(
    r"</? (?:a|b|i|p|br|em|img|div|span|sub|sup|h\d|t[dhr]|table|code|strong|details|summary) \b [^<>]{0,500}+ >", re.I
)
_HEADING_OPENING = pattern(r"^(?:#+|=+ )")
_HEADING_CLOSING = pattern(r" (?:#+|=+|\{#[\w-]+\})$")  # "Title ##", "Title {#anchor}"


def syntax_of(path: str) -> Syntax:
    """Returns the markup that a file's extension stands for. Markdown is the default."""
    return _SYNTAXES.get(extension_of(path), Syntax.MARKDOWN)


def plain_text(text: str) -> str:
    """Returns `text` on one line, without links, tags and emphasis, for quoting. Code keeps its backticks."""
    if "[" in text or ">`" in text:
        text = _LINK.sub(_text_of_link, text)
    if "`_" in text:
        text = _NAMED_LINK.sub(r"\1", text)
    text = _EMPHASIS.sub(lambda emphasis: emphasis[2] or emphasis[4], _TAG.sub(" ", text))
    return " ".join(text.replace("``", "`").split())


def _text_of_link(link: re.Match[str]) -> str:
    is_image = link[0].startswith("!")
    return "" if is_image else link[link.lastindex or 0]


def heading_text(line: Line) -> str:
    """Returns a heading's words, without the marks that make it a heading."""
    text = _HEADING_OPENING.sub("", _TAG.sub("", line.text[:HEADING_CHARACTERS]).strip())
    return _HEADING_CLOSING.sub("", " ".join(text.split()))
