"""Times `--annotate` on whole files beside `git blame -w -M -C -C`, in CPU seconds, after one `refresh`."""

import argparse
import statistics
from pathlib import Path

from timing import NO_DEADLINE, cloned


def measure(bench, path):
    """Prints a file's row, and returns how many times as long as git's blame the first and the second answer take."""
    blame, _ = bench.once("blame", "-w", "-M", "-C", "-C", "--", path)
    lines = bench.printed.count(b"\n")
    first, memory = bench.once("why", path, "--annotate", *NO_DEADLINE)
    again, _ = bench.once("why", path, "--annotate", *NO_DEADLINE)
    print(f"| `{path}` | {lines:,} | {blame:.1f} s | {first:.1f} s, {memory:.0f} MiB | {again:.1f} s |", flush=True)
    return first / blame, again / blame


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path)
    parser.add_argument("files", nargs="+", metavar="FILE")
    options = parser.parse_args()
    with cloned(options.repository, runs=1, cpu=True) as bench:
        bench.once("why", "refresh")
        print("| file | lines | `git blame` | first time | again |\n| --- | --- | --- | --- | --- |")
        first, again = map(statistics.median, zip(*(measure(bench, path) for path in options.files), strict=True))
    print(f"The median file takes {first:.1f} times as long as git's blame at first, and then {again:.1f} times.")


if __name__ == "__main__":
    main()
