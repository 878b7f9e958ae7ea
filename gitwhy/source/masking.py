"""A file's text with its comments blanked, so that every other character keeps its line and column."""

import re
from itertools import accumulate

from gitwhy.deadline import Deadline
from gitwhy.source.comment_finders import by_grammar, by_lexer, has_lexer, interpreter_of
from gitwhy.source.grammars import has_grammar, language_of
from gitwhy.text.filenames import is_document

_NOT_A_LINE_END = re.compile(r"[^\n]")
# Where the language isn't known, and in a document, only these are taken for comments.
_PLAIN_COMMENT = re.compile(r"(?m)^[ \t]*(?:#|//|--|;)[ \t].*|[ \t](?:#|//|--|;)[ \t]*why-allow:.*|<!--.*?-->")
_STRING = re.compile(r"""\s*[A-Za-z]{0,2}["']{3}""")
_HIDDEN_IN_A_DOCUMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.S)


def without_comments(path: str, text: str) -> str:
    """Returns the text, whose lines end in line feeds, with spaces in place of its comments and docstrings."""
    language = language_of(path) or interpreter_of(text)
    if language and has_grammar(language):
        comments = by_grammar(language, text + "\n")
    elif is_document(path) or not has_lexer(path, text):
        usual = _HIDDEN_IN_A_DOCUMENT if is_document(path) else _PLAIN_COMMENT
        return usual.sub(lambda comment: _blank(comment[0]), text)
    else:
        # A lexer takes any string in triple quotes that starts a line for a docstring, even an argument.
        comments = (each for each in by_lexer(path, text + "\n", Deadline(None)) if not _STRING.match(each.text))
    starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    parts, done = [], 0
    for comment in comments:
        words = comment.text.rstrip("\n")
        first, line_end = words.partition("\n")[0], starts[comment.line] - 1
        # The same words may stand in a string earlier on the line, so one that ends the line is taken from there.
        ends_line = text.endswith(first, done, line_end)
        start = line_end - len(first) if ends_line else text.find(words, max(done, starts[comment.line - 1]))
        if start >= done:
            parts += [text[done:start], _blank(words)]
            done = start + len(words)
    return "".join([*parts, text[done:]])


def _blank(text: str) -> str:
    return _NOT_A_LINE_END.sub(" ", text)
