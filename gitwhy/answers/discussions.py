"""Threads and their posts as rows of JSON."""

from collections.abc import Iterable, Iterator
from typing import Any

from gitwhy.answers.evidence import post_ref
from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.timing import DISCUSSIONS
from gitwhy.answers.types import Answer, DiscussionRow, Evidence
from gitwhy.discussions.thread import Thread, ThreadKind, ThreadState
from gitwhy.errors import GitWhyError
from gitwhy.reasons.threads.ties import own_threads

_THREADS = 5
_COMMITS = 3


def outcome_of(thread: Thread) -> str:
    """Returns how a thread ended, in words. Many a declined issue is closed as done, so none is said to be."""
    if thread.state is not ThreadState.CLOSED:
        return thread.state.value
    if thread.kind is ThreadKind.PULL:
        return "closed without merging"
    return "closed as not planned" if thread.is_not_planned else "closed"


def discussion_rows(inquiry: Inquiry, names: Iterable[str]) -> list[DiscussionRow]:
    """Returns the rows of the first few of some threads."""
    return [
        {
            "id": thread.name,
            "number": thread.number,
            "kind": thread.kind.value,
            "title": thread.title,
            "state": thread.state.value,
            "outcome": outcome_of(thread),
            "closed": thread.closed or None,
            "url": thread.url,
        }
        for thread in inquiry.capped(inquiry.library.threads(names) if inquiry.library else [], _THREADS)
    ]


def add_discussions_of_code(answer: Answer, inquiry: Inquiry) -> None:
    """Sets `discussions` on an answer about lines, a symbol or a commit: those quoted, then those of its commits."""
    if "why" not in answer or answer.keys() & {"discussions", "submodule"} or (library := inquiry.library) is None:
        return
    fields: Any = answer
    names = [row["where"] for row in fields["why"] if row["kind"] == "discussion"]
    with inquiry.deadline.part(DISCUSSIONS):
        for oid in list(_commits_of(fields))[:_COMMITS]:
            names += own_threads(library, inquiry.history, oid)
    fields["discussions"] = discussion_rows(inquiry, names)


def post_evidence(inquiry: Inquiry, evidence_id: str) -> Evidence:
    """Returns the post that an `ev_d…` id points at."""
    number = evidence_id.removeprefix("ev_d").partition("_")[0]
    for thread in inquiry.library.threads([f"#{number}", f"!{number}"]) if inquiry.library else []:
        for post in thread.posts:
            if (ref := post_ref(thread.name, post))["id"] == evidence_id:
                return {**ref, "text": post.text}
    raise GitWhyError(
        f'no fetched discussion has the id "{evidence_id}"',
        "copy the id whole; if it came from another clone, run `git why discussions fetch`",
    )


def _commits_of(answer: Any) -> Iterator[str]:
    symbol = answer.get("symbol", {})
    rows = [answer.get("commit"), *answer.get("lines", {}).get("commits", []), symbol.get("introduced")]
    return (row["commit"] for row in (*rows, *symbol.get("history", [])) if row)
