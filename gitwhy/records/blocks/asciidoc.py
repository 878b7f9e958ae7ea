"""Finds AsciiDoc's headings and code blocks."""

from gitwhy.records.markup import Line
from gitwhy.text.patterns import pattern, verbose

_FENCE = pattern(r"(?:-{4,}+|\.{4,}+|/{4,}+|\+{4,}+)\s*$|```")
_HEADING = pattern(r"(={1,6}|#{1,6}) ++\S")
_UNDERLINE_MARKS = "=-~"  # In the order of their levels.
_UNDERLINE = pattern(r"={3,}+|-{3,}+|~{3,}+")
_NOT_TEXT = verbose(r"""
    //                                      # a comment
  | \[ [^\]]*+ \]++ \s* $                   # [source,java]
  | \|=== | [=*_]{4,}+ \s* $                # the edge of a table or a box
  | (?:include|image|ifn?def|endif) ::
""")


def asciidoc_lines(source: list[str]) -> list[Line]:
    """Returns one `Line` for each source line."""
    lines: list[Line] = []
    fence = ""
    for text in source:
        if fence:
            is_comment = fence.startswith("/")
            lines.append(Line() if is_comment else Line(text, code=True))
            fence = "" if text.strip() == fence else fence
        elif lines and _underlines(text, lines[-1].text):
            lines[-1:] = [Line(lines[-1].text, _UNDERLINE_MARKS.index(text[0]) + 1), Line()]
        elif opening := _FENCE.match(text):
            fence = opening[0].strip()
            lines.append(Line())
        elif heading := _HEADING.match(text):
            lines.append(Line(text, len(heading[1])))
        else:
            lines.append(Line() if _NOT_TEXT.match(text) else Line(text))
    return lines


def _underlines(text: str, above: str) -> bool:
    """Returns whether `text` makes a heading of the line above. It must be as long, give or take a character."""
    return abs(len(above) - len(text)) <= 1 and above[:1].isalnum() and bool(_UNDERLINE.fullmatch(text))
