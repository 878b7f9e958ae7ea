"""A pull request or an issue as a reference: its outcome, its reasons, and the code that it left."""

from gitwhy.answers.discussions import discussion_rows
from gitwhy.answers.evidence import post_ref
from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.modes.commit import changed_paths
from gitwhy.answers.timing import DISCUSSIONS, HISTORY
from gitwhy.answers.types import ReferenceAnswer
from gitwhy.answers.why import why_rows
from gitwhy.discussions.thread import Thread
from gitwhy.reasons.threads.judged import on_thread
from gitwhy.reasons.threads.library import Library
from gitwhy.reasons.threads.posts import closed_by
from gitwhy.reasons.threads.ties import commits_of

_FILES = 20


def thread_answer(inquiry: Inquiry, library: Library, thread: Thread) -> ReferenceAnswer:
    """The answer about one thread. The code of an issue is that of the request which closed it."""
    opening = thread.posts[0]
    answer: ReferenceAnswer = {
        "mode": "reference",
        "id": thread.name,
        "why": [],
        "discussions": discussion_rows(inquiry, [thread.name]),
        "evidence": {**post_ref(thread.name, opening), "text": opening.text},
        "decisions": [],
    }
    closers: list[Thread] = []
    with inquiry.deadline.part(DISCUSSIONS):
        answer["why"] = why_rows(inquiry, on_thread(library, thread))
        closers = library.closing(thread.name)
        related = [*(each.name for each in closers), *closed_by(thread, library.store.source.project)]
        answer["discussions"] = discussion_rows(inquiry, [thread.name, *related])
    with inquiry.deadline.part(HISTORY):
        history = inquiry.history
        if commits := next(filter(None, (commits_of(history, each) for each in (thread, *closers))), None):
            # The merge or the squash is the newest, and has all that the request changed.
            merged = max(commits, key=history.rank_of)
            answer["commit"] = inquiry.commits.rows([merged])[0]
            answer["files"] = inquiry.capped(changed_paths(inquiry, merged), _FILES)
    return answer
