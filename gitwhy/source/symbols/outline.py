"""The symbols of a file, in any language."""

from gitwhy.errors import UnreadableError
from gitwhy.limits import SOURCE_BYTES, too_large
from gitwhy.source.grammars import language_of
from gitwhy.source.symbols.docs import comment_text, docstring_text
from gitwhy.source.symbols.parsing import parse_definitions
from gitwhy.source.symbols.sections import sections
from gitwhy.source.symbols.symbol import Definition, Symbol
from gitwhy.text.decoding import decode, is_binary


def symbols_of(path: str, content: bytes) -> list[Symbol]:
    """Returns a file's symbols in order, each before those inside it.

    Raises `UnreadableError` for a file that is too large or is not text.
    """
    return [symbol_of(definition) for definition in definitions_of(path, content)]


def definitions_of(path: str, content: bytes) -> list[Definition]:
    """Returns what `symbols_of` does, with each symbol's parts as they are written."""
    if len(content) > SOURCE_BYTES:
        raise UnreadableError(too_large(SOURCE_BYTES))
    text, language = decode(content), language_of(path)
    if is_binary(text):
        raise UnreadableError("it is not text")
    return sections(text) if language is None else parse_definitions(language, text.encode("utf-8", "replace"))


def symbol_of(definition: Definition) -> Symbol:
    """Returns a definition as an answer shows it."""
    signature = " ".join(definition.signature.split()).rstrip(" :;={").replace("( ", "(")
    return Symbol(
        name=definition.name,
        kind=definition.kind,
        start=definition.start,
        end=definition.end,
        signature=signature.replace(", )", ")").replace(" )", ")"),
        doc=docstring_text(definition.docstring) or comment_text(definition.comment),
        top=definition.top,
        is_prototype=definition.is_prototype,
    )
