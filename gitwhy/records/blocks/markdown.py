"""Finds Markdown's headings and code blocks with markdown-it-py."""

from functools import cache
from itertools import count
from typing import TYPE_CHECKING

from gitwhy import limits
from gitwhy.errors import UnreadableError
from gitwhy.records.markup import Line
from gitwhy.text.patterns import pattern

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock

# Not a heading in CommonMark, but clearly meant as one: "##Status", "#Title", "<h2>".
_MEANT_AS_HEADING = pattern(r"(#{2,6})[^\s#]|(#)(?:[A-Z]|\d+\. )|\s*<h([1-6])\b")


def markdown_lines(source: list[str]) -> list[Line]:
    """Returns one `Line` for each source line."""
    lines = list(map(Line, source))
    for token in _parser().parse("\n".join(source) + "\n", {"steps": count()}):
        start, stop = token.map or (0, 0)
        if token.type in ("fence", "code_block"):
            # An indented HTML comment parses as code, but its author meant it as a comment.
            lines[start:stop] = (
                Line(text, code=not text.lstrip().startswith(("<!--", "-->"))) for text in source[start:stop]
            )
        elif token.type == "heading_open" and token.level == 0:
            if token.markup in ("=", "-"):
                lines[stop - 1] = Line()
            # Lines such as "Status: accepted" with a rule right under them parse as a heading, which nobody meant.
            if not (token.markup == "-" and (stop - start > 2 or ":" in source[start])):
                lines[start] = Line(source[start], int(token.tag[1]))
        elif token.type in ("paragraph_open", "html_block"):
            for at in range(start, stop):
                if meant := _MEANT_AS_HEADING.match(source[at]):
                    lines[at] = Line(source[at], int(meant[3]) if meant[3] else len(meant[1] or meant[2]))
    return lines


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark").disable(["inline", "reference", "text_join"])
    parser.block.ruler.before("code", "count", _count_step, {"alt": ["paragraph", "blockquote", "list"]})
    parser.parse("> a", {"steps": count()})  # The first use sets the parser up, which two threads can't do at once.
    return parser


def _count_step(state: "StateBlock", _start: int, _stop: int, _silent: bool) -> bool:
    """A parser rule that matches nothing and only enforces the limit. Some block quotes take quadratic time."""
    if next(state.env["steps"]) > limits.MARKDOWN_STEPS:
        raise UnreadableError(f"its markup takes more than the limit of {limits.MARKDOWN_STEPS:,} steps to read")
    return False
