"""Does a file show the record that it embodies, and does an unrelated one show none?"""

import json
import random

from evaluation.common import git, labelled, share
from gitwhy import get_why
from gitwhy.text.filenames import is_program, within

SAMPLE = 100
LANES = ("decisions", "candidates", "history", "related")


def report(options):
    totals = [0, 0, 0, 0]
    for folder, labels in labelled(options.corpus, "scopes.jsonl"):
        clone = options.clones and options.clones / folder.name
        if not clone or not clone.exists():
            print(f"  skipped {folder.name}: --clones has no clone of it")
            continue
        counts = _count(clone, json.loads((folder / "SOURCE").read_text())["commit"], labels)
        totals = [total + count for total, count in zip(totals, counts, strict=True)]
        _print(folder.name, counts)
    _print("all", totals)


def _count(clone, commit, labels):
    """Only labelled records can be called wrong. One that is labelled repo-wide is wrong for no file."""
    files = git(clone, "ls-tree", "-r", "-z", "--name-only", commit).split("\0")[:-1]
    judged = {label["path"] for label in labels if label["kind"] != "repo-wide"}

    def shown(path):
        answer = get_why(targets=[path], at=commit, cwd=clone, timeout=600)
        return {row["file"] for lane in LANES for row in answer.get(lane, [])}

    core = [(label["path"], path.rstrip("/")) for label in labels for path in label["core"]]
    related = [path.rstrip("/") for label in labels for path in label["core"] + label["also"]]
    unrelated = [path for path in files if is_program(path) and not any(within(path, each) for each in related)]
    sample = random.Random(0).sample(unrelated, min(SAMPLE, len(unrelated)))
    return [
        sum(record in shown(path) for record, path in core),
        len(core),
        sum(bool(shown(path) & judged) for path in sample),
        len(sample),
    ]


def _print(name, counts):
    print(
        f"  {name}: a core file shows its record {share(*counts[:2])}; "
        f"an unrelated one shows a record {share(*counts[2:])}"
    )
