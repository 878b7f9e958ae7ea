"""Judging what a commit did to the tokens of lines that were there before it."""

from collections.abc import Sequence
from typing import NamedTuple

from gitwhy.source.indentation import language_of
from gitwhy.source.tokens import INERT, TokenKind, fold, is_word
from gitwhy.text.decoding import decode
from gitwhy.tracing.lines.credits import Mark, Why
from gitwhy.tracing.lines.matching import TokenAt, TokenEdit, TokenMatch
from gitwhy.tracing.lines.renaming import is_rename
from gitwhy.tracing.versions import FileVersion

_KEPT_OF_A_NAME = 0.6
"""A name that takes another's place often does the same job, so this much of its weight goes on to the old one."""
_KEPT_OF_A_NUMBER = 0.5
KEPT_OF_A_VALUE = 0.2
_MOSTLY_A_VALUE = 0.4
"""Whoever wrote numbers with this much of a passage's weight is its origin. In `TIMEOUT = 30` they have 0.43."""
_LONGEST_SWAP = 8
_WORTH_OF_REMOVING = 0.5
_CONNECTIVES = frozenset(b"&& || and or".split())
_OF_STRINGS = {TokenKind.STRING, TokenKind.PUNCTUATION}
_PLUMBING = frozenset(b"= := & * | ?".split())
"""Operators that mostly assign, point or borrow."""


class Judgement(NamedTuple):
    """What became of some tokens in one commit."""

    carried: list[Mark]
    """They are placed in the source."""
    written: float
    decided: float
    """How much of `written` is in edits that add a condition or a call, or turn an operator."""
    why: Why | None
    """What the commit did if it wrote nothing. None if it changed code on these lines that is gone since."""
    detail: str


class EditJudge:
    """Tells, for one match, which tokens the commit wrote and which it only kept or renamed."""

    def __init__(self, version: FileVersion, match: TokenMatch, *, is_ignored: bool, is_committed: bool) -> None:
        self._is_committed = is_committed
        self._new = version
        self._old = match.source.version
        self._match = match
        self._is_ignored = is_ignored
        self._edit_of = {place: edit for edit in match.edits for place in edit.new}

    def judge(self, marks: Sequence[Mark]) -> Judgement:
        """Returns what became of `marks`, all of which lie on lines that the match covers."""
        carried: list[Mark] = []
        renames: list[bytes] = []
        written = decided = 0.0
        # Someone who is editing a value wants to know who chose the old one.
        is_chosen = self._is_committed and self._weight_of_new_numbers(marks) >= _MOSTLY_A_VALUE
        for mark in marks:
            place = mark.line, mark.place
            was = self._match.pairs.get(place) or self._match.reordered.get(place) or self._replaced(place)
            is_retuned = self._is_retuned(place, was)
            kept = self._kept(place, was, is_tuning=is_retuned and not is_chosen) if was else 0.0
            if was and (mark.acts or place in self._match.pairs):
                carried.append(Mark(*was, mark.weight * kept, mark.acts, mark.passage))
            if mark.acts and kept < 1:
                written += mark.weight * (1 - kept)
                decided += mark.weight * (1 - kept) * (is_chosen if is_retuned else self._decides(place))
            elif mark.acts and was and (old := _token(self._old, was)) != (new := _token(self._new, place)):
                renames += [old + b" -> " + new] if is_word(new) else []
        written += self._removed(marks)
        if renames:
            return Judgement(carried, written, decided, Why.RENAMED, decode(renames[0]))
        return Judgement(carried, written, decided, self._why({mark.line for mark in marks}), "")

    def _weight_of_new_numbers(self, marks: Sequence[Mark]) -> float:
        """Returns the share of the whole passage that lies in numbers which this commit wrote."""
        written = (mark for mark in marks if mark.acts and (mark.line, mark.place) not in self._match.pairs)
        return sum(mark.weight for mark in written if _token(self._new, (mark.line, mark.place))[:1].isdigit())

    def _why(self, lines: set[int]) -> Why | None:
        """Returns what a commit that wrote none of the followed tokens did to their lines."""
        kinds = {self._new_kind(place) for place in self._edit_of if place[0] in lines}
        kinds |= {self._old_kind(place) for edit in self._edits_on(lines) for place in self._near(edit)}
        if kinds - set(INERT):
            return None
        return Why.ANNOTATED if kinds - {TokenKind.PUNCTUATION} else Why.REFORMATTED

    def _decides(self, place: TokenAt) -> bool:
        """Returns whether a token is part of an edit to logic, and not of one that says the same another way."""
        edit = self._edit_of.get(place)
        if edit is None or place in self._match.reordered:
            return edit is None
        old, new = self._sides(edit, place)
        old_tokens, new_tokens = [_token(self._old, each) for each in old], [_token(self._new, each) for each in new]
        if sum(token in _CONNECTIVES for token in new_tokens) > sum(token in _CONNECTIVES for token in old_tokens):
            return True
        has_logic = any(
            self._new_kind(each) in (TokenKind.OPERATOR, TokenKind.VALUE, TokenKind.STRING) and token not in _PLUMBING
            for each, token in zip(new, new_tokens, strict=True)
        )
        if old:
            return has_logic and len(old) == len(new) == 1
        adds_a_call = b"(" in (_token(self._new, each) for each in edit.new if each[0] == place[0])
        return (has_logic or adds_a_call) and not self._lost_logic(place[0])

    def _lost_logic(self, line: int) -> bool:
        """Returns whether an operator left a line, so that what came into it may only say the same anew."""
        return any(
            self._old_kind(each) is TokenKind.OPERATOR and _token(self._old, each) not in _PLUMBING
            for edit in self._edits_on({line})
            for each in self._near(edit)
        )

    def _edits_on(self, lines: set[int]) -> list[TokenEdit]:
        """Returns the edits that begin or end on some lines."""
        return [edit for edit in self._match.edits if any(end and end[0] in lines for end in (edit.after, edit.before))]

    def _sides(self, edit: TokenEdit, place: TokenAt) -> tuple[list[TokenAt], list[TokenAt]]:
        """Returns the code that an edit took from lines which stayed, and the code that it put around `place`."""
        lines = {each[0] for each in (edit.after, edit.before, place) if each}
        old = [each for each in self._near(edit) if self._old_kind(each) not in INERT]
        return old, [each for each in edit.new if each[0] in lines and self._new_kind(each) not in INERT]

    def _replaced(self, place: TokenAt) -> TokenAt | None:
        """Returns the old token whose place a new one took, if a few tokens gave way to a few."""
        old, new = self._sides(self._edit_of[place], place)
        if place not in new or not old or (max(len(old), len(new)) > _LONGEST_SWAP and not self._is_ignored):
            return None
        position = new.index(place)
        if position < len(old):
            return old[position]
        return None if self._decides(place) else old[-1]

    def _near(self, edit: TokenEdit) -> list[TokenAt]:
        """Returns the tokens that an edit took from lines of which something stayed."""
        lines = {self._match.pairs[each][0] for each in (edit.after, edit.before) if each in self._match.pairs}
        return [each for each in edit.old if each[0] in lines]

    def _kept(self, place: TokenAt, was: TokenAt, *, is_tuning: bool) -> float:
        """Returns how much of a token's weight belongs to the token that was there before."""
        before, after = self._old.tokens(was[0])[was[1]], self._new.tokens(place[0])[place[1]]
        old, new = before.text, after.text
        if self._is_ignored:
            return 1.0
        if place in self._match.reordered:
            return _KEPT_OF_A_NAME
        kinds = {before.kind, after.kind}
        if kinds == {TokenKind.VALUE, TokenKind.STRING} or _quote_of(self._old, was) != _quote_of(self._new, place):
            return KEPT_OF_A_VALUE
        if old == new:
            return KEPT_OF_A_VALUE if before.space != after.space and kinds <= _OF_STRINGS else 1.0
        if fold(old) == fold(new):
            return KEPT_OF_A_VALUE if kinds == {TokenKind.STRING} and old.isalnum() else 1.0
        if kinds == {TokenKind.NAME}:
            return 1.0 if is_rename(old, self._old, new, self._new) else _KEPT_OF_A_NAME
        return _KEPT_OF_A_NUMBER if is_tuning else KEPT_OF_A_VALUE

    def _is_retuned(self, place: TokenAt, was: TokenAt | None) -> bool:
        """Returns whether one number took another's place. Within logic, that only tunes a behaviour."""
        return was is not None and _token(self._old, was)[:1].isdigit() and _token(self._new, place)[:1].isdigit()

    def _removed(self, marks: Sequence[Mark]) -> float:
        """Returns the worth of code that was cut from between followed tokens, such as a condition or a `not`."""
        weights: dict[int, float] = {}
        for mark in marks:
            weights[mark.line] = max(weights.get(mark.line, 0), mark.weight * mark.acts)
        worth = 0.0
        for edit in self._match.edits:
            is_cut = any(self._old_kind(each) not in (*INERT, TokenKind.KEYWORD) for each in self._near(edit))
            if is_cut and all(self._new_kind(each) in INERT for each in edit.new):
                beside = [weights.get(each[0], 0) for each in (edit.after, edit.before) if each]
                worth += _WORTH_OF_REMOVING * max(beside, default=0)
        return worth

    def _old_kind(self, place: TokenAt) -> TokenKind:
        return self._old.tokens(place[0])[place[1]].kind

    def _new_kind(self, place: TokenAt) -> TokenKind:
        return self._new.tokens(place[0])[place[1]].kind


def _quote_of(version: FileVersion, place: TokenAt) -> bytes:
    """Returns the quote around a `$variable`, if any. It decides whether that is filled in, and parted into words."""
    line, index = place
    tokens = version.tokens(line)
    if not index or tokens[index - 1].text != b"$" or tokens[index].kind is not TokenKind.STRING:
        return b""
    quotes = (each.text for each in reversed(tokens[:index]) if each.kind is TokenKind.PUNCTUATION)
    return next(quotes, b"") if language_of(version) in ("sh", "php", "pl") else b""


def _token(version: FileVersion, place: TokenAt) -> bytes:
    return version.tokens(place[0])[place[1]].text
