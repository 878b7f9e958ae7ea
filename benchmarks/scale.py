"""Times first answers, a full refresh and the answers after commits in two repositories from generate.py."""

import argparse
from pathlib import Path

from first_answer import after_commits
from timing import MIB, cloned

from gitwhy.context.opening import DEFAULT_TIMEOUT


def measure(repository):
    """Prints one repository's figures, and returns the seconds that its refresh takes."""
    with cloned(repository, runs=3) as bench:
        path = str(min((bench.repo / "src/area0/part0").iterdir()).relative_to(bench.repo))
        questions = {"file": [path], "question": ["why use corbaba?"], "dashboard": []}
        for name, words in questions.items():
            seconds, memory = bench.time("why", *words, "--json", before=bench.forget)
            lacks = bench.answer().get("incomplete", "nothing")
            print(f"  first {name}: {seconds / DEFAULT_TIMEOUT:.2f} of the deadline, {memory:.0f} MiB, lacks {lacks}")
        refresh, memory = bench.time("why", "refresh", before=bench.forget, runs=1)
        size = sum(file.stat().st_size for file in bench.cache.iterdir()) / MIB
        print(f"  refresh: {refresh:.1f} s, {memory:.0f} MiB, to a cache of {size:.0f} MiB")
        after_commits(bench, questions, path)
    return refresh


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("small", type=Path)
    parser.add_argument("large", type=Path)
    options = parser.parse_args()
    refreshes = []
    for repository in (options.small, options.large):
        print(repository.name)
        refreshes.append(measure(repository))
    print(f"the large refresh takes {refreshes[1] / refreshes[0]:.1f} times as long")


if __name__ == "__main__":
    main()
