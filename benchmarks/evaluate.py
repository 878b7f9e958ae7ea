"""Scores git why on a labelled corpus and labelled cases. docs/evaluation.md describes the folders and the measures."""

import argparse
import tempfile
from pathlib import Path

from evaluation import (
    annotate,
    answers,
    authority,
    cautions,
    commits,
    discussions,
    files,
    lines,
    links,
    page,
    questions,
    reasons,
    records,
    symbols,
)

ON_THE_CORPUS = {"records": records, "commits": commits}
ON_THE_CASES = {
    "answers": answers,
    "discussions": discussions,
    "authority": authority,
    "questions": questions,
    "page": page,
    "links": links,
    "lines": lines,
    "annotate": annotate,
    "reasons": reasons,
    "files": files,
    "symbols": symbols,
    "cautions": cautions,
}
MEASURES = ON_THE_CORPUS | ON_THE_CASES


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, nargs="?", help="one folder per repository, named owner+name")
    parser.add_argument("--clones", type=Path, help="full clones under the same names, for the measures of history")
    parser.add_argument("--cases", type=Path, help="labelled cases, with a folder for each measure that needs them")
    parser.add_argument("--only", choices=MEASURES, action="append")
    parser.add_argument("--misses", action="store_true", help="list each miss")
    parser.add_argument(
        "--no-baselines", dest="baselines", action="store_false", help="don't score git's own commands, which are slow"
    )
    options = parser.parse_args()
    if not options.corpus and not options.cases:
        parser.error("give a corpus, --cases, or both")
    with tempfile.TemporaryDirectory() as scratch:
        options.scratch = Path(scratch)
        for name in options.only or MEASURES:
            print(f"\n{name}")
            if name in ON_THE_CORPUS and not options.corpus:
                print("  skipped: no corpus")
            else:
                MEASURES[name].report(options)


if __name__ == "__main__":
    main()
