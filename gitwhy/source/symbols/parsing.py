"""The definitions in source code that has a grammar."""

from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from gitwhy.source.grammars import grammar, syntax_tree
from gitwhy.source.symbols import nodes
from gitwhy.source.symbols.cutting import Captured, CommentOrAnnotation, DefinitionCutter
from gitwhy.source.symbols.queries import QUERIES
from gitwhy.source.symbols.symbol import Definition, SymbolKind

if TYPE_CHECKING:
    from tree_sitter import Node, Query

_ROLES = frozenset(("function", "method", "class", "type", "constant", "module", "scope", "prototype"))
_CALLABLE = ("function", "method")
_HOLDING_METHODS = ("class", "type", "scope")
# Each definition holds a copy of the text inside it, so the cost of nesting needs a bound.
_DEEPEST = 16


def parse_definitions(language: str, source: bytes) -> list[Definition]:
    """Returns the definitions in UTF-8 source, in order. Around a syntax error, those that can be made out."""
    from tree_sitter import QueryCursor

    matches = QueryCursor(_query(language)).matches(syntax_tree(language, source).root_node)
    remarks: list[CommentOrAnnotation] = []
    found: dict[int, Captured] = {}
    for _, captures in sorted(matches, key=lambda match: match[0]):
        if remark := captures.get("comment") or captures.get("annotation"):
            node = remark[0]
            remarks.append(CommentOrAnnotation(node.start_byte, node.end_byte, "comment" in captures))
        elif each := _found(captures):
            # A function that is bound to one name and has another of its own is one symbol.
            found.setdefault(each.value.id if each.role in _CALLABLE else -each.name_node.id, each)
    by_name = {each.name_node.id: each for each in reversed(found.values())}
    cutter = DefinitionCutter(language, source, sorted(remarks))
    in_order = sorted(by_name.values(), key=lambda each: (each.node.start_byte, -each.node.end_byte))
    return [cutter.definition(each, name, kind) for each, name, kind in _qualified(language, in_order)]


@cache
def _query(language: str) -> "Query":
    from tree_sitter import Query

    return _compiled(language, QUERIES[language]) or Query(
        grammar(language), "\n".join(line for line in QUERIES[language].split("\n") if _compiled(language, line))
    )


def _compiled(language: str, patterns: str) -> "Query | None":
    """Returns None if the installed release of the grammar lacks a kind of node that the patterns name."""
    from tree_sitter import Query, QueryError

    try:
        return Query(grammar(language), patterns)
    except QueryError:
        return None


def _found(captures: dict[str, list["Node"]]) -> Captured | None:
    (role,) = _ROLES.intersection(captures)
    node = captures[role][0]
    if "declarator" in captures:
        name_node, parameters = nodes.declared(captures["declarator"][0])
        if role == "prototype" and parameters is None:
            return None
    else:
        name_node, parameters = captures["name"][0], None
    name = ".".join(nodes.plain_name(nodes.text_of(part)) for part in (*captures.get("owner", ()), name_node))
    return Captured(role, name, node, name_node, captures.get("value", [node])[0], parameters) if name else None


def _qualified(language: str, found: list[Captured]) -> Iterator[tuple[Captured, str, SymbolKind]]:
    """Yields each symbol with its whole name and its kind, and leaves out local variables."""
    around: list[tuple[Captured, str]] = []
    for each in found:
        while around and not _encloses(around[-1][0].node, each.node):
            around.pop()
        owner, prefix = around[-1] if around else (None, "")
        if len(around) >= _DEEPEST or _is_local(each, owner):
            continue
        if not _lends_no_name(language, each):
            around.append((each, f"{prefix}{each.name}."))
        if each.role != "scope":
            yield each, prefix + each.name, _kind(language, each, owner)


def _encloses(outer: "Node", inner: "Node") -> bool:
    return inner.end_byte <= outer.end_byte and outer != inner


def _lends_no_name(language: str, found: Captured) -> bool:
    """What a C type holds, such as the members of an enumeration, is known by its own name."""
    return language == "c" and found.role == "type"


def _is_local(found: Captured, owner: Captured | None) -> bool:
    if found.role not in ("constant", "prototype"):
        return False
    if owner is not None and owner.role in (*_CALLABLE, "constant"):
        return True
    if found.node.type != "variable_declarator" or found.name.isupper():
        return False
    # A script's callbacks have no name, so only the tree tells that a variable lies in one.
    declaration = found.node.parent
    block = declaration and nodes.outermost(declaration).parent
    return block is not None and block.type != "program" and (owner is None or owner.role != "module")


def _kind(language: str, found: Captured, owner: Captured | None) -> SymbolKind:
    if found.role not in ("function", "prototype"):
        return SymbolKind(found.role)
    is_member = owner is not None and (owner.role in _HOLDING_METHODS or language == "ruby")
    return SymbolKind.METHOD if is_member or "." in found.name else SymbolKind.FUNCTION
