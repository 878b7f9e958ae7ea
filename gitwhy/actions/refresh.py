"""Bringing every index up to date, so that the next question of any kind is warm."""

import contextlib
import os
from typing import NamedTuple

from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.modes.health import health_answer
from gitwhy.answers.warning import summarised
from gitwhy.context.opening import open_repository, problems_of
from gitwhy.context.snapshot import Snapshot
from gitwhy.deadline import Progress
from gitwhy.git.repository import Repository
from gitwhy.git.spawn import start_detached
from gitwhy.linking.inference import Inference
from gitwhy.reasons.passage import PassageKind
from gitwhy.reasons.question import question_of


class Refreshed(NamedTuple):
    """How much is indexed after a refresh."""

    commits: int
    records: int
    docs: int
    warnings: list[str]


def refresh(progress: Progress | None) -> Refreshed:
    """Brings every index up to date, with no deadline."""
    return open_repository(_refresh, timeout=None, progress=progress)


def index_discussions(progress: Progress | None) -> None:
    """Brings the index of the fetched threads up to date, with no deadline."""
    open_repository(lambda repo: _index_threads(Inquiry(Snapshot(repo))), timeout=None, progress=progress)


def refresh_in_background() -> None:
    """Starts a refresh and returns, for hook managers, which wait. In a series of commits it waits for the last."""
    repo = Repository()
    rebasing = any(os.path.isdir(os.path.join(repo.git_dir, name)) for name in ("rebase-merge", "rebase-apply"))
    if (not rebasing or os.environ.get("PRE_COMMIT_REWRITE_COMMAND") == "rebase") and not _has_more_to_pick(repo):
        start_detached("refresh", "--quiet")


def _has_more_to_pick(repo: Repository) -> bool:
    """Tells whether a cherry-pick or a revert has commits left. Its list still holds the one just made."""
    with contextlib.suppress(OSError), open(os.path.join(repo.git_dir, "sequencer", "todo"), "rb") as todo:
        return len(todo.readlines()) > 1
    return False


def _index_threads(inquiry: Inquiry) -> None:
    if inquiry.library:
        inquiry.library.count_terms([])


def _refresh(repo: Repository) -> Refreshed:
    # One at a time: after a burst of commits the first does the work, and the others find it done.
    with repo.cache.folder.lock("refresh"):
        snapshot = Snapshot(repo)
        inquiry = Inquiry(snapshot)
        # The files come first, since git is still listing the commits.
        inquiry.search(question_of(""), inquiry.source_files)
        snapshot.history.make_searchable()
        ledger = inquiry.ledger
        health_answer(inquiry)
        Inference(ledger).prepare()
        _index_threads(inquiry)
        repo.cache.save()
    warnings = summarised(problems_of(repo))
    if not repo.cache.folder.lasting:
        warnings.append("the cache can't be written, so nothing was kept; check permissions and free space")
    docs = sum(each.kind in (PassageKind.DOC, PassageKind.CHANGELOG) for each in inquiry.source_files)
    return Refreshed(snapshot.history.size, len(ledger.paths), docs, warnings)
