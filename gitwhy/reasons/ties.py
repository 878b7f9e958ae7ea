"""Gathers all that came with a commit."""

import math
from collections.abc import Iterator

from gitwhy.history.commit import Commit, Kind
from gitwhy.history.history import History
from gitwhy.reasons.passage import Features, Tied, Work
from gitwhy.reasons.sources.changelogs import from_changelogs
from gitwhy.reasons.sources.merges import from_merge
from gitwhy.reasons.sources.messages import from_message
from gitwhy.reasons.sources.notes import from_note
from gitwhy.reasons.sources.old_comments import from_added_comments
from gitwhy.reasons.sources.tests import from_tests

COMMIT_SOURCES = (from_message, from_note, from_merge, from_changelogs, from_tests, from_added_comments)


def tied_to(history: History, work: Work) -> Iterator[Tied]:
    """Yields the passages of every source."""
    of_commit = commit_features(work.commit)
    return ((passage, of_commit | own) for source in COMMIT_SOURCES for passage, own in source(history, work))


def commit_features(commit: Commit) -> Features:
    """What the judge is told of a commit itself."""
    return {
        "files changed": math.log1p(commit.width),
        "chore": commit.kind == Kind.NOISE,
        "revert": commit.kind in (Kind.REVERT, Kind.FACT),
    }


def commit_called(history: History, oid: str) -> Commit | None:
    """The history's commit. There is none for a merge, or for one that the revision doesn't reach."""
    seq = history.number(oid)
    return None if seq is None else history.commits([seq]).get(seq)
