"""The TF-IDF index of the working tree's passages. scikit-learn builds it, and a question reads it with numpy alone.

It is kept in parts of a few hundred files, each cached under its files' ids, so an edit rebuilds only one part.
A part holds counts. They are weighted when a question is asked, since a term's rarity depends on all the parts.
"""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

import numpy
from numpy.typing import NDArray

from gitwhy import limits
from gitwhy.cache.cached import cached
from gitwhy.deadline import Deadline
from gitwhy.git.repository import Repository
from gitwhy.git.worktree import Worktree
from gitwhy.problems import ProblemKind, in_file
from gitwhy.reasons.files import SourceFile, read_passages
from gitwhy.reasons.passage import PassageKind, passage_terms

Indexed = TypeVar("Indexed")
"""What passages are in: a file, or the name of a thread."""

_FILES_IN_A_PART = 300
_ARRAYS = 7


class TermCounts(NamedTuple, Generic[Indexed]):
    """How often some terms occur in the passages that hold any of them. Each array has a row for each such passage."""

    files: list[Indexed]
    file: NDArray[numpy.int32]
    """The position of its file in `files`."""
    position: NDArray[numpy.int32]
    """Its position among that file's passages."""
    length: NDArray[numpy.int32]
    counts: NDArray[numpy.int32]
    """It has a column for each term."""
    file_lengths: NDArray[numpy.int32]
    """How many terms each of `files` has."""
    passages: int
    """How many passages there are in all."""
    too_large: list[Indexed]


def count_terms(
    repo: Repository, files: Sequence[SourceFile], worktree: Worktree | None, wanted: Sequence[str]
) -> TermCounts[SourceFile]:
    """Looks terms up in some files' index, which is built as far as it is out of date."""

    def built() -> Iterator[tuple[list[SourceFile], bytes]]:
        done = 0
        for part in _parts(files):
            repo.deadline.report("Indexing docs and comments", done, len(files))
            yield part, _build(repo, part, worktree)
            done += len(part)

    counts = count_in_parts(built(), wanted)
    _warn_of(repo, counts.too_large)
    return counts


def count_in_parts(parts: Iterable[tuple[Sequence[Indexed], bytes]], wanted: Sequence[str]) -> TermCounts[Indexed]:
    """Looks terms up in the parts of an index, each given with what it is the index of."""
    listed: list[Indexed] = []
    too_large: list[Indexed] = []
    found = [numpy.zeros((0, 3 + len(wanted)), numpy.int32)]
    file_lengths = [numpy.zeros(0, numpy.int32)]
    passages = 0
    for part, index in parts:
        vocabulary, _, numbers = index.partition(b"\0")
        stored = numpy.frombuffer(numbers, numpy.int32)
        arrays = numpy.split(stored[_ARRAYS - 1 :], stored[: _ARRAYS - 1])
        unread, file, position, length, starts, rows, counts = arrays
        table = numpy.zeros((len(file), len(wanted)), numpy.int32)
        for column, term in enumerate(wanted):
            if (at := vocabulary.find(f"\n{term}\n".encode())) >= 0:
                number = vocabulary.count(b"\n", 0, at)
                table[rows[starts[number] : starts[number + 1]], column] = counts[starts[number] : starts[number + 1]]
        found.append(numpy.column_stack([file + len(listed), position, length, table])[table.any(axis=1)])
        file_lengths.append(numpy.bincount(file, length, len(part)).astype(numpy.int32))
        too_large += [part[number] for number in unread]
        listed += part
        passages += len(file)
    whole, lengths = numpy.concatenate(found), numpy.concatenate(file_lengths)
    return TermCounts(listed, whole[:, 0], whole[:, 1], whole[:, 2], whole[:, 3:], lengths, passages, too_large)


def indexed(deadline: Deadline, rows: Sequence[tuple[int, int, list[str]]], too_large: Sequence[int] = ()) -> bytes:
    """Returns one part of an index. A row is a passage: the number of its file, its position there, and its terms.

    A part is the terms, each between line feeds, a NUL, and then the arrays, led by where each but the last ends.
    """
    with deadline.paused():
        from sklearn.feature_extraction.text import CountVectorizer

    rows, vectorizer = [row for row in rows if row[2]], CountVectorizer(analyzer=list)
    # It refuses an empty vocabulary, so a term that no question has comes last.
    matrix = vectorizer.fit_transform([*(found for *_, found in rows), ["?"]])[:-1].tocsc()
    places = [row[0] for row in rows], [row[1] for row in rows], [len(row[2]) for row in rows]
    arrays = [too_large, *places, matrix.indptr, matrix.indices, matrix.data]
    ends = numpy.cumsum([len(each) for each in arrays[:-1]])
    vocabulary = "\n".join(["", *vectorizer.get_feature_names_out(), ""]).encode("utf-8", "replace")
    return vocabulary + b"\0" + numpy.concatenate([ends, *arrays]).astype(numpy.int32).tobytes()


def _warn_of(repo: Repository, too_large: Sequence[SourceFile]) -> None:
    """Only docs are warned of. A record has its own warning, and a source file of that size is mostly data."""
    complaint = f"not searched: {limits.too_large(limits.DOCUMENT_BYTES)}"
    docs = (file for file in too_large if file.kind in (PassageKind.DOC, PassageKind.CHANGELOG))
    repo.warn(*(in_file(ProblemKind.SKIPPED_INPUT, file.path, complaint) for file in docs))


def _parts(files: Sequence[SourceFile]) -> Iterator[list[SourceFile]]:
    """A file's part depends on its kind and its path, so that a new file disturbs no other part."""
    by_kind = defaultdict(list)
    for file in files:
        by_kind[file.kind].append(file)
    for alike in by_kind.values():
        count = 1 << (len(alike) // _FILES_IN_A_PART).bit_length()
        parts = defaultdict(list)
        for file in alike:
            parts[zlib.crc32(file.path.encode("utf-8", "surrogateescape")) % count].append(file)
        yield from parts.values()


@cached
def _build(repo: Repository, files: list[SourceFile], worktree: Worktree | None) -> bytes:
    numbers = {file: number for number, file in enumerate(files)}
    read = read_passages(repo, files, worktree)
    rows = [
        (numbers[file], position, passage_terms(passage))
        for file, passages in read.items()
        for position, passage in enumerate(passages or [])
    ]
    return indexed(repo.deadline, rows, [numbers[file] for file, passages in read.items() if passages is None])
