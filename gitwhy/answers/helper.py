"""The second process of a first question. It fills the cache, from the back of each list that the question works on.

`answers/ahead.py` starts it, and stops it when the question has its answer.
"""

import gc
import os
import signal
import sys
import threading
from collections.abc import Callable

from gitwhy.answers.ahead import Task
from gitwhy.cache.memo import Share
from gitwhy.context.opened import OpenedRepository, open_repository
from gitwhy.context.snapshot import Snapshot

_LOOK_SECONDS = 0.03


def _help(opened: OpenedRepository, task: Task, typed: str) -> None:
    opened.memo.share = Share.BACK
    snapshot = opened.snapshot()
    # A snapshot has git list the documents, which are needed, and the commits, which the question is already listing.
    snapshot.listed  # noqa: B018
    opened.repo.git.close()
    if task is Task.FILE:
        _prepare_file(opened, snapshot, typed)
        return
    _share_the_parsing(snapshot)
    if task is Task.SEARCH:
        _prepare_search(snapshot)
    elif task is Task.DASHBOARD:
        _prepare_dashboard(opened)


def _share_the_parsing(snapshot: Snapshot) -> None:
    """Parses the records, and then the files that the question finds may cite one."""
    if snapshot.records:
        _wait_until(lambda: snapshot.marks.has_glanced)
        snapshot.marks.citations_in_tree(snapshot.tree)


def _prepare_file(opened: OpenedRepository, snapshot: Snapshot, typed: str) -> None:
    """Draws the sample for links, and diffs each version of the file."""
    from gitwhy.answers.target import Target
    from gitwhy.git.hunks import expect_diffs
    from gitwhy.linking.index import LinkIndex

    LinkIndex(snapshot, []).sample()
    opened.memo.save()
    expect_diffs()
    _share_the_parsing(snapshot)
    Target(_with_history(opened), typed).surviving  # noqa: B018


def _prepare_search(snapshot: Snapshot) -> None:
    """Indexes the records and the docs, in the order that the question comes to them."""
    from gitwhy.search.corpus import Corpus
    from gitwhy.search.documents import find

    corpus = Corpus(snapshot, list(snapshot.records))
    find(snapshot, corpus, "records", corpus.records, "")
    find(snapshot, corpus, "docs", corpus.docs, "")


def _prepare_dashboard(opened: OpenedRepository) -> None:
    """Counts the recent commits, mines candidates, and then measures staleness once the question has the rulings."""
    from gitwhy.context.churn import Churn
    from gitwhy.ledger import mining
    from gitwhy.ledger.drift import DriftMeter
    from gitwhy.ledger.ledger import Ledger, is_stored

    snapshot = _with_history(opened)
    Churn(snapshot)
    mining.everywhere(snapshot)
    opened.memo.save()
    _wait_until(lambda: is_stored(snapshot))
    DriftMeter(snapshot).measure(Ledger(snapshot))


def _with_history(opened: OpenedRepository) -> Snapshot:
    """A new snapshot, once the question has stored what the commits change."""
    snapshot = opened.snapshot()
    _wait_until(lambda: not snapshot.history.lacks_changes)
    return snapshot


def _wait_until(is_done: Callable[[], bool]) -> None:
    """Waits for the question to store something, unless it is gone or has itself begun to wait for this process."""
    input_ends = threading.Thread(target=os.read, args=(sys.stdin.fileno(), 1), daemon=True)
    input_ends.start()
    while input_ends.is_alive() and not is_done():
        input_ends.join(_LOOK_SECONDS)


if __name__ == "__main__":
    # Leaving through an exception lets running git commands be stopped.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    # The process is short, makes almost no cycles, and is waited for, so it collects no garbage, not even at its end.
    gc.disable()
    open_repository(lambda opened: _help(opened, Task(sys.argv[1]), sys.argv[2]), timeout=None)
    gc.freeze()
