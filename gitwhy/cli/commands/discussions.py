"""`git why discussions`."""

import contextlib
from collections.abc import Iterator
from datetime import date
from typing import Any

import click

from gitwhy.actions.refresh import index_discussions
from gitwhy.cli.output import json_option, show
from gitwhy.cli.progress import progress_line
from gitwhy.deadline import Deadline
from gitwhy.discussions.fetching import fetch_all
from gitwhy.discussions.forges.address import FetchOptions
from gitwhy.discussions.sharing import SHARED_REF, share
from gitwhy.discussions.status import discussions_status, drop_discussions
from gitwhy.discussions.store import ForgeKind
from gitwhy.discussions.times import in_utc
from gitwhy.errors import GitWhyError
from gitwhy.git.repository import Repository
from gitwhy.text.dates import day_of
from gitwhy.text.words import count


@click.group()
def command() -> None:
    """The project's pull requests and issues. Fetch them once, and answers quote them offline."""


@command.command()
@click.option("--remote", metavar="NAME", help="The remote whose project to fetch: upstream, or else origin.")
@click.option(
    "--forge",
    type=click.Choice([kind.value for kind in ForgeKind]),
    help="The kind of forge, where its host's name doesn't tell. Forgejo is gitea.",
)
@click.option("--api", metavar="URL", help="The root of its REST API, where that is not in the usual place.")
@click.option("--since", metavar="DATE", help="Leave out what last changed before this: 2024-01-31, or today.")
@json_option
def fetch(remote: str | None, forge: str | None, api: str | None, since: str | None, as_json: bool) -> None:
    """Fetch what is new from the forge. A fetch that is stopped carries on next time.

    The clone remembers --remote, --forge and --api, also for a question's --fetch.
    """
    try:
        start = in_utc(date.today().isoformat() if since == "today" else since)
    except (ValueError, OverflowError):
        raise GitWhyError(f'"{since}" is not a date', "give --since one such as 2024-01-31") from None
    try:
        with _repository() as repo:
            fetched = fetch_all(repo, FetchOptions(remote, forge, api), start)
            result = {**fetched._asdict(), **discussions_status(repo)}
    except KeyboardInterrupt:
        click.echo("Stopped. What was fetched is kept, and the same command carries on.", err=True)
        raise
    with progress_line() as progress:
        index_discussions(progress)
    show(result, as_json, _fetch_lines)


@command.command()
@json_option
def status(as_json: bool) -> None:
    """Tell how many threads there are, from where, how recent, and what is left to fetch."""
    with _repository() as repo:
        result = dict(discussions_status(repo))
    show(result, as_json, _status_lines)


@command.command("share")
@json_option
def share_command(as_json: bool) -> None:
    """Push them to the remote that they came from. `git why sync` then brings them to others, with no token."""
    with _repository() as repo:
        result = share(repo)._asdict()
    show(result, as_json, _share_lines)


@command.command()
@json_option
def drop(as_json: bool) -> None:
    """Forget them in this clone. What was shared stays on the remote."""
    with _repository() as repo:
        result = {"dropped": drop_discussions(repo)}
    show(result, as_json, lambda done: ["Dropped the discussions" if done["dropped"] else "There were no discussions"])


@contextlib.contextmanager
def _repository() -> Iterator[Repository]:
    with progress_line() as progress:
        repo = Repository(deadline=Deadline(None, progress))
        with contextlib.closing(repo.git):
            yield repo


def _fetch_lines(result: dict[str, Any]) -> Iterator[str]:
    changed = count(result["changed"], "new or changed thread") if result["changed"] else "nothing new"
    yield f"Fetched {changed}, in {count(result['calls'], 'call')}"
    yield from _status_lines(result)


def _status_lines(status: dict[str, Any]) -> Iterator[str]:
    if "url" not in status:
        yield "No discussions are in this clone. To bring them: git why discussions fetch"
        return
    newest = f", the newest changed on {day_of(status['updated'])}" if status["updated"] else ""
    yield f"{count(status['threads'], 'thread')} from {status['url']}{newest}"
    left = [f"the older {name}" for name in status["unfinished_lists"]]
    if status["unfinished_threads"]:
        left.append(f"the rest of {count(status['unfinished_threads'], 'thread')}")
    if status["since"]:
        left.append(f"threads that last changed before {day_of(status['since'])}")
    if status["fetched"]:
        yield f"Last fetched on {day_of(status['fetched'])}" + ("" if left else ", and nothing was left")
    if left:
        yield f"Left to fetch: {', '.join(left)}. To carry on: git why discussions fetch"
    elif not status["fetched"]:
        yield "They came by --fetch or sync. For all that the forge has now: git why discussions fetch"


def _share_lines(result: dict[str, Any]) -> Iterator[str]:
    threads = count(result["threads"], "thread")
    if result["is_pushed"]:
        yield f"Shared {threads} in {SHARED_REF} on {result['remote']}. Others get them with: git why sync"
    else:
        yield f"{result['remote']} already has these {threads}"
