"""A review. Decisions are read at the base, so a change can't exempt itself."""

import contextlib
from collections.abc import Collection

from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.lanes.hotspots import ungoverned_hotspots
from gitwhy.answers.types import ReviewAnswer
from gitwhy.context.opened import OpenedRepository
from gitwhy.context.snapshot import Snapshot
from gitwhy.errors import GitWhyError
from gitwhy.git.log import difference
from gitwhy.git.staged import staged_commit
from gitwhy.problems import Problem, ProblemKind
from gitwhy.review.base import DEEPEN, default_base, fork_point
from gitwhy.review.findings import Diff, covering_rows, decision_changes, going_stale, likely_rows
from gitwhy.review.gates import GATES

_NO_CHANGE = "HEAD is the base, so there is no change to review; name another, as in `git why review HEAD~1`"


def review_answer(
    opened: OpenedRepository, base_name: str | None, *, staged: bool = False, gates: Collection[str] = ()
) -> ReviewAnswer:
    """Reviews HEAD, or with `staged` the staging area. It is an error if one of `gates` could not be judged."""
    repo = opened.repo
    head = repo.commit("HEAD")
    if head is None and staged:
        return _empty("", "") | {"staged": True}
    if head is None:
        raise GitWhyError("there are no commits to review", "commit first, or review the staged change with --staged")
    answer = _empty(_base(opened, base_name, head, staged), head)
    fork = fork_point(repo, answer["base"], head, base_name or "the base")
    with staged_commit(repo, head) if staged else contextlib.nullcontext(head) as tip:
        at_base = Inquiry(Snapshot(opened, answer["base"], "base"))
        at_fork = at_base if fork == answer["base"] else Inquiry(Snapshot(opened, fork, "fork"))
        at_head = Inquiry(Snapshot(opened, tip, "staged" if staged else "head", lasting=not staged))
        _compare(answer, at_base, at_fork, at_head, Diff(difference(repo, fork, tip)))
    is_unmeasured = any(row["staleness"] is None for row in answer["decisions"])
    if is_unmeasured and any(GATES[name].needs_staleness for name in gates):
        raise GitWhyError("this clone lacks the history that tells whether a decision is going stale", DEEPEN)
    if staged:
        answer["staged"] = True
    if warnings := opened.warnings():
        answer["warnings"] = warnings
    return answer


def _base(opened: OpenedRepository, base_name: str | None, head: str, staged: bool) -> str:
    repo = opened.repo
    if base_name:
        return repo.require_commit(base_name)
    if staged:
        return head
    base = default_base(repo)
    if base == head and repo.shallow:
        raise GitWhyError("this shallow clone has no base apart from HEAD itself", DEEPEN)
    if base == head:
        opened.warn(Problem(ProblemKind.NO_CHANGE, "", _NO_CHANGE))
    return base


def _empty(base: str, head: str) -> ReviewAnswer:
    return {
        "mode": "review",
        "base": base,
        "head": head,
        "changed_files": 0,
        "decisions": [],
        "decision_changes": [],
        "going_stale": [],
        "related": [],
        "ungoverned_hotspots": [],
    }


def _compare(answer: ReviewAnswer, at_base: Inquiry, at_fork: Inquiry, at_head: Inquiry, diff: Diff) -> None:
    answer["changed_files"] = diff.size
    answer["decisions"] = covering_rows(at_base, diff)
    answer["decision_changes"] = decision_changes(at_fork.ledger, at_head.ledger, diff)
    answer["going_stale"] = going_stale(at_fork, at_head, diff)
    answer["related"] = likely_rows(at_base, diff, {row["id"] for row in answer["decisions"]})
    answer["ungoverned_hotspots"] = [row for row in ungoverned_hotspots(at_base) if row["path"] in diff.paths]
