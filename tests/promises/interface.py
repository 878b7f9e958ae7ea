"""Lists what the installed gitwhy offers to programs, one fact on a line. As a script, it prints the list.

A promise is kept if every line that a release printed is still printed. So whatever may grow, such as the choices of
an option or the members of a union, gets a line each.
"""

import asyncio
import inspect
import os
import sys
import types
import typing

import click
from mcp import Client, StdioServerParameters

import gitwhy
from gitwhy.answers import types as answer_types
from gitwhy.cli.main import COMMANDS, load


def interface():
    commands = [("git why", load("ask")), *((f"git why {name}", load(name)) for name in COMMANDS)]
    lines = [line for name, command in commands for line in _command(name, command)]
    return sorted({*lines, *_python(), *_answer_types(), *_mcp()})


def _command(name, command):
    yield f"command `{name}` exists"
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    for parameter in (each for each in command.params if not getattr(each, "hidden", False)):
        spellings = [f"argument {arguments.index(parameter) + 1}"] if parameter in arguments else parameter.opts
        for spelling in spellings:
            yield from (f"command `{name}` {spelling} {fact}" for fact in _parameter(parameter))
    for word, inner in getattr(command, "commands", {}).items():
        yield from _command(f"{name} {word}", inner)


def _parameter(parameter):
    yield "is a flag" if getattr(parameter, "is_flag", False) else "takes a value"
    yield "is required" if parameter.required else "is optional"
    if parameter.multiple or parameter.nargs == -1:
        yield "repeats"
    yield from (f"can be {choice}" for choice in getattr(parameter.type, "choices", ()))


def _python():
    yield from (f"python `gitwhy.{name}` exists" for name in gitwhy.__all__ if hasattr(gitwhy, name))
    for name in ("get_why", "GitWhyError"):
        for place, parameter in enumerate(inspect.signature(getattr(gitwhy, name)).parameters.values(), 1):
            about = f"python `gitwhy.{name}` {parameter.name}"
            if parameter.kind is parameter.POSITIONAL_OR_KEYWORD:
                yield f"{about} can be argument {place}"
            if parameter.kind in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
                yield f"{about} can be given by name"
            if parameter.default is parameter.empty:
                yield f"{about} is required"
            else:
                yield f"{about} defaults to {parameter.default!r}"
            yield from (f"{about} can be {kind}" for kind in _annotated(parameter))
    error = gitwhy.GitWhyError("what happened", "what to do")
    yield f"python `gitwhy.GitWhyError` has message {error.message!r}, hint {error.hint!r} and str {str(error)!r}"
    yield from (f"python `gitwhy.GitWhyError` is a {base.__name__}" for base in type(error).__mro__[1:])


def _annotated(parameter):
    """The members of a parameter's type, which is only text where its module postpones annotations."""
    kind = parameter.annotation
    return kind.split(" | ") if isinstance(kind, str) else _members(kind)


def _answer_types():
    for name, value in vars(answer_types).items():
        if name.startswith("_") or hasattr(typing, name):
            continue
        about = f"type `{name}`"
        if typing.is_typeddict(value):
            for field, kind in typing.get_type_hints(value).items():
                if field in value.__required_keys__:
                    yield f"{about} {field} is always there"
                yield from (f"{about} {field} can be {member}" for member in _members(kind))
        else:
            yield from (f"{about} can be {member}" for member in _members(value))


def _members(kind):
    """The names of the types, or the literal values, that a type is made of."""
    origin, inner = typing.get_origin(kind), typing.get_args(kind)
    if origin is typing.Literal:
        return [repr(value) for value in inner]
    if origin in (typing.Union, types.UnionType):
        return [member for each in inner for member in _members(each)]
    if origin:
        return [f"{origin.__name__} of {member}" for member in _members(inner[-1])]
    return [getattr(kind, "__name__", repr(kind))]


def _mcp():
    """Asks a real server, as an agent would."""

    async def tools():
        server = StdioServerParameters(command=sys.executable, args=["-P", "-m", "gitwhy", "mcp"], env=dict(os.environ))
        async with Client(server) as client:
            return (await client.list_tools()).tools

    for tool in asyncio.run(tools()):
        yield f"mcp `{tool.name}` has read_only_hint {tool.annotations.read_only_hint}"
        for name, schema in tool.input_schema["properties"].items():
            about = f"mcp `{tool.name}` {name}"
            yield from (f"{about} can be {each['type']}" for each in schema.get("anyOf", [schema]))
            if name in tool.input_schema.get("required", ()):
                yield f"{about} is required"
            else:
                yield f"{about} defaults to {schema.get('default')!r}"


if __name__ == "__main__":
    print("\n".join(interface()))
