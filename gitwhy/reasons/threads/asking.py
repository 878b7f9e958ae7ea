"""Gathers what one thread says on a question, or of itself: why it was wanted, or why it was declined."""

import heapq
import math
from collections.abc import Iterator

from gitwhy.discussions.thread import Thread, ThreadKind
from gitwhy.reasons.asked import Asked
from gitwhy.reasons.passage import Features, passage_terms
from gitwhy.reasons.quotes import Quote
from gitwhy.reasons.threads.library import Library
from gitwhy.reasons.threads.roles import is_declined, with_roles
from gitwhy.reasons.topic import Topic
from gitwhy.text.wording import chance
from gitwhy.text.words import terms

_PASSAGES = 30
_SURE = 4.0
"""The score of a thread that was asked for by its number, or through its commit."""


def said_on(library: Library, thread: Thread, asked: Asked, score: float, behind: float) -> Iterator[Quote]:
    """Yields a thread's quotes for a question. It has this `score`, which is so far `behind` that of the best."""
    of_thread = {"score of thread": min(score, _SURE), "surely its thread": chance(score), "behind": behind}
    wants_objection = asked.question.is_why_not or (is_declined(thread) and thread.kind is ThreadKind.PULL)
    return _quotes(library, thread, asked.topic, of_thread, wants_objection, None)


def said_of_itself(library: Library, thread: Thread, subject: str = "", commit: str | None = None) -> Iterator[Quote]:
    """Yields the quotes that may tell why a thread ended as it did, or why it brought a `commit` with a `subject`."""
    topic = Topic(dict.fromkeys(terms(subject or thread.title), 1.0))
    of_thread = {"score of thread": _SURE, "surely its thread": 1, "asked of itself": 1}
    wants_objection = not commit and is_declined(thread) and (thread.kind is ThreadKind.PULL or thread.is_not_planned)
    return _quotes(library, thread, topic, of_thread, wants_objection, commit)


def _quotes(
    library: Library, thread: Thread, topic: Topic, of_thread: Features, wants_objection: bool, commit: str | None
) -> Iterator[Quote]:
    found = []
    for passage, role in with_roles(library, thread):
        is_proposal = "title" in role or "description" in role
        own = {
            "asks why not": wants_objection,
            "the proposal, asked why not": wants_objection and is_proposal,
            "its opener, asked why not": wants_objection and role["by its opener"],
            "a regular's answer, asked why not": wants_objection * role["a regular's answer"],
            "the proposal of what was done": is_proposal and (bool(commit) or "merged pull" in role),
            "in passage": topic.share_in(passage_terms(passage)),
        }
        found.append((passage, role | of_thread | own))
    for rank, (passage, features) in enumerate(heapq.nlargest(_PASSAGES, found, key=lambda each: _promise(each[1]))):
        yield from topic.quotes(passage, features | {"rank in thread": math.log1p(rank)}, commit)


def _promise(features: Features) -> float:
    """A long thread has too many passages to judge them all. Reviews are mostly about details."""
    is_prominent = any(map(features.get, ["description", "first answer", "last before closing"]))
    is_review = "review comment" in features or "reply in a review" in features
    return features["in passage"] + (is_prominent - is_review + features["a regular's answer"] / 2) / 4
