"""The dashboard as text. Each section ends with the command that deals with it."""

from collections.abc import Iterator

from gitwhy.answers.types import DecisionRow, HealthAnswer
from gitwhy.cli.views.parts import bold, headline, hotspot_lines, more, quoted, section, unshared, verification, wrapped
from gitwhy.text.words import count

_ROWS = 5
_MINED_ROWS = 3


def render(answer: HealthAnswer, full: bool) -> Iterator[str]:
    """The lines of the dashboard."""
    cap = None if full else _ROWS
    counts = answer["counts"]
    yield from map(bold, wrapped(answer["summary"], 0))
    if stale := answer["stale_decisions"][:cap]:
        lines = [
            line for row in stale for line in (*headline(row), *wrapped(row["review_reason"].capitalize() + ".", 4))
        ]
        lines += more(counts["needs_review"] - len(stale))
        yield from section(
            "Needs review, and still in force",
            lines,
            f"git why decision show {quoted(stale[0]['id'])}, then confirm or deprecate it",
        )
    if conflicts := answer["conflicts"][:cap]:
        lines = [
            line for row in conflicts for line in (f"  {' and '.join(row['decisions'])}", *wrapped(row["reason"], 4))
        ]
        command = (
            "git why decision supersede OLD NEW"
            if len(conflicts[0]["decisions"]) > 1
            else "git why decision confirm ID, or deprecate ID"
        )
        yield from section("Conflicts", [*lines, *more(len(answer["conflicts"]) - len(conflicts))], command)
    unverified = answer.get("unverified_decisions", [])[:cap]
    yield from section(
        "Unverified, so ignored", (line for row in unverified for line in headline(row) + verification(row))
    )
    if counts["uncheckable"]:
        line = f"  {count(counts['uncheckable'], 'accepted record')} can't govern any file until you list the paths."
        yield from section("Accepted, but names no files", [line], "git why decision scope")
    written = [row for row in answer["proposed_awaiting_review"] if row["file"]][:cap]
    yield from _queue("Not accepted", written, counts["proposed"])
    mined = [row for row in answer["proposed_awaiting_review"] if not row["file"]][: None if full else _MINED_ROWS]
    yield from _queue(
        "Decisions found in commits and comments (not binding)", mined, answer["proposed_total"] - counts["proposed"]
    )
    if hotspots := answer["ungoverned_hotspots"]:
        first = quoted(hotspots[0]["path"])
        shown = hotspots[: cap if any(counts.values()) else None]
        yield from section(
            "Often changed, with no decision",
            hotspot_lines(shown),
            f'git why {first}, then git why decision new "TITLE" --scope PATH',
        )
    elif not any(counts.values()) and "incomplete" not in answer:
        yield from section(
            "Start here",
            ["  Ask about any file, or write down a first decision."],
            'git why FILE, or git why decision new "TITLE"',
        )
    yield from unshared(answer.get("unshared_events", 0))


def _queue(title: str, shown: list[DecisionRow], total: int) -> list[str]:
    lines = [*(line for row in shown for line in headline(row)), *more(total - len(shown))]
    return section(title, lines if shown else [], "git why decision triage")
