"""Which lines differ between two versions of a file."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple


class Hunk(NamedTuple):
    """The lines `old` were replaced by the lines `new`. Lines count from 0, and either range may be empty."""

    old: range
    new: range

    def shifted(self, lines: int) -> "Hunk":
        """Returns the same hunk further down in both versions."""
        old, new = self
        return Hunk(range(old.start + lines, old.stop + lines), range(new.start + lines, new.stop + lines))


def compare_lines(old: bytes, new: bytes) -> tuple[list[Hunk], list[Hunk]]:
    """Returns the hunks of a diff that is blind to white space, and one for each line that differs only in that.

    Each line must end in a line feed. The diff is made in this process, where no attribute or setting applies.
    """
    if old == new:
        return [], []
    above, old, new = _without_shared_lines(old, new)

    import pygit2
    from pygit2.enums import DiffOption

    patch = pygit2.Patch.create_from(squeeze(old), squeeze(new), context_lines=0, flag=DiffOption.FORCE_TEXT)
    edited = [
        Hunk(_lines(each.old_start, each.old_lines), _lines(each.new_start, each.new_lines)) for each in patch.hunks
    ]
    spaced = list(_differing_between(edited, old.split(b"\n"), new.split(b"\n")))
    return [hunk.shifted(above) for hunk in edited], [hunk.shifted(above) for hunk in spaced]


def in_order(*lists: Iterable[Hunk]) -> list[Hunk]:
    """Returns the hunks of several lists that belong to one diff, from the top down."""
    return sorted(chain(*lists), key=lambda hunk: (hunk.new.start, hunk.old.start))


def squeeze(text: bytes) -> bytes:
    """Returns text without its white space, but for line feeds."""
    return text.translate(None, b" \t\f\v\r")


def hunk_at(found: Sequence[Hunk], line: int) -> Hunk | None:
    """Returns the last hunk that starts at or above a line of the new version."""
    after = bisect_right(found, line, key=lambda hunk: hunk.new.start)
    return found[after - 1] if after else None


def line_before(found: Sequence[Hunk], line: int) -> int | None:
    """Returns where a line of the new version was in the old one, or None if it was added or changed."""
    hunk = hunk_at(found, line)
    if hunk is None:
        return line
    return None if line in hunk.new else line - hunk.new.stop + hunk.old.stop


def _lines(start: int, count: int) -> range:
    """A diff counts from 1, and gives for an empty range the line above it."""
    return range(start - 1, start - 1 + count) if count else range(start, start)


def _differing_between(edited: Sequence[Hunk], old: Sequence[bytes], new: Sequence[bytes]) -> Iterator[Hunk]:
    """Yields each line outside the hunks that is not exactly as it was."""
    was = line = 0
    for hunk in [*edited, Hunk(range(len(old), len(old)), range(len(new), len(new)))]:
        if old[was : hunk.old.start] != new[line : hunk.new.start]:
            pairs = zip(range(was, hunk.old.start), range(line, hunk.new.start), strict=True)
            yield from (Hunk(range(a, a + 1), range(b, b + 1)) for a, b in pairs if old[a] != new[b])
        was, line = hunk.old.stop, hunk.new.stop


def _without_shared_lines(old: bytes, new: bytes) -> tuple[int, bytes, bytes]:
    """Cuts off the lines that two texts start and end with, and returns how many the first were, and both rests.

    Comparing bytes costs far less than the diff's hashing of lines.
    """
    skipped = old.rfind(b"\n", 0, _shared_start(old, new)) + 1
    above = old.count(b"\n", 0, skipped)
    old, new = old[skipped:], new[skipped:]
    if line_end := old.find(b"\n", len(old) - _shared_end(old, new)) + 1:
        old, new = old[:line_end], new[: len(new) - len(old) + line_end]
    return above, old, new


def _shared_start(old: bytes, new: bytes) -> int:
    low, high = 0, min(len(old), len(new))
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if old[low:middle] == new[low:middle] else (low, middle - 1)
    return low


def _shared_end(old: bytes, new: bytes) -> int:
    low, high = 0, min(len(old), len(new))
    while low < high:
        middle = (low + high + 1) // 2
        same = old[len(old) - middle : len(old) - low] == new[len(new) - middle : len(new) - low]
        low, high = (middle, high) if same else (low, middle - 1)
    return low
