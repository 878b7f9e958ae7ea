"""Fits the judge's tasks for discussions. Their labels are of one project, so the folds divide its cases."""

from evaluation.labels import cases_in, holds_quote

from fitting.gathering import traced
from fitting.tasks import FOLDS, Example, fit_task
from gitwhy.reasons.judge import Task, features_of
from gitwhy.reasons.question import question_of
from gitwhy.reasons.threads.asking import said_of_itself
from gitwhy.reasons.threads.code import about_lines_in_threads
from gitwhy.reasons.threads.finding import ThreadSearch

SETTINGS = {
    Task.THREAD: {"looseness": 0.1, "refused": 0.5},
    Task.QUESTION_IN_A_THREAD: {"looseness": 0.03, "refused": 0.6},
    Task.CODE_IN_A_THREAD: {"looseness": 0.05, "refused": 0.7},
}


def fit_threads(inquiry, folder, clone, wording):
    """Returns the weights of the three tasks. Which threads are read for a question depends on the first."""
    library, history = inquiry.library, inquiry.history
    asked = cases_in(folder, "declined.jsonl", clone)
    searches = [ThreadSearch(library, question_of(case["question"], wording.asked)) for case in asked]
    of_threads = fit_task(list(_thread_examples(asked, searches)), **SETTINGS[Task.THREAD])
    gathered = {
        Task.QUESTION_IN_A_THREAD: [
            *((case, search.quotes(search.best(of_threads))) for case, search in zip(asked, searches, strict=True)),
            *(
                (case, said_of_itself(library, library.thread(f"#{case['number']}")))
                for case in cases_in(folder, "outcomes.jsonl", clone)
            ),
        ],
        Task.CODE_IN_A_THREAD: [
            (case, about_lines_in_threads(library, history, *traced(inquiry.snapshot, case)))
            for case in cases_in(folder, "discussed.jsonl", clone)
        ],
    }
    return {Task.THREAD: of_threads} | {
        task: fit_task(list(_quote_examples(cases, wording)), **SETTINGS[task]) for task, cases in gathered.items()
    }


def _thread_examples(cases, searches):
    for index, (case, search) in enumerate(zip(cases, searches, strict=True)):
        found = list(search.threads())
        right = [thread.number in case["numbers"] for thread, _ in found]
        yield Example(index % FOLDS, [features for _, features in found], right, not case["numbers"])


def _quote_examples(cases, wording):
    for index, (case, found) in enumerate(cases):
        quotes = list(found)
        right = [holds_quote(quote.text, case) for quote in quotes]
        yield Example(index % FOLDS, [features_of(quote, wording) for quote in quotes], right, not case["quotes"])
