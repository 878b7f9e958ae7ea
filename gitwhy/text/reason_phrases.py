"""The one table of phrases that introduce a reason, and of where each of them counts."""

import re

# The columns. Each kind of text has its own habits: in API documentation, "otherwise" tells what, not why.
STATES_CAUSE = "states a cause in any prose"
HINTS_AT_CAUSE = "only hints at a cause"
IN_LIST_ITEM = "makes an item of a commit message's list more than the subject of a squashed commit"
AFTER_CHOICE = "gives the reason for a choice that a commit message states"
IN_API_DOCS = "gives a reason even in a comment that documents an interface"
TIPS_COMMENT = "adds a little to a comment's other signs of a reason"
ENDS_TITLE = "ends the title of a mined decision"
OPENS_RATIONALE = "opens the rationale of a marked comment"

# A row is phrases in lower case, separated by commas, and the columns that they count in.
_TABLE = (
    ("because", {STATES_CAUSE, IN_LIST_ITEM, AFTER_CHOICE, ENDS_TITLE, OPENS_RATIONALE, IN_API_DOCS}),
    ("so that, in order to", {STATES_CAUSE, IN_LIST_ITEM, AFTER_CHOICE, ENDS_TITLE, OPENS_RATIONALE}),
    ("due to", {STATES_CAUSE, IN_LIST_ITEM, AFTER_CHOICE, ENDS_TITLE}),
    ("since we, since it, since the, since they", {STATES_CAUSE, IN_LIST_ITEM, AFTER_CHOICE}),
    ("otherwise, this avoids, this prevents", {STATES_CAUSE, IN_LIST_ITEM}),
    ("to avoid", {STATES_CAUSE, AFTER_CHOICE, OPENS_RATIONALE}),
    ("to prevent", {STATES_CAUSE, AFTER_CHOICE}),
    ("workaround, on purpose, deliberately, intentionally", {STATES_CAUSE, IN_API_DOCS}),
    ("trade-off, tradeoff, rationale", {STATES_CAUSE, IN_API_DOCS}),
    ("the reason, motivation, that's why, which is why, this is why", {STATES_CAUSE}),
    ("so we, so it, lest, therefore, hence, which avoids, work around, works around", {STATES_CAUSE}),
    ("since this, since there, since some", {STATES_CAUSE}),
    ("parce que, afin de, weil, porque", {STATES_CAUSE}),
    ("since", {TIPS_COMMENT, ENDS_TITLE, OPENS_RATIONALE}),
    ("so, must", {TIPS_COMMENT}),
    # An alternative, or a purpose.
    ("instead of, rather than, to ensure, to allow, to keep, to make, to reduce", {HINTS_AT_CAUSE}),
    ("avoid, avoids, prevent, prevents, required by, needed for, needed to", {HINTS_AT_CAUSE}),
    # A consequence.
    ("this allows, this makes, this lets, this means, this way, which means, so the, so a", {HINTS_AT_CAUSE}),
    ("would, cause, causes, caused, causing, leads to, results in, resulted in", {HINTS_AT_CAUSE}),
    # An obstacle, or a fault.
    ("however, unfortunately, turns out, no longer, cannot, can't, problem, problems", {HINTS_AT_CAUSE}),
    ("regression, race, deadlock, deadlocks, crash, crashes, crashed, leak, leaks", {HINTS_AT_CAUSE}),
    ("fails, broke, broken, too slow, expensive, unsafe, compatible, compatibility, security", {HINTS_AT_CAUSE}),
)


def phrases(column: str) -> list[str]:
    """Returns the phrases that count in a column."""
    return [phrase for row, columns in _TABLE if column in columns for phrase in row.split(", ")]


def any_phrase(column: str) -> str:
    """Returns a piece of pattern, fit for verbose mode too, that matches any of a column's phrases as whole words."""
    return rf"\b(?:{'|'.join(map(re.escape, phrases(column)))})\b"
