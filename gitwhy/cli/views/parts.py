"""The pieces that the text views share."""

import shlex
import shutil
import textwrap
from collections.abc import Iterable, Iterator, Sequence

import click

from gitwhy.answers.types import CommentRow, CommitRow, Common, DecisionRow, EpisodeRow, Hotspot, Row
from gitwhy.text.prose import shorten
from gitwhy.text.words import count

_COLOURS = {"active": "green", "needs_review": "yellow", "uncheckable": "cyan"}
_STATES = {"needs_review": "needs review", "uncheckable": "accepted, names no files", "unknown": "staleness unknown"}


def width() -> int:
    return max(50, min(shutil.get_terminal_size((100, 24)).columns, 110))


def bold(text: str) -> str:
    return click.style(text, bold=True)


def dim(text: str) -> str:
    return click.style(text, dim=True)


def wrapped(text: str, indent: int, lines: int = 3) -> list[str]:
    room = width() - indent
    kept = shorten(text, lines * (room - 8))
    return [" " * indent + line for line in textwrap.wrap(kept, room, break_long_words=False, break_on_hyphens=False)]


def section(title: str, lines: Iterable[str], command: str = "") -> list[str]:
    """Nothing, if there are no lines."""
    body = list(lines)
    return ["", bold(title), *body, *([advice(command)] if command else [])] if body else []


def advice(command: str) -> str:
    return click.style(f"  → {command}", fg="blue")


def quoted(argument: str) -> str:
    """Ids and paths come from the repository, and a suggested command may be pasted into a shell."""
    return shlex.quote(f"./{argument}" if argument.startswith("-") else argument)


def state_of(row: DecisionRow) -> str:
    if row["authority"] == "candidate":
        if row["file"] is None:
            return f"mined from a {row['provenance']}"
        return {"none": "no status", "proposed": "proposed"}.get(row["status"], f"says {row['status']}, not committed")
    if "superseded_by" in row:
        return f"superseded by {row['superseded_by']}"
    return _STATES.get(row["currency"], row["currency"])


def headline(row: DecisionRow, state: str = "") -> list[str]:
    """The id and title, with the state at the right edge; on two lines if they don't fit on one."""
    name, state = (f"{row['repo']}: " if "repo" in row else "") + row["id"], state or state_of(row)
    colour = click.style(state, fg=_COLOURS.get(row.get("currency", "")))
    gap = width() - len(name) - len(row["title"]) - len(state) - 4
    if gap >= 2:
        return [f"  {bold(name)}  {row['title']}{' ' * gap}{colour}"]
    return [f"  {bold(name)}{' ' * max(2, width() - len(name) - len(state) - 2)}{colour}", *wrapped(row["title"], 4, 1)]


def accepted_by(row: DecisionRow) -> str:
    acceptance = row.get("acceptance")
    if acceptance is None:
        return ""
    if acceptance["at"] is None or acceptance["by"] is None:
        return "Accepted in a commit beyond the history at hand."
    how = "Confirmed" if acceptance["via"] == "confirm" else "Accepted"
    where = "" if acceptance["via"] == "confirm" else f" in {(acceptance['commit'] or '')[:7]}"
    return f"{how} by {acceptance['by']} on {acceptance['at'][:10]}{where}."


def lacks_rulings(answer: Common) -> bool:
    """Whether time ran out before every record was known, so that a record's absence tells nothing."""
    return any(part.endswith("rulings") for part in answer.get("incomplete", ()))


def evidence_id(row: Row) -> str:
    return row["evidence_refs"][0]["id"]


def ruling(row: DecisionRow, text: str = "", state: str = "") -> Iterator[str]:
    yield from headline(row, state)
    yield from wrapped(text or row["decision"], 4)
    reason = f"Needs review: {row['review_reason']}." if "review_reason" in row else ""
    if row["authority"] == "accepted":
        yield from wrapped(" ".join(filter(None, [accepted_by(row), row.get("still_true") or reason])), 4)
    if row.get("uncommitted") and row["authority"] == "accepted" and row.get("acceptance", {}).get("via") == "commit":
        yield "    Its working file has uncommitted edits, which bind nobody."
    if row.get("unshared"):
        yield "    Not yet shared: run `git why sync`."
    yield dim("    " + " · ".join(filter(None, [row["file"], row.get("matched_by"), evidence_id(row)])))


class Seen:
    """Prints each piece of evidence once, and says so when another row rests on it too."""

    def __init__(self) -> None:
        self._ids: set[str] = set()

    def again(self, row: Row) -> bool:
        known = evidence_id(row) in self._ids
        self._ids.add(evidence_id(row))
        return known

    def commits(self, rows: Sequence[CommitRow], lines: int = 2) -> Iterator[str]:
        for row in rows:
            lead = f"  {row['date'][:10]} {row['commit'][:7]} "
            yield (
                dim(lead)
                + shorten(row["subject"], max(30, width() - len(lead) - len(row["author"]) - 3))
                + dim(f" · {row['author']}")
            )
            text = row.get("excerpt") or row["reason"]
            if self.again(row):
                yield dim("    (the same evidence as above)")
            elif text and text != row["subject"] and lines:
                yield from wrapped(f'"{shorten(text, lines * (width() - 13))}"', 4, lines + 1)

    def comments(self, rows: Sequence[CommentRow]) -> Iterator[str]:
        for row in rows:
            yield dim(
                f"  {row['file']}:{row['line']} · {evidence_id(row)}"
                + (" (the same evidence as above)" if self.again(row) else "")
            )
            yield from wrapped(row["text"], 4)

    def episodes(self, rows: Sequence[EpisodeRow]) -> Iterator[str]:
        for row in rows:
            self.again(row)
            yield from wrapped(f"{row['date'][:10]} {row['text']}", 2, 2)
            yield dim(f"    {row['by']} · {evidence_id(row)}")

    def records(self, rows: Sequence[DecisionRow]) -> Iterator[str]:
        for row in rows:
            self.again(row)
            yield from headline(row)
            yield from map(dim, wrapped(row.get("match_reason", ""), 4, 1))


def hotspot_lines(rows: Sequence[Hotspot]) -> Iterator[str]:
    column = min(70, max((len(row["path"]) for row in rows), default=0))
    for row in rows:
        yield f"  {row['path']:<{column}}  " + dim(
            f"{count(row['commits'], 'commit')}, {count(row['authors'], 'author')}"
        )


def more(left: int, how: str = "--full shows them") -> list[str]:
    return [dim(f"  and {left:,} more; {how}")] if left > 0 else []


def unshared(events: int) -> list[str]:
    return section(
        "Not yet shared",
        [f"  {count(events, 'event')} {'is' if events == 1 else 'are'} only in this clone."] if events else [],
        "git why sync",
    )


def verbatim(text: str) -> list[str]:
    """Behind a bar, so that it can't pass for a verdict of ours."""
    return ["", *(f"{dim('  │')} {line}".rstrip() for line in text.rstrip().split("\n"))]
