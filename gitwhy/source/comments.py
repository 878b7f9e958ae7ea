"""The comments of a source file, as its language's lexer finds them."""

import re
from typing import TYPE_CHECKING, NamedTuple

from gitwhy.errors import UnreadableError
from gitwhy.text.decoding import decode, lines_of
from gitwhy.text.filenames import extension_of, name_of

if TYPE_CHECKING:
    from pygments.lexer import Lexer

_OPENER = re.compile(
    r"\s*(?:/\*+!?|//+!?|<!--|<#|\(\*|\{-|--+(?:\[\[)?|#+|;+|%+|\*+(?!/)|[rubRUB]{0,2}(?:\"\"\"|''')|REM\b)?"
)
_CLOSERS = ("*/", "-->", "#>", "*)", "-}", '"""', "'''")
# Where the library knows no lexer for the name, or picks a rarer language's.
_LANGUAGES = {
    "h": "c", "mjs": "javascript", "cjs": "javascript", "mts": "typescript", "cts": "typescript", "jsonc": "json",
    "csproj": "xml", "props": "xml", "tfvars": "terraform", "conf": "bash", "sql": "sql", "pl": "perl", "m": "objc",
    "svelte": "html", "html": "html", "xml": "xml", "r": "r",
}  # fmt: skip
# Minified code has no comments worth reading, and is where lexers take longest.
_LONGEST_LINE = 2000


class Comment(NamedTuple):
    """Neighbouring comment lines, without their markers."""

    line: int
    lines: tuple[str, ...]
    documents: bool
    """A docstring or documentation comment, which describes an interface."""

    @property
    def text(self) -> str:
        return " ".join(" ".join(self.lines).split())

    @property
    def end(self) -> int:
        return self.line + len(self.lines) - 1


def comments_of(path: str, content: bytes) -> list[Comment]:
    """Empty for a file that is not text, or is in no known language."""
    from pygments.token import Comment as Remark
    from pygments.token import String, Text, is_token_subtype

    try:
        text = "\n".join(line if len(line) <= _LONGEST_LINE else "" for line in lines_of(decode(content))) + "\n"
    except UnreadableError:
        return []
    lexer = _lexer_for(path, text)
    found: list[tuple[int, list[str], bool]] = []
    line, code_line, joinable = 1, 0, False
    pieces: list[str] = []
    is_docstring = False
    for _, token, value in (*lexer.get_tokens_unprocessed(text), (0, Text, "")) if lexer else ():
        directive = token in (Remark.Preproc, Remark.PreprocFile, Remark.Hashbang)
        if (is_token_subtype(token, Remark) or is_token_subtype(token, String.Doc)) and not directive:
            pieces.append(value)
            is_docstring = is_token_subtype(token, String.Doc)
            continue
        if pieces:
            raw = "".join(pieces)
            stripped = [_without_markers(each) for each in raw.rstrip("\n").split("\n")]
            if joinable and line == found[-1][0] + len(found[-1][1]):
                found[-1][1].extend(stripped)
            else:
                found.append((line, stripped, is_docstring or raw.lstrip().startswith(("/**", "///", "//!"))))
            joinable = code_line != line
            line += raw.count("\n")
            pieces = []
        if value.strip():
            joinable, code_line = False, line + value.rstrip().count("\n")
        line += value.count("\n")
    return [Comment(start, tuple(lines), documents) for start, lines, documents in found if any(lines)]


def _without_markers(line: str) -> str:
    line = line.strip()
    line = next((line.removesuffix(closer) for closer in _CLOSERS if line.endswith(closer)), line)
    return _OPENER.sub("", line, count=1).strip(" \t*=")


def _lexer_for(path: str, text: str) -> "Lexer | None":
    from pygments import lexers
    from pygments.util import ClassNotFound

    interpreter = re.match(r"#! ?\S*/(?:env +)?([a-z]+)", text)
    language = _LANGUAGES.get(extension_of(path)) or (interpreter and interpreter[1].replace("node", "javascript"))
    try:
        if language:
            return lexers.get_lexer_by_name(language)
        return lexers.get_lexer_for_filename(name_of(path))
    except ClassNotFound:
        return None
