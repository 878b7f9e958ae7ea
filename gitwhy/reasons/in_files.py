"""Finds the passages of files that share most with a question, by BM25."""

import heapq
import math
from collections.abc import Iterator
from typing import TypeVar

import numpy
from numpy.typing import NDArray

from gitwhy.git.repository import Repository
from gitwhy.git.worktree import Worktree
from gitwhy.reasons.files import SourceFile, passages_in
from gitwhy.reasons.index import TermCounts
from gitwhy.reasons.passage import PassageKind, Tied, passage_terms
from gitwhy.reasons.topic import KIN_SHARE, Topic
from gitwhy.reasons.vocabulary import kin_of
from gitwhy.text.filenames import stem_of
from gitwhy.text.words import terms

Number = TypeVar("Number", float, NDArray[numpy.float64])

BEST_PASSAGES = 40
BEST_RECORDS = 12
PASSAGES_OF_A_RECORD = 4
USUAL_PASSAGE, USUAL_FILE = 25, 300
"""Lengths in terms."""
FOR_LONG_TEXTS = 2.0, 0.75
"""BM25's k1 and b for a whole file or thread."""


def bm25(count: Number, relative_length: Number, saturation: float = 1.0, length_share: float = 0.4) -> Number:
    """Returns what a term's count in a text is worth, from 0 to 1. The last two arguments are BM25's k1 and b."""
    return count / (count + saturation * (1 - length_share + length_share * relative_length))


def in_files(
    repo: Repository, counts: TermCounts[SourceFile], topic: Topic, worktree: Worktree | None
) -> Iterator[Tied]:
    """Yields the best passages of all the files, and the best few of each of the best records."""
    worth = [[(each == term) + KIN_SHARE * (each in kin_of(term)) for term in topic.shares] for each in topic.looked_up]
    held, shares = counts.counts @ numpy.array(worth), numpy.array(list(topic.shares.values()))
    by_file = numpy.zeros((len(counts.files), len(shares)))
    numpy.add.at(by_file, counts.file, held)
    scores = bm25(held, counts.length[:, None] / USUAL_PASSAGE) @ shares
    file_scores = bm25(by_file, counts.file_lengths[:, None] / USUAL_FILE, *FOR_LONG_TEXTS) @ shares
    order = numpy.argsort(-scores, kind="stable")
    records = [number for number, file in enumerate(counts.files) if file.kind is PassageKind.RECORD]
    rows = list(order[:BEST_PASSAGES])
    for number in heapq.nlargest(BEST_RECORDS, records, key=file_scores.__getitem__):
        rows += list(order[counts.file[order] == number][:PASSAGES_OF_A_RECORD])
    passages = passages_in(repo, (counts.files[counts.file[row]] for row in rows), worktree)
    for row in dict.fromkeys(rows):
        number, position = counts.file[row], counts.position[row]
        if of_file := passages.get(counts.files[number]):
            passage = of_file[position]
            title = terms(f"{passage.label} {stem_of(passage.file or '')}")
            yield passage, {
                "bm25": float(scores[row]),
                "bm25 of file": float(file_scores[number]),
                "in file": float((by_file[number] > 0) @ shares),
                "in title": topic.share_in(title),
                "in opening": topic.share_in({*title, *(term for each in of_file[:2] for term in passage_terms(each))}),
                "passages of file": math.log(len(of_file)),
                "position in file": math.log1p(position),
            }  # fmt: skip
