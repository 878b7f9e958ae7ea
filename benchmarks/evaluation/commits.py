"""Does a question about history find its commit?"""

from itertools import groupby

from evaluation.common import BM25, Ranks, git, labelled
from gitwhy import get_why


def report(options):
    ours, baseline = Ranks(5), Ranks(5)
    cases = [case for _, rows in labelled(options.corpus, "cases.jsonl") for case in rows]
    for (name, head), group in groupby(
        sorted(cases, key=lambda case: case["repo"]), lambda case: (case["repo"], case["head"])
    ):
        clone = options.clones and options.clones / name.replace("/", "+")
        if not clone or not clone.exists():
            print(f"  skipped {name}: --clones has no clone of it")
            continue
        messages = git(clone, "log", "-z", "--no-merges", "--format=%H%n%B", head).split("\0")[:-1]
        index = BM25(dict(message.split("\n", 1) for message in messages))
        for case in group:
            answer = get_why(case["question"].rstrip("?") + "?", at=head, cwd=clone, timeout=600)
            ours.add([row["commit"] for row in answer.get("commits", [])], case["answers"])
            baseline.add(index.search(case["question"]), case["answers"])
    print(f"  BM25: {baseline}\n  git why: {ours}")
