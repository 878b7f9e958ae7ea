"""Text that a reader doesn't see or is told to disregard: comments, and what is struck out."""

import re

from gitwhy.records.markup import Line
from gitwhy.text.patterns import holds_any, verbose

_HIDDEN = verbose(
    r"""
    (?= [`\[<{~:] )                                          # (for speed: how each of these starts)
    (?: `[^`\n]{1,300}+`                                     # in code, the marks below mean nothing
      | (?P<hidden>
            ^\[ [^\]\n]{1,20} \]:[ ] (?:[#]|<>) [ ][^\n]*    # [//]: # (a comment)
          | <!-- .*? (?: --> | \Z )
          | \{/\* .*? (?: \*/\} | \Z )                       # {/* a comment in MDX */}
          | <(?P<tag>del|s|strike|pre|script|style)\b .*? (?: </(?P=tag)> | \Z )
          | ~~(?!~) (?:[^~\n]|\n(?!\n)){1,2000}+ ~~          # ~~struck out~~
          | (?<![\w~]) ~[A-Za-z][^~\n]{0,60}+~               # ~struck out~
          | \[\.?line-through\] [#]++ [^#\n]{0,500}+ [#]+    # [line-through]#struck out#
          | :(?:strike|del):`[^`\n]{0,500}+`                 # :strike:`struck out`
    ))
    """,
    re.S | re.I | re.M,
)
# Whatever `_HIDDEN` hides holds one of these. Most records hold none.
_SIGNS = ("]: ", "<!--", "{/*", "<del", "<s", "<pre", "~", "line-through", ":strike:", ":del:")
_BLANK = Line()


def without_hidden(lines: list[Line]) -> list[Line]:
    """Returns the lines with hidden text turned to spaces. Code stays as it is."""
    prose = "\n".join(["" if line.code else line.text for line in lines])
    if holds_any(prose.lower(), _SIGNS):
        shown = _HIDDEN.sub(_blanked, prose).split("\n")
        lines = [line if line.code else Line(text, line.level) for line, text in zip(lines, shown, strict=False)]
    return [line if line.code or line.text.strip() else _BLANK for line in lines]


def _blanked(match: re.Match[str]) -> str:
    return "\n".join(" " * len(part) for part in match[0].split("\n")) if match["hidden"] else match[0]
