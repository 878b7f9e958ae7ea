"""Scores git why on a labelled corpus. docs/evaluation.md describes the folder and the measures."""

import argparse
import tempfile
from pathlib import Path

from evaluation import commits, links, questions, records, scopes

MEASURES = {"records": records, "questions": questions, "commits": commits, "scopes": scopes, "links": links}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="one folder per repository, named owner+name")
    parser.add_argument("--clones", type=Path, help="full clones under the same names, for commits, scopes and links")
    parser.add_argument("--cases", type=Path, help="labelled cases, with a folder for each measure that needs them")
    parser.add_argument("--only", choices=MEASURES, action="append")
    parser.add_argument("--misses", action="store_true", help="list each miss")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        options.scratch = Path(scratch)
        for name in options.only or MEASURES:
            print(f"\n{name}")
            MEASURES[name].report(options)


if __name__ == "__main__":
    main()
