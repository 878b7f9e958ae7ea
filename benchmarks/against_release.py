"""Compares the CPU time of answers about one file with that of another release, and checks a short deadline."""

import argparse
import statistics
import time
from pathlib import Path

from timing import NO_DEADLINE, cloned

SHORT_DEADLINE = 2


def compare(name, benches, path, prepare):
    """Prints one row. The two releases take turns, since a machine's speed drifts."""
    results = {program: [] for program in benches}
    for _ in range(next(iter(benches.values())).runs):
        for program, bench in benches.items():
            prepare(bench)
            results[program].append(bench.once(path, "--json", *NO_DEADLINE, program=program))
    new, old = (statistics.median(seconds for seconds, _ in each) for each in results.values())
    memory = max(memory for _, memory in results["git-why"])
    print(f"| {name} | {new:.2f} s | {old:.2f} s | {new / old:.2f} | {memory:.0f} MiB |", flush=True)
    return new


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path)
    parser.add_argument("path", help="a tracked source file to ask about")
    parser.add_argument("release", type=Path, help="the git-why program of the other release")
    parser.add_argument("--runs", type=int, default=3, help="the median of this many runs is given")
    options = parser.parse_args()
    path = options.path
    with (
        cloned(options.repository, options.runs, cpu=True) as ours,
        cloned(options.repository, options.runs, cpu=True) as theirs,
    ):
        benches = {"git-why": ours, options.release.absolute(): theirs}
        print("| answer | CPU time | the release's | ratio | peak memory |\n| --- | --- | --- | --- | --- |")
        first = compare("first", benches, path, lambda bench: bench.forget())
        compare("repeated", benches, path, lambda _: None)
        compare("after a commit", benches, path, lambda bench: bench.commit(path))
        by_hand = ours.time("log", "--follow", "--", path)[0] + ours.time("log", "-i", "--grep=locked")[0]
        print(f"a first answer takes {first / by_hand:.2f} times `log --follow` plus `log --grep` ({by_hand:.2f} s)")
        ours.forget()
        start = time.perf_counter()
        ours.once("why", path, "--json", "--timeout", str(SHORT_DEADLINE))
        print(f"with no cache and --timeout {SHORT_DEADLINE}, it ends after {time.perf_counter() - start:.2f} s")


if __name__ == "__main__":
    main()
