"""`git why init`."""

from collections.abc import Iterator
from typing import Any

import click

from gitwhy.actions import setup
from gitwhy.cli.output import json_option, show


@click.command()
@click.argument("remote", required=False)
@click.option("--push", is_flag=True, help="Also send the events whenever you push.")
@click.option("--uninstall", is_flag=True, help="Take the hooks and the fetch setting out again. Events stay.")
@json_option
def command(remote: str | None, push: bool, uninstall: bool, as_json: bool) -> None:
    """Install hooks that keep the indexes warm, and make fetching from REMOTE bring acceptances.

    It is safe to repeat, and never needed for asking.
    """
    done = setup.uninstall() if uninstall else setup.init(remote, push=push)
    result = {"hooks": [hook._asdict() for hook in done.hooks], "remotes": done.remotes}
    show(result, as_json, lambda result: _lines(result, uninstall))


def _lines(result: dict[str, Any], uninstall: bool) -> Iterator[str]:
    for hook in result["hooks"]:
        why = f" ({hook['path']}): {hook['reason']}" if hook["reason"] else ""
        yield f"{hook['name']} hook: {hook['state']}{why}"
    brings = "no longer brings" if uninstall else "now brings"
    for remote in result["remotes"]:
        yield f"Fetching from {remote} {brings} acceptances."
    if not result["remotes"] and not uninstall:
        yield "No remote was set up; once there is one, run `git why init REMOTE`."
