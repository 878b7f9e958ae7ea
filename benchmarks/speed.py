"""Times whole git why processes beside the git commands that a user would run instead.

It works in a temporary clone, so the repository is left as it was. It needs a POSIX system.
"""

import argparse
import os
import statistics
import subprocess
import time
from pathlib import Path

from timing import MIB, NO_DEADLINE, cloned

QUESTIONS = (
    "why is the index locked",
    "why are packfiles kept in most recently used order",
    "why does gc wait before pruning",
    "why is strcpy banned",
    "why not follow symbolic links in the tree",
    "why was the dumb transport removed",
    "why are hooks ignored unless they are executable",
)
"""They suit git/git."""


def row(job, ours, baseline, name):
    print(
        f"| {job} | {ours[0]:.2f} s | {ours[1]:.0f} MiB | {name}: {baseline:.2f} s | {ours[0] / baseline:.2f} |",
        flush=True,
    )


def measure(bench, paths, questions):
    print("| job | time | peak memory | baseline | ratio |\n| --- | --- | --- | --- | --- |")
    grep = bench.time("log", "-i", f"--grep={questions[0].split()[-1]}", runs=3)[0]
    by_hand = {path: bench.time("log", "--follow", "--", path, runs=3)[0] + grep for path in paths}
    first = bench.time("why", paths[0], *NO_DEADLINE, before=bench.forget, runs=1)
    row(f"first answer, `{paths[0]}`", first, by_hand[paths[0]], "follow + grep")
    # If this process read all that output, its size would count in the peak memory of every later command.
    one_pass = bench.time("log", "--name-status", "-M", f"--output={os.devnull}", runs=3)[0]
    refresh = bench.time("why", "refresh", before=bench.forget, runs=3)
    row(
        f"full refresh, cache {sum(file.stat().st_size for file in bench.cache.iterdir()) / MIB:.0f} MiB",
        refresh,
        one_pass,
        "one pass",
    )
    new = {path: bench.time("why", path, *NO_DEADLINE, runs=1) for path in paths}
    for path in paths:
        row(f"new file after a refresh, `{path}`", new[path], by_hand[path], "follow + grep")
    print(f"| the median of those | | | | {statistics.median(new[path][0] / by_hand[path] for path in paths):.2f} |")
    row(f"the same file again, `{paths[0]}`", bench.time("why", paths[0]), by_hand[paths[0]], "follow + grep")
    for job in "a new question after a refresh", "the same question again":
        seconds, memory = zip(*(bench.once("why", each) for each in questions), strict=True)
        row(f"{job}, the median of {len(questions)}", (statistics.median(seconds), max(memory)), grep, "grep")
    row("warm dashboard", bench.time("why"), grep, "grep")
    row(
        "answer after one commit",
        bench.time("why", paths[0], before=lambda: bench.commit(paths[0])),
        by_hand[paths[0]],
        "follow + grep",
    )
    row(
        "refresh after one commit",
        bench.time("why", "refresh", before=lambda: bench.commit(paths[0])),
        refresh[0],
        "full refresh",
    )
    bench.once("switch", "--quiet", "--create", "bench")
    tracked = subprocess.run(
        ["git", "ls-files", "-z", f"*{Path(paths[0]).suffix}"],
        cwd=bench.repo,
        capture_output=True,
        text=True,
        check=True,
    )
    files = tracked.stdout.split("\0")[:-1]
    bench.commit(*files[:: max(1, len(files) // 100)][:100])
    bench.once("why", "review", "HEAD~1")
    row("review of 100 files", bench.time("why", "review", "HEAD~1"), grep, "grep")
    row(
        "refresh after a branch switch",
        bench.time("why", "refresh", before=lambda: bench.once("switch", "--quiet", "-")),
        refresh[0],
        "full refresh",
    )
    bare = bench.time("commit", "--quiet", "--message", "Edit", before=lambda: bench.edit(paths[0]))[0]
    bench.once("why", "init")

    def settle():
        bench.once("why", "refresh")
        time.sleep(1)
        bench.edit(paths[0])

    row(
        "commit with the hook", bench.time("commit", "--quiet", "--message", "Edit", before=settle), bare, "bare commit"
    )
    settle()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path)
    parser.add_argument("paths", nargs="+", help="tracked source files to ask about")
    parser.add_argument("--question", nargs="+", default=QUESTIONS, help="each is one argument")
    parser.add_argument("--runs", type=int, default=7, help="the median of this many runs is given")
    parser.add_argument("--cpu", action="store_true", help="count CPU seconds, for a busy machine")
    options = parser.parse_args()
    with cloned(options.repository, options.runs, options.cpu) as bench:
        measure(bench, options.paths, options.question)


if __name__ == "__main__":
    main()
