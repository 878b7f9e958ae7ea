"""One record, a list of records, and what a recording command did, as text."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from gitwhy.answers.types import DecisionRow
from gitwhy.cli.views.parts import (
    Seen,
    advice,
    bold,
    dim,
    headline,
    quoted,
    ruling,
    section,
    state_of,
    unshared,
    verbatim,
    width,
    wrapped,
)
from gitwhy.text.prose import shorten
from gitwhy.text.words import count

if TYPE_CHECKING:
    from gitwhy.actions.recording import Outcome
    from gitwhy.answers.listing import Shown, Step


def listing(rows: Sequence[DecisionRow]) -> Iterator[str]:
    if not rows:
        yield from [
            "No decision records were found.",
            advice('git why decision new "TITLE", or name their folder in .gitwhy.toml'),
        ]
    states = [state_of(row).partition(" by ")[0].replace("accepted, names no files", "no scope") for row in rows]
    states = [
        f"accepted, {state}" if row["authority"] == "accepted" else state
        for row, state in zip(rows, states, strict=True)
    ]
    column = max(map(len, states), default=0)
    for row, state in zip(rows, states, strict=True):
        room = width() - column - len(row["id"]) - 4
        yield f"{state:<{column}}  {bold(row['id'])}" + (f"  {shorten(row['title'], room)}" if room >= 15 else "")


def shown(record: "Shown") -> Iterator[str]:
    yield from ruling(record)
    yield from section("Scope", (f"  {entry}" for entry in record["scope"]))
    yield from section("Timeline", map(_step, record["timeline"]))
    if since := record.get("changed_since_acceptance"):
        files = [
            f"  {file['now'] or file['path']}  " + dim(count(file["lines_changed"], "line") if file["now"] else "gone")
            for file in since["files"]
        ]
        lines = [
            *files,
            *Seen().commits(since["commits"], 0),
            *(verbatim(since["text_diff"]) if since["text_diff"] else []),
        ]
        yield from section(
            "Changed since acceptance", lines, f"git why decision confirm {quoted(record['id'])}, if it still holds"
        )
    yield from verbatim(record["text"])


def _step(step: "Step") -> str:
    what = {"status": f"set to {step['status']}", "created": f"created, status {step['status']},"}.get(
        step["what"], step["what"]
    )
    message = f": {shorten(step['message'], 60)}" if step["message"] else ""
    idle = "" if step.get("applies", True) else dim(" (does not apply here)")
    return f"  {dim(step['at'][:10])} {what} by {step['by']}{message}{idle}"


def outcome(result: "Outcome") -> Iterator[str]:
    yield bold(f"Recorded {count(len(result['events']), 'event')}")
    for row in result["decisions"]:
        yield from headline(row)
    yield from (f"  {each} is dismissed" for each in result["dismissed"])
    if unscoped := [row["id"] for row in result["decisions"] if row.get("currency") == "uncheckable"]:
        yield from section("Governing nothing yet", wrapped(", ".join(unscoped), 2), "git why decision scope")
    if edited := result["edited"]:
        names = " ".join(map(quoted, edited)) if len(edited) <= 3 else "-u"
        yield from section(
            "Edited, and in effect in this checkout",
            (f"  {path}" for path in edited[:10]),
            f"git add {names} && git commit",
        )
    yield from unshared(result["unshared_events"])
