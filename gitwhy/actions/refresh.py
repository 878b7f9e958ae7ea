"""Bringing every index up to date, so that the next question of any kind is warm."""

import contextlib
import os
from typing import NamedTuple

from gitwhy.answers.health import health_answer
from gitwhy.answers.rows import Rows
from gitwhy.deadline import Progress
from gitwhy.git.itself import meanwhile, start_detached
from gitwhy.git.repository import Repository
from gitwhy.ledger.book import Ledger
from gitwhy.ledger.view import Project, open_project
from gitwhy.linking.inference import Inference
from gitwhy.search.corpus import Corpus
from gitwhy.search.documents import find

_MANY_DOCS = 100


class Refreshed(NamedTuple):
    commits: int
    records: int
    docs: int
    warnings: list[str]


def refresh(progress: Progress | None) -> Refreshed:
    return open_project(_refresh, timeout=None, progress=progress)


def refresh_docs() -> None:
    def work(project: Project) -> None:
        view = project.view()
        corpus = Corpus(view, list(view.records))
        find(view, corpus, "docs", corpus.docs, "")

    open_project(work, timeout=None)


def refresh_in_background() -> None:
    """For hook managers, which wait for their hooks. During a rebase it does nothing until the last step."""
    repo = Repository()
    rebasing = any(os.path.isdir(os.path.join(repo.git_dir, name)) for name in ("rebase-merge", "rebase-apply"))
    if not rebasing or os.environ.get("PRE_COMMIT_REWRITE_COMMAND") == "rebase":
        start_detached("refresh", "--quiet")


def _refresh(project: Project) -> Refreshed:
    # One at a time: after a burst of commits the first does the work, and the others find it done.
    with project.cache.lock("refresh"):
        view = project.view()
        # Reading a long history and fitting many docs each keep one core busy, so they go side by side.
        both_long = len(view.listed) > _MANY_DOCS and project.cache.lasting and view.history.is_unread
        with meanwhile("refresh", "--docs") if both_long else contextlib.nullcontext():
            view.history.make_searchable()
        ledger = Ledger(view)
        health_answer(Rows(ledger))
        Inference(ledger).prepare()
        corpus = Corpus.of(ledger)
        find(view, corpus, "records", corpus.records, "", semantic=True)
        find(view, corpus, "docs", corpus.docs, "")
        project.memo.save()
    unkept = (
        []
        if project.cache.lasting
        else ["the cache can't be written, so nothing was kept; check permissions and free space"]
    )
    return Refreshed(view.history.size, len(ledger.pages.paths), len(corpus.docs), [*project.all_warnings(), *unkept])
