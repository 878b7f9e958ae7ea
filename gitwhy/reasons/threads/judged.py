"""The threads' quotes, as the judge rates them for each kind of answer."""

from collections.abc import Sequence
from typing import NamedTuple

from gitwhy.discussions.thread import Thread
from gitwhy.history.history import History
from gitwhy.reasons.judge import Rated, Task, fitted_weights, rate, reasons_among
from gitwhy.reasons.passage import FileText
from gitwhy.reasons.question import Question
from gitwhy.reasons.quotes import Quote
from gitwhy.reasons.sources.merges import merge_of
from gitwhy.reasons.threads.asking import said_of_itself
from gitwhy.reasons.threads.code import about_lines_in_threads
from gitwhy.reasons.threads.library import Library
from gitwhy.reasons.threads.ties import own_threads
from gitwhy.reasons.ties import commit_called
from gitwhy.text.wording import gives_a_reason
from gitwhy.tracing.lines.credits import Credit, Role

_FEW_FILES = 2


class ThreadFindings(NamedTuple):
    """What the threads hold on a question."""

    threads: list[Thread]
    """The best first."""
    rated: list[Rated]
    unknown: list[str]
    """The terms that no thread has."""


def on_question(library: Library, question: Question) -> ThreadFindings:
    """Returns the threads that a question is about, and the quotes of the best few."""
    # It needs numpy, which no other kind of answer should wait for.
    from gitwhy.reasons.threads.finding import ThreadSearch

    search = ThreadSearch(library, question)
    best = search.best(fitted_weights()[Task.THREAD])
    rated = rate(Task.QUESTION_IN_A_THREAD, search.quotes(best))
    return ThreadFindings([thread for _, thread in best], rated, search.asked.unknown)


def on_lines(
    library: Library, history: History, file: FileText, span: tuple[int, int], credits: Sequence[Credit]
) -> list[Rated]:
    """Returns the quotes about some lines, which the `credits` wrote. A very small request is all about them."""
    rated = rate(
        Task.CODE_IN_A_THREAD, filter(_may_explain, about_lines_in_threads(library, history, file, span, credits))
    )
    origin = next((commit_called(history, each.commit) for each in credits if each.role is Role.INTRODUCED), None)
    if reasons_among(rated) or origin is None or origin.width > _FEW_FILES or not _came_alone(history, origin.oid):
        return rated
    of_origin = on_commit(library, history, origin.oid, origin.subject)
    # A review comment is about its own lines, and has been judged for these.
    in_general = [each for each in of_origin if each.quote.passage.post and not each.quote.passage.post.path]
    return [*(Rated(each, 0) for each in reasons_among(in_general, 1)), *rated]


def on_commit(library: Library, history: History, oid: str, subject: str) -> list[Rated]:
    """Returns the quotes about what a commit did to a `subject`, from its request and the issues that it closed."""
    threads = library.threads(own_threads(library, history, oid))
    quotes = (quote for thread in threads for quote in said_of_itself(library, thread, subject, oid))
    rated = rate(Task.QUESTION_IN_A_THREAD, quotes)
    return _or_replies(rated) if _came_alone(history, oid) else rated


def on_thread(library: Library, thread: Thread) -> list[Rated]:
    """Returns the quotes on why a thread ended as it did."""
    return _or_replies(rate(Task.QUESTION_IN_A_THREAD, said_of_itself(library, thread)))


def _may_explain(quote: Quote) -> bool:
    """What was said of an earlier form of some code must name it, or be a review of it."""
    return not quote.features.get("before origin") or any(map(quote.features.get, ["has a name", "on the lines"]))


def _came_alone(history: History, oid: str) -> bool:
    merge = merge_of(history, oid)
    return merge is None or merge.size == 1


def _or_replies(rated: list[Rated]) -> list[Rated]:
    """Where no quote is good enough, a reason that was asked for will do."""
    replies = (quote for quote, _ in rated if quote.features["answers a why"] and gives_a_reason(quote.text))
    return rated if reasons_among(rated) else [Rated(quote, 0) for quote in replies]
