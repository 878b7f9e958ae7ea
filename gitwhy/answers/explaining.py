"""Commit rows that say all that the clone holds of why the commit was made."""

import math
from collections.abc import Iterable, Sequence

from gitwhy.answers.describing import CommitDescriber
from gitwhy.answers.rows import quote_row, reference_rows
from gitwhy.answers.timing import DISCUSSIONS, REASONS
from gitwhy.answers.types import CommitRow, QuoteRow
from gitwhy.git import log
from gitwhy.history.commit import Commit, Kind
from gitwhy.history.history import History
from gitwhy.reasons.code import about_commit
from gitwhy.reasons.judge import Rated, Task, each_once, rate, reasons_among
from gitwhy.reasons.merge_messages import Merge
from gitwhy.reasons.passage import PassageKind, Work
from gitwhy.reasons.quotes import Quote, without_roles
from gitwhy.reasons.references.mentions import Mention, mentions_in
from gitwhy.reasons.references.ranking import mentions_around
from gitwhy.reasons.sources.merges import merge_of
from gitwhy.reasons.threads.judged import on_commit
from gitwhy.reasons.threads.library import Library
from gitwhy.reasons.ties import commit_called
from gitwhy.text.patterns import pattern
from gitwhy.text.wording import gives_a_reason

_QUOTES = 2
_CAME_WITH = {PassageKind.MERGE: 1, PassageKind.CHANGELOG: 1, PassageKind.TEST: 2, PassageKind.COMMENT: 1}
_FEW_ADDED = 3
_THANKS = pattern(r"(?i)(?:\w+ )?thanks?\b")


class Explainer:
    """Adds to a commit's row what came with the commit, and its best quotes."""

    def __init__(self, history: History, describer: CommitDescriber, library: Library | None) -> None:
        self._history = history
        self._describer = describer
        self._library = library

    def reasons(self, oid: str, subject: str = "") -> list[Rated]:
        """The quotes about a commit, or about what it did to a `subject`, as far as time allows."""
        history, deadline = self._history, self._history.repo.deadline
        rated: list[Rated] = []
        with deadline.part(REASONS):
            if commit := self._commit(oid):
                rated = rate(Task.CODE, about_commit(history, Work(commit), subject))
                with deadline.part(DISCUSSIONS):
                    rated += on_commit(self._library, history, oid, subject or commit.subject) if self._library else []
        return each_once(rated)

    def row(self, oid: str, rated: Sequence[Rated] | None = None) -> CommitRow:
        """A commit's row, with those of some `rated` quotes that came with it, or else the quotes about all of it.

        It has only what its message says if time runs out, or the revision doesn't reach it.
        """
        (row,) = self._describer.rows([oid])
        repo = self._history.repo
        if own := [each for each in (self.reasons(oid) if rated is None else rated) if each.quote.tie == oid]:
            with repo.deadline.part(REASONS):
                merge = merge_of(self._history, oid)
                entry, trackers = log.messages(repo, [oid])[oid], self._describer.trackers
                named, in_passing = mentions_around(entry.message, merge, trackers)
                reasons, came_with = reasons_among(own, _QUOTES), _came_with(own)
                # Of the many issues that a squash closes, that of the quoted item leads.
                closed = [each for each in self._mentions(reasons[:1]) if each.closes]
                logged = self._mentions(each for each in came_with if each.passage.kind is PassageKind.CHANGELOG)
                references = self._describer.references(entry, [*closed, *named, *in_passing, *logged])
                of_message = (
                    each.text
                    for each in reasons
                    if each.passage.kind is PassageKind.COMMIT and each.passage.commit == oid
                )
                return {
                    **row,
                    "reason": next(of_message, row["reason"]),
                    "references": reference_rows(references),
                    "came_with": [_came_with_row(each, merge) for each in came_with],
                    "quotes": [_quote_row(each) for each in reasons or [own[0].quote]],
                    "states_reason": bool(reasons),
                }
        return row

    def _mentions(self, quotes: Iterable[Quote]) -> list[Mention]:
        """They are read from the passages, since a quote has lost the addresses of its links."""
        texts = (without_roles(quote.passage.text) for quote in quotes)
        return [mention for text in texts for mention in mentions_in(text, self._describer.trackers)]

    def _commit(self, oid: str) -> Commit | None:
        """The history keeps no `Commit` for a merge, which counts as a commit that changes no file."""
        seq = self._history.number(oid)
        if seq is None:
            return None
        subject = self._describer.messages([oid])[oid].subject
        return commit_called(self._history, oid) or Commit(seq, oid, 0, "", "", "", subject, Kind.PLAIN, 0, 0, 0)


def _quote_row(quote: Quote) -> QuoteRow:
    """The message of another commit came with the merge that brought both."""
    row = quote_row(quote.passage, quote.text)
    return {**row, "kind": "merge"} if row["kind"] == "message" and row["commit"] != quote.tie else row


def _came_with(rated: Sequence[Rated]) -> list[Quote]:
    """The commit's merge, its changelog entry, its tests and its comment."""
    about = [each.quote for each in rated if _is_about_it(each)]
    of_kind = {kind: [each for each in about if each.passage.kind is kind] for kind in _CAME_WITH}
    return [quote for kind, most in _CAME_WITH.items() for quote in of_kind[kind][:most]]


def _came_with_row(quote: Quote, merge: Merge | None) -> QuoteRow:
    """Its text is led by its number, version or name."""
    title = merge.request.title if merge and merge.request.has_title else ""
    said = title if title and quote.passage.kind is PassageKind.MERGE else quote.text
    row = quote_row(quote.passage, ": ".join(dict.fromkeys(filter(None, [quote.passage.label, said]))))
    if "added" in quote.features:
        # An entry that it added is quoted from today's changelog.
        row["commit"] = quote.passage.commit or quote.tie
    return row


def _is_about_it(rated: Rated) -> bool:
    """A comment has to give a reason. One of many entries or tests has to share a word with what was asked."""
    passage, features = rated.quote.passage, rated.quote.features
    if passage.kind is PassageKind.COMMENT:
        explains = rated.score >= 0 if "lines asked" in features else gives_a_reason(rated.quote.text)
        return explains and passage.commit is not None
    if passage.kind is PassageKind.CHANGELOG and _THANKS.match(passage.text):
        return False
    return features.get("added", 0) <= math.log1p(_FEW_ADDED) or features["in passage"] > 0
