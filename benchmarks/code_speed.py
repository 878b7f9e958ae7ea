"""Times answers about lines and symbols beside `git log -L` on the same lines."""

import argparse
from pathlib import Path

from timing import cloned


def measure(bench, place):
    """Prints the row of one `FILE:START-END` or `FILE:NAME`."""
    first, first_memory = bench.once("why", place, "--json", "--timeout", "3600")
    answer = bench.answer()
    code = answer.get("symbol") or answer["lines"]
    warm, memory = bench.time("why", place)
    by_git = bench.time("log", "--no-patch", f"-L{code['start']},{code['end']}:{answer['path']}", runs=1)[0]
    print(
        f"| `{place}` | {first:.1f} s, {first_memory:.0f} MiB | {warm:.2f} s, {memory:.0f} MiB "
        f"| {by_git:.1f} s | {by_git / warm:.1f} |",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path)
    parser.add_argument("places", nargs="+", metavar="FILE:LINES|FILE:NAME")
    options = parser.parse_args()
    with cloned(options.repository, runs=3) as bench:
        bench.once("why", "refresh")
        print("| question | first time | again | `git log -L` | times faster |\n| --- | --- | --- | --- | --- |")
        for place in options.places:
            measure(bench, place)


if __name__ == "__main__":
    main()
