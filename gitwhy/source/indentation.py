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
_RULES = {"py": _PYTHON, "yaml": _YAML, "make": _MAKE}
_LANGUAGES = {
    **dict.fromkeys(("pyi", "pyw", "pyx", "bzl", "bazel", "star", "gd", "python"), "py"),
    **dict.fromkeys(("yml", "sls"), "yaml"),
    **dict.fromkeys(("mk", "mak", "makefile", "gnumakefile"), "make"),
    **dict.fromkeys(("bash", "zsh", "ksh", "dash", "bats", "dockerfile", "containerfile"), "sh"),
    **dict.fromkeys(("env", "ini"), "properties"),
    **dict.fromkeys(("scss", "less"), "css"),
}
_TEMPLATE = re.compile(r"\.(?:in|am|j2|jinja2?|tmpl|tpl|template|dist|example)$")
_INTERPRETER = re.compile(rb"#![^\n]*?\b(python|(?:ba|z|k|da)?sh)[\d.]*\b")
_FUNCTION = re.compile(rb"\s*(?:async\s+)?def\s")
_NO_STATEMENT = (b"#", b")", b"]", b"}", b'"""')


def language_of(code: SourceText) -> str:
    """Returns `py`, `yaml`, `make`, `sh`, `properties` or `css` for a file of that kind, and else its extension."""
    name = _TEMPLATE.sub("", name_of(code.path).lower())
    if "." not in name and (interpreter := _INTERPRETER.match(code.text)):
        name = interpreter[1].decode()
    extension = extension_of(name) or name
    return _LANGUAGES.get(extension, extension)


def block_openers(code: SourceText) -> dict[int, int]:
    """Returns, for each line of code in an indented block, the line that opens the block."""
    rules = _RULES.get(language_of(code))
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
