"""Times inputs that invite quadratic work, at two sizes. Linear work takes up to 10 times as long at the larger."""

import argparse
import subprocess
import tempfile
from pathlib import Path

from generate import WORDS, Project, commit, fast_import
from timing import NO_DEADLINE, cloned

MAIN = b"refs/heads/main"
GROWTH = 10
LISTING = ("decision", "list")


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


def documents(folder, size):
    """Each document has a title and ten paragraphs. Its name has no number, which would suggest a record."""
    project = Project(1)

    def document(number):
        paragraphs = "".join(f"\n{project.words(25)}. {project.words(25)}.\n" for _ in range(10))
        return f"docs/{WORDS[number // 100]}/{WORDS[number % 100]}.md", f"# {project.words(3)}\n{paragraphs}".encode()

    fast_import(folder, [commit(MAIN, 0, "Start\n", map(document, range(size)))])


INPUTS = {
    "documents, for a first question": (documents, 10_000, (f"why use {WORDS[500]}?", *NO_DEADLINE)),
    "records that each name a missing file": (missing_files, 800, LISTING),
    "chained events on one record": (chained_events, 5000, LISTING),
    "lines of Python that cite records": (citing_sources, 130_000, LISTING),
}


def seconds_for(build, size, words):
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["git", "init", "--quiet", "--initial-branch=main", folder], check=True)
        build(folder, size)
        with cloned(Path(folder), runs=1, cpu=True) as bench:
            return bench.time("why", *words, before=bench.forget)[0]


def main():
    argparse.ArgumentParser(description=__doc__).parse_args()
    for name, (build, size, words) in INPUTS.items():
        small, large = (seconds_for(build, each, words) for each in (size // GROWTH, size))
        print(f"{size:,} {name}: {large:.1f} CPU seconds, {large / small:.1f} times a tenth of them", flush=True)


if __name__ == "__main__":
    main()
