"""Counts and weighs the words of source files."""

import math
import string
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from gitwhy import limits
from gitwhy.cache.cached import cached_each
from gitwhy.git.objects import read_blobs
from gitwhy.git.repository import Repository
from gitwhy.text.filenames import folder_of, says_generated, stem_of
from gitwhy.text.words import terms

_READ_BYTES = 64 * limits.KIB
_BINARY_TEST_BYTES = 8000
"""As in git, a file is binary if this much of it holds a NUL."""
_NAME_BYTES = (string.ascii_letters + string.digits + "_").encode()
_ONLY_NAMES = bytes(byte if byte in _NAME_BYTES else ord(" ") for byte in range(256))

_NAME_BONUS = 2
_NAME_REPEATS = 3
_LENGTH_POWER = 0.35
"""A cosine would use 0.5. A lower power favours long files, which tend to involve more decisions."""
_LEAST_LENGTH = 20
"""Added to a file's length, so that the words of a tiny file don't get huge weights."""


class FileWords(NamedTuple):
    """The terms of one source file."""

    path: str
    counts: dict[str, int]
    """How often its text holds each term."""
    path_terms: list[str]
    """The terms of its folders and its name, each once."""


def read_file_words(repo: Repository, blobs: Mapping[str, str]) -> list[FileWords]:
    """Returns the files, given by path and blob id, that hold words."""
    counts = _term_counts(repo, blobs.values())
    return [FileWords(path, counts[blob], path_terms(path)) for path, blob in blobs.items() if counts.get(blob)]


@cached_each("Reading source files")
def _term_counts(repo: Repository, blobs: list[str]) -> Iterator[tuple[str, dict[str, int]]]:
    return ((blob, count_terms(content or b"")) for blob, content in read_blobs(repo, blobs, limits.SOURCE_BYTES))


def path_terms(path: str) -> list[str]:
    """Returns the terms of a file's folders and name, each once."""
    return list(dict.fromkeys(terms(f"{folder_of(path)} {stem_of(path)}")))


def count_terms(content: bytes) -> dict[str, int]:
    """Returns how often a file's names and words hold each term. A binary or generated file holds none."""
    if b"\0" in content[:_BINARY_TEST_BYTES] or says_generated(content):
        return {}
    counts: dict[str, int] = {}
    # All but ASCII names is blanked out, so the file's encoding doesn't matter.
    for name, times in Counter(content[:_READ_BYTES].translate(_ONLY_NAMES).decode("ascii").split()).items():
        if not name[0].isdigit():
            for term in terms(name):
                counts[term] = counts.get(term, 0) + times
    return counts


@cache
def term_weight(times: int, is_in_name: bool) -> float:
    """Returns a term's weight in a text. It grows slowly with repeats, and is higher in the path or title."""
    if is_in_name:
        return _NAME_BONUS + math.log(times + _NAME_REPEATS)
    return 1 + math.log(times)


def term_weights(file: FileWords) -> dict[str, float]:
    """Returns each term's weight in a file. It depends on no other file."""
    weights = {term: term_weight(times, False) for term, times in file.counts.items()}
    weights.update((term, term_weight(file.counts.get(term, 0), True)) for term in file.path_terms)
    damping = (_LEAST_LENGTH + math.hypot(*weights.values()) ** 2) ** _LENGTH_POWER
    return {term: weight / damping for term, weight in weights.items()}
