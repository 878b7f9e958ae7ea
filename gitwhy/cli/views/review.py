"""A review for the terminal."""

from collections.abc import Iterator

from gitwhy.answers.places import post_of
from gitwhy.answers.types import CautionRow, DecisionChange, ReviewAnswer
from gitwhy.answers.verification import verification_notes
from gitwhy.cli.views.parts import (
    Seen,
    bold,
    byline,
    dim,
    headline,
    hotspot_lines,
    more,
    quotation,
    quoted,
    ruling,
    section,
    wrapped,
)
from gitwhy.cli.views.violations import check_sections
from gitwhy.git.ids import short_id
from gitwhy.text.dates import day_of
from gitwhy.text.prose import shorten
from gitwhy.text.words import count

_VIOLATIONS = 30
_COVERING_IN_FULL = 3
_COVERING = 10
_CODE_CHARACTERS = 100
_WHAT_IT_DOES = {
    "removed": "This removes lines that were added for a reason",
    "changed": "This changes a value that was set for a reason",
    "restored": "This brings back lines that were taken out for a reason",
}
TO_CONFIRM_AGAIN = (
    "If it still holds, someone who can push to this repository checks the change out and runs "
    "`git why decision confirm ID` and `git why sync`. A confirm that is synced to a fork is not seen here."
)


def has_news(answer: ReviewAnswer) -> bool:
    """Whether a review is worth a comment. That a decision covers the change is not."""
    sections = (answer["violations"], answer["waived"], answer["check_problems"], answer["cautions"])
    return any((*sections, answer["decision_changes"], answer["going_stale"], event_notes(answer)))


def event_notes(answer: ReviewAnswer) -> list[str]:
    """A sentence or two on each reset of staleness, and on each event that doesn't count."""
    resets = [
        f"{each['id']} was confirmed again by {each['by']} on {day_of(each['at'])}, which resets its staleness."
        for each in answer.get("staleness_resets", [])
    ]
    return [*resets, *(f"{row['id']}: {note}" for row in answer["decisions"] for note in verification_notes(row))]


def verdict(answer: ReviewAnswer) -> str:
    """A review in one sentence, the gravest first."""
    covering, changes, stale = (len(answer[name]) for name in ("decisions", "decision_changes", "going_stale"))
    counted = (
        (len(answer["violations"]), "violation", ""),
        (len(answer["check_problems"]), "check", " that can't be run"),
        (len(answer["waived"]), "new waiver", ""),
        (len(answer["cautions"]), "caution", ""),
    )
    parts = [count(number, noun) + rest for number, noun, rest in counted if number]
    if covering:
        parts.append(f"{count(covering, 'decision')} {'covers' if covering == 1 else 'cover'} this change")
    elif not parts and answer.get("has_records", True):
        parts.append("No decision covers this change")
    if changes:
        parts.append(f"it changes {count(changes, 'decision')}")
    if stale:
        parts.append(f"it makes {stale} stale")
    if "incomplete" in answer:
        parts.append(f"time ran out for {', '.join(answer['incomplete'])}" if parts else "Time ran out")
    return "; ".join(parts) or "Nothing to say about this change"


def what_it_does(caution: CautionRow) -> str:
    """The opening of the sentence that a caution's quote completes."""
    return _WHAT_IT_DOES[caution.get("change", "removed")]


def what_it_takes(change: DecisionChange) -> str:
    """A sentence on what a record that stays accepted loses; nothing if it loses nothing."""
    return f"This takes away {'; '.join(change['takes_away'])}." if "takes_away" in change else ""


def place_of(caution: CautionRow) -> str:
    """A caution's file and lines."""
    return f"{caution['file']}:{caution['start']}" + (f"-{caution['end']}" if caution["end"] > caution["start"] else "")


def render(answer: ReviewAnswer) -> Iterator[str]:
    """The lines of a review."""
    against = short_id(answer["base"]) or "the start"
    yield bold(f"{verdict(answer)} ({count(answer['changed_files'], 'file')} changed since {against})")
    yield from check_sections(answer, _VIOLATIONS)
    yield from section(
        "Decisions that it changes",
        (line for row in answer["decision_changes"] for line in _decision_change(row)),
    )
    if stale := answer["going_stale"]:
        lines = [
            line for row in stale for line in (*headline(row), *wrapped(f"{row['review_reason'].capitalize()}.", 4))
        ]
        confirm = f"git why decision confirm {quoted(stale[0]['id'])} && git why sync, if it still holds"
        yield from section("Going stale", lines, confirm)
        yield dim("    From a fork, ask a maintainer to do that: CI sees only what is synced to the main repository.")
    yield from section(
        "Acceptances and withdrawals", (line for note in event_notes(answer) for line in wrapped(note, 2, 8))
    )
    yield from section("Cautions (not binding)", (line for row in answer["cautions"] for line in _caution(row)))
    yield from section("Decisions that cover it", _covering(answer))
    yield from section("May relate (a guess, not binding here)", Seen().records(answer["related"]))
    yield from section("Often changed, with no decision", hotspot_lines(answer["ungoverned_hotspots"]))


def _decision_change(row: DecisionChange) -> Iterator[str]:
    yield f"  {row['change']:<9}  {bold(row['id'])}  {row['title']}"
    if lost := what_it_takes(row):
        yield from wrapped(lost, 4)


def _caution(row: CautionRow) -> Iterator[str]:
    yield f"  {bold(place_of(row))}  {what_it_does(row)}:"
    yield from quotation(row["reason"], 4, 4)
    yield from map(dim, wrapped(post_of(row), 4))
    yield f"    {dim('│')} {shorten(row.get('text', ''), _CODE_CHARACTERS)}"
    if commit := row["commit"]:
        lead = f"{day_of(commit['date'])} {short_id(commit['commit'])} {commit['subject']}"
        yield from map(dim, wrapped(f"{lead} · {byline(commit, lead)}", 4, 2))


def _covering(answer: ReviewAnswer) -> Iterator[str]:
    rows = answer["decisions"]
    in_full = 0 if answer["violations"] or answer["cautions"] else _COVERING_IN_FULL
    for index, row in enumerate(rows[:_COVERING]):
        yield from ruling(row, with_events=False) if index < in_full else headline(row)
        yield from wrapped(f"Covers: {', '.join(row['files'])}", 4, 3 if index < in_full else 1)
    yield from more(len(rows) - _COVERING, "--json lists them")
