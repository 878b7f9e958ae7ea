"""What differs between two versions of a symbol."""

from gitwhy.source.symbols.symbol import short_name
from gitwhy.source.tokens import SourceText, Token, TokenKind
from gitwhy.tracing.diffs import diff
from gitwhy.tracing.symbols.changes import Aspect
from gitwhy.tracing.symbols.definitions import Placed
from gitwhy.tracing.symbols.likeness import tokens_in

_COMMENT_SIGNS = (b"*", b"/", b"//", b"#")


def aspects_between(old: Placed, new: Placed, *, changed_owner: bool = False) -> tuple[Aspect, ...]:
    """Returns what changed from one version to the next. Formatting counts only if the text changed in no other way."""
    differs = {Aspect.RENAMED: short_name(old.definition.name) != short_name(new.definition.name)}
    if old.parts != new.parts:
        differs[Aspect.BODY] = _body(old) != _body(new) or _is_respaced(old, new)
        differs[Aspect.SIGNATURE] = _signature(old) != _signature(new)
        differs[Aspect.DOC] = _doc(old) != _doc(new)
        differs[Aspect.FORMAT] = not any(differs.values())
    differs[Aspect.MOVED] = changed_owner or old.path != new.path
    return tuple(aspect for aspect in Aspect if differs.get(aspect))


def _body(symbol: Placed) -> bytes:
    """A new name is no new body where a function calls itself."""
    return _unformatted(tokens_in(symbol.path, symbol.definition.body), [short_name(symbol.definition.name)])


def _signature(symbol: Placed) -> bytes:
    return _unformatted(_head(symbol), symbol.definition.name.split("."))


def _head(symbol: Placed) -> list[Token]:
    return tokens_in(symbol.path, f"{symbol.definition.annotations}\n{symbol.definition.signature}")


def _doc(symbol: Placed) -> list[bytes]:
    """Returns the words of its docstring and of all its comments."""
    definition = symbol.definition
    inside = [*_head(symbol), *tokens_in(symbol.path, definition.body)]
    tokens = tokens_in(symbol.path, f"{definition.comment}\n{definition.docstring}")
    tokens = tokens + [token for token in inside if token.kind is TokenKind.COMMENT]
    return [token.text.replace(b"'", b'"') for token in tokens if token.text not in _COMMENT_SIGNS]


def _unformatted(tokens: list[Token], own_names: list[str]) -> bytes:
    """Returns code with one kind of quotes, and without its comments, its trailing commas and the symbol's names."""
    names = [name.encode() for name in own_names]
    kept = (each for each in tokens if each.kind is not TokenKind.COMMENT and each.text not in names)
    text = b"".join(token.space + token.text for token in kept).replace(b"'", b'"')
    for bracket in (b")", b"]", b"}"):
        text = text.replace(b"," + bracket, bracket)
    return text


def _is_respaced(old: Placed, new: Placed) -> bool:
    return bool(diff(SourceText(old.path, old.text), SourceText(new.path, new.text)).respaced)
