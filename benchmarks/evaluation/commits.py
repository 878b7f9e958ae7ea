"""Does a question about history find its commit?"""

from collections import defaultdict
from itertools import groupby

from evaluation.common import BM25, OURS, Ranks, git, labelled
from gitwhy import get_why


def report(options):
    ranks = defaultdict(lambda: Ranks(5))
    cases = [case for _, rows in labelled(options.corpus, "cases.jsonl") for case in rows]
    for (name, head), group in groupby(
        sorted(cases, key=lambda case: case["repo"]), lambda case: (case["repo"], case["head"])
    ):
        clone = options.clones and options.clones / name.replace("/", "+")
        if not clone or not clone.exists():
            print(f"  skipped {name}: --clones has no clone of it")
            continue
        asked = list(group)
        if options.baselines:
            messages = git(clone, "log", "-z", "--no-merges", "--format=%H%n%B", head).split("\0")[:-1]
            index = BM25(dict(message.split("\n", 1) for message in messages))
            for case in asked:
                ranks["BM25"].add(index.search(case["question"]), case["answers"])
        for case in asked:
            answer = get_why(case["question"].rstrip("?") + "?", at=head, cwd=clone, timeout=600)
            ranks[OURS].add([row["commit"] for row in answer.get("commits", [])], case["answers"])
    for way, each in ranks.items():
        print(f"  {way}: {each}")
