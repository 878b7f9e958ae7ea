"""`git why decision triage`."""

import sys

import click

from gitwhy.actions.recording import Request, record
from gitwhy.answers.health import health_answer
from gitwhy.answers.rows import Rows
from gitwhy.answers.types import DecisionRow
from gitwhy.cli.output import json_option, show
from gitwhy.cli.views import records
from gitwhy.cli.views.parts import ruling, wrapped
from gitwhy.errors import GitWhyError
from gitwhy.events.event import Verb
from gitwhy.ledger.book import Ledger
from gitwhy.ledger.view import open_project
from gitwhy.text.inert import inert_line


@click.command()
@json_option
def triage(as_json: bool) -> None:
    """Walk through candidates and stale records: confirm, dismiss or skip each. With --json, list them."""
    health = open_project(lambda project: health_answer(Rows(Ledger(project.view()), full=True)), timeout=None)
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
        against = Verb.DEPRECATE if row["authority"] == "accepted" else Verb.DISMISS
        choices = click.Choice(["c", "d", "s", "q", "confirm", against.value, "skip", "quit"], case_sensitive=False)
        reply = click.prompt(
            f"[c]onfirm, [d]{against[1:]}, [s]kip, [q]uit", type=choices, default="s", show_choices=False
        )[0]
        if reply == "q":
            return
        if reply != "s":
            try:
                show(record(Request(Verb.CONFIRM if reply == "c" else against, [row["id"]])), False, records.outcome)
            except GitWhyError as error:
                click.echo(f"Error: {inert_line(error.message)}\nHint: {inert_line(error.hint)}", err=True)


def _card(row: DecisionRow) -> list[str]:
    reason = (
        wrapped(f"Why: {row['rationale']}", 4) if row["rationale"] and row["rationale"] not in row["decision"] else []
    )
    return [*ruling(row), *reason, *wrapped(f"Scope: {', '.join(row['scope']) or 'no files'}", 4)]
