"""Renames that were made inside a merge, which the cache of changes doesn't hold."""

from typing import NamedTuple

from gitwhy.git import log
from gitwhy.git.objects import Tree
from gitwhy.history.commit import Act, Change, Commit, Kind
from gitwhy.history.history import History

_MOST_MERGES = 200


class MergeMove(NamedTuple):
    """A rename inside a merge, as a change at one of its two names, and the parent that had the old name."""

    change: Change
    parent: int


def move_away(history: History, path: str, since: int | None) -> MergeMove | None:
    """Returns the first rename by which a merge after `since` took a file from this path."""
    for merge in reversed(_merges_at(history, path, "--full-history", "--merges", "--topo-order")):
        seq = history.number(merge.oid)
        if seq is not None and history.is_after(seq, since) and not Tree(history.repo, merge.oid).tracks(path):
            return _move_in(history, merge, path, Act.MOVED_AWAY)
    return None


def move_here(history: History, path: str, before: Commit | None) -> MergeMove | None:
    """Returns the rename by which a merge brought a file to this path, before a commit or else before the tip."""
    for merge in _merges_at(history, path, "--merges", tip=f"{before.oid}^" if before else None):
        if not any(Tree(history.repo, parent).tracks(path) for parent in merge.parents):
            return _move_in(history, merge, path, Act.MOVED_HERE)
    return None


def _merges_at(history: History, path: str, *options: str, tip: str | None = None) -> list[log.GraphEntry]:
    start = tip or history.tip
    return log.shaping(history.repo, start, path, *options)[-_MOST_MERGES:] if start else []


def _move_in(history: History, merge: log.GraphEntry, path: str, act: Act) -> MergeMove | None:
    found = log.renamed_in_merge(history.repo, merge, path)
    seq, parent = history.number(merge.oid), history.number(found[0] if found else None)
    if found is None or seq is None or parent is None:
        return None
    delta, made = found[1], log.messages(history.repo, [merge.oid])[merge.oid]
    subject, rank = made.message.partition("\n")[0], history.graph.node(seq).rank
    commit = Commit(seq, merge.oid, rank, made.author, made.email, made.date, subject, Kind.PLAIN, 0, 1, 0)
    other = delta.path if act is Act.MOVED_AWAY else delta.old_path
    return MergeMove(Change(commit, act, path, other, delta.old_blob, delta.blob), parent)
