"""How an error is shown."""

import click

from gitwhy.text.inert import inert_line, without_log_commands


def print_error(message: str, hint: str) -> None:
    """Prints what happened and what to do, a line each, on standard error."""
    click.echo(without_log_commands(f"Error: {inert_line(message)}\nHint: {inert_line(hint)}"), err=True)
