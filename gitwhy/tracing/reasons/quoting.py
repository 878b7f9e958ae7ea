"""The sentences of a message that best say why some code is as it is."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from gitwhy.text.patterns import pattern
from gitwhy.text.prose import CAUSE, shorten
from gitwhy.tracing.reasons.lists import ABOUT, FEW_ITEMS, RIVAL, fitting_sections, items_about_other_things
from gitwhy.tracing.reasons.signals import explaining, tells_a_deed, title_explains
from gitwhy.tracing.reasons.statements import Statement, statements_of
from gitwhy.tracing.reasons.topic import Topic, closeness, repeats, telling_terms

QUOTE_CHARACTERS = 460
# Closeness that takes more than one shared word, and the most that counts towards a score.
_PLAINLY_ABOUT = 1.5
_CLOSEST = 3.0
# What a sentence's score is made of. A message tends to open with the problem.
_PER_EXPLAINING = 0.5
_OPENING = 2.0
_CALLED_A_REASON = 2.0
_DEED = -0.5
_USUAL_CHARACTERS = 120
_ASIDE = -1.5
# Another sentence joins the best only if it scores this share of it.
_WORTH_ADDING = 0.3
# Nor does it join if another has this share of its words.
_SAME_SENTENCE = 0.7
_FEWEST_WORDS = 5
# In words. "It is done so because:" says nothing without the list that follows.
_LONGEST_LEAD_IN = 10
_LEANS_BACK = pattern(r"(?:This|That|It|These|Those|They|So|But|However|Otherwise|Therefore|Thus|Hence)\b")
_STANDS_ALONE = pattern(r"(?i)This (?:commit|patch|PR|change|pull)\b")
_BY_THE_WAY = pattern(
    r"(?i)(?:also|while (?:at it|here|we)|interestingly|additionally|in addition|by the way|btw)\b"
    r"|.{0,30}\b(?:tests?|docs?|documentation|typos?|changelog)\b"
)


class Selection(NamedTuple):
    """The quote from one message."""

    text: str
    explains: bool
    """False if it is about the code, but only says what was done."""
    is_about: bool
    """Whether it shares words with the topic."""
    focus: str
    """The item of a list that it is from, whose references are the ones that matter. Empty for plain prose."""


def select(subject: str, body: str, topic: Topic, limit: int = QUOTE_CHARACTERS) -> Selection | None:
    """Returns the best sentences of `body` in their own order, or None if none explains or is about the topic.

    With an empty topic, the question is about the commit as a whole.
    """
    statements = [
        each for each in statements_of(body) if not repeats(each.text, subject) or _adds_a_cause(each, subject)
    ]
    near = closeness(topic, [telling_terms(each.text) for each in statements])
    sections = fitting_sections(statements, near)
    closest = max(near, default=0.0)
    elsewhere = items_about_other_things(statements, near) if topic else set()
    scores = {
        index: _score(statement, near[index], index)
        for index, statement in enumerate(statements)
        if statement.section in sections
        and statement.paragraph not in elsewhere
        and _may_be_quoted(statement, near[index], closest)
    }
    chosen = _fill(statements, scores, limit) if scores else []
    whole = sorted({*chosen, *_plain_prose(statements, near)})
    if len(_joined(statements, whole)) <= limit:
        chosen = whole
    if not chosen:
        return None
    best = statements[max(chosen, key=lambda index: scores.get(index, 0))]
    return Selection(
        shorten(_joined(statements, chosen), limit),
        explains=any(_explains(statements[index]) or title_explains(statements[index].text) for index in chosen),
        is_about=any(near[index] >= _PLAINLY_ABOUT for index in chosen),
        focus=best.paragraph if best.is_item else "",
    )


def _plain_prose(statements: Sequence[Statement], near: Sequence[float]) -> list[int]:
    """Returns what is quoted of a message too short to need choosing: all but its asides and long lists."""
    own = [index for index, each in enumerate(statements) if each.section == 0 and not _BY_THE_WAY.match(each.text)]
    items = [index for index, each in enumerate(statements) if each.is_item]
    if len(items) <= FEW_ITEMS and all(near[index] < ABOUT for index in items):
        return own
    return [i for i in own if not statements[i].paragraph.startswith("- ") and not statements[i].text.endswith(":")]


def _adds_a_cause(statement: Statement, subject: str) -> bool:
    return explaining(statement.text) > explaining(subject)


def _explains(statement: Statement) -> bool:
    strength = explaining(statement.text)
    if strength >= CAUSE or statement.is_called_a_reason:
        return True
    if statement.is_item:
        return False
    if tells_a_deed(statement.text):
        return strength > 0
    return statement.text.count(" ") + 1 >= _FEWEST_WORDS or not statement.text.isascii()


def _may_be_quoted(statement: Statement, own: float, closest: float) -> bool:
    if statement.text.endswith(":") and len(statement.text.split()) <= _LONGEST_LEAD_IN:
        return False
    is_about = own >= max(ABOUT, RIVAL * closest)
    leads_to_output = statement.text.endswith(":") and not explaining(statement.text)
    is_fitting_title = statement.is_item and own >= ABOUT and title_explains(statement.text)
    return is_about or is_fitting_title or (_explains(statement) and not leads_to_output)


def _score(statement: Statement, near: float, index: int) -> float:
    score = min(near, _CLOSEST) + _PER_EXPLAINING * explaining(statement.text)
    # A long sentence has more words to match by chance, and takes the room of two.
    score /= math.sqrt(max(1.0, len(statement.text) / _USUAL_CHARACTERS))
    if not statement.is_item:
        score += _OPENING / (index + 1)
    if statement.is_called_a_reason:
        score += _CALLED_A_REASON
    if tells_a_deed(statement.text):
        score += _DEED
    if _BY_THE_WAY.match(statement.text) and near < ABOUT:
        score += _ASIDE
    return score


def _fill(statements: Sequence[Statement], scores: dict[int, float], limit: int) -> list[int]:
    """Returns the indexes of the best sentences that fit, each with the one before it if it can't stand alone."""
    chosen: set[int] = set()
    floor = _WORTH_ADDING * max(scores.values())

    def fits(indexes: set[int]) -> bool:
        return len(_joined(statements, sorted(indexes))) <= limit

    def is_said(index: int) -> bool:
        return any(repeats(statements[index].text, statements[other].text, _SAME_SENTENCE) for other in chosen)

    for index in sorted(scores, key=lambda index: -scores[index]):
        wanted = {index - 1, index} if index and _leans_back(statements[index], statements[index - 1]) else {index}
        if not chosen:
            chosen = wanted if fits(wanted) else {index}
        elif scores[index] >= floor and fits(chosen | wanted) and not is_said(index):
            chosen |= wanted
    # What room is left goes to the sentences that carry on from those.
    for index in scores:
        carries_on = index - 1 in chosen and statements[index].paragraph == statements[index - 1].paragraph
        if carries_on and scores[index] > 0 and fits(chosen | {index}) and not is_said(index):
            chosen.add(index)
    return sorted(chosen)


def _leans_back(statement: Statement, previous: Statement) -> bool:
    if statement.section != previous.section or statement.is_item:
        return False
    return bool(_LEANS_BACK.match(statement.text)) and not _STANDS_ALONE.match(statement.text)


def _joined(statements: Sequence[Statement], indexes: Sequence[int]) -> str:
    parts = []
    for position, index in enumerate(indexes):
        if position:
            before, statement = statements[indexes[position - 1]], statements[index]
            runs_on = before.paragraph == statement.paragraph or before.text.endswith((".", "!", "?", ":"))
            if indexes[position - 1] != index - 1 or not runs_on:
                parts.append("[…]")
        parts.append(statements[index].text)
    return " ".join(parts)
