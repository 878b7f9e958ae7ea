"""The blocks that indentation makes in Python, YAML and Makefiles. In other languages it means nothing."""

import re
from collections.abc import Callable
from typing import NamedTuple

from gitwhy.source.tokens import SourceText
from gitwhy.text.filenames import extension_of, name_of


class _Rules(NamedTuple):
    depth: Callable[[bytes], int]
    opens_block: re.Pattern[bytes]


def indentation_of(line: bytes) -> bytes:
    """Returns the white space that a line starts with."""
    return line[: len(line) - len(line.lstrip())]


def depth_of(line: bytes) -> int:
    """Returns how many columns a line is indented."""
    return len(indentation_of(line).expandtabs())


_PYTHON = _Rules(
    depth_of, re.compile(rb"\s*(?:if|elif|else|for|while|try|except|finally|with|def|class|async|match|case)\b")
)
# A list's items may stand directly under their key, so the dash counts as indentation.
_YAML = _Rules(lambda line: depth_of(line) + line.lstrip().startswith(b"-"), re.compile(rb"\s*- |.*:\s*(?:[|>#&].*)?$"))
_MAKE = _Rules(lambda line: line.startswith(b"\t"), re.compile(rb"[^\t=]*:(?!=)"))
_BY_EXTENSION = {"py": _PYTHON, "pyi": _PYTHON, "yml": _YAML, "yaml": _YAML, "mk": _MAKE, "mak": _MAKE}
_MAKEFILES = ("makefile", "gnumakefile", "makefile.am", "makefile.in")
_FUNCTION = re.compile(rb"\s*(?:async\s+)?def\s")
_NO_STATEMENT = (b"#", b")", b"]", b"}", b'"""')


def block_openers(code: SourceText) -> dict[int, int]:
    """Returns, for each line of code in an indented block, the line that opens the block."""
    rules = _MAKE if name_of(code.path).lower() in _MAKEFILES else _BY_EXTENSION.get(extension_of(code.path))
    if rules is None:
        return {}
    openers = {}
    open_blocks: list[tuple[int, int]] = []
    for number, line in enumerate(code.lines):
        if not _starts_a_statement(code, number):
            continue
        depth = rules.depth(line)
        while open_blocks and open_blocks[-1][1] >= depth:
            open_blocks.pop()
        if open_blocks:
            openers[number] = open_blocks[-1][0]
        if rules.opens_block.match(line):
            open_blocks.append((number, depth))
    return openers


def blocks_around(code: SourceText, openers: dict[int, int], line: int) -> list[int]:
    """Returns the lines that open the blocks around a line, from the innermost out to its function."""
    found = []
    while line in openers:
        line = openers[line]
        found.append(line)
        if _FUNCTION.match(code.lines[line]):
            break
    return found


def _starts_a_statement(code: SourceText, line: int) -> bool:
    text = code.lines[line].lstrip()
    return bool(text) and not text.startswith(_NO_STATEMENT) and not code.starts_inside_text(line)
