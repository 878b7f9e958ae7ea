"""Names in a file with no grammar, found as `git log -L :name:` finds them when it has no diff driver.

A heading is a line that starts with a letter, `_` or `$`, and its section runs to the next heading. Here `[table]`
is a heading too, and `end` and its like close a section instead of opening one.
"""

import re

from gitwhy.source.symbols.symbol import Definition, SymbolKind

_HEADING = re.compile(r"[^\W\d]|\$|\[+[\w\"]")
_CLOSER = re.compile(r"(?:end\w*|fi|done|esac)\W*$", re.IGNORECASE)
_COMMENT = ("#", "//", "--", ";", "%")
_WORD = re.compile(r"\w[\w-]*(?:[.:]+\w[\w-]*)*")
# Words that come before the name in a heading.
_KEYWORDS = frozenset(
    (
        "alias", "class", "const", "create", "data", "declare", "def", "define", "defmodule", "enum", "export", "fn",
        "fun", "func", "function", "let", "local", "message", "module", "object", "or", "private", "proc", "procedure",
        "pub", "public", "readonly", "replace", "service", "static", "struct", "sub", "table", "trait", "type", "val",
        "var", "view",
    )
)  # fmt: skip


def sections(text: str) -> list[Definition]:
    """Returns each heading with the lines under it, and the comment above it."""
    lines = text.split("\n")
    starts = [row for row, line in enumerate(lines) if _HEADING.match(line) and not _CLOSER.match(line)]
    tops = [_top(lines, start) for start in starts]
    found = []
    for top, start, following in zip(tops, starts, [*tops[1:], len(lines)], strict=False):
        end = next(row for row in range(following, start, -1) if lines[row - 1].strip())
        name, signature, rest = _split(lines[start])
        comment, body = "\n".join(lines[top:start]), "\n".join([rest, *lines[start + 1 : end]])
        found.append(
            Definition(name, SymbolKind.SECTION, top + 1, start + 1, end, comment, "", "", signature, "", body)
        )
    return found


def _top(lines: list[str], start: int) -> int:
    while start and lines[start - 1].startswith(_COMMENT) and not lines[start - 1].startswith("#!"):
        start -= 1
    return start


def _split(heading: str) -> tuple[str, str, str]:
    """Returns a heading's name, its part before any `=` or `: `, and the rest, which is a setting's value."""
    signature = re.split(r"=|:\s", heading, maxsplit=1)[0]
    words = _WORD.findall(signature) or [signature.strip()]
    name = next((word for word in words if word.lower() not in _KEYWORDS), words[0])
    return name.replace("::", "."), signature, heading[len(signature) :]
