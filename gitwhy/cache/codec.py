"""Named tuples to JSON and back, led by their annotations. Reading the cache can't run code, as unpickling could."""

import json
from collections.abc import Callable
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, Union, cast, get_args, get_origin

T = TypeVar("T")
_Builder = Callable[[Any], Any]


def dump(value: object) -> str:
    """A value as compact JSON."""
    return json.dumps(value, separators=(",", ":"))


def load(kind: type[T], text: str | bytes) -> T:
    """The value of that type which `dump` made this JSON from."""
    build = _builder(cast(Any, kind))
    value = json.loads(text)
    return cast(T, build(value) if build else value)


def _same(value: Any) -> Any:
    return value


@cache
def _builder(kind: Any) -> _Builder | None:
    """None where JSON's own value is already right."""
    origin, arguments = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        present = _builder(next(argument for argument in arguments if argument is not NoneType))
        return (lambda value: None if value is None else present(value)) if present else None
    if origin is dict:
        entry = _builder(arguments[1])
        return (lambda value: {key: entry(each) for key, each in value.items()}) if entry else None
    if origin is list or (origin is tuple and arguments[-1] is Ellipsis):
        item = _builder(arguments[0])
        return (lambda value: origin(map(item, value))) if item else origin
    if origin is tuple or hasattr(kind, "_fields"):
        parts = [_builder(part) or _same for part in arguments or kind.__annotations__.values()]
        return lambda value: tuple.__new__(
            origin or kind, [part(each) for part, each in zip(parts, value, strict=True)]
        )
    return kind if isinstance(kind, type) and issubclass(kind, Enum) else None
