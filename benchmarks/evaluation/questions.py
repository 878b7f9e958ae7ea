"""Does a question find its record, and does an unanswerable one find none?"""

import json
from functools import partial

from evaluation.common import (
    BM25,
    OURS,
    Ranks,
    cloned_cases,
    git,
    labelled,
    repository_of,
    share,
    source_commit,
)
from gitwhy import get_why


def report(options):
    if options.corpus:
        print("  the corpus")
        sets = labelled(options.corpus, "questions.jsonl")
        _report(options, [(repository_of(folder, options.scratch), "HEAD", cases) for folder, cases in sets])
    for folder, clone, cases in cloned_cases(options, "questions", "questions.jsonl"):
        print(f"  {folder.name}")
        _report(options, [(clone, source_commit(folder), cases)])


def _report(options, sets):
    if options.baselines:
        _score("BM25", [(_baseline(clone, commit), cases) for clone, commit, cases in sets], False)
    _score(OURS, [(partial(_ours, clone, commit), cases) for clone, commit, cases in sets], options.misses)


def _baseline(clone, commit):
    """Returns a plain search of the records that git why lists. It takes its first hit for the answer."""
    paths = [row["file"] for row in _records(clone, commit)]
    index = BM25({path: git(clone, "show", f"{commit}:{path}") for path in paths})
    return lambda question: [(path, not rank) for rank, path in enumerate(index.search(question))]


def _records(clone, commit):
    return json.loads(git(clone, "why", "decision", "list", "--json", "--at", commit))["decisions"]


def _ours(clone, commit, question):
    answer = get_why(question.rstrip("?") + "?", at=commit, cwd=clone, timeout=600)
    return [(row["file"], row["answers_question"]) for row in answer["decisions"]]


def _score(name, sets, misses):
    ranks = Ranks(3)
    refused = unanswerable = claimed = rightly = 0
    for search, questions in sets:
        for case in questions:
            hits = search(case["question"])
            found, said_to_answer = [path for path, _ in hits], {path for path, answers in hits if answers}
            claimed += bool(said_to_answer)
            rightly += not said_to_answer.isdisjoint(case["answers"])
            if case["answers"]:
                ranks.add(found, case["answers"])
            else:
                unanswerable += 1
                refused += not found
            if misses and (not set(found[:1]) & set(case["answers"]) if case["answers"] else found):
                print(f"      {case['question']} -> {found[:3]}, labelled {case['answers'][:1]}")
    print(f"    {name}: {ranks}; unanswerable with no record {share(refused, unanswerable)}")
    print(f"      right where it says that a record answers: {share(rightly, claimed)}")
