"""One record, a list of records, and what a recording command did, as text."""

from collections.abc import Iterator, Sequence

from gitwhy.actions.recording import Outcome
from gitwhy.answers.modes.listing import Shown
from gitwhy.answers.sections.timeline import TimelineStep
from gitwhy.answers.states import full_state_name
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
    unshared,
    verbatim,
    verification,
    width,
    wrapped,
)
from gitwhy.text.prose import shorten
from gitwhy.text.words import count

_GAP = "  "
_NARROWEST_TITLE = 15
_MESSAGE_CHARACTERS = 60
_PATHS_IN_ADVICE = 3
_PATHS_LISTED = 10


def listing(rows: Sequence[DecisionRow]) -> Iterator[str]:
    """Yields a line for each record: its state, its id, and as much of its title as fits."""
    if not rows:
        yield "No decision records were found."
        yield advice('git why decision new "TITLE", or name their folder in .gitwhy.toml')
        return
    states = list(map(full_state_name, rows))
    column = max(map(len, states))
    for row, state in zip(rows, states, strict=True):
        cells = [state.ljust(column), bold(row["id"])]
        room = width() - column - len(row["id"]) - len(cells) * len(_GAP)
        if room >= _NARROWEST_TITLE:
            cells.append(shorten(row["title"], room))
        yield _GAP.join(cells)
        yield from verification(row)


def shown(record: Shown) -> Iterator[str]:
    """Yields a record's ruling, scope and timeline, what has changed since acceptance, and its text."""
    yield from ruling(record)
    yield from section("Scope", (f"  {entry}" for entry in record["scope"]))
    yield from section("Timeline", map(_step, record["timeline"]))
    if since := record.get("changed_since_acceptance"):
        lines = []
        for file in since["files"]:
            extent = count(file["lines_changed"], "line") if file["now"] else "gone"
            lines.append(f"  {file['now'] or file['path']}  {dim(extent)}")
        lines += Seen().commits(since["commits"], 0)
        if since["text_diff"]:
            lines += verbatim(since["text_diff"])
        yield from section(
            "Changed since acceptance", lines, f"git why decision confirm {quoted(record['id'])}, if it still holds"
        )
    yield from verbatim(record["text"])


def _step(step: TimelineStep) -> str:
    worded = {"status": f"set to {step['status']}", "created": f"created, status {step['status']},"}
    what = worded.get(step["what"], step["what"])
    day = step["at"][: len("YYYY-MM-DD")]
    message = f": {shorten(step['message'], _MESSAGE_CHARACTERS)}" if step["message"] else ""
    why_not = "does not apply here" if step.get("verified", True) else "unverified"
    idle = "" if step.get("applies", True) else dim(f" ({why_not})")
    return f"  {dim(day)} {what} by {step['by']}{message}{idle}"


def outcome(result: Outcome) -> Iterator[str]:
    """Yields what a command recorded and edited, and what is left for the user to do."""
    yield bold(f"Saved. {'It now stands' if len(result['events']) == 1 else 'They now stand'} like this:")
    for row in result["decisions"]:
        yield from [*headline(row), *verification(row)]
    yield from (f"  {each} is dismissed" for each in result["dismissed"])
    if unscoped := [row["id"] for row in result["decisions"] if row.get("currency") == "uncheckable"]:
        yield from section(
            "Names no files, so it governs none yet", wrapped(", ".join(unscoped), 2), "git why decision scope"
        )
    if edited := result["edited"]:
        names = " ".join(map(quoted, edited)) if len(edited) <= _PATHS_IN_ADVICE else "-u"
        yield from section(
            "Edited",
            (f"  {path}" for path in edited[:_PATHS_LISTED]),
            f"git add {names} && git commit",
        )
    yield from unshared(result["unshared_events"])
