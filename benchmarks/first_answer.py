"""Times first answers in a repository with records, and the answers after each commit."""

import argparse
import itertools
import statistics
from pathlib import Path

from timing import NO_DEADLINE, cloned

from gitwhy.context.opening import DEFAULT_TIMEOUT


def first_answer(bench, name, words):
    """Times the whole answer, which is what the default deadline would have to allow."""
    seconds, memory = bench.time("why", *words, *NO_DEADLINE, before=bench.forget)
    print(
        f"first {name}: {seconds:.2f} s, {seconds / DEFAULT_TIMEOUT:.2f} of the deadline, {memory:.0f} MiB", flush=True
    )


def ordinary_commits(bench, path):
    """Returns, by name, functions that each make one commit of a kind and can be called again and again."""
    bench.once("why", "decision", "list", "--json")
    record = next(row["file"] for row in reversed(bench.answer()["decisions"]) if row["authority"] == "accepted")
    numbers = itertools.count(9000)
    added = []

    def beside(model):
        return str(Path(model).with_stem(f"{next(numbers)}-benchmark"))

    def add_file():
        added.append(beside(path))
        bench.commit(added[-1], line=(bench.repo / path).read_text(errors="replace")[:3000])

    def rename_file():
        added.append(beside(path))
        bench.once("mv", added.pop(0), added[-1])
        bench.commit()

    def add_record():
        name = beside(record)
        bench.commit(name, line=f"# Measure {Path(name).stem}\n\n## Status\n\nAccepted\n\n## Decision\n\nWe time it.\n")

    return {
        "edit the file": lambda: bench.commit(path, line=f"value_{next(numbers)}\n"),
        "add a file": add_file,
        "rename a file": rename_file,
        "edit a record": lambda: bench.commit(record, line=f"\nNote {next(numbers)}.\n"),
        "add a record": add_record,
    }


def after_commits(bench, questions, path):
    bench.once("why", "refresh")
    commits = ordinary_commits(bench, path)
    print(f"| question | warm | {' | '.join(commits)} |\n|{' --- |' * (len(commits) + 2)}")
    for name, words in questions.items():
        warm, ratios = [], []
        bench.once("why", *words)
        for commit in commits.values():
            # Each is set beside the warm answer that follows it at once, since a machine's speed drifts.
            pairs = [(commit(), bench.once("why", *words)[0], bench.once("why", *words)[0]) for _ in range(bench.runs)]
            warm += (again for _, _, again in pairs)
            ratios.append(statistics.median(first / again for _, first, again in pairs))
        print(f"| {name} | {statistics.median(warm):.2f} s | {' | '.join(f'{r:.1f}' for r in ratios)} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path)
    parser.add_argument("path", help="a tracked source file to ask about")
    parser.add_argument("--question", default="why is the state stored this way?")
    parser.add_argument("--runs", type=int, default=3, help="the median of this many runs is given")
    parser.add_argument("--only", choices=["first", "commits"])
    parser.add_argument("--cpu", action="store_true", help="count CPU seconds, for a busy machine")
    options = parser.parse_args()
    questions = {"file": [options.path], "question": [options.question], "dashboard": []}
    with cloned(options.repository, options.runs, options.cpu) as bench:
        if options.only != "commits":
            for name, words in questions.items():
                first_answer(bench, name, words)
        if options.only != "first":
            after_commits(bench, questions, options.path)


if __name__ == "__main__":
    main()
