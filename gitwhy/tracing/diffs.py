"""How two versions of a file differ, with the white space that means something told from the rest."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gitwhy.cache.cached import cached
from gitwhy.git.hunks import Hunk, compare_lines, in_order, line_before
from gitwhy.source.indentation import block_openers, blocks_around, depth_of, indentation_of
from gitwhy.source.spacing import WORDS_OF_A_MESSAGE, LongString, is_a_message, long_strings, spacing_of
from gitwhy.source.tokens import SourceText
from gitwhy.text.filenames import is_program
from gitwhy.tracing.restyling import lines_in_a_new_style, restyled_lines
from gitwhy.tracing.steps import Step
from gitwhy.tracing.versions import FileAt, VersionReader

_WORD = re.compile(rb"\w+")


class LineDiff(NamedTuple):
    """The differences between two versions, each list in order. A hunk of the last three is one line on each side."""

    edited: list[Hunk]
    """Lines that were added, removed or rewritten."""
    respaced: list[Hunk]
    """Lines that do something else now, though only their white space differs.

    That is a line of Python or YAML that is in another block, a string such as `", "`, or a command's words.
    """
    reformatted: list[Hunk]
    """Lines that differ only in white space that means nothing."""
    restyled: list[Hunk]
    """Those of the edited lines that say what they said before: with other quotes, or sorted among other keys."""

    @property
    def meaningful(self) -> list[Hunk]:
        """All the hunks but those that only reformat."""
        return in_order(self.edited, self.respaced)

    @property
    def exact(self) -> list[Hunk]:
        """All the hunks."""
        return in_order(self.edited, self.respaced, self.reformatted)


def diff(old: SourceText, new: SourceText) -> LineDiff:
    """Returns the differences that lead from `old` to `new`."""
    edited, spaced = compare_lines(old.text, new.text)
    commented = [hunk for hunk in edited if _is_indented_with_a_new_comment(old, new, hunk)]
    in_other_blocks = set(_in_other_blocks(old, new, edited, [*spaced, *commented]))
    respaced = [hunk for hunk in commented if hunk in in_other_blocks]
    edited, reformatted = [hunk for hunk in edited if hunk not in respaced], []
    restyled = in_order(restyled_lines(old, new, edited))
    strings = long_strings(new) if spaced else {}
    old_strings = long_strings(old) if any(hunk.new.start in strings for hunk in spaced) else {}
    for hunk in spaced:
        was, line = hunk.old.start, hunk.new.start
        before, after = old.lines[was], new.lines[line]
        if line in strings and was in old_strings:
            is_changed = _differs_in_a_string(old, new, hunk, old_strings[was], strings[line])
        else:
            is_changed = hunk in in_other_blocks
        if is_changed:
            respaced.append(hunk)
        elif before.lstrip() == after.lstrip():
            reformatted.append(hunk)
        elif spacing_of(old, was) != spacing_of(new, line):
            # A space in a sentence is one more character of it. In a separator, it decides what the line does.
            (edited if is_a_message(new, line) and is_program(new.path) else respaced).append(hunk)
        else:
            (reformatted if _WORD.findall(before) == _WORD.findall(after) else edited).append(hunk)
    return LineDiff(in_order(edited), in_order(respaced), reformatted, restyled)


def diff_between(versions: VersionReader, old: FileAt, new: FileAt) -> LineDiff:
    """Returns the differences between two versions, from the cache if it has them. Raises `VersionError`."""
    return _stored_diff(versions, old.path, old.blob, new.path, new.blob)


def restyled_by(step: Step, source: FileAt, versions: VersionReader, lines: LineDiff) -> dict[int, int]:
    """Returns the edited lines that a step only wrote in another style or place, each with its line in the source."""
    found: dict[int, int] = {}
    if step.says_it_restyles:
        old, new = (versions.read(file.path, file.blob) for file in (source, step.file))
        found.update(lines_in_a_new_style(old, new, lines.edited))
    return found | {hunk.new.start: hunk.old.start for hunk in lines.restyled}


@cached
def _stored_diff(versions: VersionReader, old_path: str, old_blob: str, path: str, blob: str) -> LineDiff:
    new = versions.read(path, blob)
    return diff(versions.read(old_path, old_blob), new)


def _is_indented_with_a_new_comment(old: SourceText, new: SourceText, hunk: Hunk) -> bool:
    if not len(hunk.old) == len(hunk.new) == 1:
        return False
    before, after = old.lines[hunk.old.start], new.lines[hunk.new.start]
    return (
        depth_of(before) != depth_of(after) and before.partition(b" #")[0].strip() == after.partition(b" #")[0].strip()
    )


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
    # A block stays the same one when only its condition is edited.
    reworded = {
        line: was
        for hunk in edited
        if len(hunk.old) == len(hunk.new)
        for was, line in zip(*hunk, strict=True)
        if old.lines[was].split()[:1] == new.lines[line].split()[:1]
    }
    removed = {line for hunk in edited for line in hunk.old}.difference(reworded.values())
    for hunk in spaced:
        was_in = [line for line in blocks_around(old, old_openers, hunk.old.start) if line not in removed]
        is_in = (reworded.get(line, line_before(edited, line)) for line in blocks_around(new, openers, hunk.new.start))
        if was_in != [line for line in is_in if line is not None]:
            yield hunk


def _differs_in_a_string(old: SourceText, new: SourceText, hunk: Hunk, was_in: LongString, is_in: LongString) -> bool:
    """A long string that is indented as a whole, along with its code or in a form that strips that, stays the same."""
    before, after = old.lines[hunk.old.start].rstrip(), new.lines[hunk.new.start].rstrip()
    if before.lstrip() != after.lstrip():
        return len(_WORD.findall(after)) < WORDS_OF_A_MESSAGE and not is_in.strips_margin
    moves_with_code = indentation_of(old.lines[was_in.opener]) != indentation_of(new.lines[is_in.opener])
    if is_in.strips_margin or moves_with_code:
        return before != after and depth_of(before) - was_in.margin != depth_of(after) - is_in.margin
    return before != after
