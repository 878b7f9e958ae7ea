"""The revisions that a review compares."""

import contextlib
from collections.abc import Collection, Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from gitwhy.answers.inquiry import Inquiry
from gitwhy.context.snapshot import Snapshot
from gitwhy.errors import GitWhyError
from gitwhy.git.log import Delta, difference
from gitwhy.git.repository import Repository
from gitwhy.git.scratch import scratch_objects
from gitwhy.history.commit import Act
from gitwhy.problems import Problem, ProblemKind
from gitwhy.review.base import DEEPEN, default_base, fork_point

_NO_CHANGE = "HEAD is the base, so there is no change to review; name another, as in `git why review HEAD~1`"


class Reviewed(StrEnum):
    """Where the change ends: at the last commit, in the staging area, or in the working tree."""

    HEAD = "head"
    STAGED = "staged"
    WORKTREE = "worktree"


class Diff:
    """The files that a change touches."""

    def __init__(self, deltas: Sequence[Delta]) -> None:
        self.deltas = deltas
        self.size = len(deltas)
        self.paths = sorted({path for delta in deltas for path in (delta.old_path, delta.path)})
        self.gone = {delta.old_path for delta in deltas if delta.status in (Act.DELETED, Act.MOVED_HERE)}
        self._new_names = {delta.old_path: delta.path for delta in deltas}

    def new_name(self, path: str) -> str:
        """The name that a file has after the change."""
        return self._new_names.get(path, path)


class Sides(NamedTuple):
    """What there is before a change and after it."""

    base: str
    at_base: Inquiry
    """The revision that the change is to be merged into, whose decisions bind it."""
    at_start: Inquiry
    """The revision where the change left the base."""
    at_result: Inquiry
    """The result of merging the change into the base."""
    diff: Diff
    """What the author changed, from `at_start` on."""
    merged: Diff
    """What merging it does to the base."""


@contextlib.contextmanager
def sides_of(repo: Repository, base_name: str | None, head: str, reviewed: Reviewed) -> Iterator[Sides]:
    """Yields the sides of a change. Those that are no stored commit can be read only within the block."""
    base = _base(repo, base_name, head, reviewed)
    fork = fork_point(repo, base, head, base_name or "the base")
    if reviewed is Reviewed.HEAD and fork == base:
        yield _sides(repo, base, _Commits(base, fork, head, head), {base, head})
        return
    with scratch_objects(repo) as scratch:
        stored, tip, into = {base, fork, head}, head, base
        if reviewed is not Reviewed.HEAD:
            # While a merge is under way, what it brings in is no part of the change.
            if incoming := repo.commit("MERGE_HEAD"):
                tip = scratch.merged(head, incoming)
                into = base if base_name else tip
                fork = fork_point(repo, into, tip, base_name or "the base")
            tip = scratch.staged(tip, with_worktree=reviewed is Reviewed.WORKTREE)
        result = tip if fork == into else scratch.merged(into, tip)
        yield _sides(repo, base, _Commits(into, fork, tip, result), stored)


class _Commits(NamedTuple):
    into: str
    fork: str
    tip: str
    result: str


def _sides(repo: Repository, base: str, commits: _Commits, stored: Collection[str]) -> Sides:
    def at(commit: str) -> Inquiry:
        return Inquiry(Snapshot(repo, commit, lasting=commit in stored, gate_base=commits.into))

    at_base, diff = at(commits.into), Diff(difference(repo, commits.fork, commits.tip))
    at_result = at(commits.result)
    if commits.fork == commits.into:
        return Sides(base, at_base, at_base, at_result, diff, diff)
    merged = Diff(difference(repo, commits.into, commits.result))
    return Sides(base, at_base, at(commits.fork), at_result, diff, merged)


def _base(repo: Repository, base_name: str | None, head: str, reviewed: Reviewed) -> str:
    if base_name:
        return repo.require_commit(base_name)
    if reviewed is not Reviewed.HEAD:
        return head
    base = default_base(repo)
    if base == head and repo.shallow:
        raise GitWhyError("this shallow clone has no base apart from HEAD itself", DEEPEN)
    if base == head:
        repo.warn(Problem(ProblemKind.NO_CHANGE, "", _NO_CHANGE))
    return base
