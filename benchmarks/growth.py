"""Times inputs that invite quadratic work, each at two sizes. Linear work takes up to 4 times as long at the larger."""

import argparse
import subprocess
import tempfile
from pathlib import Path

from generate import Project, commit, fast_import
from timing import cloned

MAIN = b"refs/heads/main"
GROWTH = 4


def record(number, body):
    text = f"# {number}. Choice {number}\n\n## Status\n\nAccepted\n\n## Decision\n\n{body}\n"
    return f"docs/adr/{number:04}-choice.md", text.encode()


def missing_files(folder, size):
    """Each record comes in a commit of its own, and names a file that doesn't exist."""
    changes = (
        [record(number, f"It lives in `src/gone_{number}.py`."), (f"src/here_{number}.py", b"x = 1\n")]
        for number in range(1, size + 1)
    )
    fast_import(folder, (commit(MAIN, number, "Decide\n", each) for number, each in enumerate(changes)))


def chained_events(folder, size):
    """One record is confirmed again and again."""
    project = Project(0.005)
    project.events = size
    fast_import(folder, project.history())
    tip = subprocess.check_output(["git", "rev-parse", "main"], cwd=folder, text=True).strip()
    fast_import(folder, [commit(b"refs/notes/gitwhy", project.commits, "Confirm\n", project.notes(lambda _: tip))])


def citing_sources(folder, size):
    """Of 120 Python files with `size` lines in all, each cites a record, and one holds a twelfth of the lines."""

    def source(index, lines):
        function = '# See ADR-{0}.\ndef f{1}(x):\n    """Returns more."""\n    return x + {1}\n'
        return f"src/m{index}.py", "".join(function.format(index % 20 + 1, n) for n in range(lines // 4)).encode()

    files = [source(index, size // 12 if index == 0 else size // 130) for index in range(120)]
    fast_import(folder, [commit(MAIN, 0, "Start\n", [*files, *(record(n, "We do so.") for n in range(1, 21))])])


INPUTS = {
    "records that each name a missing file": (missing_files, 800),
    "chained events on one record": (chained_events, 5000),
    "lines of Python that cite records": (citing_sources, 130_000),
}


def seconds_for(build, size):
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["git", "init", "--quiet", "--initial-branch=main", folder], check=True)
        build(folder, size)
        with cloned(Path(folder), runs=1) as bench:
            return bench.time("why", "decision", "list", before=bench.forget)[0]


def main():
    argparse.ArgumentParser(description=__doc__).parse_args()
    for name, (build, size) in INPUTS.items():
        small, large = (seconds_for(build, each) for each in (size // GROWTH, size))
        print(f"{size:,} {name}: {large:.1f} s, {large / small:.1f} times as long as a quarter of them", flush=True)


if __name__ == "__main__":
    main()
