"""Deciding which earlier lines, if any, some new lines came from."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gitwhy.git.hunks import hunk_at
from gitwhy.tracing.diffs import LineDiff, diff
from gitwhy.tracing.lines.credits import Why
from gitwhy.tracing.lines.matching import QUICK, THOROUGH, NewLines, OldLines, TokenMatch
from gitwhy.tracing.lines.sources import Surroundings
from gitwhy.tracing.versions import FileVersion


class Threshold(NamedTuple):
    """What a match needs to be believed. The further away it was found, the more."""

    share: float
    word_share: float
    score: float
    evidence: float

    def is_met_by(self, match: TokenMatch) -> bool:
        """Returns whether a match is to be believed."""
        is_alike = match.share >= self.share and match.word_share >= self.word_share
        return is_alike and match.score >= self.score and match.evidence >= self.evidence


_IN_PLACE = Threshold(share=0.1, word_share=0.01, score=0.3, evidence=0)
_MOVED = Threshold(share=0.35, word_share=0.45, score=0.6, evidence=2.5)
_SPLIT_MOVE = Threshold(share=0.6, word_share=0.6, score=0.9, evidence=6)
_COPIED = _SPLIT_MOVE._replace(word_share=0.9)
"""Code that follows another file's pattern with names of its own is new."""
_RESTORED = Threshold(share=0.99, word_share=0, score=1.1, evidence=2)
_WHOLE = 0.99
_GOOD_ENOUGH = 1.1
_HEAD_START = 0.15
"""Of two matches that are about as good, the one in the same place is right."""
_LONGEST_HUNK = 24
_LEAST_MOVED_LINES = 5
_LEAST_COPIED_LINES = 12
_LEAST_STAKE = 0.15
"""A commit with less than this at stake is not worth the search of a whole tree."""


class Parent(NamedTuple):
    """The file as one parent had it, with the diff that leads from there. Its source is the removed lines."""

    source: OldLines
    diff: LineDiff
    restyled: dict[int, int]
    surroundings: Surroundings


class Derivation(NamedTuple):
    """A match that is believed, and how the code got from there to here if it didn't stay in place."""

    match: TokenMatch
    why: Why | None = None
    detail: str = ""


def find_source(version: FileVersion, lines: list[int], parents: Sequence[Parent], stake: float) -> Derivation | None:
    """Returns where some lines came from, or None if they are new. `stake` is the commit's share if all is new."""
    parent = parents[0]
    if not (parent.surroundings.is_thorough or parent.surroundings.is_revert):
        return _find_quickly(version, lines, parents)
    sought = NewLines(version, lines, THOROUGH)
    found = _best([each for parent in parents for each in _in_file(sought, parent)])
    if found is None or found.match.score < _GOOD_ENOUGH:
        found = _best([found, _in_other_files(sought, parents)])
    # A revert that only cuts something from a line leaves every token matched, and has still restored the line.
    if len(parents) > 1 or (found and found.match.share >= _WHOLE and not parent.surroundings.is_revert):
        return found
    found = _restored(sought, parent) or found
    found = found or _among(sought, parent.surroundings.removed_just_before(sought), _SPLIT_MOVE, Why.MOVED)
    if found is None and stake >= _LEAST_STAKE and _came_in_a_block(lines, parent, _LEAST_COPIED_LINES):
        found = _among(sought, parent.surroundings.copies(sought), _COPIED, Why.COPIED)
    return found


def _find_quickly(version: FileVersion, lines: list[int], parents: Sequence[Parent]) -> Derivation | None:
    """Takes the first match that is believed. Other files are searched only for a block, and copies for a new file."""
    first = parents[0]
    is_a_block = _came_in_a_block(lines, first, _LEAST_MOVED_LINES)
    if not is_a_block and not any(parent.source.lines for parent in parents):
        return None
    sought = NewLines(version, lines, QUICK)
    found = next((each for parent in parents for each in _in_file(sought, parent)), None)
    if found is None and is_a_block:
        found = _in_other_files(sought, parents)
    if found is None and not first.source.file.blob:
        found = _among(sought, first.surroundings.copies(sought), _COPIED, Why.COPIED)
    return found


def _in_other_files(sought: NewLines, parents: Sequence[Parent]) -> Derivation | None:
    removed = (source for parent in parents for source in parent.surroundings.removed_elsewhere(sought))
    return _among(sought, removed, _MOVED, Why.MOVED)


def _best(found: Iterable[Derivation | None]) -> Derivation | None:
    return max(filter(None, found), key=lambda each: each.match.score + _HEAD_START * (each.why is None), default=None)


def _in_file(sought: NewLines, parent: Parent) -> Iterable[Derivation]:
    hunks = {hunk for line in sought.lines if (hunk := hunk_at(parent.diff.edited, line)) and hunk.old}
    replaced = {line for hunk in hunks for line in hunk.old if line in parent.source.lines}
    if replaced and max(replaced) - min(replaced) < _LONGEST_HUNK:
        in_place = OldLines(parent.source.file, parent.source.version, replaced)
        match = sought.align(in_place, range(min(replaced), max(replaced) + 1))
        if _IN_PLACE.is_met_by(match):
            yield Derivation(match)
            if match.score >= _GOOD_ENOUGH:
                return
    for match in sought.matches(parent.source, _MOVED.word_share):
        is_in_place = any(line in replaced for line, _ in match.pairs.values())
        if _MOVED.is_met_by(match):
            yield Derivation(match) if is_in_place else Derivation(match, Why.MOVED, parent.source.file.path)


def _among(sought: NewLines, sources: Iterable[OldLines], threshold: Threshold, why: Why) -> Derivation | None:
    best: Derivation | None = None
    for source in sources:
        matches = sought.matches(source, threshold.word_share)
        believed = (Derivation(match, why, source.file.path) for match in matches if threshold.is_met_by(match))
        best = _best([best, *believed])
        if best and best.match.share >= _WHOLE and best.match.score >= _GOOD_ENOUGH:
            break
    return best


def _restored(sought: NewLines, parent: Parent) -> Derivation | None:
    """Returns the same lines in an earlier version of the file, if a commit since had removed or changed them."""
    texts = sorted((sought.version.lines[line].strip() + b"\n" for line in sought.lines), key=len, reverse=True)
    left = parent.source.version.text.count(texts[0])

    def holds(version: FileVersion) -> bool:
        return version.text.count(texts[0]) > left and all(text in version.text for text in texts)

    holder = parent.surroundings.last_holder(holds)
    if holder is None:
        return None
    file, version = holder
    gone = {line for hunk in diff(version, parent.source.version).edited for line in hunk.old}
    for match in sought.matches(OldLines(file, version, gone)):
        if match.share >= _WHOLE and (_RESTORED.is_met_by(match) or _SPLIT_MOVE.is_met_by(match)):
            return Derivation(match, Why.RESTORED, file.commit)
    return None


def _came_in_a_block(lines: Sequence[int], parent: Parent, least: int) -> bool:
    """Searching other files is slow, and a few lines that look like another file's seldom came from there."""
    hunk = hunk_at(parent.diff.edited, lines[0])
    return not parent.source.version.text or bool(hunk and len(hunk.new) >= least)
