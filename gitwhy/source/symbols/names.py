"""From what a user typed to the symbols that it means."""

import re
from collections.abc import Sequence

from gitwhy.source.symbols.symbol import Symbol, SymbolKind, short_name

_SEPARATOR = re.compile(r"::|->|\\|(?<=\w)#")
_NAME = re.compile(r"[^\W\d][\w$]*(?:\.[^\W\d][\w$]*)*[?!]?")
_UNLIKE_PROSE = re.compile(
    r"""
      _                 # should_strip_auth
    | [a-z0-9][A-Z]     # shouldStripAuth
    | [A-Z]{2}[a-z]{2}  # HTTPAdapter, but not URLs
    | \w\w\.\w\w        # Session.login, but not e.g
    """,
    re.VERBOSE,
)
_LONGEST_NAME = 200
# Mixed case is no such sign in a sentence, since products are spelt so: PostgreSQL, gRPC.
_SIGNS_OF_CODE = ("_", "()", "::", "`")


def dotted(typed: str) -> str:
    """Returns a typed name as symbols have it: `Session::login()` and `Session#login` are `Session.login`."""
    return _SEPARATOR.sub(".", typed.strip().removesuffix("()")).lstrip(".")


def could_be_name(query: str) -> bool:
    """Returns whether a query is one word that a symbol could be called, as `login` is."""
    return len(query) <= _LONGEST_NAME and bool(_NAME.fullmatch(dotted(query)))


def looks_like_name(query: str) -> bool:
    """Returns whether a query is written as only code is, like `strip_auth`, `stripAuth`, `a::b` or `login()`."""
    return could_be_name(query) and (dotted(query) != query.strip() or bool(_UNLIKE_PROSE.search(query)))


def name_in(query: str) -> str | None:
    """Returns the query if it could be a name, or else its first word that is unmistakably one."""
    if could_be_name(query):
        return query.strip()
    for word in query.split():
        name = word.strip("`'\",.?:")
        if could_be_name(name) and any(sign in word for sign in _SIGNS_OF_CODE):
            return name
    return None


def answers_to(name: str, wanted: str) -> bool:
    """Returns whether a qualified name is the dotted name `wanted`, or ends with it."""
    return name == wanted or name.endswith("." + wanted)


def named(symbols: Sequence[Symbol], typed: str) -> list[Symbol]:
    """Returns the symbols that a typed name means: one, several if it is ambiguous, or none.

    A whole name beats the end of a longer one, a definition beats its prototype, and a class beats its constructors.
    A section is also found by any word of its heading.
    """
    wanted = dotted(typed)
    found = [symbol for symbol in symbols if symbol.name in (wanted, typed)]
    found = found or [symbol for symbol in symbols if answers_to(symbol.name, wanted)]
    if not found and wanted:
        word = re.compile(rf"(?<![\w-]){re.escape(typed)}(?![\w-])")
        return [symbol for symbol in symbols if symbol.kind == SymbolKind.SECTION and word.search(symbol.signature)]
    constructors = {f"{symbol.name}.{short_name(symbol.name)}" for symbol in found}
    found = [symbol for symbol in found if symbol.name not in constructors]
    found = [symbol for symbol in found if not symbol.is_prototype] or found
    # In `typedef struct point {...} point`, the inner name is no second symbol.
    aliases = {(symbol.start, symbol.end): symbol for symbol in found if symbol.signature.startswith("typedef")}
    return [symbol for symbol in found if aliases.get((symbol.start, symbol.end), symbol) is symbol]


def around(symbols: Sequence[Symbol], start: int, end: int | None = None) -> Symbol | None:
    """Returns the innermost symbol that holds these lines. The comment above a symbol belongs to it."""
    holding = [symbol for symbol in symbols if symbol.top <= start and (end or start) <= symbol.end]
    return min(holding, key=lambda symbol: symbol.end - symbol.top, default=None)


def nearest_names(symbols: Sequence[Symbol], typed: str, most: int = 3) -> list[str]:
    """Returns the qualified names most like one that matched nothing, best first."""
    from difflib import get_close_matches

    wanted = short_name(dotted(typed)).lower()[:_LONGEST_NAME]
    spelled: dict[str, list[str]] = {}
    for symbol in symbols:
        spelled.setdefault(short_name(symbol.name).lower(), []).append(symbol.name)
    close = get_close_matches(wanted, spelled, n=most) + [word for word in spelled if wanted in word]
    return list(dict.fromkeys(name for word in close for name in spelled[word]))[:most]
