"""The code that a change really takes away, as opposed to code that it moves, reformats or renames."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

from gitwhy.git.hunks import Hunk
from gitwhy.lazy import cached_property
from gitwhy.source.tokens import INERT, TokenKind
from gitwhy.text.boilerplate import kind_of, substance
from gitwhy.text.decoding import decode
from gitwhy.tracing.diffs import diff
from gitwhy.tracing.versions import FileVersion

_RUN = 3
"""A line is still there if each run of this many of its tokens is."""
_NAMELESS_RUN = 6
_CONTEXT_LINES = 2
_ANY_NAME = b"\0"
_TOKENS_TO_TELL_A_RENAME = 4
_SAME_LINE_SHARE = 0.5
_ECHO_SHARE = 0.7
_NAMES_BESIDE_A_VALUE = 1
_COMPARISONS = frozenset(b"< > <= >= == != === !== ! not".split())
_COMPARISON = "comparison"
_CONNECTIVES = frozenset(b"&& || and or".split())
_DATE = re.compile(rb"\d{4}-\d\d-\d\d(?:T[\d:]+)?")
_EXITS = (b"return", b"raise", b"throw")
_LONGEST_SETTING = 8
_LONGEST_PASSAGE = 16

KeyedToken = tuple[bytes, TokenKind]


class Harm(StrEnum):
    """What a change does to code that had a reason."""

    REMOVED = "removed"
    CHANGED = "changed"
    RESTORED = "restored"


class Loss(NamedTuple):
    """Neighbouring lines of a file's old version, counted from 0, whose effect is gone."""

    lines: list[int]
    harm: Harm
    hunk: Hunk
    is_rewritten: bool
    """New code stands in their place or uses their words, and may well do the same."""
    replaced_call: str = ""
    """The function that they no longer call, if only names have changed. That may be a mere renaming."""


class FileChange:
    """One file before and after a change."""

    def __init__(self, old_blob: str, old: FileVersion, new: FileVersion) -> None:
        self.old_blob = old_blob
        self.old_path = old.path
        self.path = new.path
        self.old = old
        self.new = new
        self.hunks, respaced, *_ = diff(old, new)
        self.respaced = _joined(respaced)

    @cached_property
    def edits_of_code(self) -> int:
        """How many of its hunks touch more than comments."""
        hunks = [*self.hunks, *self.respaced]
        return sum(bool(self.old_tokens(hunk.old) or self.new_tokens(hunk.new)) for hunk in hunks)

    def old_tokens(self, lines: Iterable[int]) -> list[KeyedToken]:
        """Returns the tokens that do something on some old lines."""
        return [token for line in lines for token in _acting(self.old, line)]

    def new_tokens(self, lines: Iterable[int]) -> list[KeyedToken]:
        """Returns the tokens that do something on some new lines."""
        return [token for line in lines for token in _acting(self.new, line)]

    def gains_code(self, hunk: Hunk) -> bool:
        """Returns whether a hunk brings new code, rather than only dropping some or changing white space."""
        gained = Counter(self.new_tokens(hunk.new)) - Counter(self.old_tokens(hunk.old))
        return bool(gained) and hunk not in self.respaced

    def written(self) -> Iterator[list[KeyedToken]]:
        """Yields the tokens of each stretch of new lines, with the lines that a wrapped statement may run into."""
        near: set[int] = set()
        for hunk in self.hunks:
            if hunk.new:
                near.update(range(hunk.new.start - _CONTEXT_LINES, hunk.new.stop + _CONTEXT_LINES))
        if near:
            yield self.new_tokens(sorted(near.intersection(range(len(self.new.lines)))))

    def blind(self, tokens: Sequence[KeyedToken], *, are_old: bool) -> list[bytes]:
        """Returns the tokens' keys, with one key for all the names that the other version lacks."""
        names = self.new.words if are_old else self.old.words
        return [_ANY_NAME if kind is TokenKind.NAME and key not in names else key for key, kind in tokens]


class AddedCode:
    """All the code that a change adds, in any file, so that what was only moved is found again."""

    def __init__(self) -> None:
        self._runs: set[tuple[bytes, ...]] = set()
        self._added: set[bytes] = set()

    def add(self, change: FileChange) -> None:
        """Takes in the new lines of one file."""
        self._added.update(key for hunk in change.hunks for key, _ in change.new_tokens(hunk.new))
        for tokens in change.written():
            for keys in ([key for key, _ in tokens], change.blind(tokens, are_old=False)):
                for length in range(1, _RUN + 1):
                    self._runs.update(_runs_of(keys, length))
            self._runs.update(_runs_of(_nameless(tokens), _NAMELESS_RUN))

    def holds_renamed(self, change: FileChange, line: int, hunk: Hunk) -> bool:
        """Returns whether an old line, with those above it or those below, is among the new ones under any names."""
        above = range(max(hunk.old.start, line - _CONTEXT_LINES), line + 1)
        below = range(line, min(hunk.old.stop, line + _CONTEXT_LINES + 1))
        windows = (_nameless(change.old_tokens(lines)) for lines in (above, below))
        return any(
            len(each) >= _NAMELESS_RUN and self._runs.issuperset(_runs_of(each, _NAMELESS_RUN)) for each in windows
        )

    def uses(self, key: bytes) -> bool:
        """Returns whether a token is on any of the new lines."""
        return key in self._added

    def echoes(self, tokens: Sequence[KeyedToken]) -> bool:
        """Returns whether the new lines use most of the names, strings and values of some old code."""
        words = {key for key, kind in tokens if kind in (TokenKind.NAME, TokenKind.STRING, TokenKind.VALUE)}
        return bool(words) and len(words & self._added) >= _ECHO_SHARE * len(words)

    def holds(self, change: FileChange, tokens: Sequence[KeyedToken]) -> bool:
        """Returns whether an old line is among the new ones, perhaps wrapped otherwise or with other names."""
        keys = [key for key, _ in tokens]
        if self._runs.issuperset(_runs_of(keys, min(_RUN, len(keys)))):
            return True
        blind = change.blind(tokens, are_old=True)
        return len(keys) >= _TOKENS_TO_TELL_A_RENAME and self._runs.issuperset(_runs_of(blind, _RUN))


def losses_in(change: FileChange, added: AddedCode) -> Iterator[Loss]:
    """Yields each passage that the change removes, cuts off with an early exit, or gives another value or block."""
    for hunk in change.respaced:
        if lines := [line for line in hunk.old if change.old_tokens([line])]:
            yield Loss(lines[:_LONGEST_PASSAGE], Harm.CHANGED, hunk, False)
    for hunk in change.hunks:
        old, new = change.old_tokens(hunk.old), change.new_tokens(hunk.new)
        if not old:
            if dead := _cut_off(change, hunk):
                yield Loss(dead[:_LONGEST_PASSAGE], Harm.REMOVED, Hunk(range(dead[0], dead[-1] + 1), hunk.new), False)
            continue
        if _shape(old) == _shape(new):
            yield from _replaced_calls(change, hunk, added)
            continue
        if _is_a_version_bump(change, hunk):
            continue
        kept, had = Counter(new), Counter(old)
        gained = kept - had
        harms = {
            line: harm
            for line in hunk.old
            if (tokens := change.old_tokens([line]))
            and not added.holds(change, tokens)
            and not added.holds_renamed(change, line, hunk)
            and (harm := _harm_to(tokens, kept, had, gained))
        }
        for passage in _passages(list(harms), change.old):
            harm = Harm.REMOVED if any(harms[line] is Harm.REMOVED for line in passage) else Harm.CHANGED
            if harm is Harm.REMOVED:
                is_rewritten = 2 * len(new) > len(old) or added.echoes(change.old_tokens(passage))
            else:
                is_rewritten = sum(kind is TokenKind.NAME for _, kind in gained) > _NAMES_BESIDE_A_VALUE
            yield Loss(passage, harm, hunk, is_rewritten)


def _replaced_calls(change: FileChange, hunk: Hunk, added: AddedCode) -> Iterator[Loss]:
    """Yields each old line of a hunk that calls a function which none of the new lines names."""
    for line in hunk.old:
        for name, after in pairwise(change.old.tokens(line)):
            if name.kind is TokenKind.NAME and after.text == b"(" and not added.uses(name.key):
                yield Loss([line], Harm.CHANGED, hunk, False, decode(name.text))
                break


def _is_a_version_bump(change: FileChange, hunk: Hunk) -> bool:
    old, new = (
        _DATE.sub(b"", substance(kind_of(change.path), b"\n".join(version.lines[lines.start : lines.stop])))
        for version, lines in ((change.old, hunk.old), (change.new, hunk.new))
    )
    return old == new


def _harm_to(
    line: Sequence[KeyedToken], kept: Counter[KeyedToken], old: Counter[KeyedToken], gained: Counter[KeyedToken]
) -> Harm | None:
    """Returns what became of an old line, given the tokens of its hunk: those kept, those of old, and those gained."""
    is_setting = len(line) <= _LONGEST_SETTING and line[0] in kept and any(key in (b"=", b":=") for key, _ in line[:3])
    if not is_setting and sum(token in kept for token in line) < _SAME_LINE_SHARE * len(line):
        return Harm.REMOVED
    lost = [token for token in line if kept[token] < old[token]]
    lost_kinds, gained_kinds = (set(map(_sort_of, tokens)) for tokens in (lost, gained))
    if lost_kinds & gained_kinds & {TokenKind.VALUE, _COMPARISON, *([TokenKind.STRING] if is_setting else [])}:
        return Harm.CHANGED
    # A condition or an argument was dropped, and nothing came in its place.
    is_dropped = not gained and any(key in _CONNECTIVES or kind is TokenKind.VALUE for key, kind in lost)
    return Harm.CHANGED if is_dropped else None


def _sort_of(token: KeyedToken) -> TokenKind | str:
    return _COMPARISON if token[0] in _COMPARISONS else token[1]


def _cut_off(change: FileChange, hunk: Hunk) -> list[int]:
    """Returns the old lines that a new, unconditional exit just above them makes unreachable."""
    added = [line for line in hunk.new if change.new_tokens([line])]
    if len(added) != 1 or change.new_tokens(added)[0][0] not in _EXITS:
        return []
    exit_line = change.new.lines[added[0]]
    if b" if " in exit_line or b" unless " in exit_line:
        return []
    dead = []
    for line in range(hunk.old.stop, len(change.old.lines)):
        text = change.old.lines[line]
        if text.strip() and _depth(text) < _depth(exit_line):
            break
        if change.old_tokens([line]):
            dead.append(line)
    return dead


def _passages(lines: Sequence[int], version: FileVersion) -> Iterator[list[int]]:
    """Yields the lines in groups. A long stretch is divided, by preference where its author left a gap."""
    passage: list[int] = []
    for line in lines:
        has_gap = bool(passage) and not all(version.lines[each].strip() for each in range(passage[-1], line))
        if len(passage) >= _LONGEST_PASSAGE or (has_gap and len(lines) > _LONGEST_PASSAGE):
            yield passage
            passage = []
        passage.append(line)
    if passage:
        yield passage


def _joined(hunks: Iterable[Hunk]) -> list[Hunk]:
    """Returns one hunk for each run of hunks that follow each other directly."""
    joined: list[Hunk] = []
    for old, new in hunks:
        if joined and (joined[-1].old.stop, joined[-1].new.stop) == (old.start, new.start):
            first = joined.pop()
            joined.append(Hunk(range(first.old.start, old.stop), range(first.new.start, new.stop)))
        else:
            joined.append(Hunk(old, new))
    return joined


def _acting(version: FileVersion, line: int) -> list[KeyedToken]:
    return [(token.key, token.kind) for token in version.tokens(line) if token.kind not in INERT]


def _shape(tokens: Sequence[KeyedToken]) -> Counter[bytes]:
    """Returns what is left of some code when its names and their order don't count."""
    return Counter(_nameless(tokens))


def _nameless(tokens: Sequence[KeyedToken]) -> list[bytes]:
    return [_ANY_NAME if kind is TokenKind.NAME else key for key, kind in tokens]


def _runs_of(keys: Sequence[bytes], length: int) -> Iterator[tuple[bytes, ...]]:
    return zip(*(keys[start:] for start in range(length)), strict=False)


def _depth(line: bytes) -> int:
    return len(line) - len(line.lstrip())
