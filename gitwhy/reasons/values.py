"""The value of a setting: a pin, a bound or a flag. People ask about that, not about who first wrote the line."""

from collections.abc import Sequence

from gitwhy.reasons.question import Question, question_of
from gitwhy.text.patterns import pattern
from gitwhy.text.words import plain_words
from gitwhy.tracing.lines.credits import Credit

_VALUE = pattern(r"(?i)(?<![\w.])v?(\d+(?:\.\d+)*|true\b|false\b)")
_ASSIGNED = pattern(r"""[\w\s"'#.-]{0,60}?([\w.-]{1,80})["']?(?:: ?\w+)?[\s:=<>~^!"']{1,9}v?(\d+(?:\.\d+)*)""")
_LINES_OF_A_SETTING = 2


def values_in(text: str) -> set[str]:
    """Returns the numbers, versions and truth values in a text."""
    return set(_VALUE.findall(text.lower()))


def giver_of_value(credits: Sequence[Credit], code: str) -> Credit | None:
    """Returns the commit that gave a setting today's value, which is the origin if that did. Other code has none."""
    values = values_in(code)
    if not values or len(code.strip().splitlines()) > _LINES_OF_A_SETTING:
        return None
    return next(
        (each for each in credits if not each.is_before_origin and values <= values_in(each.passage.text)), None
    )


def question_about(code: str) -> Question | None:
    """Returns what a person would ask about a setting that gives a name a number, or None for other code."""
    found = _ASSIGNED.match(code) if len(code.strip().splitlines()) == 1 else None
    return question_of(f"why is the {plain_words(found[1])} {found[2]}") if found else None
