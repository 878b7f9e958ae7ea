"""Commit rows that say all that the clone holds of why the commit was made."""

from gitwhy.answers.describing import CommitDescriber
from gitwhy.answers.rows import quote_row, reference_rows
from gitwhy.answers.timing import REASONS
from gitwhy.answers.types import CommitRow
from gitwhy.context.snapshot import Snapshot
from gitwhy.history.commit import Commit, Kind
from gitwhy.tracing.reasons.finder import reason_for
from gitwhy.tracing.reasons.reason import CommentsToday, Passage, Source


class Explainer:
    """Adds to a commit's row what came with the commit, and the quotes that are about the code in question."""

    def __init__(self, snapshot: Snapshot, describer: CommitDescriber) -> None:
        self._snapshot = snapshot
        self._describer = describer

    def row(self, oid: str, passage: Passage | None = None, today: CommentsToday | None = None) -> CommitRow:
        """A commit's row. It has only what its message says if time runs out, or the revision doesn't reach it."""
        (row,) = self._describer.rows([oid])
        with self._snapshot.deadline.part(REASONS):
            if commit := self._commit_of(row):
                reason = reason_for(self._snapshot.history, commit, passage, today)
                of_message = (quote.text for quote in reason.quotes if quote.kind == Source.MESSAGE)
                return {
                    **row,
                    "reason": next(of_message, row["reason"]) if passage else row["reason"],
                    "references": reference_rows(reason.references),
                    "came_with": list(map(quote_row, reason.came_with)),
                    "quotes": list(map(quote_row, reason.quotes)),
                    "states_reason": reason.is_stated,
                }
        return row

    def _commit_of(self, row: CommitRow) -> Commit | None:
        """The history's commit. It keeps none for a merge, which counts as a commit that changes no file."""
        history = self._snapshot.history
        seq = history.number(row["commit"])
        if seq is None:
            return None
        return history.commits([seq]).get(seq) or Commit(
            seq=seq,
            oid=row["commit"],
            rank=history.graph.node(seq).rank,
            author=row["author"],
            email="",
            date=row["date"],
            subject=row["subject"],
            kind=Kind.PLAIN,
            weight=0,
            width=0,
            decides=0,
        )
