"""Fits the weights of inferred links to files labelled blind, and scores them with each repository left out."""

import argparse
import json
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy
from evaluation.common import labelled, share, source_commit
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from gitwhy import get_why
from gitwhy.context.opening import open_repository
from gitwhy.context.snapshot import snapshot_at
from gitwhy.ledger.ledger import Ledger
from gitwhy.linking.features import Features
from gitwhy.linking.inference import Inference
from gitwhy.linking.weights import FITTED, SHOWN, WORTH_HISTORY, Weights

PRECISION = 0.8
"""The share of shown links that are right on the repositories fitted to, which leaves room for others."""
NEEDED_WEIGHT = 3
REGULARISATION = 0.05
DIGITS = 3


class File(NamedTuple):
    repository: str
    needed: set
    right: set
    ruled: set
    """The records that the file shows without any inference."""
    features: dict


def measured(folder, clone, labels):
    """Returns a repository's labelled files, each with the features of its closest records."""
    commit, paths = source_commit(folder), [label["file"] for label in labels]
    features = open_repository(
        lambda repo: Inference(Ledger(snapshot_at(repo, commit))).measure(paths), cwd=str(clone), timeout=None
    )
    files = []
    for path, label in zip(paths, labels, strict=True):
        ruled = {row["file"] for row in get_why(targets=[path], at=commit, cwd=clone, timeout=600)["decisions"]}
        right = {*label["must"], *label["ok"]}
        files.append(File(folder.name, set(label["must"]), right, ruled, features.get(path, {})))
    return files


def fit(files):
    """Returns weights by which a link is shown from the strength that gives the wanted precision."""
    pairs = [(file, record, each) for file in files for record, each in file.features.items()]
    rows = numpy.array([each for _, _, each in pairs], float)
    scaler = StandardScaler().fit(rows)
    model = LogisticRegression(C=REGULARISATION).fit(
        scaler.transform(rows),
        [record in file.right for file, record, _ in pairs],
        sample_weight=[NEEDED_WEIGHT if record in file.needed else 1 for file, record, _ in pairs],
    )
    weights = Weights(0, Features(*(model.coef_[0] / scaler.scale_).round(DIGITS).tolist()))
    least = _least_shown(files, weights)
    return weights._replace(base=round(SHOWN - least, DIGITS))


def _least_shown(files, weights):
    links = [
        (each, record in file.right) for file in files for record, each in weights.strengths_of(file.features).items()
    ]
    strengths, right = numpy.array(sorted(links, reverse=True)).T
    precise = right.cumsum() >= PRECISION * numpy.arange(1, len(links) + 1)
    return float(strengths[precise][-1])


def score(files, weights):
    """Counts as the product would show: what is too weak by its words alone is dropped first."""
    counts = Counter()
    for file in files:
        worthy = {
            record: each
            for record, each in file.features.items()
            if weights.strength_of(each._replace(title_in_subject=0, shared_commit=0)) >= WORTH_HISTORY
        }
        shown = file.ruled | {record for record, each in weights.strengths_of(worthy).items() if each >= SHOWN}
        counts.update(served=bool(shown & file.needed), needing=bool(file.needed))
        counts.update(right=len(shown & file.right), shown=len(shown))
    return counts


def report(name, counts):
    recall, precision = share(counts["served"], counts["needing"]), share(counts["right"], counts["shown"])
    print(f"  {name}: recall {recall}; precision {precision}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path, nargs="+", help="folders that each have a folder `links`")
    parser.add_argument("--clones", type=Path, required=True, help="full clones, named owner+name")
    parser.add_argument("--hold-out", action="append", default=[], help="a repository to keep out of everything")
    parser.add_argument("--write", action="store_true", help="replace the product's weights")
    options = parser.parse_args()
    files = [
        file
        for cases in options.cases
        for folder, labels in labelled(cases / "links", "files.jsonl")
        if folder.name not in options.hold_out
        for file in measured(folder, options.clones / folder.name, labels)
    ]
    print("each repository left out of its fit")
    total = Counter()
    for repository in dict.fromkeys(file.repository for file in files):
        others = [file for file in files if file.repository != repository]
        counts = score([file for file in files if file.repository == repository], fit(others))
        report(repository, counts)
        total.update(counts)
    report("all", total)
    if options.write:
        base, each = fit(files)
        FITTED.write_text(json.dumps({"base": base, "each": each._asdict()}, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
