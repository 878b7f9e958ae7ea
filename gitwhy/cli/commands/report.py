"""`git why report`."""

import os

import click

from gitwhy.cli.output import at_option, json_option, show
from gitwhy.cli.progress import progress_line
from gitwhy.context.opening import open_repository
from gitwhy.errors import GitWhyError
from gitwhy.git.worktree import replace_file
from gitwhy.report.page import render


@click.command()
@click.option("-o", "--output", required=True, metavar="FILE", help="Where to write the page.")
@click.option("--untracked", is_flag=True, help="Also include the records that git doesn't track.")
@at_option
@json_option
def command(output: str, untracked: bool, at: str | None, as_json: bool) -> None:
    """Write one HTML page that works offline: every record in full, a search, and a map from files to records."""
    if os.path.exists(output) and not os.path.isfile(output):
        raise GitWhyError(f"{output} is not a plain file", "name a file, as in -o why.html")
    with progress_line() as progress:
        page = open_repository(lambda repo: render(repo, at, untracked=untracked), timeout=None, progress=progress)
    replace_file(os.path.abspath(output), page.encode())
    show({"file": output}, as_json, lambda result: [f"Wrote {result['file']}"])
