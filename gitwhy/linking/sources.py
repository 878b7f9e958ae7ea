"""Source files as counted words."""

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
from gitwhy.text.words import terms, terms_of_word

_READ_BYTES = 64 * limits.KIB
_BINARY_TEST_BYTES = 8000
"""As in git, a file is binary if this much of it holds a NUL."""
_NAME_BYTES = (string.ascii_letters + string.digits + "_").encode()
_ONLY_NAMES = bytes(byte if byte in _NAME_BYTES else ord(" ") for byte in range(256))

_NAME_BONUS = 2
_NAME_REPEATS = 3
_LENGTH_POWER = 0.35
"""A cosine would take 0.5. Less leaves long files, which embody more decisions, some of their advantage."""
_LEAST_LENGTH = 20
"""Keeps a file of three words from being wholly about each of them."""


class Source(NamedTuple):
    """A source file, as far as linking reads it."""

    path: str
    counts: dict[str, int]
    """How often its text holds each term."""
    path_terms: list[str]
    """The terms of its folders and its name, each once."""


def read_sources(repo: Repository, blobs: Mapping[str, str]) -> list[Source]:
    """Returns the files, given by path and blob id, that hold words."""
    counts = _term_counts(repo, blobs.values())
    return [Source(path, counts[blob], path_terms(path)) for path, blob in blobs.items() if counts.get(blob)]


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
            for term in terms_of_word(name):
                counts[term] = counts.get(term, 0) + times
    return counts


@cache
def emphasis(times: int, is_in_name: bool) -> float:
    """Returns how much a term counts in a text. Repeats add ever less, and the text's path or title adds much."""
    if is_in_name:
        return _NAME_BONUS + math.log(times + _NAME_REPEATS)
    return 1 + math.log(times)


def term_weights(source: Source) -> dict[str, float]:
    """Returns each term's weight in a file. It depends on no other file, so no other file's change moves it."""
    weights = {term: emphasis(times, False) for term, times in source.counts.items()}
    weights.update((term, emphasis(source.counts.get(term, 0), True)) for term in source.path_terms)
    damping = (_LEAST_LENGTH + math.hypot(*weights.values()) ** 2) ** _LENGTH_POWER
    return {term: weight / damping for term, weight in weights.items()}
