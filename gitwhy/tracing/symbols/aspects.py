"""What differs between two versions of a symbol."""

import re

from gitwhy.source.symbols.symbol import short_name
from gitwhy.source.tokens import SourceText, Token, TokenKind
from gitwhy.text.filenames import extension_of
from gitwhy.tracing.diffs import diff
from gitwhy.tracing.restyling import could_be_restyled
from gitwhy.tracing.symbols.changes import Aspect
from gitwhy.tracing.symbols.definitions import Placed
from gitwhy.tracing.symbols.likeness import tokens_in

_COMMENT_SIGNS = (b"*", b"/", b"//", b"#")
_TRAILING_COMMA = re.compile(rb", (?=[)\]}])")


def aspects_between(
    old: Placed, new: Placed, *, changed_owner: bool = False, says_it_restyles: bool = False
) -> tuple[Aspect, ...]:
    """Returns what changed from one version to the next. Formatting counts only if the text changed in no other way."""
    differs = {Aspect.RENAMED: short_name(old.definition.name) != short_name(new.definition.name)}
    if old.parts != new.parts:
        differs[Aspect.BODY] = _has_another_body(old, new, says_it_restyles=says_it_restyles)
        differs[Aspect.SIGNATURE] = _signature(old) != _signature(new)
        differs[Aspect.DOC] = _doc(old) != _doc(new)
        differs[Aspect.FORMAT] = not any(differs.values())
    differs[Aspect.MOVED] = changed_owner or old.path != new.path
    return tuple(aspect for aspect in Aspect if differs.get(aspect))


def _body(symbol: Placed) -> bytes:
    """A new name is no new body where a function calls itself."""
    return _unformatted(
        tokens_in(symbol.path, symbol.definition.body), [short_name(symbol.definition.name)], symbol.path
    )


def _signature(symbol: Placed) -> bytes:
    return _unformatted(_head(symbol), symbol.definition.name.split("."), symbol.path)


def _head(symbol: Placed) -> list[Token]:
    return tokens_in(symbol.path, f"{symbol.definition.annotations}\n{symbol.definition.signature}")


def _doc(symbol: Placed) -> list[bytes]:
    """Returns the words of its docstring and of all its comments."""
    definition = symbol.definition
    inside = [*_head(symbol), *tokens_in(symbol.path, definition.body)]
    tokens = tokens_in(symbol.path, f"{definition.comment}\n{definition.docstring}")
    tokens = tokens + [token for token in inside if token.kind is TokenKind.COMMENT]
    return [token.text.replace(b"'", b'"') for token in tokens if token.text not in _COMMENT_SIGNS]


def _unformatted(tokens: list[Token], own_names: list[str], path: str) -> bytes:
    """Returns code with one kind of quotes, and without comments, semicolons, trailing commas and its own names."""
    names = [name.encode() for name in own_names]
    kept = (each for each in tokens if each.kind is not TokenKind.COMMENT and each.text not in names)
    text = b" ".join(filter(None, map(_plain, kept))).replace(b"'", b'"')
    if extension_of(path) == "php":
        # There, `array(1)` is `[1]`.
        text = text.replace(b"[", b"(").replace(b"]", b")")
    return _TRAILING_COMMA.sub(b"", text)


def _plain(token: Token) -> bytes:
    if token.kind is TokenKind.PUNCTUATION and (token.text == b";" or token.text.isalpha()):
        return b""
    return token.key if token.kind is TokenKind.VALUE else token.space + token.text


def _has_another_body(old: Placed, new: Placed, *, says_it_restyles: bool) -> bool:
    before, after = SourceText(old.path, old.text), SourceText(new.path, new.text)
    lines = diff(before, after)
    if lines.respaced or _body(old) == _body(new):
        return bool(lines.respaced)
    sides = [before.lines[line] for hunk in lines.edited for line in hunk.old]
    sides += [after.lines[line] for hunk in lines.edited for line in hunk.new]
    if sum(bool(line.strip()) for line in sides) == 2 * len(lines.restyled):
        return False
    return not (says_it_restyles and could_be_restyled(before.all_tokens(), after.all_tokens()))
