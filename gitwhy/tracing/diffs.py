"""How two versions of a file differ, with the white space that means something told from the rest."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gitwhy.cache.cached import cached
from gitwhy.git.hunks import Hunk, compare_lines, in_order, line_before
from gitwhy.source.indentation import block_openers, blocks_around, indentation_of
from gitwhy.source.tokens import SourceText, TokenKind, is_word
from gitwhy.tracing.versions import FileAt, VersionReader

_WORDS_OF_A_MESSAGE = 3


class LineDiff(NamedTuple):
    """The differences between two versions, each list in order. A hunk of the last two is one line on each side."""

    edited: list[Hunk]
    """Lines that were added, removed or rewritten."""
    respaced: list[Hunk]
    """Lines that do something else now, though only their white space differs.

    That is a line of Python, YAML or a Makefile that is in another block, or a string such as `", "`.
    """
    reformatted: list[Hunk]
    """Lines that differ only in white space that means nothing."""

    @property
    def meaningful(self) -> list[Hunk]:
        """All the hunks but those that only reformat."""
        return in_order(self.edited, self.respaced)

    @property
    def exact(self) -> list[Hunk]:
        """All the hunks."""
        return in_order(*self)


def diff(old: SourceText, new: SourceText) -> LineDiff:
    """Returns the differences that lead from `old` to `new`."""
    edited, spaced = compare_lines(old.text, new.text)
    in_other_blocks = set(_in_other_blocks(old, new, edited, spaced))
    respaced, reformatted = [], []
    for hunk in spaced:
        if hunk in in_other_blocks:
            respaced.append(hunk)
        elif not _strings_differ(old, new, hunk):
            reformatted.append(hunk)
        elif _has_a_message(new, hunk.new.start):
            # A space in a sentence is one more character of it. In a separator, it decides what the line does.
            edited.append(hunk)
        else:
            respaced.append(hunk)
    return LineDiff(in_order(edited), respaced, reformatted)


def diff_between(versions: VersionReader, old: FileAt, new: FileAt) -> LineDiff:
    """Returns the differences between two versions, from the cache if it has them. Raises `VersionError`."""
    return _stored_diff(versions, old.path, old.blob, new.path, new.blob)


@cached
def _stored_diff(versions: VersionReader, old_path: str, old_blob: str, path: str, blob: str) -> LineDiff:
    new = versions.read(path, blob)
    return diff(versions.read(old_path, old_blob), new)


def _in_other_blocks(
    old: SourceText, new: SourceText, edited: Sequence[Hunk], spaced: Sequence[Hunk]
) -> Iterator[Hunk]:
    """Yields the lines that went into or out of a block which both versions have.

    If a block itself came or went, the change lies in its first line, and what it holds is as old as before.
    """
    if all(indentation_of(old.lines[was.start]) == indentation_of(new.lines[line.start]) for was, line in spaced):
        return
    old_openers, openers = block_openers(old), block_openers(new)
    if not old_openers and not openers:
        return
    removed = {line for hunk in edited for line in hunk.old}
    for hunk in spaced:
        was_in = [line for line in blocks_around(old, old_openers, hunk.old.start) if line not in removed]
        is_in = (line_before(edited, line) for line in blocks_around(new, openers, hunk.new.start))
        if was_in != [line for line in is_in if line is not None]:
            yield hunk


def _strings_differ(old: SourceText, new: SourceText, hunk: Hunk) -> bool:
    before, after = hunk.old.start, hunk.new.start
    if old.lines[before].strip() == new.lines[after].strip():
        return False
    return _strings_in(old, before) != _strings_in(new, after)


def _strings_in(code: SourceText, line: int) -> list[bytes]:
    return [token.space + token.text for token in code.tokens(line) if token.kind is TokenKind.STRING]


def _has_a_message(code: SourceText, line: int) -> bool:
    words = (token.kind is TokenKind.STRING and is_word(token.text) for token in code.tokens(line))
    return sum(words) >= _WORDS_OF_A_MESSAGE
