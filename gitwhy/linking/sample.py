"""A fixed-size sample of the tree's source files, indexed by term.

It tells how common a term is, and how many files resemble a record more than the one that was asked about. Since its
size is fixed, neither costs more in a larger tree.
"""

import zlib
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from gitwhy import limits
from gitwhy.cache.cached import cached
from gitwhy.git.objects import Tree
from gitwhy.git.repository import Repository
from gitwhy.linking.file_words import read_file_words, term_weights
from gitwhy.text.filenames import may_hold_code

_WEIGHT_STEPS = 250


class Sample(NamedTuple):
    """The sampled files that hold words."""

    paths: list[str]
    postings: dict[str, list[int]]
    """For each term, the position of each file that holds it, followed by the term's weight there in whole steps."""
    scale: float = 1.0
    """How many of the tree's source files each sampled one stands for."""

    def files_with(self, term: str) -> int:
        """Returns how many of the sample's files hold a term."""
        return len(self.postings.get(term, ())) // 2

    def similarities(self, weights: Mapping[str, float]) -> dict[str, float]:
        """Returns how much each file resembles the record whose terms have these weights."""
        totals = [0.0] * len(self.paths)
        for term, weight in weights.items():
            postings = self.postings.get(term, [])
            for position, steps in zip(postings[::2], postings[1::2], strict=True):
                totals[position] += weight * steps
        return {path: total / _WEIGHT_STEPS for path, total in zip(self.paths, totals, strict=True)}


def sample_order(path: str) -> tuple[int, str]:
    """Returns a pseudo-random sort key. It depends only on the path, so a new file displaces at most one other."""
    return zlib.crc32(path.encode("utf-8", "surrogateescape")), path


@cached
def choose_sample(tree: Tree) -> tuple[dict[str, str], float]:
    """Returns the paths and blobs of a tree's sample, and its scale."""
    blobs = {}
    for seen, path in enumerate(sorted(tree.files, key=sample_order), 1):
        if tree.files[path].is_file and may_hold_code(path):
            blobs[path] = tree.files[path].oid
            if len(blobs) == limits.SAMPLED_FILES:
                return blobs, len(tree.files) / seen
    return blobs, 1.0


@cached
def sample_of(repo: Repository, blobs: Mapping[str, str]) -> Sample:
    """Returns the index of some files, given by path and blob."""
    files = read_file_words(repo, blobs)
    postings: dict[str, list[int]] = defaultdict(list)
    for position, file in enumerate(files):
        for term, weight in term_weights(file).items():
            postings[term] += position, round(weight * _WEIGHT_STEPS)
    return Sample([file.path for file in files], postings)
