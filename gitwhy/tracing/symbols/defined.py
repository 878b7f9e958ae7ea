"""Where a bare name is defined in a commit's files."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gitwhy.cache.cached import cached
from gitwhy.errors import UnreadableError
from gitwhy.git.grep import grep
from gitwhy.git.objects import Tree, read_blobs
from gitwhy.git.repository import Repository
from gitwhy.limits import SOURCE_BYTES
from gitwhy.source.grammars import EXTENSIONS
from gitwhy.source.symbols.names import could_be_name, dotted, named
from gitwhy.source.symbols.outline import symbols_of
from gitwhy.source.symbols.symbol import Symbol, SymbolKind, owner_of, short_name
from gitwhy.text.filenames import is_authored, is_test
from gitwhy.tracing.symbols.shapes import count_shaped, shape_of
from gitwhy.tracing.versions import FileAt

_MOST_SHOWN = 3
_MOST_FILES_READ = 200
_MOST_FILES_PARSED = 12
_LAST_KINDS = (SymbolKind.CONSTANT, SymbolKind.MODULE)


class Located(NamedTuple):
    """A symbol in a committed file."""

    file: FileAt
    symbol: Symbol


def find_defined(repo: Repository, commit: str | None, typed: str) -> list[Located]:
    """Returns up to three definitions of a name in a commit: the project's own code first, then tests, then the rest.

    Only files that have a grammar are searched.
    """
    if commit is None or not could_be_name(typed):
        return []
    return definitions_in(repo, commit, dotted(typed))


@cached
def definitions_in(repo: Repository, commit: str, wanted: str) -> list[Located]:
    """Returns the best definitions of a dotted name."""
    found: list[Located] = []
    for paths, blob, content in _candidates(repo, commit, wanted):
        found += [
            Located(FileAt(commit, path, blob), symbol)
            for path in paths
            for symbol in symbols_named(path, content, wanted)
        ]
        if len({(each.file.blob, each.symbol) for each in found if not each.symbol.is_prototype}) >= _MOST_SHOWN:
            break
    found = [each for each in found if not each.symbol.is_prototype] or found
    found.sort(
        key=lambda each: (_file_order(each.file.path), each.symbol.name != wanted, each.symbol.kind in _LAST_KINDS)
    )
    return found[:_MOST_SHOWN]


def symbols_named(path: str, content: bytes, wanted: str) -> list[Symbol]:
    """Returns the symbols of a file that a name means, or none if the file can't be read."""
    try:
        return named(symbols_of(path, content), wanted) if count_shaped(content, short_name(wanted)) else []
    except UnreadableError:
        return []


def _candidates(repo: Repository, commit: str, wanted: str) -> Iterator[tuple[list[str], str, bytes]]:
    """Yields the few files that are worth parsing, the likeliest first, as paths, a blob id and content."""
    name, owner = short_name(wanted), short_name(owner_of(wanted))
    shapes = _shapes_by_file(repo, commit, name)
    paths = sorted(
        shapes,
        key=lambda path: (_file_order(path), owner.lower() not in path.lower(), shapes[path], path.count("/"), path),
    )[: _MOST_FILES_READ if owner else _MOST_FILES_PARSED]
    entries = Tree(repo, commit).under(paths)
    holding_owner = re.compile(rb"(?<!\w)%b(?!\w)" % re.escape(owner.encode()))
    copies: dict[str, list[str]] = {}
    for path in paths:
        copies.setdefault(entries[path].oid, []).append(path)
    left = _MOST_FILES_PARSED
    for blob, content in read_blobs(repo, copies, SOURCE_BYTES):
        if left and content and (not owner or holding_owner.search(content)):
            left -= 1
            yield copies[blob][:_MOST_SHOWN], blob, content


def _shapes_by_file(repo: Repository, commit: str, name: str) -> dict[str, int]:
    """Returns each file with a line that may define a name, and the index of the surest such line's shape."""
    shapes: dict[str, int] = {}
    for path, line in grep(repo, commit, name, EXTENSIONS, word=True).lines:
        if (shape := shape_of(line, name)) is not None:
            shapes[path] = min(shape, shapes.get(path, shape))
    return shapes


def _file_order(path: str) -> tuple[bool, bool]:
    return not is_authored(path), is_test(path)
