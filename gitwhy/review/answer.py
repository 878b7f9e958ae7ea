"""A review. Decisions are read at the base, so a change can't exempt itself."""

from collections.abc import Collection

from gitwhy.answers.sections.hotspots import ungoverned_hotspots
from gitwhy.answers.timing import RELATED, cut_short_warning
from gitwhy.answers.types import ReviewAnswer
from gitwhy.answers.warning import warnings_of
from gitwhy.context.opening import DEFAULT_TIMEOUT, problems_of
from gitwhy.errors import GitWhyError
from gitwhy.git.repository import Repository
from gitwhy.review.base import DEEPEN
from gitwhy.review.cautions.finding import cautions_in
from gitwhy.review.completeness import require_blobs
from gitwhy.review.covering import covering_rows, related_rows, substantial_paths
from gitwhy.review.effects import decision_changes, going_stale, staleness_resets
from gitwhy.review.gates import GATES
from gitwhy.review.sides import Reviewed, Sides, sides_of
from gitwhy.review.violations import violations_in

# The rest of the time goes to starting, to the piece of work that is under way, and to printing.
_SHARE_OF_TIMEOUT = 0.8


def review_answer(
    repo: Repository,
    base_name: str | None,
    reviewed: Reviewed = Reviewed.HEAD,
    gates: Collection[str] = (),
    timeout: float = DEFAULT_TIMEOUT,
) -> ReviewAnswer:
    """Reviews a change in a repository that was opened with no deadline. It is an error if a gate can't be judged.

    `timeout` applies to everything but the rulings, the checks, and what one of `gates` needs.
    """
    answer = _empty(reviewed)
    head = repo.commit("HEAD")
    if reviewed is Reviewed.WORKTREE and repo.root is None:
        raise GitWhyError("there is no working tree to review", "run it in a checkout, or name a base")
    if head is None and reviewed is Reviewed.HEAD:
        raise GitWhyError("there are no commits to review", "commit first, or review the staged change with --staged")
    if head is None:
        return answer
    with sides_of(repo, base_name, head, reviewed) as sides:
        if gates:
            sides.at_base.snapshot.events.require_checkable()
        answer["base"], answer["head"] = sides.base, head
        require_blobs(sides, is_gate=bool(gates))
        paths = _compare(answer, sides, gates, timeout * _SHARE_OF_TIMEOUT)
        warnings = warnings_of(answer, problems_of(repo), sides.at_base.ledger, paths)
    is_unmeasured = any(row["staleness"] is None for row in answer["decisions"])
    if is_unmeasured and any(GATES[name].needs_staleness for name in gates):
        raise GitWhyError("this clone lacks the history that tells whether a decision is going stale", DEEPEN)
    if left_out := repo.deadline.left_out:
        answer["incomplete"] = left_out
        warnings.append(cut_short_warning(left_out, timeout))
    if warnings:
        answer["warnings"] = warnings
    return answer


def _empty(reviewed: Reviewed) -> ReviewAnswer:
    answer: ReviewAnswer = {
        "mode": "review",
        "base": "",
        "head": "",
        "changed_files": 0,
        "violations": [],
        "waived": [],
        "check_problems": [],
        "decision_changes": [],
        "going_stale": [],
        "cautions": [],
        "decisions": [],
        "related": [],
        "ungoverned_hotspots": [],
    }
    if reviewed is Reviewed.STAGED:
        answer["staged"] = True
    if reviewed is Reviewed.WORKTREE:
        answer["worktree"] = True
    return answer


def _compare(answer: ReviewAnswer, sides: Sides, gates: Collection[str], timeout: float) -> list[str]:
    """Fills the answer, and returns the changed paths that are worth a reviewer's attention."""
    at_base, deadline = sides.at_base, sides.at_base.deadline
    answer["changed_files"] = len(sides.diff.deltas)
    answer["has_records"] = at_base.has_records or sides.at_result.has_records
    answer["decision_changes"] = decision_changes(sides)
    found = violations_in(sides)
    answer["violations"], answer["waived"], answer["check_problems"] = found.violations, found.waived, found.problems
    with deadline.limited_to(None if "governed" in gates else timeout):
        paths = substantial_paths(sides)
    with deadline.limited_to(None if any(GATES[name].needs_staleness for name in gates) else timeout):
        answer["decisions"] = covering_rows(at_base, paths)
        answer["going_stale"] = going_stale(sides)
    if resets := list(staleness_resets(sides)):
        answer["staleness_resets"] = resets
    with deadline.limited_to(None if "cautions" in gates else timeout):
        answer["cautions"] = cautions_in(sides.at_start, sides.diff.deltas)
    with deadline.limited_to(timeout):
        with deadline.part(RELATED):
            answer["related"] = related_rows(at_base, paths, {row["id"] for row in answer["decisions"]})
        with deadline.part("hotspots"):
            # Where nothing is recorded, every file is ungoverned, and saying so tells a reviewer nothing.
            hotspots = ungoverned_hotspots(at_base) if answer["has_records"] else []
            answer["ungoverned_hotspots"] = [row for row in hotspots if row["path"] in paths]
    return paths
