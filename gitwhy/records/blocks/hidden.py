"""Blanks out comments and struck-out text.

An edit needs the columns of the text that remains, which markdown-it-py's inline tokens don't give.
"""

import re

from gitwhy.records.markup import Line
from gitwhy.text.patterns import verbose

_HIDDEN = verbose(
    r"""
    `[^`\n]{1,300}+`                                     # in code, the marks below mean nothing
  | (?P<hidden>
        ^\[ [^\]\n]{1,20} \]:[ ] (?:[#]|<>) [ ][^\n]*    # [//]: # (a comment)
      | <!-- .*? (?: --> | \Z )
      | \{/\* .*? (?: \*/\} | \Z )                       # {/* a comment in MDX */}
      | <(?P<tag>del|s|strike|pre|script|style)\b .*? (?: </(?P=tag)> | \Z )
      | ~~(?!~) (?:[^~\n]|\n(?!\n)){1,2000}+ ~~          # ~~struck out~~
      | (?<![\w~]) ~[A-Za-z][^~\n]{0,60}+~               # ~struck out~
      | \[\.?line-through\] [#]++ [^#\n]{0,500}+ [#]+    # [line-through]#struck out#
      | :(?:strike|del):`[^`\n]{0,500}+`                 # :strike:`struck out`
    )
    """,
    re.S | re.I | re.M,
)


def without_hidden(lines: list[Line]) -> list[Line]:
    """Returns the lines with hidden text replaced by spaces. Code stays as it is."""
    prose = "\n".join("" if line.code else line.text for line in lines)
    shown = _HIDDEN.sub(_blanked, prose).split("\n")
    return [
        line if line.code else Line(text, line.level) if text.strip() else Line()
        for line, text in zip(lines, shown, strict=False)
    ]


def _blanked(match: re.Match[str]) -> str:
    return re.sub(".", " ", match[0]) if match["hidden"] else match[0]
