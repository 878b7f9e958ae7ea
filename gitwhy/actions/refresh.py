"""Bringing every index up to date, so that the next question of any kind is warm."""

import contextlib
import os
from typing import NamedTuple

from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.modes.health import health_answer
from gitwhy.answers.warning import summarised
from gitwhy.context.opened import OpenedRepository, open_repository
from gitwhy.deadline import Progress
from gitwhy.git.itself import meanwhile, start_detached
from gitwhy.git.repository import Repository
from gitwhy.linking.inference import Inference
from gitwhy.search.corpus import Corpus
from gitwhy.search.documents import find

_MANY_DOCS = 100


class Refreshed(NamedTuple):
    """How much is indexed after a refresh."""

    commits: int
    records: int
    docs: int
    warnings: list[str]


def refresh(progress: Progress | None) -> Refreshed:
    """Brings every index up to date, with no deadline."""
    return open_repository(_refresh, timeout=None, progress=progress)


def refresh_docs() -> None:
    """Indexes only the docs. A first refresh has another process do this beside it."""

    def work(opened: OpenedRepository) -> None:
        snapshot = opened.snapshot()
        corpus = Corpus(snapshot, list(snapshot.records))
        find(snapshot, corpus, "docs", corpus.docs, "")

    open_repository(work, timeout=None)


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


def _refresh(opened: OpenedRepository) -> Refreshed:
    # One at a time: after a burst of commits the first does the work, and the others find it done.
    with opened.cache.lock("refresh"):
        snapshot = opened.snapshot()
        # Reading a long history and indexing many docs each keep one core busy, so they go side by side.
        both_long = len(snapshot.listed) > _MANY_DOCS and opened.cache.lasting and snapshot.history.is_unread
        with meanwhile("refresh", "--docs") if both_long else contextlib.nullcontext():
            # Git is still listing the commits, and the comments need none of them.
            if snapshot.history.is_first and snapshot.records:
                snapshot.marks.citations_in_tree(snapshot.tree)
            snapshot.history.make_searchable()
        inquiry = Inquiry(snapshot)
        ledger = inquiry.ledger
        # The dashboard skips untouched records. Carrying their staleness to HEAD here spares later answers a diff.
        inquiry.meter.measure(ledger)
        health_answer(inquiry)
        Inference(ledger).prepare()
        corpus = Corpus.of(ledger)
        find(snapshot, corpus, "records", corpus.records, "", semantic=True)
        find(snapshot, corpus, "docs", corpus.docs, "")
        opened.memo.save()
    warnings = summarised(opened.problems())
    if not opened.cache.lasting:
        warnings.append("the cache can't be written, so nothing was kept; check permissions and free space")
    return Refreshed(snapshot.history.size, len(ledger.paths), len(corpus.docs), warnings)
