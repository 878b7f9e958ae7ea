"""The quotes that answer a question, and the file in which an editor can show each."""

import re
import textwrap
from dataclasses import dataclass
from pathlib import Path
from typing import cast

from gitwhy.answers.ask import WhyRequest, ask
from gitwhy.answers.places import in_reply_to, no_reason, place_of
from gitwhy.answers.types import WhyRow
from gitwhy.git import log
from gitwhy.git.ids import short_id
from gitwhy.git.repository import Repository
from gitwhy.text.inert import inert, inert_line

_COLUMNS = 100
_NO_REASON = "Nothing in this clone says why. Try the project's own words for it, or hover over the code."
_NO_QUESTION = "That names a file or a record. Ask in words, or about a place such as FILE:LINE."


@dataclass
class PlacedQuote:
    """A quote, in its marks, as it goes to the editor and back. Only one from today's files has `file` and `line`."""

    root: str
    text: str
    place: str
    file: str | None = None
    line: int | None = None
    commit: str | None = None
    url: str | None = None


def quotes_answering(question: str, root: str) -> tuple[list[PlacedQuote], str]:
    """Returns the quotes that `git why` gives at the root, and what to say if there are none."""
    answer = ask(WhyRequest(words=[question]), cwd=root)
    rows = cast(list[WhyRow] | None, answer.get("why"))
    if rows is None:
        return [], _NO_QUESTION
    submodule = str(answer.get("submodule", ""))
    return [_placed(row, root, submodule) for row in rows], no_reason(answer, _NO_REASON)


def _placed(row: WhyRow, root: str, submodule: str) -> PlacedQuote:
    """A file is named from the root, but only a submodule has its own commits."""
    text, place = inert_line(f"{in_reply_to(row)}“{row['text']}”"), inert_line(place_of(row))
    if row["where"] == f"{row['file']}:{row['line']}":
        return PlacedQuote(root, text, place, row["file"], row["line"])
    return PlacedQuote(str(Path(root, submodule)), text, place, commit=row["commit"], url=row["url"])


def write_page(repo: Repository, quote: PlacedQuote, folder: str) -> Path:
    """Writes a quote that is in none of today's files into a text file, with its commit's whole message."""
    parts = [textwrap.fill(quote.text, _COLUMNS), "\n".join(filter(None, [quote.place, quote.url]))]
    if quote.commit:
        commit = repo.require_commit(quote.commit)
        message = textwrap.indent(log.messages(repo, [commit])[commit].message.strip(), "    ")
        parts += ["The commit's message:", message, f"To read the change: git show {short_id(commit)}"]
    name = re.sub(r"[^A-Za-z0-9]+", "-", quote.place.partition(",")[0]).strip("-")[:60]
    page = Path(folder, f"{name}.txt")
    page.write_text(inert("\n\n".join(parts)) + "\n", encoding="utf-8")
    return page
