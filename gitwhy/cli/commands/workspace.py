"""`git why workspace`."""

import click

from gitwhy.cli.output import json_option, show
from gitwhy.git.registry import register, registered, unregister


@click.group()
def command() -> None:
    """The repositories that --repo all searches beside the current one, kept in your git config."""


@command.command()
@click.argument("path")
@click.option("--name", metavar="NAME", help="What --repo calls it; its folder's name by default.")
@json_option
def add(path: str, name: str | None, as_json: bool) -> None:
    """Add the repository at PATH."""
    name = register(path, name)
    show({"name": name, "path": registered()[name]}, as_json, lambda added: [f"Added {added['name']}: {added['path']}"])


@command.command()
@click.argument("name", default=".")
@json_option
def remove(name: str, as_json: bool) -> None:
    """Remove a repository by its name or path; the current one by default."""
    show({"name": unregister(name)}, as_json, lambda removed: [f"Removed {removed['name']}"])


@command.command("list")
@json_option
def list_(as_json: bool) -> None:
    """List the repositories."""
    rows = [{"name": name, "path": path} for name, path in registered().items()]
    show({"repositories": rows}, as_json, _listed)


def _listed(result: dict[str, list[dict[str, str]]]) -> list[str]:
    if not result["repositories"]:
        return ["The workspace is empty; add to it with `git why workspace add PATH`."]
    return [f"{row['name']}  {row['path']}" for row in result["repositories"]]
