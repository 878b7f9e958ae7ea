"""`git why decision triage`."""

import sys
from collections.abc import Iterator

import click

from gitwhy.actions.recording import RecordingRequest, record
from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.modes.health import health_answer
from gitwhy.answers.types import DecisionRow
from gitwhy.cli.errors import print_error
from gitwhy.cli.output import json_option, show
from gitwhy.cli.views import records
from gitwhy.cli.views.parts import ruling, wrapped
from gitwhy.context.opening import open_repository
from gitwhy.context.snapshot import Snapshot
from gitwhy.errors import GitWhyError
from gitwhy.events.event import Verb

_INDENT = 4


@click.command()
@json_option
def triage(as_json: bool) -> None:
    """Walk through candidates and stale records: confirm, dismiss or skip each. With --json, list them."""
    health = open_repository(lambda repo: health_answer(Inquiry(Snapshot(repo), full=True)), timeout=None)
    queue = [*health["stale_decisions"], *health["proposed_awaiting_review"]]
    if as_json or not queue:
        show({"decisions": queue}, as_json, lambda _: ["Nothing awaits review."])
        return
    if not sys.stdin.isatty():
        raise GitWhyError(
            "triage asks questions, and needs a terminal",
            "use `git why decision confirm ID...` and `dismiss`, or --json for the queue",
        )
    for position, row in enumerate(queue, 1):
        click.echo(f"\n[{position}/{len(queue)}]")
        show(row, False, _card)
        refusal = Verb.DEPRECATE if row["authority"] == "accepted" else Verb.DISMISS
        reply = _ask(refusal)
        if reply == "q":
            return
        if reply != "s":
            _record(Verb.CONFIRM if reply == "c" else refusal, row["id"])


def _ask(refusal: Verb) -> str:
    """Returns the first letter of the user's choice."""
    choices = click.Choice(["c", "d", "s", "q", "confirm", refusal.value, "skip", "quit"], case_sensitive=False)
    question = f"[c]onfirm, [d]{refusal.removeprefix('d')}, [s]kip, [q]uit"
    reply: str = click.prompt(question, type=choices, default="s", show_choices=False)
    return reply[0]


def _record(verb: Verb, record_id: str) -> None:
    """Records one choice. A refusal is shown, and the walk goes on."""
    try:
        show(record(RecordingRequest(verb, [record_id])), False, records.outcome)
    except GitWhyError as error:
        print_error(error.message, error.hint)


def _card(row: DecisionRow) -> Iterator[str]:
    yield from ruling(row)
    if row["rationale"] not in row["decision"]:
        yield from wrapped(f"Why: {row['rationale']}", _INDENT)
    yield from wrapped(f"Scope: {', '.join(row['scope']) or 'no files'}", _INDENT)
