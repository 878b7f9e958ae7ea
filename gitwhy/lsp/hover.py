"""What a hover says of one line: its reason and origin, and the decisions that govern its file."""

from collections.abc import Iterator
from pathlib import Path

from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.modes.path import path_answer
from gitwhy.answers.rows import QUOTE_SOURCES
from gitwhy.answers.sections.governing import add_governing
from gitwhy.answers.sections.lines import GENERATED, add_lines
from gitwhy.answers.states import CURRENCY_NAMES
from gitwhy.answers.types import CommitRow, DecisionRow, Lines, PathAnswer, QuoteRow
from gitwhy.context.snapshot import Snapshot
from gitwhy.git.repository import Repository
from gitwhy.lsp.buffer import Buffer
from gitwhy.lsp.writing import PlainText
from gitwhy.text.dates import day_of
from gitwhy.text.words import count
from gitwhy.tracing.reasons.forges import Forge, forge_of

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
    answer = path_answer(Inquiry(snapshot), [target], only=(add_lines, add_governing))
    hover = _Hover(writer, forge_of(repo.remotes), Path(repo.root))
    story = hover.story(answer["lines"]) if "lines" in answer else ()
    return writer.joined([*story, *hover.decisions(answer), *([_CUT_SHORT] if repo.deadline.left_out else [])])


def _explaining_quote(row: CommitRow) -> QuoteRow | None:
    """Returns the quote that explains a commit. Words that only tell what was done are no reason."""
    return row["quotes"][0] if row.get("states_reason") and row["quotes"] else None


class _Hover:
    """Writes the paragraphs of one hover."""

    def __init__(self, writer: PlainText, forge: Forge | None, root: Path) -> None:
        self._writer = writer
        self._forge = forge
        self._root = root

    def story(self, lines: Lines) -> Iterator[str]:
        """Yields the line's origin, led by its reason, and its latest change since."""
        commits = [row for row in lines["commits"] if not row.get("before_origin")]
        origin = next((row for row in commits if row.get("role") == "introduced"), None)
        latest = max((row for row in commits if row is not origin), key=lambda row: row["date"], default=None)
        reason = self._reason(origin, _QUOTE_CHARACTERS) if origin else ""
        if reason:
            yield f"{self._writer.label('Why:')} {reason}"
        if origin:
            yield f"Introduced {self._commit(origin)}"
        if latest:
            because = self._reason(latest, _SENTENCE_CHARACTERS)
            yield f"Last changed {self._commit(latest)}" + (f": {because}" if because not in ("", reason) else "")
        if commits:
            notes = (note for note in lines.get("notes", []) if note != GENERATED)
            yield from (self._writer.text(note, _QUOTE_CHARACTERS) for note in notes)

    def decisions(self, answer: PathAnswer) -> Iterator[str]:
        """Yields the most specific of the decisions that govern the file, and how many more there are."""
        rows = answer["decisions"]
        yield from map(self._decision, rows[:_DECISIONS])
        if more := answer.get("decisions_total", len(rows)) - len(rows[:_DECISIONS]):
            yield f"And {count(more, 'more decision')}, which `git why` lists for this file."

    def _reason(self, row: CommitRow, limit: int) -> str:
        """Returns a commit's reason with its source, or nothing if it has none."""
        quote = _explaining_quote(row)
        if quote is None:
            return ""
        source = f" ({QUOTE_SOURCES[quote['kind']]})" if quote["kind"] in QUOTE_SOURCES else ""
        return f"“{self._writer.text(quote['text'], limit)}”{source}"

    def _commit(self, row: CommitRow) -> str:
        text, link = self._writer.text, self._writer.link
        commit = link(row["commit"][:_SHORT_ID], self._forge.commit_url(row["commit"]) if self._forge else None)
        quote = _explaining_quote(row)
        subject = "" if quote and quote["text"] == row["subject"] else f", “{text(row['subject'], _NAME_CHARACTERS)}”"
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
