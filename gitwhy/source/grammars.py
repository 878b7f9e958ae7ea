"""The languages that tree-sitter parses here. Each grammar is a wheel of its own, loaded when a file needs it."""

import re
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from gitwhy.text.filenames import extension_of

if TYPE_CHECKING:
    from tree_sitter import Language, Tree

_EXTENSIONS_OF = {
    "c": ("c",),
    "c_sharp": ("cs",),
    # A header may be either language, and the C++ grammar reads both.
    "cpp": ("cc", "cpp", "cxx", "h", "hh", "hpp", "hxx", "ino"),
    "go": ("go",),
    "java": ("java",),
    "javascript": ("cjs", "js", "jsx", "mjs"),
    "kotlin": ("kt", "kts"),
    "php": ("php",),
    "python": ("py", "pyi"),
    "ruby": ("rb",),
    "rust": ("rs",),
    "tsx": ("tsx",),
    "typescript": ("cts", "mts", "ts"),
}
_LANGUAGE_OF = {extension: language for language, extensions in _EXTENSIONS_OF.items() for extension in extensions}
EXTENSIONS = tuple(sorted(_LANGUAGE_OF))
"""The extensions of the files that have a grammar."""
# The wheels that hold several grammars, with the function that gives the one meant.
_SHARED_WHEELS = {
    "php": ("php", "language_php"),
    "tsx": ("typescript", "language_tsx"),
    "typescript": ("typescript", "language_typescript"),
}
# In a block, Python's grammar reads on to the next statement from each comment, which is quadratic in a run of them.
_COMMENT_LINES = re.compile(rb"\n[ \t]*+#.*+(?:\n\s*+#.*+)++")
_LONGEST_RUN_OF_COMMENTS = 50
_LONE_CARRIAGE_RETURN = re.compile(rb"\r(?!\r?\n)")
_ENDING_LINES_ONLY_AT_LINE_FEEDS = ("go", "ruby", "rust")


def language_of(path: str) -> str | None:
    """The name of the grammar for a file, or None if there is none."""
    return _LANGUAGE_OF.get(extension_of(path))


def has_grammar(language: str) -> bool:
    """Whether a language of this name is among those that are parsed."""
    return language in _EXTENSIONS_OF


@cache
def grammar(language: str) -> "Language":
    """Loads the grammar of a language that `language_of` named."""
    from tree_sitter import Language

    wheel, function = _SHARED_WHEELS.get(language, (language, "language"))
    return Language(getattr(import_module(f"tree_sitter_{wheel}"), function)())


def syntax_tree(language: str, source: bytes) -> "Tree":
    """Parses UTF-8 source. Code that doesn't parse gives a tree with error nodes, never an exception.

    Go by the nodes' bytes, not by their rows: a long run of Python comments is parsed as one line, and most
    languages end a line at a lone carriage return, where git does not.
    """
    from tree_sitter import Parser

    if language not in _ENDING_LINES_ONLY_AT_LINE_FEEDS:
        source = _LONE_CARRIAGE_RETURN.sub(b"\n", source)
    if language == "python":
        source = _COMMENT_LINES.sub(_on_one_line_if_long, source)
    return Parser(grammar(language)).parse(source)


def _on_one_line_if_long(comments: re.Match[bytes]) -> bytes:
    is_long = comments[0].count(b"\n") > _LONGEST_RUN_OF_COMMENTS
    return b"\n" + comments[0][1:].replace(b"\n", b" ") if is_long else comments[0]
