"""Whether a new file was split or copied from another."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gitwhy.cache.cached import cached
from gitwhy.git.hunks import squeeze
from gitwhy.history.commit import Act, Change
from gitwhy.history.history import History
from gitwhy.source.tokens import Token, TokenKind, is_word
from gitwhy.tracing.lines.sources import MOST_FILES
from gitwhy.tracing.nearby import files_with_words, nearest_first
from gitwhy.tracing.steps import FileEdit, changed_files
from gitwhy.tracing.versions import FileVersion, VersionReader

_LEAST_SHARE = 0.5
_LEAST_LINES = 3
_SHORTEST_LINE = 8
"""Shorter lines, such as `else:` and `return;`, are in every file."""
_IMPORTS = (b"import", b"from", b"#include", b"use", b"using", b"package", b"require")
_PROBES = 2


class Split(NamedTuple):
    """The file that most of a new file's code came from."""

    path: str
    share: float
    """The part of the new file's lines of code that were in it."""
    is_copy: bool
    """Whether most of those lines stayed in it too."""


@cached
def split_from(history: History, birth: Change) -> Split | None:
    """Returns where a file's code came from, given the change that created it, or None if most of it was new."""
    if birth.act != Act.ADDED or birth.commit.is_boundary:
        return None
    with VersionReader(history.repo) as versions:
        version = versions.get(birth.path, birth.blob)
        code = _lines_of_code(version) if version else {}
        if len(code) < _LEAST_LINES:
            return None
        for files in _candidates(history, birth, list(code.values())):
            if found := list(_holders(versions, files, set(code))):
                return max(found, key=lambda split: (not split.is_copy, split.share))
    return None


def _candidates(history: History, birth: Change, lines: list[list[Token]]) -> Iterator[list[FileEdit]]:
    """Yields the files that the commit changed, and then others that hold the longest words of one of the lines."""
    yield nearest_first(changed_files(history.changes_of([birth.commit.seq])), birth.path)[:MOST_FILES]
    for part in range(_PROBES):
        probe = max(lines[len(lines) * part // _PROBES : len(lines) * (part + 1) // _PROBES], key=len)
        words = sorted(dict.fromkeys(token.text for token in probe if is_word(token.text)), key=len, reverse=True)
        found = files_with_words(history.repo, f"{birth.commit.oid}^", birth.path, words)
        yield [FileEdit(file, file) for file in found]


def _holders(versions: VersionReader, files: Iterable[FileEdit], code: set[bytes]) -> Iterator[Split]:
    for old, new in files:
        held = code & _squeezed_lines(versions.get(old.path, old.blob))
        if len(held) >= _LEAST_SHARE * len(code):
            stayed = held & _squeezed_lines(versions.get(new.path, new.blob))
            yield Split(old.path, round(len(held) / len(code), 2), len(stayed) * 2 > len(held))


def _squeezed_lines(version: FileVersion | None) -> set[bytes]:
    return set(squeeze(version.text).split(b"\n")) if version else set()


def _lines_of_code(version: FileVersion) -> dict[bytes, list[Token]]:
    """Returns the tokens of each line that is no comment, licence or import, by its text with no white space."""
    return {
        squeezed: tokens
        for number, line in enumerate(version.lines)
        if len(squeezed := squeeze(line)) >= _SHORTEST_LINE
        and line.split()[0] not in _IMPORTS
        and (tokens := version.tokens(number))[0].kind is not TokenKind.COMMENT
    }
