"""Two ways to find where a text's comments stand: tree-sitter, which is quick, and Pygments, which knows more."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import cache
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from gitwhy.deadline import Deadline
from gitwhy.source.grammars import grammar, syntax_tree
from gitwhy.text.filenames import extension_of, name_of

if TYPE_CHECKING:
    from pygments.lexer import Lexer
    from tree_sitter import Query

_ONE_KIND = "(comment) @found"
_TWO_KINDS = "[(line_comment) (block_comment)] @found"
# In these two grammars a macro's value runs to the end of its line, over any comment there.
_WITH_MACROS = "[(comment) (preproc_arg)] @found"
_QUERIES = {
    "c": _WITH_MACROS,
    "cpp": _WITH_MACROS,
    "java": _TWO_KINDS,
    "kotlin": _TWO_KINDS,
    # Asking each string for its parent would be quadratic, since that walks down from the root.
    "python": "(comment) @found (expression_statement (string) @found)",
    "rust": _TWO_KINDS,
}
_TRIPLE_QUOTE = re.compile(rb"[rubRUB]{0,2}(?:\"\"\"|''')")
_INDENTATION = re.compile(rb"[ \t\f]*")
_LINE_COMMENT_IN_MACRO = re.compile(rb"""(?:"(?:\\.|[^"\\])*+"|'(?:\\.|[^'\\])*+'|[^/]|/(?!/))*+(//.*)""")
# Where Pygments knows no lexer for the name, or picks a rarer language's.
_LEXER_NAMES = {
    "conf": "bash", "csproj": "xml", "html": "html", "jsonc": "json", "m": "objc", "pl": "perl", "props": "xml",
    "r": "r", "sql": "sql", "svelte": "html", "tfvars": "terraform", "xml": "xml",
}  # fmt: skip
_INTERPRETER = re.compile(r"#! ?\S*/(?:env +)?([a-z]+)")
_JSON_COMMENT = re.compile(r"/(?<![^\s,\[\]{}]/)[/*]")
_PLAIN_CLAIM = re.compile(r"\*\.[^.*?\[]+|[^*?\[]+")  # "*.hs", "Makefile"
_TOKENS_BETWEEN_CHECKS = 5000


class RawComment(NamedTuple):
    """One comment with its markers, and the number of the line where it starts."""

    line: int
    text: str
    follows_code: bool
    is_docstring: bool = False


def interpreter_of(text: str) -> str | None:
    """The language that a script's first line names, such as `python`."""
    interpreter = _INTERPRETER.match(text)
    return interpreter[1].replace("node", "javascript") if interpreter else None


def by_grammar(language: str, text: str) -> Iterator[RawComment]:
    """The comments of a text in a language that has a grammar."""
    from tree_sitter import QueryCursor

    source = text.encode("utf-8", "replace")
    nodes = QueryCursor(_query(language)).captures(syntax_tree(language, source).root_node).get("found", [])
    line, line_start, counted = 1, 0, 0
    for node in sorted(nodes, key=lambda node: node.start_byte):
        start, end = node.start_byte, node.end_byte
        if node.type == "preproc_arg":
            in_macro = _LINE_COMMENT_IN_MACRO.match(source, start, end)
            if not in_macro:
                continue
            start, end = in_macro.span(1)
        line += source.count(b"\n", counted, start)
        line_start, counted = max(line_start, source.rfind(b"\n", counted, start) + 1), start
        follows_code = not _INDENTATION.fullmatch(source, line_start, start)
        is_docstring = node.type == "string"
        if is_docstring and (follows_code or not _TRIPLE_QUOTE.match(source, start)):
            continue
        if start == 0 and source.startswith(b"#!"):
            continue
        found = source[start:end].decode("utf-8", "replace")
        # One node may stand for a whole run of Python's comments.
        for offset, comment in enumerate(found.split("\n") if found.startswith("#") else [found]):
            if comment.strip():
                yield RawComment(line + offset, comment.lstrip(), follows_code, is_docstring)


@cache
def _query(language: str) -> "Query":
    from tree_sitter import Query

    return Query(grammar(language), _QUERIES.get(language, _ONE_KIND))


def by_lexer(path: str, text: str, deadline: Deadline) -> Iterator[RawComment]:
    """The comments of a text in any language that Pygments knows by its file's name or its first line."""
    from pygments.token import Comment, String, Text, is_token_subtype

    # Data files can be huge and seldom hold a comment, which is quicker to see than to lex.
    if extension_of(path) == "json" and not _JSON_COMMENT.search(text):
        return
    lexer = _lexer_for(path, text)
    if lexer is None:
        return
    directives = (Comment.Preproc, Comment.PreprocFile, Comment.Hashbang)
    is_comment = cache(lambda token: (token in Comment or token in String.Doc) and token not in directives)
    line, last_code_line = 1, 0
    # A lexer may give one comment as several tokens.
    pieces: list[str] = []
    is_docstring = False
    tokens = chain(lexer.get_tokens_unprocessed(text), [(0, Text, "")])
    for count, (_, token, value) in enumerate(tokens):
        if count % _TOKENS_BETWEEN_CHECKS == _TOKENS_BETWEEN_CHECKS - 1:
            deadline.check()
        if is_comment(token):
            pieces.append(value)
            is_docstring = is_token_subtype(token, String.Doc)
            continue
        if pieces:
            raw = "".join(pieces)
            yield RawComment(line, raw, last_code_line == line, is_docstring)
            line += raw.count("\n")
            pieces = []
        if value.strip():
            last_code_line = line + value.rstrip().count("\n")
        line += value.count("\n")


def has_lexer(path: str, text: str) -> bool:
    """Whether `by_lexer` knows the language of a file. Plain text is none."""
    lexer = _lexer_for(path, text)
    return lexer is not None and "text" not in lexer.aliases


def _lexer_for(path: str, text: str) -> "Lexer | None":
    from pygments import lexers
    from pygments.util import ClassNotFound

    named = _LEXER_NAMES.get(extension_of(path)) or interpreter_of(text)
    names = [named] if named else _lexers_claiming(name_of(path))
    try:
        if len(names) > 1:
            return lexers.get_lexer_for_filename(name_of(path))
        return lexers.get_lexer_by_name(names[0]) if names else None
    except ClassNotFound:
        return None


def _lexers_claiming(file_name: str) -> list[str]:
    """The lexers that claim a file's name or extension. Pygments' own search first compiles 900 patterns."""
    plain, with_wildcards = _claims()
    if names := plain.get(file_name, set()) | plain.get(f"*.{file_name.rpartition('.')[2]}", set()):
        return sorted(names)
    return sorted({name for claim, names in with_wildcards.items() if fnmatchcase(file_name, claim) for name in names})


@cache
def _claims() -> tuple[dict[str, set[str]], dict[str, set[str]]]:
    """The lexers by each name or simple extension that they claim, and by each other pattern."""
    from pygments.lexers import get_all_lexers

    plain: dict[str, set[str]] = {}
    with_wildcards: dict[str, set[str]] = {}
    for _, aliases, claims, _ in get_all_lexers(False):
        for claim in claims:
            (plain if _PLAIN_CLAIM.fullmatch(claim) else with_wildcards).setdefault(claim, set()).update(aliases[:1])
    return plain, with_wildcards
