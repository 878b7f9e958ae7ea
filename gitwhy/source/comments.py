"""The comments of a source file, found by its grammar where there is one, and else by its lexer."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from gitwhy.deadline import Deadline
from gitwhy.source.comment_finders import RawComment, by_grammar, by_lexer, interpreter_of
from gitwhy.source.grammars import has_grammar, language_of
from gitwhy.source.tokens import comment_matches
from gitwhy.text.decoding import decode, is_binary, lines_of
from gitwhy.text.filenames import extension_of

_OPENER = re.compile(
    r"""\s*(?:
        /\*+!? | //+!? | \*+(?!/)           # C and its family, and the stars down the side of a block
        | <!-- | <\# | \(\* | \{-           # HTML, PowerShell, ML, Haskell
        | --+(?:\[\[)? | \#+:? | ;+ | %+    # SQL and Lua, shells and Sphinx, Lisp, TeX
        | [rubRUB]{0,2}(?:\"\"\"|''')       # a docstring
        | REM\b
    )?""",
    re.X,
)
_CLOSERS = ("*/", "-->", "#>", "*)", "-}", '"""', "'''")
_DOCUMENTATION_OPENERS = ("/**", "///", "//!", "#:")
# Minified code has no comments worth reading, and is where parsers take longest.
_LONGEST_LINE = 2000


class Comment(NamedTuple):
    """Neighbouring comment lines, without their markers."""

    line: int
    lines: tuple[str, ...]
    documents: bool
    """A docstring or documentation comment, which describes an interface."""
    follows_code: bool = False

    @property
    def text(self) -> str:
        """All its words on one line."""
        return " ".join(" ".join(self.lines).split())

    @property
    def end(self) -> int:
        """The number of its last line."""
        return self.line + len(self.lines) - 1


def comments_of(path: str, content: bytes, deadline: Deadline | None = None) -> list[Comment]:
    """A file's comments in order. There are none in a file that is not text, or is in no known language."""
    whole = decode(content)
    if is_binary(whole):
        return []
    text = "\n".join(line if len(line) <= _LONGEST_LINE else "" for line in lines_of(whole)) + "\n"
    language = language_of(path) or interpreter_of(text)
    if language and has_grammar(language):
        return _joined(by_grammar(language, text))
    return _joined(by_lexer(path, text, deadline or Deadline(None)))


def quick_comments(path: str, lines: list[str]) -> list[Comment]:
    """The same as the tokenizer sees them. That needs no parser, so a whole tree can be read, but errs now and then."""
    text = "\n".join(line if len(line) <= _LONGEST_LINE else "" for line in lines).encode("utf-8", "replace")
    found, line, counted = [], 1, 0
    for match in comment_matches(text, "go" if path.endswith("go.mod") else extension_of(path)):
        if not match[0].startswith(b"#!"):
            line, counted = line + text.count(b"\n", counted, match.start()), match.start()
            follows_code = bool(text[text.rfind(b"\n", 0, counted) + 1 : counted].strip())
            raw = match[0].decode()
            found.append(RawComment(line, raw, follows_code, raw.rstrip().endswith(('"""', "'''"))))
    return _joined(found)


def _joined(raw_comments: Iterable[RawComment]) -> list[Comment]:
    """Comments on lines of their own that follow each other directly are one."""
    found: list[tuple[int, list[str], bool, bool]] = []
    joins_at = None
    for raw in raw_comments:
        lines = [_without_markers(line) for line in raw.text.rstrip("\n").split("\n")]
        if raw.line == joins_at and not raw.follows_code:
            found[-1][1].extend(lines)
        else:
            documents = raw.is_docstring or raw.text.lstrip().startswith(_DOCUMENTATION_OPENERS)
            found.append((raw.line, lines, documents, raw.follows_code and not raw.is_docstring))
        joins_at = None if raw.follows_code else raw.line + len(lines)
    return [Comment(start, tuple(lines), *kind) for start, lines, *kind in found if any(lines)]


def _without_markers(line: str) -> str:
    line = line.strip()
    if line.endswith(_CLOSERS):
        line = next(line.removesuffix(closer) for closer in _CLOSERS if line.endswith(closer))
    return _OPENER.sub("", line, count=1).strip(" \t*=")
