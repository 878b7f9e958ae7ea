"""A file with its origins in the margin, and each commit's subject and reason above its lines."""

import shutil
import sys
from collections.abc import Collection, Iterator, Mapping, Sequence

import click

from gitwhy.answers.places import place_of, post_of
from gitwhy.answers.types import AnnotatedAnswer, CommitRow, PassageRow
from gitwhy.cli.views.parts import Seen, bold, byline, dim, quotation, width, wrapped
from gitwhy.git.ids import short_id
from gitwhy.text.dates import day_of
from gitwhy.text.prose import shorten

_SCREEN_LINES = 40
"""A commit is named again once its last heading is this many lines of the file away."""
_BLOCK_LINES = 10
_QUOTE_LINES = 7
_SHORTEST_SUBJECT = 30
_NO_COMMIT = {
    None: "Not committed yet",
    "time": "Not traced: time ran out. Ask again to get further",
    "shallow": "Older than the history of this shallow clone",
    "missing": "Goes back to a version that this partial clone lacks",
    "unreadable": "Goes back to a version that is binary or too large",
}


def render(answer: AnnotatedAnswer, full: bool) -> Iterator[str]:
    """The lines of an annotated file. A `!` in the margin marks the lines of a caution."""
    yield bold(answer["path"])
    if "incomplete" in answer:
        yield from wrapped("Time ran out, so some origins or reasons are missing. Ask again to get further.", 0)
    lines = dict(enumerate(answer["text"].split("\n")[:-1], answer["start"]))
    passages = {row["start"]: row for row in answer["passages"]}
    marked = {line for row in answer["cautions"] for line in range(row["start"], row["end"] + 1)}
    notes, digits = _Notes(answer, full), len(str(answer["end"]))
    for block in _blocks(lines, passages):
        yield from notes.above([passages[number] for number in block if number in passages])
        yield from notes.cautions(block)
        for number in block:
            label = _label(passages[number]) if number in passages else ""
            bar = click.style("!", fg="red", bold=True) if number in marked else dim("│")
            margin = f"{click.style(f'{label:7}', fg='yellow')} {dim(f'{number:{digits}}')} "
            blank = " " * len(click.unstyle(margin))
            for index, piece in enumerate(_folded(lines[number].expandtabs(), len(f"{blank}│ "))):
                yield f"{blank if index else margin}{bar}{piece and ' '}{piece}"


def _blocks(lines: Mapping[int, str], passages: Collection[int]) -> Iterator[list[int]]:
    """Yields the line numbers in short paragraphs. Notes go between these, so that the code stays readable."""
    block: list[int] = []
    for number, line in lines.items():
        block_ends = block and (not lines[block[-1]].strip() or (len(block) >= _BLOCK_LINES and number in passages))
        if block_ends and line.strip():
            yield block
            block = []
        block.append(number)
    if block:
        yield block


class _Notes:
    """What is printed between the lines. It quotes nothing twice, and no comment that the file itself shows."""

    def __init__(self, answer: AnnotatedAnswer, full: bool) -> None:
        self._answer, self._full = answer, full
        self._named_at: dict[str, int] = {}
        self._seen = Seen()
        for row in answer["cautions"]:
            self._seen.has_read(row["reason"])

    def above(self, passages: Sequence[PassageRow]) -> Iterator[str]:
        """Each passage's commit, unless it was named a little further up, and its reason."""
        for passage in passages:
            commit = passage["commit"]
            name = commit["commit"] if commit else _NO_COMMIT[passage.get("untraced")]
            heading = _heading(commit, commit["subject"]) if commit else name
            quotes = [row for row in passage["why"] if row["kind"] != "comment"][: None if self._full else 1]
            quotes = [row for row in quotes if not (row["text"] in heading or self._seen.has_read(row["text"]))]
            if quotes or passage["start"] - self._named_at.get(name, -_SCREEN_LINES) > _SCREEN_LINES:
                self._named_at[name] = passage["start"]
                if commit and any(row["text"] == commit["subject"] for row in quotes):
                    heading = _heading(commit, "")
                yield dim("» ") + heading
            for row in quotes:
                yield from self._quotation(row["text"], "cyan")
                if (row["kind"], row["commit"]) != ("commit", name):
                    yield from map(dim, wrapped(place_of(row), 4))

    def cautions(self, block: Collection[int]) -> Iterator[str]:
        """The cautions that start in some lines, with their words unless those are a comment there."""
        for row in sorted(self._answer["cautions"], key=lambda row: row["start"]):
            if max(row["start"], self._answer["start"]) in block:
                lines = f"line {row['start']}" if row["start"] == row["end"] else f"lines {row['start']}-{row['end']}"
                commit, post = None if row["provenance"] == "comment" else row["commit"], post_of(row)
                source = "from a discussion" if post else f"from commit {short_id(commit['commit'])}" if commit else ""
                yield click.style(f"! Caution for {lines}, {source or 'see the comment'}", fg="red", bold=True)
                yield from self._quotation(row["reason"], "red") if source else ()
                yield from map(dim, wrapped(post, 4))

    def _quotation(self, text: str, colour: str) -> list[str]:
        return [click.style(line, fg=colour) for line in quotation(text, 2, _QUOTE_LINES)]


def _label(passage: PassageRow) -> str:
    if passage["commit"]:
        return short_id(passage["commit"]["commit"])
    return "?" if "untraced" in passage else "edited"


def _heading(commit: CommitRow, subject: str) -> str:
    lead = f"{short_id(commit['commit'])} {day_of(commit['date'])}{subject and ' '}"
    room = width() - len(f"» {lead}")
    if len(f"{subject} · {byline(commit, subject)}") > room:
        subject = shorten(subject, max(_SHORTEST_SUBJECT, room - len(f" · {commit['author']}")))
    left = room - len(f"{subject} · ")
    by = next((each for each in (byline(commit, subject), commit["author"]) if len(each) <= left), "")
    return click.style(lead, fg="yellow") + subject + dim(by and f" · {by}")


def _folded(line: str, margin: int) -> Sequence[str]:
    """A terminal would fold a long line into the margin. A pipe gets it whole."""
    room = shutil.get_terminal_size().columns - margin
    if not sys.stdout.isatty() or room <= 0:
        return [line]
    return [line[start : start + room] for start in range(0, len(line) or 1, room)]
