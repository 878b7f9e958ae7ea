"""The revisions that a review compares."""

import contextlib
from collections.abc import Iterator, Sequence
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
from gitwhy.review.base import DEEPEN, default_base, fork_point, named_base, request_head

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
        self.paths = sorted({path for delta in deltas for path in (delta.old_path, delta.path)})
        self.gone = {delta.old_path for delta in deltas if delta.status in (Act.DELETED, Act.MOVED_HERE)}
        self.renames = [(delta.old_path, delta.path) for delta in deltas if delta.old_path != delta.path]
        self._new_names = dict(self.renames)
        self._old_names = {new: old for old, new in self.renames}

    def old_name(self, path: str) -> str:
        """The name that a file had before the change."""
        return self._old_names.get(path, path)

    def new_name(self, path: str) -> str:
        """The name that a file has after the change."""
        return self._new_names.get(path, path)


class Sides(NamedTuple):
    """The base, the change, and the result of merging them."""

    repo: Repository
    base: str
    tip: str
    """The change's own last commit. In a forge's test merge, that is the request's head."""
    result: str
    conflicts: list[str]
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
    """Yields the sides of a change. Its temporary commits can be read only within the block."""
    base = _base(repo, base_name, head, reviewed)
    with scratch_objects(repo) as scratch:
        into, end = base, head
        if reviewed is not Reviewed.HEAD:
            # While a merge is under way, what it brings in is no part of the change.
            if incoming := repo.commit("MERGE_HEAD"):
                end, _ = scratch.merge(head, incoming)
                into = base if base_name else end
            end = scratch.commit(scratch.tree(with_worktree=reviewed is Reviewed.WORKTREE), [end])
        tip = request_head(repo, base, head) if reviewed is Reviewed.HEAD else end
        fork = fork_point(repo, into, tip, base_name or "the base")
        result, conflicts = (end, []) if repo.merge_base(into, end) == into else scratch.merge(into, end)
        stored = {base, head, fork} if into == base else {base, head}
        at = {
            commit: Inquiry(Snapshot(repo, commit, lasting=commit in stored, gate_base=into))
            for commit in dict.fromkeys([into, fork, result])
        }
        diff = Diff(difference(repo, fork, tip))
        merged = diff if (into, result) == (fork, tip) else Diff(difference(repo, into, result))
        yield Sides(repo, base, tip, result, conflicts, at[into], at[fork], at[result], diff, merged)


def _base(repo: Repository, base_name: str | None, head: str, reviewed: Reviewed) -> str:
    if base_name:
        return named_base(repo, base_name)
    if reviewed is not Reviewed.HEAD:
        return head
    base = default_base(repo)
    if base == head and repo.shallow:
        raise GitWhyError("this shallow clone has no base apart from HEAD itself", DEEPEN)
    if base == head:
        repo.warn(Problem(ProblemKind.NO_CHANGE, "", _NO_CHANGE))
    return base
