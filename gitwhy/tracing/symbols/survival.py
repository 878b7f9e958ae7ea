"""Which changes to a symbol were thrown away when their branch was merged."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from gitwhy.history.commit import Change
from gitwhy.history.history import History
from gitwhy.tracing.symbols.steps import Step

_BRANCHES = 2


class Turn(NamedTuple):
    """A step, with its file's change and checksums of the symbol's text before and after it."""

    step: Step
    change: Change
    old_text: str | None
    new_text: str


class Survival:
    """Tells from blob ids alone where a merge took one side of a file whole, which is when `git log` hides the other.

    Merges have no changes of their own here. But if the first change after one starts from a blob that an ordinary
    commit made, the merge blended nothing.
    """

    def __init__(
        self, history: History, changes: Collection[Change], heads: Mapping[tuple[str, str], int | None]
    ) -> None:
        """`heads` has each path and blob that a commit took the symbol from, with that commit; None is the tip."""
        self._history = history
        self._changes = sorted(changes, key=lambda change: change.commit.order)
        self._heads = heads
        self._made = {change.blob: change.commit.order for change in reversed(self._changes)}
        self._starting_from: dict[str, list[Change]] = defaultdict(list)
        for change in changes:
            self._starting_from[change.old_blob].append(change)

    def surviving(self, turns: Sequence[Turn], final_text: str) -> list[Step]:
        """Returns the steps whose work reached the tip, newest first, and of two copies of a commit the older."""
        makers = Counter(turn.new_text for turn in turns)
        used: set[str | None] = {final_text}
        latest_used: list[str | None] = [final_text]
        kept = []
        newest_first = sorted(turns, key=lambda turn: turn.step.commit.order, reverse=True)
        for turn in newest_first:
            is_only_source = turn.new_text in used and makers[turn.new_text] == 1
            # Where two branches changed the symbol, what comes next starts from a text that neither made.
            is_blended = any(text and text not in makers for text in latest_used[-_BRANCHES:])
            if is_only_source or (is_blended and turn.new_text not in used) or self._was_carried_on(turn.change):
                kept.append(turn)
                used.add(turn.old_text)
                latest_used.append(turn.old_text)
            else:
                makers[turn.new_text] -= 1
        if _has_origin(turns) and not _has_origin(kept):
            # The symbol is there, so the blob ids misled: a branch that introduced it was not thrown away.
            kept = newest_first
        return [turn.step for index, turn in enumerate(kept) if not self._repeats(turn, kept[index + 1 :])]

    def _repeats(self, turn: Turn, older: Sequence[Turn]) -> bool:
        """Returns whether a turn is an older one over again, picked or rebased onto another branch."""
        return any(
            (other.old_text, other.new_text, other.step.commit.subject)
            == (turn.old_text, turn.new_text, turn.step.commit.subject)
            and self._history.is_after(other.step.commit.seq, turn.step.commit.seq)
            for other in older
        )

    def _was_carried_on(self, change: Change) -> bool:
        pending, seen = [change], {change}
        while pending:
            last = pending.pop()
            later = [each for each in self._starting_from[last.blob] if each.commit.order > last.commit.order]
            if (last.path, last.blob) in self._heads or (not later and self._was_blended(last)):
                return True
            pending += [each for each in later if each not in seen]
            seen.update(later)
        return False

    def _was_blended(self, last: Change) -> bool:
        """Returns whether the merge that ended a branch's changes to a file made a version of its own."""
        for change in self._changes:
            is_later = change.commit.order > last.commit.order and last.path in (change.path, change.other)
            if is_later and not self._history.is_after(last.commit.seq, change.commit.seq):
                # A revert of this change makes the merge's blob again, which says nothing about the merge.
                return self._made.get(change.old_blob, change.commit.order) >= change.commit.order
        return not any(
            path == last.path and blob in self._made and not (seq and self._history.is_after(last.commit.seq, seq))
            for (path, blob), seq in self._heads.items()
        )


def _has_origin(turns: Sequence[Turn]) -> bool:
    return any(turn.old_text is None for turn in turns)
