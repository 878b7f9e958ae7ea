"""Commit rows that say all that the clone holds of why the commit was made."""

from collections.abc import Sequence

from gitwhy.answers.describing import CommitDescriber
from gitwhy.answers.rows import quote_row, reference_rows
from gitwhy.answers.timing import REASONS
from gitwhy.answers.types import CommitRow, QuoteRow
from gitwhy.git import log
from gitwhy.history.commit import Commit, Kind
from gitwhy.history.history import History
from gitwhy.reasons.code import about_commit
from gitwhy.reasons.judge import Rated, Task, rate, reasons_among
from gitwhy.reasons.passage import PassageKind, Work
from gitwhy.reasons.references.forges import forge_of
from gitwhy.reasons.references.ranking import mentions_around, references_from
from gitwhy.reasons.sources.merges import merge_of
from gitwhy.reasons.ties import commit_called

_QUOTES = 2
_CAME_WITH = {PassageKind.MERGE: 1, PassageKind.CHANGELOG: 1, PassageKind.TEST: 2}


class Explainer:
    """Adds to a commit's row what came with the commit, and its best quotes."""

    def __init__(self, history: History, describer: CommitDescriber) -> None:
        self._history = history
        self._describer = describer

    def reasons(self, oid: str, subject: str = "") -> list[Rated]:
        """The quotes about a commit, or about what it did to a `subject`. There are none if time runs out."""
        with self._history.repo.deadline.part(REASONS):
            if commit := self._commit(oid):
                return rate(Task.CODE, about_commit(self._history, Work(commit), subject))
        return []

    def row(self, oid: str, rated: Sequence[Rated] | None = None) -> CommitRow:
        """A commit's row, with those of some `rated` quotes that came with it, or else the quotes about all of it.

        It has only what its message says if time runs out, or the revision doesn't reach it.
        """
        (row,) = self._describer.rows([oid])
        repo = self._history.repo
        if own := [each for each in (self.reasons(oid) if rated is None else rated) if each.quote.tie == oid]:
            with repo.deadline.part(REASONS):
                named, in_passing = mentions_around(
                    log.messages(repo, [oid])[oid].message, merge_of(self._history, oid)
                )
                reasons = reasons_among(own, _QUOTES)
                of_message = (
                    each.text
                    for each in reasons
                    if each.passage.kind is PassageKind.COMMIT and each.passage.commit == oid
                )
                return {
                    **row,
                    "reason": next(of_message, row["reason"]),
                    "references": reference_rows(references_from([*named, *in_passing], forge_of(repo.remotes))),
                    "came_with": self._came_with(own),
                    "quotes": [quote_row(each.passage, each.text) for each in reasons or [own[0].quote]],
                    "states_reason": bool(reasons),
                }
        return row

    def _came_with(self, rated: Sequence[Rated]) -> list[QuoteRow]:
        """The commit's merge, its changelog entry, and the names of its tests."""
        rows = []
        for kind, most in _CAME_WITH.items():
            for quote in [each.quote for each in rated if each.quote.passage.kind is kind][:most]:
                passage = quote.passage
                said = "" if kind is PassageKind.TEST else (passage.heading or quote.text)
                rows.append(quote_row(passage, ": ".join(filter(None, [passage.label, said]))))
        return rows

    def _commit(self, oid: str) -> Commit | None:
        """The history keeps no `Commit` for a merge, which counts as a commit that changes no file."""
        seq = self._history.number(oid)
        if seq is None:
            return None
        subject = self._describer.messages([oid])[oid].subject
        return commit_called(self._history, oid) or Commit(seq, oid, 0, "", "", "", subject, Kind.PLAIN, 0, 0, 0)
