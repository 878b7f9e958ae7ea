"""The pieces that the text views share."""

import shlex
import shutil
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import click

from gitwhy.answers.states import full_state_name, state_name
from gitwhy.answers.types import CommentRow, CommitRow, Common, DecisionRow, EpisodeRow, Hotspot, Row
from gitwhy.answers.verification import verification_notes
from gitwhy.git.ids import short_id
from gitwhy.text.dates import day_of
from gitwhy.text.prose import shorten
from gitwhy.text.words import count

_NARROWEST, _WIDEST, _USUAL_SIZE = 50, 110, (100, 24)
# Wrapping leaves about this many columns of each line empty.
_RAGGED_EDGE = 8
_SHORTEST_SUBJECT = 30
_WIDEST_PATH_COLUMN = 70
_SAME_OPENING = 60
_REFERENCES = 3
_MATCHED_BY = {
    "declared": "its scope lists this path",
    "named": "its text names this path",
    "cited": "this file cites it",
    "inferred": "a guess",
}
_COLOURS = {"active": "green", "needs_review": "yellow", "uncheckable": "cyan"}


def width() -> int:
    """The number of columns that text is wrapped to."""
    return max(_NARROWEST, min(shutil.get_terminal_size(_USUAL_SIZE).columns, _WIDEST))


def bold(text: str) -> str:
    """The text in bold, where colour is on."""
    return click.style(text, bold=True)


def dim(text: str) -> str:
    """The text dimmed, where colour is on."""
    return click.style(text, dim=True)


def wrapped(text: str, indent: int, lines: int = 3) -> list[str]:
    """An indented paragraph, shortened to about that many lines."""
    room = width() - indent
    kept = shorten(text, lines * (room - _RAGGED_EDGE))
    return [" " * indent + line for line in textwrap.wrap(kept, room, break_long_words=False, break_on_hyphens=False)]


def quotation(text: str, indent: int, lines: int) -> list[str]:
    """Someone's words in quotation marks, shortened to about that many lines without losing the closing mark."""
    room = width() - indent - _RAGGED_EDGE - len('"')
    return wrapped(f'"{shorten(text, lines * room)}"', indent, lines + 1)


def section(title: str, lines: Iterable[str], command: str = "") -> list[str]:
    """A heading over some lines, with a command to run next; nothing if there are no lines."""
    body = list(lines)
    if not body:
        return []
    return ["", bold(title), *body, *([advice(command)] if command else [])]


def advice(command: str) -> str:
    """A line that suggests a command."""
    return click.style(f"  → {command}", fg="blue")


def quoted(argument: str) -> str:
    """An id or path from the repository, made safe to paste into a shell."""
    return shlex.quote(f"./{argument}" if argument.startswith("-") else argument)


def state_of(row: DecisionRow) -> str:
    """A record's state beside its title. One with no scope is never listed as governing, so it says that it binds."""
    if "superseded_by" in row:
        return f"superseded by {row['superseded_by']}"
    return full_state_name(row) if row.get("currency") == "uncheckable" else state_name(row)


def headline(row: DecisionRow, state: str = "") -> list[str]:
    """The id and title, with the state at the right edge; on two lines if they don't fit on one."""
    name = f"{row['repo']}: {row['id']}" if "repo" in row else row["id"]
    state = state or state_of(row)
    colour = click.style(state, fg=_COLOURS.get(row.get("currency", "")))
    gap = width() - len(name) - len(row["title"]) - len(state) - 4
    if gap >= 2:
        return [f"  {bold(name)}  {row['title']}{' ' * gap}{colour}"]
    return [f"  {bold(name)}{' ' * max(2, width() - len(name) - len(state) - 2)}{colour}", *wrapped(row["title"], 4, 1)]


def accepted_by(row: DecisionRow) -> str:
    """A sentence on who accepted a record and when; empty if nobody has."""
    acceptance = row.get("acceptance")
    if acceptance is None:
        return ""
    if acceptance["at"] is None or acceptance["by"] is None:
        return "Accepted in a commit beyond the history at hand."
    who_and_when = f"by {acceptance['by']} on {day_of(acceptance['at'])}"
    signed = f", signed by {' and '.join(acceptance['signed_by'])}" if "signed_by" in acceptance else ""
    edited = f" Edited since, on {day_of(acceptance['edited_at'])}." if "edited_at" in acceptance else ""
    if acceptance["via"] == "confirm":
        return f"Confirmed {who_and_when}{signed}.{edited}"
    return f"Accepted {who_and_when} in {short_id(acceptance['commit'] or '')}.{edited}"


def verification(row: DecisionRow) -> list[str]:
    """The lines on a record's events that don't count for the team."""
    return [click.style(line, fg="yellow") for note in verification_notes(row) for line in wrapped(note, 4, 8)]


def reason_given(row: DecisionRow) -> str:
    """What was said with `-m` when a record was confirmed or withdrawn."""
    if row["authority"] == "accepted" and "acceptance" in row:
        return row["acceptance"].get("reason", "")
    return row.get("withdrawal_reason", "")


def byline(row: CommitRow, shown: str) -> str:
    """A commit's author, and the first few of its references that are not in the text `shown` beside it."""
    names = [each["id"] for each in row.get("references", [])[:_REFERENCES] if each["id"] not in shown]
    return " · ".join([row["author"], *filter(None, [" ".join(names)])])


def _reason_from_elsewhere(row: CommitRow) -> str:
    """The reason that a commit's merge or changelog entry gives. A comment or a test is about only part of it."""
    quotes = row.get("quotes", []) if row.get("states_reason") else []
    return next((quote["text"] for quote in quotes if quote["kind"] in ("merge", "changelog")), "")


def lacks_rulings(answer: Common) -> bool:
    """Whether time ran out before every record was known, so that a record's absence tells nothing."""
    return any(part.endswith("rulings") for part in answer.get("incomplete", ()))


def evidence_id(row: Row) -> str:
    """The id that `git why ID` shows the text of a row for."""
    return row["evidence_refs"][0]["id"]


def ruling(
    row: DecisionRow, text: str = "", state: str = "", *, with_events: bool = True, seen: "Seen | None" = None
) -> Iterator[str]:
    """A record in full: its headline, `text` or else its decision, its acceptance, and where to check it.

    Words that were `seen` above are not repeated.
    """
    yield from headline(row, state)
    if not (seen and seen.has_read_all(text or row["decision"])):
        yield from wrapped(text or row["decision"], 4)
    reason = f"Needs review: {row['review_reason']}." if "review_reason" in row else ""
    if row["authority"] == "accepted":
        yield from wrapped(" ".join(filter(None, [accepted_by(row), row.get("still_true") or reason])), 4)
    if given := reason_given(row):
        yield from quotation(given, 4, 2)
    if row.get("uncommitted") and row["authority"] == "accepted" and row.get("acceptance", {}).get("via") == "commit":
        yield "    Its working file has uncommitted edits, which bind nobody."
    yield from verification(row) if with_events else ()
    if row.get("unshared"):
        yield "    Not yet shared: run `git why sync`."
    yield dim("    " + " · ".join(filter(None, [row["file"], _MATCHED_BY.get(row.get("matched_by", ""))])))


class Seen:
    """Remembers the quotes and the evidence that an answer has printed, so that it repeats none."""

    def __init__(self) -> None:
        self._ids: set[str] = set()
        self._quotes: list[str] = []

    def has_read(self, quote: str) -> bool:
        """Notes some words, and tells whether they have been printed before, perhaps cut to another length."""
        words = " ".join(quote.split())
        opening = words[:_SAME_OPENING]
        known = any(opening in earlier for earlier in self._quotes)
        self._quotes.append(words)
        return known

    def has_read_all(self, text: str) -> bool:
        """Whether every word of a text has been printed, in one quote."""
        return any(" ".join(text.split()) in earlier for earlier in self._quotes)

    def has_shown(self, row: Row) -> bool:
        """Whether a row's evidence has been printed."""
        return evidence_id(row) in self._ids

    def again(self, row: Row) -> bool:
        """Notes a row's evidence, and tells whether it has been printed before."""
        known = self.has_shown(row)
        self._ids.add(evidence_id(row))
        return known

    def commits(self, rows: Sequence[CommitRow], lines: int = 2) -> Iterator[str]:
        """Each commit on a line, with about that many lines of its reason."""
        for row in rows:
            lead = f"  {day_of(row['date'])} {short_id(row['commit'])} "
            subject = row["subject"]
            if len(f"{lead}{subject} · {byline(row, subject)}") > width():
                # The end of a subject, which is what goes, is where the pull request's number stands.
                subject = shorten(subject, max(_SHORTEST_SUBJECT, width() - len(f"{lead} · {byline(row, '')}")))
            yield dim(lead) + subject + dim(f" · {byline(row, subject)}")
            if wrote := row.get("wrote"):
                yield dim(f"    wrote {wrote['file']}:{wrote['line']}  ") + shorten(wrote["text"], width() // 2)
            text = row.get("excerpt") or row["reason"] or _reason_from_elsewhere(row)
            if self.again(row):
                yield dim("    (also named above)")
            elif text not in row["subject"] and lines and not self.has_read(text):
                yield from quotation(text, 4, lines)

    def comments(self, rows: Sequence[CommentRow]) -> Iterator[str]:
        """Each comment under its place, unless it has been quoted."""
        for row in rows:
            if self.has_read(row["text"]):
                continue
            yield dim(f"  {row['file']}:{row['line']}")
            yield from wrapped(row["text"], 4)

    def episodes(self, rows: Sequence[EpisodeRow]) -> Iterator[str]:
        """Each episode with who stated it, unless the commit that states it has been quoted."""
        for row in rows:
            self.again(row)
            if row["provenance"] == "commit" and self.has_read_all(row["text"]):
                continue
            self.has_read(row["text"])
            yield from wrapped(f"{day_of(row['date'])} {row['text']}", 2, 2)
            commit = row["evidence_refs"][0].get("commit")
            yield dim(f"    commit {short_id(commit)}, {row['by']}" if commit else f"    recorded by {row['by']}")

    def rows(self, rows: Sequence[Any]) -> Iterator[str]:
        """The rows of any section, each printed as the kind of row that its fields show it to be."""
        printers: dict[str, Callable[[Any], Iterator[str]]] = {
            "authority": self.records,
            "subject": self.commits,
            "line": self.comments,
            "by": self.episodes,
        }
        for row in rows:
            yield from next(printer([row]) for field, printer in printers.items() if field in row)

    def records(self, rows: Sequence[DecisionRow]) -> Iterator[str]:
        """Each record's headline, with the reason for a guess."""
        for row in rows:
            self.again(row)
            yield from headline(row)
            if row["authority"] == "withdrawn" and (given := reason_given(row)):
                yield from quotation(given, 4, 2)
            yield from verification(row)
            yield from map(dim, wrapped(row.get("match_reason", ""), 4, 1))


def hotspot_lines(rows: Sequence[Hotspot]) -> Iterator[str]:
    """Each hotspot on a line, with the counts in a column."""
    column = min(_WIDEST_PATH_COLUMN, max((len(row["path"]) for row in rows), default=0))
    for row in rows:
        yield f"  {row['path']:<{column}}  " + dim(
            f"{count(row['commits'], 'commit')}, {count(row['authors'], 'author')}"
        )


def more(left: int, how: str = "--full shows them") -> list[str]:
    """A line that says how many rows are not shown, if any."""
    return [dim(f"  and {left:,} more; {how}")] if left > 0 else []


def unshared(events: int) -> list[str]:
    """The section on the acceptances, withdrawals and episodes that no remote has, if there are any."""
    if not events:
        return []
    verb = "is" if events == 1 else "are"
    line = f"  {count(events, 'thing')} that you recorded {verb} only in this clone."
    return section("Not yet shared", [line], "git why sync")


def verbatim(text: str) -> list[str]:
    """A whole text behind a bar, so that it can't pass for a verdict of ours."""
    return ["", *(f"{dim('  │')} {line}".rstrip() for line in text.rstrip().split("\n"))]
