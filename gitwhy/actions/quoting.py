"""`decision new --from`: what a new record takes from the answer about a place."""

import shlex
import textwrap
from typing import NamedTuple

from gitwhy.actions.places import PlaceAnswer, ask_about_place
from gitwhy.answers.ask import WhyRequest
from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.modes.commit import changed_paths
from gitwhy.answers.places import in_reply_to, place_of
from gitwhy.context.snapshot import Snapshot
from gitwhy.deadline import Progress
from gitwhy.discussions.documents import THREAD_NAME
from gitwhy.errors import GitWhyError
from gitwhy.ledger.renames import names_today
from gitwhy.records.edit.template import verbatim
from gitwhy.text.inert import inert

_WRAPPER = textwrap.TextWrapper(100, break_long_words=False, break_on_hyphens=False)
_MOST_FILES = 50


class QuotedAnswer(NamedTuple):
    """The answer about a place, and that place as it was typed."""

    typed: str
    answer: PlaceAnswer

    @property
    def command(self) -> str:
        """The command that gives the answer."""
        return f"git why {shlex.quote(self.typed)}"

    def context(self, path: str) -> str:
        """Returns the context of the record at `path`. Strangers wrote the quotes, so they are in a block of code."""
        lines = [f"$ {self.command}"]
        for row in self.answer.why:
            lines += ["", *_WRAPPER.wrap(inert(f'{in_reply_to(row)}"{row["text"]}"'))]
            lines += [f"  {each}" for each in (place_of(row), row["url"]) if each]
        if not self.answer.why:
            lines.append("No reason is written down in this clone.")
        lead = "What was written about it:" if self.answer.why else "There was nothing to quote:"
        return f"{lead}\n\n{verbatim(path, lines)}"

    def files(self, snapshot: Snapshot) -> list[str]:
        """Returns the files of the place, by today's names. A change to a great many gives none."""
        names = self.answer.files
        if not names and self.answer.commits:
            commit, history = self.answer.commits[0]["commit"], snapshot.history
            changed = changed_paths(Inquiry(snapshot), commit)
            names = list(names_today(history, changed, history.number(commit)).values())
        files = sorted({name for name in names if name in snapshot.tree.files})
        return files if len(files) <= _MOST_FILES else []


def answer_to_quote(typed: str, progress: Progress | None) -> QuotedAnswer:
    """Asks about a place, or refuses what is not one."""
    if answer := ask_about_place(WhyRequest([typed]), progress):
        return QuotedAnswer(typed, answer)
    if THREAD_NAME.fullmatch(typed):
        raise GitWhyError(f"{typed} is not in this clone", f"first run `git why '{typed}' --fetch`")
    raise GitWhyError(
        f'"{typed}" names no lines, symbol, commit or thread',
        "give --from a place such as src/auth.py:40-62, src/auth.py:login, 3331e2a or '#648'",
    )
