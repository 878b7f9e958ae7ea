"""Telling the renaming of a thing from the use of another thing, as when `min` becomes `max`."""

import re

from gitwhy.source.tokens import fold
from gitwhy.tracing.versions import FileVersion

_SHORTEST_PART = 3
_DECLARING = re.compile(
    rb"""
      def | fn | func | function | class | struct | enum | type | define    # def name
    | let | var | val | const | for | as                                    # let name
    | int | long | char | bool | boolean | void | [A-Z]\w*[a-z]\w* | \w+_t  # Reader name
    """,
    re.VERBOSE,
)
_SIGNATURE = re.compile(rb"\s*(?:pub |async |export )*(?:def|fn|func|function)\b")


def is_rename(old_name: bytes, old: FileVersion, name: bytes, new: FileVersion) -> bool:
    """Returns whether one name gave way to another throughout, and is the file's own or much like the first."""
    left, had = new.uses(old_name), old.uses(name)
    swapped = min(old.uses(old_name) - left, new.uses(name) - had)
    if swapped < 1:
        return False
    if not left and not had:
        return _differ_by_prefix(old_name, name) or _is_declared(name, new)
    # A local name may live on in other functions, but then its declaration changed along with a use.
    return swapped > 1 and _is_declared(name, new)


def _differ_by_prefix(one: bytes, other: bytes) -> bool:
    """Returns whether one name is the other with a prefix, as `lib_open` is of `open`."""
    shorter, longer = sorted((fold(one), fold(other)), key=len)
    return len(shorter) >= _SHORTEST_PART and longer.endswith(shorter) and len(longer) - len(shorter) >= _SHORTEST_PART


def _is_declared(name: bytes, version: FileVersion) -> bool:
    """Returns whether a file seems to define or assign a name, and not merely to use another file's."""
    for number, line in enumerate(version.lines):
        if name in line and name in (tokens := [token.text for token in version.tokens(number)]):
            place = tokens.index(name)
            before, after = b"".join(tokens[:place][-1:]), b"".join(tokens[place + 1 : place + 2])
            if after in (b"=", b":=") or _DECLARING.fullmatch(before) or _SIGNATURE.match(line):
                return True
    return False
