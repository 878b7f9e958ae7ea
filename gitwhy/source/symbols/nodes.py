"""Finding a definition's name, body and extent among the nodes of a syntax tree."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tree_sitter import Node

# Declarations that may list several definitions.
_LISTS = {"const_declaration", "lexical_declaration", "type_declaration", "var_declaration", "variable_declaration"}
# Nodes that add a keyword, a decorator or a semicolon to the definition inside them.
_WRAPPERS = _LISTS | {
    "ambient_declaration", "decorated_definition", "export_statement", "expression_statement", "template_declaration",
}  # fmt: skip
_BODY_FIELDS = ("body", "accessors", "value", "right")
# The grammars of Kotlin and Go give these no field.
_BODY_TYPES = frozenset(("function_body", "class_body", "enum_class_body", "block", "struct_type", "interface_type"))
_UNNAMED_DECLARATORS = frozenset(("reference_declarator", "parenthesized_declarator", "attributed_declarator"))
_NOT_PART_OF_A_NAME = re.compile(
    r"""
      (?<=\w) \s* [<\[] .* [>\]]                          # type arguments: Stack<T>, List[T]
    | ^ (?: module\. )? exports\. | ^ this\.              # what a script's function is assigned to
    | \.prototype \b
    | ^ [&*] \s* (?: '\w+ \s+ )? (?: mut \s+ )? (?=\w)    # a pointer or reference to the owner: *Stack, &'a mut Stack
    | ["']
    """,
    re.VERBOSE | re.DOTALL,
)


def text_of(node: "Node") -> str:
    """Returns a node's source. The parser was given UTF-8."""
    return (node.text or b"").decode("utf-8", "replace")


def plain_name(written: str) -> str:
    """Returns a name as symbols have it: `Stack<T>::push` is `Stack.push`."""
    if written.isidentifier():
        return written
    owner, operator, sign = written.partition("operator")
    if sign[:1].isalnum() or sign.startswith("_"):
        owner, operator, sign = written, "", ""
    parts = (_NOT_PART_OF_A_NAME.sub("", part.strip()) for part in owner.split("::"))
    return (".".join(parts) + operator + " ".join(sign.split())).lstrip(".")


def declared(declarator: "Node") -> tuple["Node", "Node | None"]:
    """Returns the name inside a C declarator, and its parameters if it declares a function."""
    parameters = None
    while True:
        inner = declarator.child_by_field_name("declarator")
        if inner is None and declarator.type in _UNNAMED_DECLARATORS and declarator.named_child_count:
            inner = declarator.named_children[0]
        if inner is None:
            return declarator, parameters
        if declarator.type == "function_declarator":
            parameters = declarator.child_by_field_name("parameters")
        elif declarator.type == "pointer_declarator":
            # In `int (*handler)(void)` the name is a pointer's, not a function's.
            parameters = None
        declarator = inner


def outermost(node: "Node") -> "Node":
    """Returns the definition with what only wraps it, such as `export const`. A group of several is no wrapper."""
    while (parent := node.parent) is not None and parent.type in _WRAPPERS:
        if parent.type in _LISTS and parent.named_child_count > 1:
            break
        node = parent
    return node


def body_of(node: "Node") -> "Node | None":
    """Returns the body of a function or type, or the value of a constant."""
    for field in _BODY_FIELDS:
        if (body := node.child_by_field_name(field)) is not None:
            return body
    return next((child for child in node.named_children if child.type in _BODY_TYPES), None)


def parameters_of(node: "Node") -> "Node | None":
    """Returns a function's list of parameters."""
    listed = node.child_by_field_name("parameters")
    return listed or next((child for child in node.named_children if child.type == "function_value_parameters"), None)


def docstring_of(body: "Node") -> "Node | None":
    """Returns the string that opens a block of Python."""
    first = body.named_child(0) if body.type == "block" and body.named_child_count else None
    if first is None or first.type != "expression_statement" or first.named_child_count != 1:
        return None
    return first if first.named_children[0].type == "string" else None
