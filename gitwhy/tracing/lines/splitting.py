"""Whether a new file was split or copied from another."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from gitwhy import limits
from gitwhy.cache.cached import cached
from gitwhy.git.reader import ObjectReader
from gitwhy.history.commit import Act, Change
from gitwhy.history.history import History
from gitwhy.tracing.lines.tokens import comment_signs, is_word, tokens_of
from gitwhy.tracing.lines.versions import Version, Versions

if TYPE_CHECKING:
    from gitwhy.tracing.lines.sources import Altered

_LEAST_SHARE = 0.5
_LEAST_LINES = 4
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


def split_from(history: History, birth: Change) -> Split | None:
    """Returns where a file's code came from, given the change that created it, or None if most of it was new."""
    if birth.act != Act.ADDED or birth.commit.oid in history.repo.shallow:
        return None
    found = _splits_of(history, birth.commit.oid, birth.path, birth.blob)
    return max(found, key=lambda split: (not split.is_copy, split.share), default=None)


@cached
def _splits_of(history: History, commit: str, path: str, blob: str) -> list[Split]:
    with ObjectReader(history.repo, limits.SOURCE_BYTES) as objects:
        parents = objects.parents(commit)
        return list(_splits(history, Versions(objects), commit, path, blob, parents[0])) if parents else []


def _splits(history: History, versions: Versions, commit: str, path: str, blob: str, parent: str) -> Iterator[Split]:
    """Yields the files that held most of the code: those that the commit changed, or failing them any other."""
    from gitwhy.tracing.lines.sources import MOST_FILES, Altered, altered_by, files_with_words, likeliest

    version = versions.get(blob)
    code = _code(version, path) if version else {}
    if len(code) < _LEAST_LINES:
        return
    altered = likeliest(altered_by(history.changes_of([history.number(commit) or 0]), parent), path)[:MOST_FILES]
    if found := list(_holders(versions, altered, set(code))):
        yield from found
        return
    lines = list(code.values())
    for part in range(_PROBES):
        # The longest words of a line from each part of the file are what another file must hold.
        probe = max(lines[len(lines) * part // _PROBES : len(lines) * (part + 1) // _PROBES], key=len)
        words = sorted(dict.fromkeys(filter(is_word, tokens_of(probe))), key=len, reverse=True)
        files = [
            Altered(parent, other, held, held) for other, held in files_with_words(history.repo, parent, path, words)
        ]
        if found := list(_holders(versions, files, set(code))):
            yield from found
            return


def _holders(versions: Versions, files: list["Altered"], code: set[bytes]) -> Iterator[Split]:
    for file in files:
        old = versions.get(file.old_blob)
        held = code.intersection(old.squeezed.split(b"\n")) if old else set()
        if len(held) >= _LEAST_SHARE * len(code):
            new = versions.get(file.blob)
            stayed = held.intersection(new.squeezed.split(b"\n")) if new else set()
            yield Split(file.path, round(len(held) / len(code), 2), len(stayed) * 2 > len(held))


def _code(version: Version, path: str) -> dict[bytes, bytes]:
    """Returns the lines that are no comment, licence or import, by their form with no white space."""
    signs = (*comment_signs(path), b"*")
    return {
        squeezed: line
        for squeezed, line in zip(version.squeezed.split(b"\n"), version.lines, strict=False)
        if len(squeezed) >= _SHORTEST_LINE and not squeezed.startswith(signs) and line.split()[0] not in _IMPORTS
    }
