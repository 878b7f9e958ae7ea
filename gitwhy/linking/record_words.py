"""Counts the words of records."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gitwhy.cache.cached import cached_each
from gitwhy.decisions.standing import Authority, Standing
from gitwhy.errors import UnreadableError
from gitwhy.git.repository import Repository
from gitwhy.git.worktree import Worktree
from gitwhy.records.working import read_documents
from gitwhy.text.decoding import decode
from gitwhy.text.filenames import stem_of
from gitwhy.text.words import terms

_ADDRESS = r"https?://\S+"
_IDENTIFIER = r"""(?x)
    [A-Za-z] (?: \w* [a-z][A-Z]     # TokenBucket, refillRate
               | \w* _ ) \w+        # refill_rate
"""
_LONGEST_IDENTIFIER = 60


class TextWords(NamedTuple):
    """The words of one record's text."""

    counts: dict[str, int]
    """How often it holds each term."""
    spelled: str
    """The shortest word that gave each term, in the order of `counts`, with spaces between."""
    identifiers: dict[str, str]
    """The names in it that look like code, each under the term for the whole name."""


class RecordWords(NamedTuple):
    """The terms of one record, with its authority."""

    path: str
    title: list[str]
    """The terms of its title and its file's name, each once."""
    text: TextWords
    authority: Authority


def read_record_words(repo: Repository, records: Sequence[Standing], worktree: Worktree | None) -> list[RecordWords]:
    """Returns the records whose text this clone has."""
    counted = _words_of_records(repo, ((record.blob, record.path) for record in records), worktree)
    return [
        RecordWords(record.path, title_terms(record), text, record.authority)
        for record in records
        if (text := counted.get((record.blob, record.path)))
    ]


@cached_each("Reading records")
def _words_of_records(
    repo: Repository, files: list[tuple[str, str]], worktree: Worktree | None
) -> Iterator[tuple[tuple[str, str], TextWords]]:
    contents = dict(read_documents(repo, dict(files), worktree))
    return (((blob, path), _count_words(contents[blob] or b"")) for blob, path in files if blob in contents)


def title_terms(record: Standing) -> list[str]:
    """Returns the terms of a record's title and its file's name, without its number."""
    found = terms(f"{record.title} {stem_of(record.path)}")
    return [term for term in dict.fromkeys(found) if not term.isdigit() and term != "adr"]


def _count_words(content: bytes) -> TextWords:
    try:
        text = re.sub(_ADDRESS, " ", decode(content))
    except UnreadableError:
        text = ""
    words = Counter(re.findall(r"\w+", text))
    is_identifier = re.compile(_IDENTIFIER).fullmatch
    counts: dict[str, int] = {}
    spelled: dict[str, str] = {}
    identifiers: dict[str, str] = {}
    for word in sorted(sorted(words), key=len):
        found = terms(word)
        for term in found:
            counts[term] = counts.get(term, 0) + words[word]
            spelled.setdefault(term, word)
        if len(found) > 1 and len(word) <= _LONGEST_IDENTIFIER and is_identifier(word):
            identifiers.setdefault(found[-1], word)
    return TextWords(counts, " ".join(spelled.values()), identifiers)
