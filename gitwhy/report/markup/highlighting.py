"""Highlights the code in a record with Pygments."""

from functools import cache
from itertools import groupby
from xml.etree.ElementTree import Element, SubElement

from pygments.lexer import Lexer
from pygments.lexers import find_lexer_class_by_name
from pygments.token import Comment, Generic, Keyword, Name, Number, String
from pygments.util import ClassNotFound

_LONGEST = 10_000
"""A longer block stays plain, since some lexers slow down sharply on long input."""

_CLASSES = (
    (Comment, "comment"),
    (Keyword, "keyword"),
    (Name.Tag, "keyword"),
    (String, "string"),
    (Number, "number"),
    (Generic.Inserted, "added"),
    (Generic.Deleted, "removed"),
)


def highlight(code: Element) -> None:
    """Splits the text of a `code` element that names its language into spans, one for each kind of token."""
    text, classes = code.text or "", code.get("class", "")
    lexer = _lexer(classes.removeprefix("language-").lower()) if classes.startswith("language-") else None
    if not lexer or len(code) or len(text) > _LONGEST:
        return
    tokens = [(_class_of(kind), value) for _, kind, value in lexer.get_tokens_unprocessed(text)]
    if "".join(value for _, value in tokens) != text:
        return
    code.text = ""
    for name, run in groupby(tokens, lambda token: token[0]):
        words = "".join(value for _, value in run)
        if name:
            SubElement(code, "span", {"class": name}).text = words
        elif len(code):
            code[-1].tail = words
        else:
            code.text = words


@cache
def _lexer(language: str) -> Lexer | None:
    try:
        return find_lexer_class_by_name(language)()
    except ClassNotFound:
        return None


@cache
def _class_of(kind: tuple[str, ...]) -> str:
    return next((name for family, name in _CLASSES if kind[: len(family)] == family), "")
