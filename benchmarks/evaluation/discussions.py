"""Once a project's discussions are fetched: does `why` hold a reason that only they give, and is the thread listed?"""

from functools import partial

from evaluation.common import Scores, share
from evaluation.labels import OWN_DISCUSSIONS, cases_in, holds_quote, source_of
from evaluation.lines import target_of
from gitwhy import get_why

_PATIENCE_SECONDS = 600
_LISTED = 3


def report(options):
    """Scores the cases that the judge was not fitted on. Each clone must have had its `discussions fetch`."""
    given = sorted((options.cases / "discussions").glob("*+*")) if options.cases else []
    scores = Scores(_summary)
    for folder in [*given, *(each for each in sorted(OWN_DISCUSSIONS.iterdir()) if source_of(each)["held_out"])]:
        clone = options.clones and options.clones / folder.name
        if clone and clone.exists():
            _score(scores, folder, clone, options.misses)
            scores.print_repository(folder.name)
        else:
            print(f"  skipped {folder.name}: --clones has no clone of it")


def _score(scores, folder, clone, misses):
    ask = partial(get_why, at=source_of(folder)["commit"], cwd=clone, timeout=_PATIENCE_SECONDS)
    for kind, name in {"lines": "discussed.jsonl", "questions": "declined.jsonl"}.items():
        for case in cases_in(folder, name, clone):
            asked = case.get("question") or target_of(case)
            answer = ask(asked)
            texts = [row["text"] for row in answer["why"]]
            is_told = any(holds_quote(text, case) for text in texts)
            numbers = [row["number"] for row in answer.get("discussions", [])[:_LISTED]]
            is_listed = not set(numbers).isdisjoint(case.get("numbers") or [case.get("number")])
            if case["quotes"]:
                scores.add(kind, {"answerable": 1, "told": is_told, "listed": is_listed})
            else:
                scores.add(kind, {"unanswerable": 1, "empty": not texts})
            if misses and (not is_told if case["quotes"] else texts):
                print(f"    {asked} -> {numbers} {texts}, labelled {case['quotes'][:1]}")


def _summary(counts):
    return (
        f"`why` holds the reason {share(counts['told'], counts['answerable'])}, "
        f"its thread is in the first three {share(counts['listed'], counts['answerable'])}, "
        f"empty where there is no reason {share(counts['empty'], counts['unanswerable'])}"
    )
