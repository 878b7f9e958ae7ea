"""Does a question find its record, and does an unanswerable one find none?"""

import os
from unittest.mock import patch

from evaluation.common import BM25, Ranks, labelled, repository_of, share
from gitwhy import get_why
from gitwhy.search import model_files


def report(options):
    sets = list(labelled(options.corpus, "questions.jsonl"))
    records = {
        folder: [label["path"] for label in labels if label["is_record"]]
        for folder, labels in labelled(options.corpus, "labels.jsonl")
    }
    baselines = {
        folder: BM25({path: (folder / "files" / path).read_text("utf-8", "replace") for path in records[folder]})
        for folder, _ in sets
    }

    def ours(folder, question):
        answer = get_why(question.rstrip("?") + "?", cwd=repository_of(folder, options.scratch))
        assert not any("model" in warning for warning in answer.get("warnings", [])), answer["warnings"]
        return [row["file"] for row in answer["decisions"]]

    _score("BM25", sets, lambda folder, question: baselines[folder].search(question), False)
    with patch.dict(os.environ, GITWHY_MODEL_DIR=str(options.scratch)):
        _score("git why", sets, ours, options.misses)
    if model_files.is_ready():
        _score("git why with the model", sets, ours, options.misses)


def _score(name, sets, search, misses):
    ranks = Ranks(3)
    refused = unanswerable = 0
    for folder, questions in sets:
        for case in questions:
            found = search(folder, case["question"])
            if case["answers"]:
                ranks.add(found, case["answers"])
            else:
                unanswerable += 1
                refused += not found
            if misses and (not set(found[:3]) & set(case["answers"]) if case["answers"] else found):
                print(f"    {case['question']} -> {found[:1]}, labelled {case['answers'][:1]}")
    print(f"  {name}: {ranks}; unanswerable with no record {share(refused, unanswerable)}")
