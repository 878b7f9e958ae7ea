"""`git why decision`."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

import click

from gitwhy.actions.authoring import new_record
from gitwhy.actions.quoting import QuotedAnswer, answer_to_quote
from gitwhy.actions.recording import RecordingRequest, record
from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.modes import listing
from gitwhy.answers.warning import warnings_of
from gitwhy.cli.commands.check import check
from gitwhy.cli.commands.scope import scope as scope_command
from gitwhy.cli.commands.triage import triage
from gitwhy.cli.output import at_option, json_option, show
from gitwhy.cli.progress import progress_line
from gitwhy.cli.views import records
from gitwhy.cli.views.parts import advice, quoted
from gitwhy.context.opening import open_repository, problems_of
from gitwhy.context.snapshot import snapshot_at
from gitwhy.events.event import Verb
from gitwhy.git.repository import Repository

F = TypeVar("F", bound=Callable[..., Any])
_WHOLE_TREE = ""
_scope_option = click.option(
    "--scope", multiple=True, metavar="PATTERN", help="Add a path or gitignore pattern to its scope; repeatable."
)


def _event_options(function: F) -> F:
    message = click.option("-m", "--message", default="", metavar="WHY", help="The reason, kept with the event.")
    no_edit = click.option(
        "--no-edit", is_flag=True, help="Leave the file as it is. Unless an approver signs, that counts only here."
    )
    return message(no_edit(json_option(function)))


def _read(at: str | None, read: Callable[[Inquiry], Any], paths: Sequence[str] = ()) -> dict[str, Any]:
    """Returns what `read` finds, with the warnings about the records in it or that could bind `paths`."""

    def work(repo: Repository) -> dict[str, Any]:
        inquiry = Inquiry(snapshot_at(repo, at))
        result = dict(read(inquiry))
        warnings = warnings_of(result, problems_of(repo), inquiry.ledger, paths)
        return result | ({"warnings": warnings} if warnings else {})

    with progress_line() as progress:
        return open_repository(work, timeout=None, progress=progress)


@click.group()
def command() -> None:
    """Write, accept, withdraw and list decisions. An ID is a record's id, path or number."""


@command.command()
@click.argument("title", nargs=-1, required=True)
@_scope_option
@click.option(
    "--supersedes", multiple=True, metavar="ID", help="Take over its scope and checks; replace it once accepted."
)
@click.option(
    "--from", "place", metavar="PLACE", help="Quote the reasons for lines, a symbol, a commit or #N; take its files."
)
@json_option
def new(
    title: tuple[str, ...], scope: tuple[str, ...], supersedes: tuple[str, ...], place: str | None, as_json: bool
) -> None:
    """Write a proposed record, in the repository's folder, numbering and template."""
    with progress_line() as progress:
        source = None if place is None else answer_to_quote(place, progress)
    path = new_record(" ".join(title), scope, supersedes, source)
    found = _read(None, lambda inquiry: {"decisions": inquiry.decision_rows(inquiry.ledger.at_each([path]))})
    # A record in an ignored folder is written, but not found.
    row = next(iter(found["decisions"]), {"id": path, "file": path})
    result = {**row, "decisions": found["decisions"]}
    if source and (gaps := list(_gaps(source, row))):
        result["warnings"] = gaps
    show(result, as_json, _written)


def _gaps(source: QuotedAnswer, row: dict[str, Any]) -> Iterator[str]:
    if not source.answer.why:
        yield f"`{source.command}` finds no reason to quote, and the record says so"
    if row.get("scope") == []:
        yield f"{source.typed} has no files today, or too many for a scope; list some in the record"


def _written(row: dict[str, Any]) -> list[str]:
    return [f"Wrote {row['file']}", advice(f"fill it in, then git why decision confirm {quoted(row['id'])}")]


@command.command()
@click.argument("ids", nargs=-1, metavar="ID...")
@_scope_option
@click.option("--unstated", is_flag=True, help="Also confirm every record that states no status.")
@_event_options
def confirm(
    ids: tuple[str, ...], scope: tuple[str, ...], unstated: bool, message: str, no_edit: bool, as_json: bool
) -> None:
    """Accept records or mined candidates, or accept them again."""
    show(
        record(RecordingRequest(Verb.CONFIRM, ids, message, not no_edit, scope, unstated=unstated)),
        as_json,
        records.outcome,
    )


@command.command()
@click.argument("ids", nargs=-1, required=True, metavar="ID...")
@_event_options
def deprecate(ids: tuple[str, ...], message: str, no_edit: bool, as_json: bool) -> None:
    """Withdraw records."""
    show(record(RecordingRequest(Verb.DEPRECATE, ids, message, not no_edit)), as_json, records.outcome)


@command.command()
@click.argument("old")
@click.argument("new")
@_event_options
def supersede(old: str, new: str, message: str, no_edit: bool, as_json: bool) -> None:
    """Replace OLD with NEW, which must be accepted."""
    show(record(RecordingRequest(Verb.SUPERSEDE, [old], message, not no_edit, successor=new)), as_json, records.outcome)


@command.command()
@click.argument("ids", nargs=-1, required=True, metavar="ID...")
@_event_options
def dismiss(ids: tuple[str, ...], message: str, no_edit: bool, as_json: bool) -> None:
    """Turn candidates down."""
    show(record(RecordingRequest(Verb.DISMISS, ids, message, not no_edit)), as_json, records.outcome)


@command.command("list")
@click.option("--mined", is_flag=True, help="Also list the open candidates mined from comments and commits.")
@at_option
@json_option
def list_(mined: bool, at: str | None, as_json: bool) -> None:
    """List every record."""
    show(
        _read(at, lambda inquiry: {"decisions": listing.list_rows(inquiry, mined=mined)}, [_WHOLE_TREE]),
        as_json,
        lambda found: records.listing(found["decisions"]),
    )


@command.command("show")
@click.argument("id")
@at_option
@json_option
def show_(id: str, at: str | None, as_json: bool) -> None:
    """Show a record with its text, its timeline, and what has changed since acceptance."""
    shown: Any = _read(at, lambda inquiry: listing.show(inquiry, id))
    show(shown, as_json, records.shown)


command.add_command(check)
command.add_command(scope_command)
command.add_command(triage)
