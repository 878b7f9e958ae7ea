"""The way to ask for a commit's reason. A reason that is known loads none of the code that works one out."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from gitwhy.history.commit import Commit
from gitwhy.history.history import History
from gitwhy.tracing.reasons.forges import forge_of
from gitwhy.tracing.reasons.reading import Reader, messages_of
from gitwhy.tracing.reasons.reason import CommentsToday, Passage, Reason, Reference

if TYPE_CHECKING:
    from gitwhy.tracing.reasons.gathering import Gatherer


class ReasonFinder:
    """Finds the reasons of the commits of one history. Its methods may raise `OutOfTimeError`."""

    def __init__(self, reader: Reader, history: History) -> None:
        self._reader = reader
        self._history = history
        self._forge = forge_of(reader.repo.remotes)

    def references_of(self, oids: Iterable[str]) -> dict[str, list[Reference]]:
        """Returns the references in each commit's own message, for at most one call of git."""
        reader = self._reader

        def find(missing: list[str]) -> dict[str, list[Reference]]:
            from gitwhy.tracing.reasons.references import references_in

            messages = messages_of(reader.repo, reader.memo, missing)
            return {oid: references_in(message, self._forge) for oid, message in messages.items()}

        return reader.memo.each(list[Reference], ("references", self._forge), oids, find)

    def reason_for(self, commit: Commit, passage: Passage | None = None, today: CommentsToday | None = None) -> Reason:
        """Returns the quotes, what came with the commit and its references: about a passage, or about all of it."""
        return self._reader.memo.remember(
            Reason,
            ("reason", commit.oid, passage),
            (self._history.tip, self._forge, today),
            lambda: self._gatherer.reason_for(commit, passage, today),
            keep=lambda: not self._reader.lacked_a_blob,
        )

    @cached_property
    def _gatherer(self) -> "Gatherer":
        from gitwhy.tracing.reasons.gathering import Gatherer

        return Gatherer(self._reader, self._history, self._forge)
