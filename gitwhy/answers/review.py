"""What a change means for the decisions. They are read at the base, so a change can't exempt itself."""

import contextlib
import os
from collections.abc import Collection, Iterator, Sequence

from gitwhy.answers.health import HOTSPOTS
from gitwhy.answers.hotspots import ungoverned_hotspots
from gitwhy.answers.lanes import related_rows
from gitwhy.answers.rows import Rows
from gitwhy.answers.types import DecisionChange, DecisionRow, ReviewAnswer
from gitwhy.decisions.changes import change_of
from gitwhy.decisions.currency import review_reason
from gitwhy.decisions.model import Authority, Standing
from gitwhy.decisions.scope import Match
from gitwhy.errors import GitWhyError
from gitwhy.git.log import Delta, difference
from gitwhy.git.repository import Repository
from gitwhy.git.staged import staged_commit
from gitwhy.ledger.book import Ledger
from gitwhy.ledger.view import Project, View
from gitwhy.linking.inference import Inference
from gitwhy.linking.weights import LIKELY

GATES = ("governed", "stale", "withdrawn")
_DEEPEN = "fetch the whole history: `git fetch --unshallow`, `fetch-depth: 0` on GitHub, `GIT_DEPTH: 0` on GitLab"
_CI_TARGETS = ("GITHUB_BASE_REF", "CI_MERGE_REQUEST_TARGET_BRANCH_NAME")


def review_answer(
    project: Project, base_name: str | None, *, staged: bool = False, gates: Collection[str] = ()
) -> ReviewAnswer:
    repo = project.repo
    head = repo.commit("HEAD")
    if head is None:
        if staged:
            return _empty("", "") | {"staged": True}
        raise GitWhyError("there are no commits to review", "commit first, or review the staged change with --staged")
    base = repo.require_commit(base_name) if base_name else head if staged else _default_base(repo)
    fork = repo.merge_base(base, head)
    if fork is None:
        why = "this shallow clone doesn't reach" if repo.shallow else "there is no"
        raise GitWhyError(
            f"{why} a commit that HEAD and {base_name or 'the base'} share",
            _DEEPEN if repo.shallow else "name the branch that this one will merge into",
        )
    if not base_name and not staged and base == head:
        if repo.shallow:
            raise GitWhyError("this shallow clone has no base apart from HEAD itself", _DEEPEN)
        project.warnings.append(
            "HEAD is the base, so there is no change to review; name another, as in `git why review HEAD~1`"
        )
    with staged_commit(repo, head) if staged else contextlib.nullcontext(head) as tip:
        at_base = Rows(Ledger(View(project, base, "base")))
        at_fork = at_base if fork == base else Rows(Ledger(View(project, fork, "fork")))
        at_head = Rows(Ledger(View(project, tip, "staged" if staged else "head", lasting=not staged)))
        answer = _compare(_empty(base, head), at_base, at_fork, at_head, difference(repo, fork, tip))
    if "stale" in gates and any(row["staleness"] is None for row in answer["decisions"]):
        raise GitWhyError("this clone lacks the history that tells whether a decision is going stale", _DEEPEN)
    if staged:
        answer["staged"] = True
    if warnings := project.all_warnings():
        answer["warnings"] = warnings
    return answer


def tripped(answer: ReviewAnswer, gates: Collection[str]) -> list[str]:
    found = {
        "governed": bool(answer["decisions"]),
        "stale": bool(answer["going_stale"]),
        "withdrawn": any(row["change"] in ("withdrawn", "deleted") for row in answer["decision_changes"]),
    }
    return [gate for gate in GATES if gate in gates and found[gate]]


def _default_base(repo: Repository) -> str:
    remotes = sorted(repo.remotes, key=lambda name: (name != "upstream", name != "origin", name))
    for branch in filter(None, map(os.environ.get, _CI_TARGETS)):
        if commit := next(filter(None, (repo.commit(f"refs/remotes/{remote}/{branch}") for remote in remotes)), None):
            return commit
        if repo.shallow or not (commit := repo.commit(f"refs/heads/{branch}")):
            raise GitWhyError(f'the target branch "{branch}" was not fetched', _DEEPEN)
        return commit
    refs = repo.refs("refs/heads/", "refs/remotes/")
    usual = ("HEAD", "main", "master", "trunk", "develop")
    for name in (
        *(f"refs/remotes/{remote}/{branch}" for remote in remotes for branch in usual),
        *(f"refs/heads/{branch}" for branch in usual),
    ):
        if name in refs:
            return refs[name]
    raise GitWhyError(
        "no base branch was found", _DEEPEN if repo.shallow else "name it, as in `git why review origin/main`"
    )


def _empty(base: str, head: str) -> ReviewAnswer:
    return {
        "mode": "review", "base": base, "head": head, "changed_files": 0,
        "decisions": [], "decision_changes": [], "going_stale": [], "related": [], "ungoverned_hotspots": [],
    }  # fmt: skip


def _compare(
    answer: ReviewAnswer, at_base: Rows, at_fork: Rows, at_head: Rows, deltas: Sequence[Delta]
) -> ReviewAnswer:
    paths = sorted({path for delta in deltas for path in (delta.old_path, delta.path)})
    renamed = {delta.old_path: delta.path for delta in deltas if delta.old_path != delta.path}
    covering = _covering(at_base.ledger, paths)
    answer["changed_files"] = len(deltas)
    answer["decisions"] = [
        {**row, "matched_by": match.link.value, "files": files}
        for row, (_, match, files) in zip(at_base.decisions(each[0] for each in covering), covering, strict=True)
    ]
    answer["decision_changes"] = list(_changes(at_fork.ledger, at_head.ledger, renamed, deltas))
    answer["going_stale"] = list(_going_stale(at_fork, at_head, paths, renamed))
    answer["related"] = _related(at_base, paths, {standing.id for standing, _, _ in covering})
    answer["ungoverned_hotspots"] = [row for row in ungoverned_hotspots(at_base, HOTSPOTS) if row["path"] in paths]
    return answer


def _covering(ledger: Ledger, paths: Sequence[str]) -> list[tuple[Standing, Match, list[str]]]:
    found: dict[str, tuple[Standing, Match, list[str]]] = {}
    for path in paths:
        for standing, match in ledger.matching(path):
            if standing.governs:
                found.setdefault(standing.id, (standing, match, []))[2].append(path)
    return sorted(found.values(), key=lambda each: (-len(each[2]), each[0].id))


def _changes(
    before: Ledger, after: Ledger, renamed: dict[str, str], deltas: Sequence[Delta]
) -> Iterator[DecisionChange]:
    unchanged = set(before.pages.standings) & set(after.pages.standings)
    old, new = (
        [ledger.standing(at) for at, packed in enumerate(ledger.pages.standings) if packed not in unchanged]
        for ledger in (before, after)
    )
    gone = {delta.old_path for delta in deltas if delta.status in "DR"}
    pairs: list[tuple[Standing | None, Standing | None]] = [
        (each, after.at(renamed.get(each.path, each.path))) for each in old
    ]
    continued = {now.path for _, now in pairs if now}
    for was, now in [*pairs, *((None, each) for each in new if each.path not in continued)]:
        if (change := change_of(was, now, gone)) and (standing := now or was):
            yield {"id": standing.id, "change": change.value, "title": standing.title, "file": standing.path}


def _going_stale(at_fork: Rows, at_head: Rows, paths: Sequence[str], renamed: dict[str, str]) -> Iterator[DecisionRow]:
    touched = {standing.path: (standing, files) for standing, _, files in _covering(at_fork.ledger, paths)}
    touched |= {
        path: (each, []) for path in paths if path not in touched and (each := at_fork.ledger.at(path)) and each.governs
    }
    for was, files in touched.values():
        now = at_head.ledger.at(renamed.get(was.path, was.path))
        in_force = now is not None and now.authority is Authority.ACCEPTED
        if (
            now
            and in_force
            and review_reason(now, at_head.gauge.drift(now))
            and not review_reason(was, at_fork.gauge.drift(was))
        ):
            yield {**at_head.decision(now), "files": files}


def _related(rows: Rows, paths: Sequence[str], governing: set[str]) -> list[DecisionRow]:
    """A reviewer is only told of the likely guesses."""
    inference = Inference(rows.ledger)
    inference.of_each(paths)
    close = {path: {link.record for link in inference.of(path) if link.strength >= LIKELY} for path in paths}
    links = [
        (standing, link)
        for standing, link in inference.for_files(path for path in paths if close[path])
        if standing.authority is Authority.ACCEPTED and standing.id not in governing and link.strength >= LIKELY
    ]
    return [
        {**row, "files": [path for path in paths if row["file"] in close[path]]} for row in related_rows(rows, links)
    ]
