"""Decisions that a commit message states. Few and good: a trailer, or a choice and its reason close together."""

import re
from typing import NamedTuple

from gitwhy.history.commit import Kind
from gitwhy.history.message import LIST_ITEM, Message
from gitwhy.text.patterns import holds_any, verbose
from gitwhy.text.prose import BECAUSE, sentences, shorten

_LABEL = "decision:"
_DECIDING_VERBS = ("decided", "chose", "opted", "settled", "went")
_SWITCHING_VERBS = ("use ", "prefer ", "choose ", "adopt ", "switch ", "migrate ", "replace ")
CHOICE_PHRASES = (_LABEL, *_DECIDING_VERBS, *_SWITCHING_VERBS)
"""Every message that `choice_of` accepts holds one of these, so a live search for them misses none."""

_DECIDED = verbose(
    r"""
    (?<!\w) (?: (?:we|i) (?:[ ]have|'ve)? | it[ ]was | the[ ]team ) [ ]
    (?: decided | chosen? | opted | settled[ ]on | went[ ]with ) \b  # "we have chosen"
    | ^(?:decided|chose|opted) [ ]  # "Decided to…"
    """,
    re.IGNORECASE,
)
_SUPPOSED_OR_PAST = verbose(
    r"""
    \b(?: if | in[ ]case | when | once | after | whether | unless | until )\b  # "if we decided"
    | \b(?: originally | initially | earlier | previous\w* | back )\b  # "originally we chose"
    | \b[0-9a-f]{7,}\b  # "in 4be91c0 we chose"
    """,
    re.IGNORECASE,
)
_ABOUT_THE_PATCH = verbose(
    r"\b(?: patch(?:es)? | commits? | series | mention | documentation | table | thorough | not[ ]to[ ]include )\b",
    re.IGNORECASE,
)
_REFERS_BACK = verbose(r"\b(?: it | this | that | above | here )\b")
_SWITCH = verbose(
    r"""
    (?: (?:feat|refactor|perf|build|chore|fix) (?:\([^)]*\))? !? :[ ] )?  # "feat(db): "
    (?: (?:use|prefer|choose|adopt) [ ] .{1,60} [ ] (?: instead[ ]of | rather[ ]than | over ) [ ]  # "Use A over B"
      | (?:switch|migrate) [ ] (?:.{1,60}[ ])? to[ ]  # "Switch from B to A"
      | replace [ ] .{1,60} [ ]with[ ]  # "Replace B with A"
    )
    """,
    re.IGNORECASE,
)
_AREA_OR_PULL_REQUEST = verbose(r"^\S+:[ ] | [ ]\(\#\d+\)$")
_NAMES_CODE = verbose(
    r"""
    [_`"'(<$%]  # an identifier, a call, a string
    | --  # an option
    | \w\.\w{1,2}\b  # a file
    """
)
_BECAUSE = verbose(BECAUSE, re.IGNORECASE)

_LABELLED_CONFIDENCE = 0.8
_DECIDED_CONFIDENCE = 0.5
_SWITCH_CONFIDENCE = 0.4
_TEXT_CHARACTERS = 400
_FEWEST_WORDS_OF_REASON = 3
_OPENING_SENTENCES = 3
"""The reason for a switch must come this early, counting the subject, or it is the reason for something else."""


class Choice(NamedTuple):
    """A decision that a message states."""

    title: str
    decision: str
    rationale: str
    confidence: float


def choice_of(message: Message, kind: str) -> Choice | None:
    """Returns the decision that a message states, if any. In noise or a revert, only a labelled one counts."""
    prose = " ".join(message.paragraphs)
    if stated := _labelled(message):
        return Choice(stated, shorten(stated, _TEXT_CHARACTERS), shorten(prose, _TEXT_CHARACTERS), _LABELLED_CONFIDENCE)
    decides = holds_any(f"{message.subject} {prose}".lower(), _DECIDING_VERBS)
    switches = _switches(message.subject)
    if not (decides or switches) or kind not in (Kind.PLAIN, Kind.FACT):
        return None
    told = [message.subject]
    told += [each.removeprefix(LIST_ITEM) for paragraph in message.paragraphs for each in sentences(paragraph)]
    for sentence in told:
        if choice := _decided(sentence, message.subject):
            return choice
    if switches and (reason := next(filter(_BECAUSE.search, told[:_OPENING_SENTENCES]), None)):
        return Choice(message.subject, message.subject, shorten(reason, _TEXT_CHARACTERS), _SWITCH_CONFIDENCE)
    return None


def _labelled(message: Message) -> str | None:
    """Returns what follows `Decision:` in a trailer or in the subject."""
    for key, value in message.trailers:
        if key == "decision" and value:
            return value
    label, _, stated = message.subject.partition(" ")
    return stated if label.lower() == _LABEL else None


def _switches(subject: str) -> bool:
    """Tells whether a subject swaps one technology or approach for another, and not just one identifier."""
    return bool(_SWITCH.match(subject)) and not _NAMES_CODE.search(_AREA_OR_PULL_REQUEST.sub("", subject))


def _decided(sentence: str, subject: str) -> Choice | None:
    """Returns the choice in a sentence such as "We chose A because B is slow here"."""
    verb = _DECIDED.search(sentence) if holds_any(sentence.lower(), _DECIDING_VERBS) else None
    if not verb or _SUPPOSED_OR_PAST.search(sentence[: verb.start()]):
        return None
    because = _BECAUSE.search(sentence, verb.end())
    if not because or sentence.count(" ", because.end()) < _FEWEST_WORDS_OF_REASON:
        return None
    what, why = sentence[: because.start()], sentence[because.start() :]
    if _ABOUT_THE_PATCH.search(what):
        return None
    # "I chose the second option" means nothing without the subject.
    stands_alone = what.startswith("We ") and not _REFERS_BACK.search(what)
    title = sentence if stands_alone else subject
    return Choice(title, shorten(sentence, _TEXT_CHARACTERS), shorten(why, _TEXT_CHARACTERS), _DECIDED_CONFIDENCE)
