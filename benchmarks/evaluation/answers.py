"""Does `why` hold the true reason, is it empty where there is none, and does a brief tell a file's hazards?"""

from contextlib import chdir
from functools import partial

from evaluation.common import Scores, share
from evaluation.labels import OWN_LABELS, cases_in, holds_quote, source_of
from evaluation.lines import target_of
from gitwhy import get_why
from gitwhy.answers.ask import WhyRequest, brief

_PATIENCE_SECONDS = 600
_SHORT_ID = 7


def report(options):
    """Scores the repositories that the judge was not fitted on: those of `--cases`, and then the project's own.

    Those whose misses were never read come last, by themselves.
    """
    given = sorted((options.cases / "answers").glob("*+*")) if options.cases else []
    own = [each for each in sorted(OWN_LABELS.iterdir()) if source_of(each)["held_out"]]
    unread = [each for each in own if not source_of(each).get("misses_read", True)]
    for folders in filter(None, [given, [each for each in own if each not in unread], unread]):
        scores = Scores(_summary)
        for folder in folders:
            clone = options.clones and options.clones / folder.name
            if clone and clone.exists():
                _score(scores, folder, clone, options.misses)
                scores.print_repository(folder.name)
            else:
                print(f"  skipped {folder.name}: --clones has no clone of it")
        scores.print_all()


def _score(scores, folder, clone, misses):
    commit = source_of(folder)["commit"]
    ask = partial(get_why, at=commit, cwd=clone, timeout=_PATIENCE_SECONDS)
    for kind, name in {"questions": "asked.jsonl", "lines and settings": "reasons.jsonl"}.items():
        for case in cases_in(folder, name, clone):
            asked = case.get("question") or target_of(case)
            texts = [row["text"] for row in ask(asked)["why"]]
            right = [holds_quote(text, case) for text in texts]
            if case["quotes"]:
                scores.add(kind, {"answerable": 1, "first": any(right[:1]), "in three": any(right)})
            else:
                scores.add(kind, {"unanswerable": 1, "empty": not texts})
            if misses and (not any(right[:1]) if case["quotes"] else texts):
                print(f"    {asked} -> {texts[:1]}, labelled {case['quotes'][:1]}")
    for case in cases_in(folder, "hazards.jsonl", clone):
        with chdir(clone):
            text = brief(WhyRequest(targets=[case["file"]], at=commit, timeout=_PATIENCE_SECONDS))
        told = [
            holds_quote(text, each) or any(oid[:_SHORT_ID] in text for oid in each["commits"])
            for each in case["hazards"]
        ]
        scores.add("briefs", {"files": 1, "files told": any(told), "hazards": len(told), "told": sum(told)})


def _summary(counts):
    if counts["files"]:
        files, hazards = share(counts["files told"], counts["files"]), share(counts["told"], counts["hazards"])
        return f"files with a hazard told {files}, hazards told {hazards}"
    return (
        f"first {share(counts['first'], counts['answerable'])}, "
        f"in three {share(counts['in three'], counts['answerable'])}, "
        f"empty where there is no reason {share(counts['empty'], counts['unanswerable'])}"
    )
