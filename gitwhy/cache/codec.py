"""Converts named tuples to JSON and back, using their annotations. Unlike unpickling, this runs no stored code."""

import hashlib
import json
from collections.abc import Callable, Collection, Set
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, Union, cast, get_args, get_origin

T = TypeVar("T")
_Builder = Callable[[Any], Any]
_DIGEST_DIGITS = 32


def _as_key(value: Any) -> object:
    """Returns what stands in a key for an argument that JSON can't hold."""
    if isinstance(value, bytes):
        return hashlib.sha256(value).hexdigest()
    return sorted(value) if isinstance(value, Set) else value.cache_key


def _as_json(value: range) -> list[int]:
    return [value.start, value.stop]


_VALUES = json.JSONEncoder(separators=(",", ":"), check_circular=False, default=_as_json)
_KEYS = json.JSONEncoder(separators=(",", ":"), check_circular=False, default=_as_key)


def digest(value: object) -> str:
    """Returns a short text that differs for any other value."""
    return hashlib.sha256(_KEYS.encode(value).encode()).hexdigest()[:_DIGEST_DIGITS]


def dump(value: object) -> bytes:
    """Returns a value as compact JSON, or bytes as they are."""
    return value if isinstance(value, bytes) else _VALUES.encode(value).encode()


def load(kind: type[T], text: bytes) -> T:
    """The value of that type which `dump` made these bytes from."""
    if kind is bytes:
        return cast(T, text)
    build = _builder(cast(Any, kind))
    value = json.loads(text)
    return cast(T, build(value) if build else value)


@cache
def _builder(kind: Any) -> _Builder | None:
    """Returns a function that turns a JSON value into this type, or None if it is one already."""
    origin, arguments = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        present = _builder(next(argument for argument in arguments if argument is not NoneType))
        return (lambda value: None if value is None else present(value)) if present else None
    if kind is range:
        return lambda ends: range(*ends)
    if origin is dict:
        entry = _builder(arguments[1])
        return (lambda value: {key: entry(each) for key, each in value.items()}) if entry else None
    if origin is list or (origin is tuple and arguments[-1] is Ellipsis):
        item = _builder(arguments[0])
        return (lambda value: origin(map(item, value))) if item else origin
    if origin is tuple or hasattr(kind, "_fields"):
        return _tuple_builder(origin or kind, arguments or kind.__annotations__.values())
    if isinstance(kind, type) and issubclass(kind, Enum):
        return {member.value: member for member in kind}.__getitem__
    return None


def _tuple_builder(kind: Any, field_kinds: Collection[Any]) -> _Builder:
    """Returns a function that builds a tuple, converting only the fields that need it."""
    to_build = [(position, build) for position, build in enumerate(map(_builder, field_kinds)) if build]

    def build_tuple(fields: list[Any]) -> Any:
        if len(fields) != len(field_kinds):
            raise ValueError(f"{len(fields)} fields were stored for a {kind.__name__} of {len(field_kinds)}")
        for position, build in to_build:
            fields[position] = build(fields[position])
        return tuple.__new__(kind, fields)

    return build_tuple
