"""`git why model`."""

import click

from gitwhy.cli.output import json_option, show
from gitwhy.semantic import model_files


@click.group()
def command() -> None:
    """The small sentence model that lets search match meaning as well as words. It needs the semantic extra."""


@command.command()
@json_option
def download(as_json: bool) -> None:
    """Download the model (23 MB) from huggingface.co. Nothing else ever does."""
    model_files.download()
    _report(as_json)


@command.command()
@json_option
def remove(as_json: bool) -> None:
    """Delete the model. Search goes on with keywords."""
    model_files.remove()
    _report(as_json)


@command.command()
@json_option
def status(as_json: bool) -> None:
    """Tell whether search uses the model."""
    _report(as_json)


def _report(as_json: bool) -> None:
    state = {
        "model": model_files.NAME,
        "folder": model_files.folder(),
        "downloaded": model_files.is_downloaded(),
        "in_use": model_files.is_ready(),
    }
    show(state, as_json, _lines)


def _lines(state: dict[str, object]) -> list[str]:
    if not state["in_use"]:
        return ["Search uses keywords only"]
    return [f"Search uses {state['model']}, in {state['folder']}"]
