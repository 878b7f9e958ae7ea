"""Prints a result: as JSON, or as text without control characters, with colour and a pager on a terminal."""

import json
import os
import shutil
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar, cast

import click

from gitwhy.git.pager import page
from gitwhy.text.inert import inert, inert_json, inert_line, without_log_commands

T = TypeVar("T")
_WARNINGS = 3
_WHOLE_TEXTS = ("text", "text_diff")

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON and nothing else.")
at_option = click.option("--at", metavar="REV", help="Answer as of this revision.")


def show(
    result: T, as_json: bool, view: Callable[[T], Iterable[str]], *, compact: bool = False, for_runner: bool = False
) -> None:
    """Prints a result as JSON, or as the lines that `view` makes of it, and then its last few warnings.

    Only a view that is `for_runner` can print commands to a CI runner.
    """
    if as_json:
        print_json(result, compact=compact)
        return
    text = "\n".join(view(cast(T, made_inert(result))))
    _print(text if for_runner else without_log_commands(text))
    print_warnings(result.get("warnings", []) if isinstance(result, Mapping) else [])


def print_warnings(warnings: Sequence[str]) -> None:
    """Prints the last few warnings on standard error."""
    # Those about this answer come last, and matter more than those about some other record.
    for warning in warnings[-_WARNINGS:]:
        click.echo(without_log_commands(f"Warning: {inert_line(warning)}"), err=True)
    if warnings[:-_WARNINGS]:
        click.echo(f"Warning: and {len(warnings) - _WARNINGS} more, which `git why doctor` lists", err=True)


def print_json(result: object, *, compact: bool = False) -> None:
    """Prints a result as JSON in which nothing acts on a terminal or a CI runner."""
    _echo(inert_json(json.dumps(result, ensure_ascii=False, indent=None if compact else 2)))


def made_inert(value: Any, key: str = "") -> Any:
    """A result with all its text made safe to print. It is done to the whole, so that no view can forget a field."""
    if isinstance(value, str):
        return inert(value) if key in _WHOLE_TEXTS else inert_line(value)
    if isinstance(value, Mapping):
        return {inert_line(name): made_inert(each, name) for name, each in value.items()}
    return [made_inert(each) for each in value] if isinstance(value, list | tuple) else value


def _print(text: str) -> None:
    terminal = sys.stdout.isatty()
    if not terminal or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        text = click.unstyle(text)
    is_long = terminal and text.count("\n") >= shutil.get_terminal_size().lines
    if not (is_long and page(text + "\n")):
        _echo(text)


def _echo(text: str) -> None:
    try:
        click.echo(text)
    except BrokenPipeError:
        # The reader has what it wanted, as after `| head`. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
