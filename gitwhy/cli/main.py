"""The entry point: picks the command, and turns every error into a message."""

import contextlib
import gc
import io
import os
import signal
import sys
from importlib import import_module
from itertools import takewhile
from typing import NoReturn

import click

from gitwhy.cli.errors import print_error
from gitwhy.cli.output import print_json
from gitwhy.errors import GitWhyError

COMMANDS = {
    "decision": "write, accept, withdraw and list decisions",
    "episode": "record and list dated facts about files",
    "review": "what a change violates, and the reasons it removes",
    "report": "write the dashboard and records as one HTML page",
    "discussions": "fetch pull requests and issues, to answer from them",
    "sync": "exchange acceptances with a remote",
    "init": "install the hooks, and make fetch bring acceptances",
    "refresh": "bring the indexes up to date",
    "doctor": "find problems in the records, the events and the clone",
    "workspace": "the repositories that --repo all searches",
    "mcp": "serve answers, briefs and reviews to coding agents",
    "completion": "print a shell completion script",
}
_ERROR = 2
_KILLED_BY_SIGNAL = 128
"""As in a shell, the signal's number is added to this."""
_INTERRUPTED = _KILLED_BY_SIGNAL + signal.SIGINT
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def load(name: str) -> click.Command:
    """Returns a command by its module's name. Only the command that runs is imported."""
    command: click.Command = import_module(f"gitwhy.cli.commands.{name}").command
    return command


def run(args: list[str]) -> int:
    """Runs a command line, given without `git why`, and returns the exit status."""
    name, args = _split_command(args)
    try:
        status = load(name or "ask").main(
            args,
            f"git why {name}".strip(),
            standalone_mode=False,
            windows_expand_args=False,
            help_option_names=["-h", "--help"],
        )
    except click.exceptions.NoArgsIsHelpError as error:
        return _fail(
            args,
            f"`git why {name}` needs a command",
            f"see `{error.ctx.command_path} -h`, or search for the word with `git why -- {name}`",
        )
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "git why"
        as_query = f", or ask it as a question with `git why -- {name} …`" if name else ""
        return _fail(args, error.format_message(), f"see `{command} -h`{as_query}")
    except GitWhyError as error:
        return _fail(args, error.message, error.hint)
    except (click.Abort, KeyboardInterrupt):
        return _INTERRUPTED
    except OSError as error:
        return _fail(args, f"{error.filename or 'a file'}: {error.strerror}", "check permissions and free space")
    return status if isinstance(status, int) else 0


def _split_command(args: list[str]) -> tuple[str, list[str]]:
    """Returns the command's name, which is empty for a question, and its arguments."""
    match args:
        case [name, *rest] if name in COMMANDS:
            return name, rest
        case ["--json", name, *rest] if name in COMMANDS:
            return name, [*rest, "--json"]
    return "", args


def _fail(args: list[str], message: str, hint: str) -> int:
    print_error(message, hint)
    if "--json" in takewhile(lambda each: each != "--", args):
        print_json({"error": {"message": message, "hint": hint}})
    return _ERROR


def main() -> NoReturn:
    """Sets the process up, runs the command line, and exits. Even a bug ends in a message."""
    # A command makes many small objects and almost no cycles, so collecting often is wasted time.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # Leaving through an exception lets running git commands be stopped.
    for name in ("SIGTERM", "SIGHUP"):
        with contextlib.suppress(AttributeError):
            signal.signal(getattr(signal, name), lambda number, _: sys.exit(_KILLED_BY_SIGNAL + number))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        status = run(sys.argv[1:])
    except Exception as error:
        if os.environ.get("GITWHY_TRACEBACK"):
            raise
        status = _fail(
            sys.argv[1:],
            f"git why has a bug: {error!r}",
            "please report it, with what GITWHY_TRACEBACK=1 makes it print",
        )
    # This skips the garbage collection at exit.
    gc.freeze()
    sys.exit(status)
