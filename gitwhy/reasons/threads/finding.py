"""Finds the threads that a question is about."""

from collections.abc import Iterator, Mapping, Sequence

import numpy
from numpy.typing import NDArray

from gitwhy.discussions.thread import Thread
from gitwhy.reasons.asked import Asked
from gitwhy.reasons.in_files import matches_of
from gitwhy.reasons.judge import RULED_OUT, score_of
from gitwhy.reasons.passage import Features
from gitwhy.reasons.question import Question
from gitwhy.reasons.quotes import Quote
from gitwhy.reasons.threads.asking import said_on
from gitwhy.reasons.threads.library import DESCRIPTION, TITLE, Library
from gitwhy.reasons.threads.roles import thread_features
from gitwhy.reasons.topic import with_kin
from gitwhy.text.prose import sentences
from gitwhy.text.words import terms

_THREADS = 15
_THREADS_READ = 3
_LEAST_TO_LIST = -2.0
_OPENING_CHARACTERS = 1500


class ThreadSearch:
    """One question, looked up in the threads."""

    def __init__(self, library: Library, question: Question) -> None:
        self._library = library
        looked_up = with_kin(question.needed)
        self._counts = counts = library.count_terms(looked_up)
        holders = {term: len(numpy.unique(counts.file[counts.counts[:, at] > 0])) for at, term in enumerate(looked_up)}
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
        """Yields the threads that share most with the question, each with its features."""
        counts, topic = self._counts, self.asked.topic
        if not len(counts.file):
            return
        matches, shares = matches_of(counts, topic), numpy.array(list(topic.shares.values()))

        def best_of(rows: NDArray[numpy.bool_]) -> NDArray[numpy.float64]:
            best = numpy.zeros(len(counts.files))
            numpy.maximum.at(best, counts.file[rows], matches.scores[rows])
            return best

        title, description, passage = map(
            best_of, [counts.position == TITLE, counts.position == DESCRIPTION, counts.position >= TITLE]
        )
        rough = matches.file_scores + title + (description + passage) / 2
        order = [int(each) for each in numpy.argsort(-rough, kind="stable")[:_THREADS] if rough[each]]
        for rank, number in enumerate(order):
            if thread := self._library.thread(counts.files[number]):
                held = {term for term, times in zip(topic.shares, matches.by_file[number], strict=True) if times}
                yield thread, self._of_opening(thread) | self.asked.features | self.asked.lacking(held) | {
                    "bm25 of thread": float(matches.file_scores[number]),
                    "bm25 of title": float(title[number]),
                    "bm25 of description": float(description[number]),
                    "bm25": float(passage[number]),
                    "in thread": float((matches.by_file[number] > 0) @ shares),
                    "rarest in thread": topic.rarest in held,
                    "rank": float(numpy.log1p(rank)),
                    "share of best": float(rough[number] / rough[order[0]]),
                    "lead": float(rough[number] - max((rough[each] for each in order if each != number), default=0)),
                }  # fmt: skip

    def _of_opening(self, thread: Thread) -> Features:
        topic, title = self.asked.topic, terms(thread.title)
        opening = thread.posts[0].text[:_OPENING_CHARACTERS]
        told = [title, *map(terms, sentences(opening))]
        outcome = f"{thread.state} {thread.kind}"
        return thread_features(thread) | {
            f"{outcome}, asked why not": self.asked.question.is_why_not,
            "in title": topic.share_in(title),
            "of title": len(topic.shares.keys() & title) / (len(set(title)) + 1),
            "in opening": topic.share_in({term for each in told for term in each}),
            "together": topic.together(told),
            "spelled in title": self.asked.spelled_in(thread.title),
            "spelled in opening": self.asked.spelled_in(f"{thread.title} {opening}"),
        }
