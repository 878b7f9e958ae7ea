"""A fixed-size sample of the tree's source files, indexed by term.

It tells how common a term is, and how many files resemble a record more than the one that was asked about. Since its
size is fixed, neither costs more in a larger tree.
"""

import struct
import zlib
from collections.abc import Callable, Iterator, Mapping
from itertools import count
from typing import NamedTuple

from gitwhy import limits
from gitwhy.deadline import Deadline
from gitwhy.git.objects import Entry, Tree
from gitwhy.history.commit import Act
from gitwhy.linking.sources import Source, term_weights
from gitwhy.text.filenames import may_hold_code

_POSTING = struct.Struct("<HB")
"""A file's number, and a term's weight in it as a whole number of steps."""
_HEX_DIGITS = 2 * _POSTING.size
_WEIGHT_STEPS = 250
_MOST_STEPS = 255
_MOST_REMOVED = limits.SAMPLED_FILES // 2
"""Past this many files to take out, indexing afresh is quicker."""


class Draw(NamedTuple):
    """The files that were drawn from one commit's tree."""

    commit: str | None
    blobs: dict[str, str]
    """Their paths and blobs, in the order in which they were drawn."""
    files: int
    """How many files of any kind the tree has."""
    seen: int | None
    """How many of them were looked at until the sample was full; None if it never was."""

    @property
    def scale(self) -> float:
        """How many of the tree's source files each drawn one stands for."""
        return self.files / self.seen if self.seen else 1.0

    def could_hold(self, path: str) -> bool:
        """Returns whether a file at this path would have been looked at."""
        return self.seen is None or lot_of(path) <= lot_of(next(reversed(self.blobs)))


class Sample(NamedTuple):
    """The drawn files, indexed. No result depends on which number a file got, or on the order of postings."""

    draw: Draw
    numbers: dict[str, int]
    """A number for each drawn file that holds words."""
    postings: dict[str, str]
    """For each term, the postings of the files that hold it, in hexadecimal, so that only those in use are unpacked."""

    def holding(self, term: str) -> int:
        """Returns how many of the sample's files hold a term."""
        return len(self.postings.get(term, "")) // _HEX_DIGITS

    def likenesses(self, weights: Mapping[str, float]) -> dict[str, float]:
        """Returns how much each file resembles the record whose terms have these weights."""
        totals = [0.0] * (max(self.numbers.values(), default=0) + 1)
        for term, weight in weights.items():
            for number, steps in _unpacked(self.postings.get(term, "")):
                totals[number] += weight * steps
        return {path: totals[number] / _WEIGHT_STEPS for path, number in self.numbers.items()}


NO_SAMPLE = Sample(Draw(None, {}, 0, None), {}, {})


def lot_of(path: str) -> tuple[int, str]:
    """Returns a file's place in the draw. It depends on the path alone, so a new file displaces at most one other."""
    return zlib.crc32(path.encode("utf-8", "surrogateescape")), path


def draw_from(tree: Tree, last: Draw, deadline: Deadline) -> Draw:
    """Returns the draw for a tree. The tree is only listed if a file that has come or gone could be drawn."""
    deltas = tree.difference_from(last.commit)
    if deltas is None or any(delta.status != Act.MODIFIED and last.could_hold(delta.path) for delta in deltas):
        return _draw(tree.commit, tree.files)
    edited = {delta.path: delta.blob for delta in deltas if delta.path in last.blobs}
    growth = sum(bool(delta.blob) - bool(delta.old_blob) for delta in deltas)
    return Draw(tree.commit, last.blobs | edited, last.files + growth, last.seen)


def _draw(commit: str | None, files: Mapping[str, Entry]) -> Draw:
    blobs = {}
    for seen, path in enumerate(sorted(files, key=lot_of), 1):
        if files[path].is_file and may_hold_code(path):
            blobs[path] = files[path].oid
            if len(blobs) == limits.SAMPLED_FILES:
                return Draw(commit, blobs, len(files), seen)
    return Draw(commit, blobs, len(files), None)


def updated(last: Sample, draw: Draw, read: Callable[[Mapping[str, str]], list[Source]]) -> Sample:
    """Returns the sample for a new draw. Only the files that differ from those of `last` are read."""
    numbers = {path: number for path, number in last.numbers.items() if draw.blobs.get(path) == last.draw.blobs[path]}
    gone = {path: last.draw.blobs[path] for path in last.numbers if path not in numbers}
    leaving = read(gone) if len(gone) <= _MOST_REMOVED else []
    if len(leaving) < len(gone):
        return updated(NO_SAMPLE, draw, read)
    arriving = read({path: blob for path, blob in draw.blobs.items() if last.draw.blobs.get(path) != blob})
    postings = dict(last.postings)
    for source in leaving:
        for term, posting in _postings_of(source, last.numbers[source.path]):
            if rest := _without(postings.pop(term), posting):
                postings[term] = rest
    taken = set(numbers.values())
    free = (number for number in count() if number not in taken)
    for source, number in zip(arriving, free, strict=False):
        numbers[source.path] = number
        for term, posting in _postings_of(source, number):
            postings[term] = postings.get(term, "") + posting
    return Sample(draw, numbers, postings)


def _postings_of(source: Source, number: int) -> Iterator[tuple[str, str]]:
    weights = term_weights(source)
    packed = {
        weight: _POSTING.pack(number, min(round(weight * _WEIGHT_STEPS), _MOST_STEPS)).hex()
        for weight in set(weights.values())
    }
    return zip(weights, map(packed.__getitem__, weights.values()), strict=True)


def _unpacked(postings: str) -> Iterator[tuple[int, ...]]:
    return _POSTING.iter_unpack(bytes.fromhex(postings))


def _without(postings: str, posting: str) -> str:
    at = postings.index(posting)
    # The same digits may also run across two neighbours.
    while at % _HEX_DIGITS:
        at = postings.index(posting, at + 1)
    return postings[:at] + postings[at + _HEX_DIGITS :]
