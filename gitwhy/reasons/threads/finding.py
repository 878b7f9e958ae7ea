"""Finds the threads that a question is about."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

import numpy

from gitwhy.discussions.thread import Thread
from gitwhy.reasons.asked import Asked
from gitwhy.reasons.in_files import FOR_LONG_TEXTS, USUAL_FILE, bm25
from gitwhy.reasons.judge import RULED_OUT, score_of
from gitwhy.reasons.passage import Features
from gitwhy.reasons.question import Question
from gitwhy.reasons.quotes import Quote
from gitwhy.reasons.threads.asking import said_on
from gitwhy.reasons.threads.library import Library
from gitwhy.reasons.threads.roles import thread_features
from gitwhy.reasons.topic import KIN_SHARE
from gitwhy.reasons.vocabulary import kin_of
from gitwhy.text.words import terms

_THREADS = 30
_THREADS_READ = 3
_LEAST_TO_LIST = -2.5
_OPENING_CHARACTERS = 1500


class ThreadSearch:
    """One question, looked up in the threads."""

    def __init__(self, library: Library, question: Question) -> None:
        self._library = library
        self._stand_ins = _stand_ins(question)
        self._looked_up = list(dict.fromkeys(each for own in self._stand_ins.values() for each in own))
        self._counts = counts = library.count_terms(self._looked_up)
        holders = dict(zip(self._looked_up, numpy.count_nonzero(counts.counts, axis=0).tolist(), strict=True))
        self.asked = Asked(question, holders, len(counts.files))

    def best(self, weights: Mapping[str, float]) -> list[tuple[float, Thread]]:
        """Returns the threads that may be about the question, the best first, each with its score."""
        scored = ((score_of(each, weights), thread) for thread, each in self.threads() if RULED_OUT not in each)
        return sorted((each for each in scored if each[0] >= _LEAST_TO_LIST), key=lambda each: -each[0])

    def quotes(self, best: Sequence[tuple[float, Thread]]) -> Iterator[Quote]:
        """Yields the quotes of the first few of those."""
        for score, thread in best[:_THREADS_READ]:
            yield from said_on(self._library, thread, self.asked, score, best[0][0] - score)

    def threads(self) -> Iterator[tuple[Thread, Features]]:
        """Yields the threads that share most with the question, by BM25."""
        counts, topic = self._counts, self.asked.topic
        if not len(counts.file):
            return
        worth = [[self._stand_ins[term].get(each, 0) for term in topic.shares] for each in self._looked_up]
        held, shares = counts.counts @ numpy.array(worth), numpy.array(list(topic.shares.values()))
        scores = bm25(held, counts.length[:, None] / USUAL_FILE, *FOR_LONG_TEXTS) @ shares
        for row in numpy.argsort(-scores, kind="stable")[:_THREADS]:
            if thread := self._library.thread(counts.files[counts.file[row]]):
                has = {term for term, times in zip(topic.shares, held[row], strict=True) if times}
                own = {"bm25": float(scores[row]), "share of best": float(scores[row] / scores.max())}
                yield thread, own | self._of_opening(thread) | self.asked.features | self.asked.lacking(has)

    def _of_opening(self, thread: Thread) -> Features:
        topic, title = self.asked.topic, terms(thread.title)
        return thread_features(thread) | {
            f"{thread.state}, asked why not": self.asked.question.is_why_not,
            "answered": any(each.author != thread.posts[0].author for each in thread.posts),
            "of title": len(topic.shares.keys() & title) / (len(set(title)) + 1),
            "spelled in opening": self.asked.spelled_in(f"{thread.title} {thread.posts[0].text[:_OPENING_CHARACTERS]}"),
        }


def _stand_ins(question: Question) -> dict[str, dict[str, float]]:
    """Returns for each term what counts as it, and how much: itself, its kin, and `sha256` for "SHA-256"."""
    found = {term: dict.fromkeys(sorted(kin_of(term)), KIN_SHARE) | {term: 1.0} for term in question.needed}
    for pair in pairwise(re.findall(r"\w+", question.text)):
        for term in found.keys() & terms(" ".join(pair)):
            found[term] |= dict.fromkeys(terms("".join(pair).lower())[-1:], 1.0)
    return found
