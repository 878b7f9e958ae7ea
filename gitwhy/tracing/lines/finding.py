"""Deciding which earlier lines, if any, some new lines came from."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gitwhy.git.hunks import Hunk, hunk_at
from gitwhy.history.commit import Act
from gitwhy.tracing.lines.credits import Why
from gitwhy.tracing.lines.matching import Match, Query, Source
from gitwhy.tracing.lines.sources import Surroundings
from gitwhy.tracing.lines.versions import Version


class Bar(NamedTuple):
    """What a match needs to be believed. The further away it was found, the more."""

    share: float
    word_share: float
    score: float
    evidence: float

    def is_met_by(self, match: Match) -> bool:
        is_alike = match.share >= self.share and match.word_share >= self.word_share
        return is_alike and match.score >= self.score and match.evidence >= self.evidence


_IN_PLACE = Bar(share=0.1, word_share=0, score=0.3, evidence=0)
_MOVED = Bar(share=0.35, word_share=0.45, score=0.6, evidence=2.5)
_SPLIT_MOVE = Bar(share=0.6, word_share=0.6, score=0.9, evidence=6)
_RESTORED = Bar(share=0.99, word_share=0, score=1.1, evidence=2)
_WHOLE = 0.99
_GOOD_ENOUGH = 1.1
_HEAD_START = 0.15
"""Of two matches that are about as good, the one in the same place is right."""
_LONGEST_HUNK = 24
_LEAST_COPIED_LINES = 12
_LEAST_STAKE = 0.15
"""A commit with less than this at stake is not worth the search of a whole tree."""


class Side(NamedTuple):
    """The file as one parent had it, with the hunks that lead from there. Its source is the lines that they removed."""

    source: Source
    hunks: list[Hunk]
    surroundings: Surroundings


class Found(NamedTuple):
    """A match that is believed, and how the code got from there to here if it didn't stay in place."""

    match: Match
    why: Why | None = None
    detail: str = ""


def find(query: Query, sides: Sequence[Side], stake: float) -> Found | None:
    """Returns where the lines came from, or None if they are new. `stake` is the commit's share if all is new."""
    found = _best([each for side in sides for each in _in_file(query, side)])
    if found is None or found.match.score < _GOOD_ENOUGH:
        elsewhere = (source for side in sides for source in side.surroundings.removed_elsewhere(query))
        found = _best([found, _among(query, elsewhere, _MOVED, Why.MOVED)])
    side = sides[0]
    # A revert that only cuts something from a line leaves every token matched, and has still restored the line.
    if len(sides) > 1 or (found and found.match.share >= _WHOLE and not side.surroundings.is_revert):
        return found
    found = _restored(query, side) or found
    found = found or _among(query, side.surroundings.removed_just_before(query), _SPLIT_MOVE, Why.MOVED)
    if found is None and stake >= _LEAST_STAKE and _came_in_a_block(query, side):
        found = _among(query, side.surroundings.copies(query), _SPLIT_MOVE, Why.COPIED)
    return found


def _best(found: Iterable[Found | None]) -> Found | None:
    return max(filter(None, found), key=lambda each: each.match.score + _HEAD_START * (each.why is None), default=None)


def _in_file(query: Query, side: Side) -> Iterable[Found]:
    hunks = {hunk for line in query.lines if (hunk := hunk_at(side.hunks, line)) and hunk.old}
    replaced = {line for hunk in hunks for line in hunk.old}
    if replaced and max(replaced) - min(replaced) < _LONGEST_HUNK:
        match = query.align(side.source._replace(lines=replaced), range(min(replaced), max(replaced) + 1))
        if _IN_PLACE.is_met_by(match):
            yield Found(match)
            if match.score >= _GOOD_ENOUGH:
                return
    for match in query.matches(side.source):
        is_in_place = any(line in replaced for line, _ in match.pairs.values())
        if _MOVED.is_met_by(match):
            yield Found(match) if is_in_place else Found(match, Why.MOVED, side.source.path)


def _among(query: Query, sources: Iterable[Source], bar: Bar, why: Why) -> Found | None:
    best: Found | None = None
    for source in sources:
        believed = (Found(match, why, source.path) for match in query.matches(source) if bar.is_met_by(match))
        best = _best([best, *believed])
        if best and best.match.share >= _WHOLE and best.match.score >= _GOOD_ENOUGH:
            break
    return best


def _restored(query: Query, side: Side) -> Found | None:
    """Returns the same lines in an earlier version of the file, if a commit since had removed or changed them."""
    texts = sorted((query.version.lines[line].strip() + b"\n" for line in query.lines), key=len, reverse=True)
    left = side.source.version.text.count(texts[0])

    def holds(version: Version) -> bool:
        return version.text.count(texts[0]) > left and all(text in version.text for text in texts)

    holder = side.surroundings.last_holder(side.source.path, holds)
    if holder is None:
        return None
    change, version = holder
    gone = {line for hunk in side.source.version.changes_since(version) for line in hunk.old}
    path = change.other if change.act == Act.MOVED_HERE else change.path
    for match in query.matches(Source(f"{change.commit.oid}^", path, version, gone)):
        if match.share >= _WHOLE and (_RESTORED.is_met_by(match) or _SPLIT_MOVE.is_met_by(match)):
            return Found(match, Why.RESTORED, change.commit.oid)
    return None


def _came_in_a_block(query: Query, side: Side) -> bool:
    """Searching a whole tree is slow, and a few lines that look like another file's are seldom a copy."""
    hunk = hunk_at(side.hunks, query.lines[0])
    return not side.source.version.text or bool(hunk and len(hunk.new) >= _LEAST_COPIED_LINES)
