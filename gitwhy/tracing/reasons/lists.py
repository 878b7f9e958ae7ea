"""Which items of a message's list, or which of the commits that it squashes, are about some code."""

from collections import defaultdict
from collections.abc import Sequence

from gitwhy.tracing.reasons.statements import Statement

ABOUT = 0.7
"""The closeness from which a sentence is about the code: about one word of it that no other sentence has."""
RIVAL = 0.7
"""A second item is quoted only if it is this share as close to the code as the first."""
FEW_ITEMS = 5
# A squash of more commits than the first is about many things. Among more than the second, some commit shares a word
# with any code by chance, so it has to share several.
_FEW_COMMITS = 3
_MANY_COMMITS = 40
_SEVERAL_WORDS = 3.0


def fitting_sections(statements: Sequence[Statement], near: Sequence[float]) -> set[int]:
    """Returns the message's own prose and the squashed commits worth reading: all of a few, the closest of many."""
    best: dict[int, float] = defaultdict(float)
    for statement, value in zip(statements, near, strict=True):
        best[statement.section] = max(best[statement.section], value)
    squashed = sorted(best.keys() - {0})
    if len(squashed) <= _FEW_COMMITS:
        return {0, *squashed}
    # The body of the first commit, whose subject became the message's, is what the branch set out to do.
    opening = {1} if any(each.section == 1 and not each.is_item for each in statements[:1]) else set()
    closest = sorted(squashed, key=lambda section: -best[section])[:2]
    least = max(ABOUT if len(squashed) <= _MANY_COMMITS else _SEVERAL_WORDS, RIVAL * best[closest[0]])
    return {0, *opening, *(section for section in closest if best[section] >= least)}


def items_about_other_things(statements: Sequence[Statement], near: Sequence[float]) -> set[str]:
    """Returns the items of a list that give their own change's reason, however well, and not this code's."""
    items = {each.paragraph: 0.0 for each in statements if each.paragraph.startswith("- ")}
    for statement, value in zip(statements, near, strict=True):
        if statement.paragraph in items:
            items[statement.paragraph] = max(items[statement.paragraph], value)
    if any(value >= ABOUT for value in items.values()):
        return {item for item, value in items.items() if value < ABOUT}
    return {item for item, value in items.items() if not value and len(items) > FEW_ITEMS}
