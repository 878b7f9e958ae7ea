"""What a hover says of one line: its reason and origin, and the decisions that govern its file."""

from collections.abc import Iterator
from pathlib import Path

from gitwhy.answers.discussions import add_discussions_of_code
from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.modes.path import path_answer
from gitwhy.answers.places import in_reply_to, leading_commit, no_reason, place_of, where_to_look
from gitwhy.answers.sections.governing import add_governing
from gitwhy.answers.sections.lines import GENERATED, add_lines
from gitwhy.answers.states import CURRENCY_NAMES
from gitwhy.answers.types import CommitRow, DecisionRow, PathAnswer
from gitwhy.context.snapshot import Snapshot
from gitwhy.git.forges import Forge, forge_of
from gitwhy.git.repository import Repository
from gitwhy.lsp.buffer import Buffer
from gitwhy.lsp.writing import PlainText
from gitwhy.text.dates import day_of
from gitwhy.text.words import count

_REASONS = 2
_DECISIONS = 3
_REFERENCES = 2
_SHORT_ID = 10
_QUOTE_CHARACTERS, _SENTENCE_CHARACTERS, _NAME_CHARACTERS = 400, 180, 100
_CUT_SHORT = "Time ran out before all was read, so more may apply. Hover again to get further."


def hover_text(repo: Repository, buffer: Buffer, line: int, writer: PlainText) -> str:
    """Returns the hover of a line, counted from 1. It is empty where there is nothing to say."""
    snapshot = Snapshot(repo)
    target = buffer.target_in(snapshot)
    if target is None or repo.root is None:
        return ""
    target.lines = (line, line)
    inquiry = Inquiry(snapshot)
    answer = path_answer(inquiry, [target], only=(add_lines, add_governing))
    add_discussions_of_code(answer, inquiry)
    hover = _Hover(writer, forge_of(repo.remotes), Path(repo.root))
    if repo.deadline.left_out:
        answer["incomplete"] = repo.deadline.left_out
    story = hover.story(answer) if "lines" in answer else ()
    return writer.joined([*story, *hover.decisions(answer), *([_CUT_SHORT] if repo.deadline.left_out else [])])


class _Hover:
    """Writes the paragraphs of one hover."""

    def __init__(self, writer: PlainText, forge: Forge | None, root: Path) -> None:
        self._writer = writer
        self._forge = forge
        self._root = root

    def story(self, answer: PathAnswer) -> Iterator[str]:
        """Yields the line's reasons, its origin, and its latest change since."""
        lines, text = answer["lines"], self._writer.text
        commits = [row for row in lines["commits"] if not row.get("before_origin")]
        origin = next((row for row in commits if row.get("role") == "introduced"), None)
        latest = max((row for row in commits if row is not origin), key=lambda row: row["date"], default=None)
        for index, row in enumerate(answer["why"][:_REASONS]):
            quote = f"“{text(row['text'], _QUOTE_CHARACTERS)}” ({text(place_of(row), _SENTENCE_CHARACTERS)})"
            quote = text(in_reply_to(row), _QUOTE_CHARACTERS) + (" " if "in_reply_to" in row else "") + quote
            yield quote if index else f"{self._writer.label('Why:')} {quote}"
        if commits and not answer["why"] and "incomplete" not in answer:
            leading = leading_commit(answer)
            yield text(f"{no_reason(answer)} {where_to_look(answer, leading) if leading else ''}", _QUOTE_CHARACTERS)
        if origin:
            yield f"Added {self._commit(origin)}"
        if latest:
            yield f"Last changed {self._commit(latest)}"
        if commits:
            yield from (text(note, _QUOTE_CHARACTERS) for note in lines.get("notes", []) if note != GENERATED)

    def decisions(self, answer: PathAnswer) -> Iterator[str]:
        """Yields the most specific of the decisions that govern the file, and how many more there are."""
        rows = answer["decisions"]
        yield from map(self._decision, rows[:_DECISIONS])
        if more := answer.get("decisions_total", len(rows)) - len(rows[:_DECISIONS]):
            yield f"And {count(more, 'more decision')}, which `git why` lists for this file."

    def _commit(self, row: CommitRow) -> str:
        text, link = self._writer.text, self._writer.link
        commit = link(row["commit"][:_SHORT_ID], self._forge.commit_url(row["commit"]) if self._forge else None)
        subject = f", “{text(row['subject'], _NAME_CHARACTERS)}”"
        references = row.get("references", [])[:_REFERENCES]
        links = (link(text(each["id"], _NAME_CHARACTERS), each["url"]) for each in references)
        author = text(row["author"], _NAME_CHARACTERS)
        return " · ".join([f"on {day_of(row['date'])} in {commit}{subject}", author, *links])

    def _decision(self, row: DecisionRow) -> str:
        text = self._writer.text
        title = self._writer.link(text(row["title"], _NAME_CHARACTERS), (self._root / (row["file"] or "")).as_uri())
        state = f" ({CURRENCY_NAMES['needs_review']})" if row["currency"] == "needs_review" else ""
        state += " (only in this clone so far)" if row.get("local_only") else ""
        decision = f": {text(row['decision'], _SENTENCE_CHARACTERS)}" if row["decision"] else ""
        return f"{self._writer.label('Governed by')} {title}{state}{decision}"
