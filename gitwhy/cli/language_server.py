"""The `git-why-lsp` program."""

from importlib.metadata import version
from importlib.util import find_spec

import click

from gitwhy.cli.errors import print_error


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--stdio", is_flag=True, expose_value=False, help="Changes nothing; some editors always pass it.")
@click.option("--version", "only_version", is_flag=True, help="Show the version, or fail if the server can't run.")
def main(only_version: bool) -> None:
    """A language server on standard input and output: why a line is there on hover, and broken checks as you type."""
    if find_spec("pygls") is None:
        print_error("the lsp extra is not installed", 'run `pip install ".[lsp]"` in the gitwhy clone')
        raise SystemExit(2)
    if only_version:
        click.echo(f"git-why-lsp {version('gitwhy')}")
        return
    from gitwhy.lsp.server import serve

    serve()
