"""Markdown's headings and code.

markdown-it-py reads every block whose meaning is in doubt. It is slow, so it is spared the three kinds of line that
make up most of a record and can mean only one thing: prose, and a heading or a fence at the left margin.
"""

import re
from functools import cache
from typing import TYPE_CHECKING

from gitwhy import limits
from gitwhy.errors import UnreadableError
from gitwhy.records.markup import Line
from gitwhy.text.patterns import pattern, verbose

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock
    from markdown_it.token import Token

_CODE_INDENT = " " * 4
_PROSE = verbose(r"""
    [ ]*+
    (?: (?:[-*+]|\d{1,9}[.)]) [ ]{1,4} | >[ ]{0,4} )*+     # the marks of lists and quotes
    (?! [\s#<] | ``` | ~~~                                 # no code, heading or HTML follows them,
      | [-=*_+\s]*+$                                       # nor a rule, an underline or nothing,
      | (?:[-*+]|\d++[.)]) (?:\s|$) )                      # nor an item that is empty or holds a tab
""")
_HEADING = pattern(r"(#{1,6})(?:[ \t]|$)")
_FENCE = pattern(r"`{3,}+(?!.*`)|~{3,}")
_RULE = pattern(r"-{3,}$")
# What is no heading to Markdown, but was meant as one: "##Status", "#Title", "<h2>".
_MEANT_AS_HEADING = pattern(r"(#{2,6})[^\s#]|(#)(?:[A-Z]|\d+\. )|\s*<h([1-6])\b")


def markdown_lines(source: list[str]) -> list[Line]:
    """Returns one `Line` for each source line."""
    lines = list(map(Line, source))
    parser = _Parser(source, lines)
    at = block_start = 0
    in_paragraph = False
    while at < len(source):
        text = source[at]
        if not text.strip(" \t"):
            at, in_paragraph = at + 1, False
        elif _PROSE.match(text) and (in_paragraph or not text.startswith(_CODE_INDENT)):
            if not in_paragraph and not text.startswith(" "):
                block_start = at
            at, in_paragraph = at + 1, True
        else:
            at = block_start = _read_at_margin(source, lines, at, in_paragraph) or parser.read_from(block_start, at)
            in_paragraph = False
    return lines


def _read_at_margin(source: list[str], lines: list[Line], at: int, in_paragraph: bool) -> int | None:
    """Marks a heading, fence or rule at the left margin. Returns the line after it, or None if there is none."""
    text = source[at]
    if heading := _HEADING.match(text):
        lines[at] = Line(text, len(heading[1]))
        return at + 1
    if fence := _FENCE.match(text):
        closings = (index for index in range(at + 1, len(source)) if _closes(source[index], fence[0]))
        stop = next(closings, len(source) - 1) + 1
        lines[at:stop] = map(_code_line, source[at:stop])
        return stop
    return at + 1 if _RULE.match(text) and not in_paragraph else None


def _closes(text: str, fence: str) -> bool:
    if fence not in text or text.startswith(_CODE_INDENT):
        return False
    return not text.lstrip(" ").rstrip(" \t").strip(fence[0])


def _code_line(text: str) -> Line:
    # Indented HTML after a blank line is markup that was meant to show, and may close a comment.
    return Line(text, 0, not text.lstrip().startswith(("<!--", "-->")))


class _Parser:
    """Runs markdown-it-py on stretches of one document, and counts its steps against the limit."""

    def __init__(self, source: list[str], lines: list[Line]) -> None:
        self._source = source
        self._lines = lines
        self._steps = 0

    def spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > limits.MARKDOWN_STEPS:
            raise UnreadableError(f"its markup takes more than the limit of {limits.MARKDOWN_STEPS:,} steps to read")

    def read_from(self, start: int, doubtful: int) -> int:
        """Marks the blocks from `start` to the first break after the line `doubtful`. Returns the line after them."""
        stop = self._next_break(doubtful + 1)
        tokens = self._tokens(start, stop)
        while stop < len(self._source) and _ends_open(tokens[-1], stop - start):
            stop = self._next_break(stop + (stop - start))
            tokens = self._tokens(start, stop)
        for token in tokens:
            if token.map:
                self._mark(token, start + token.map[0], start + token.map[1])
        return stop

    def _next_break(self, first: int) -> int:
        """Returns the next line at the margin that follows a blank one. It ends every list, quote and paragraph."""
        for at in range(first, len(self._source)):
            if self._source[at][:1].strip(" \t") and not self._source[at - 1].strip(" \t"):
                return at
        return len(self._source)

    def _tokens(self, start: int, stop: int) -> list["Token"]:
        text = "\n".join(self._source[start:stop]) + "\n"
        # The parser goes over a line once more for each quote that it lies in.
        self.spend(stop - start + text.count(">") // 2)
        return _markdown_it().parse(text, {"parser": self})

    def _mark(self, token: "Token", start: int, stop: int) -> None:
        source, lines = self._source, self._lines
        if token.type in ("fence", "code_block"):
            lines[start:stop] = map(_code_line, source[start:stop])
        elif token.type == "heading_open" and token.level == 0:
            if token.markup in ("=", "-"):
                lines[stop - 1] = Line()
            # Label lines with a rule right under them parse as a heading, which nobody meant.
            is_labels = token.markup == "-" and (stop - start > 2 or ":" in source[start])
            if not is_labels:
                lines[start] = Line(source[start], int(token.tag[1]))
        elif token.type in ("paragraph_open", "html_block"):
            for at in range(start, stop):
                if meant := _MEANT_AS_HEADING.match(source[at]):
                    lines[at] = Line(source[at], _level_of(meant))


def _ends_open(last: "Token", line_count: int) -> bool:
    """Returns whether a stretch ends inside a fence or an HTML block, the two that go on past a blank line."""
    return last.type in ("fence", "html_block") and last.map is not None and last.map[1] >= line_count


def _level_of(meant: re.Match[str]) -> int:
    return int(meant[3]) if meant[3] else len(meant[1] or meant[2])


def _count_step(state: "StateBlock", _start: int, _stop: int, _silent: bool) -> bool:
    """A rule that matches nothing. The parser tries it wherever a block could start."""
    state.env["parser"].spend(1)
    return False


@cache
def _markdown_it() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark").disable(["inline", "reference", "text_join"])
    parser.block.ruler.before("code", "count", _count_step, {"alt": ["paragraph", "blockquote", "list"]})
    # The parser lists its rules at their first use, and a second thread could find that list half made.
    for ruler in (parser.core.ruler, parser.block.ruler):
        ruler.getRules("")
    return parser
