"""Finding a top-level symbol in a large file by parsing only the code around its name."""

import re
from collections.abc import Iterator

from gitwhy.source.grammars import language_of
from gitwhy.source.symbols.outline import definitions_of
from gitwhy.source.symbols.symbol import Definition, short_name

# After an empty line, a line that starts with a word and is no label: where something at the top level begins.
_TOP_LEVEL = re.compile(rb"\n\r?\n(?!\w+:\s)(?=[A-Za-z])")
_NEXT_LINE = re.compile(rb"\s*\n([^\s}]|\Z)|\s*\Z")
_WORTH_A_REGION = 8_000
_FIRST_LOOK_BACK = 2_000


def find(path: str, content: bytes, like: Definition, source: bytes) -> Definition | None:
    """Returns the definition in `content` that `like` is in `source`, or None in any doubt.

    That is the one with its signature, or else the one with its name if neither file has overloads of it.
    """
    if len(content) < _WORTH_A_REGION or not like.signature.isascii() or language_of(path) is None:
        return None
    place = content.find(b"\n" + like.signature.encode())
    if place >= 0 and content.find(b"\n" + like.signature.encode(), place + 1) < 0:
        found = _at(path, content, place + 1, like)
        if found and found.signature == like.signature:
            return found
    name = short_name(like.name).encode()
    places = list(_headings(content, name))
    if len(places) == 1 and like.parameters and len(list(_headings(source, name))) == 1:
        return _at(path, content, places[0], like)
    return None


def _headings(content: bytes, name: bytes) -> Iterator[int]:
    """Yields the start of each unindented line that has the name before a list of parameters, prototypes aside."""
    for match in re.finditer(re.escape(name) + rb" ?\((?![^{;]{0,500};)", content):
        start = content.rfind(b"\n", 0, match.start()) + 1
        if content[start : start + 1].isalpha() and not re.match(rb"\w", content[match.start() - 1 : match.start()]):
            yield start


def _at(path: str, content: bytes, place: int, like: Definition) -> Definition | None:
    """Returns the definition named as `like` that holds a place, if the region around it cut off none of it."""
    start = _region_start(content, place)
    following = _TOP_LEVEL.search(content, place)
    # The next thing's first line is taken too. A definition that swallows it has been cut short.
    end = (following and content.find(b"\n", following.end()) + 1) or len(content)
    region = content[start:end]
    line = region.count(b"\n", 0, place - start) + 1
    for each in definitions_of(path, region):
        if (each.name, each.kind, each.is_prototype) == (like.name, like.kind, like.is_prototype):
            if not each.start <= line <= each.end:
                continue
            rest = b"\n".join([b"", *region.split(b"\n")[each.end :]])
            if not _NEXT_LINE.match(rest) or (end < len(content) and not rest.strip()):
                return None
            above = content.count(b"\n", 0, start)
            return each._replace(top=each.top + above, start=each.start + above, end=each.end + above)
    return None


def _region_start(content: bytes, place: int) -> int:
    """Returns where the top-level thing before the one at `place` begins, so that no comment between them is lost."""
    distance = _FIRST_LOOK_BACK
    while True:
        starts = [match.end() for match in _TOP_LEVEL.finditer(content, max(0, place - distance), place)]
        earlier = [start for start in starts if b"\n\n" in content[start:place].replace(b"\r", b"")]
        if earlier or distance >= place:
            return max(earlier, default=0)
        distance *= 4
