"""A JSON Schema of the answers, generated from their types."""

from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from gitwhy.answers.types import Answer, ReviewAnswer

_PRIMITIVES = {str: "string", int: "integer", float: "number", bool: "boolean", NoneType: "null"}


def answer_schema() -> dict[str, Any]:
    """It allows fields that it doesn't know, since later releases may add some."""
    definitions: dict[str, Any] = {}
    modes = [_schema(mode, definitions) for mode in (*get_args(Answer), ReviewAnswer)]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "git why answer",
        "oneOf": modes,
        "$defs": dict(sorted(definitions.items())),
    }


def _schema(kind: Any, definitions: dict[str, Any]) -> dict[str, Any]:
    origin, arguments = get_origin(kind), get_args(kind)
    if is_typeddict(kind):
        fields = get_type_hints(kind)
        definitions[kind.__name__] = {
            **({"description": kind.__doc__} if kind.__doc__ else {}),
            "type": "object",
            "properties": {name: _schema(field, definitions) for name, field in fields.items()},
            "required": [name for name in fields if name in kind.__required_keys__],
        }
        return {"$ref": f"#/$defs/{kind.__name__}"}
    if origin is Literal:
        return {"enum": list(arguments)}
    if origin in (Union, UnionType):
        return {"anyOf": [_schema(argument, definitions) for argument in arguments]}
    if origin is list:
        return {"type": "array", "items": _schema(arguments[0], definitions)}
    if origin is dict:
        return {"type": "object", "additionalProperties": _schema(arguments[1], definitions)}
    return {"type": _PRIMITIVES[kind]}
