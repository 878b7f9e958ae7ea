"""`git why mcp`."""

import click

from gitwhy.errors import GitWhyError


@click.command()
def command() -> None:
    """Serve the read-only MCP tools over stdio, for the repository in the current folder."""
    try:
        from gitwhy.mcp import serve
    except ImportError as error:
        raise GitWhyError(
            f"the mcp extra is not installed ({error})", 'run `pip install ".[mcp]"` in the gitwhy clone'
        ) from None
    serve()
