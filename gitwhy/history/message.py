"""The parts of a commit message, and the sentences in it that give a reason."""

import re
from functools import lru_cache
from typing import NamedTuple

from gitwhy import limits
from gitwhy.text.patterns import holds_any, verbose
from gitwhy.text.prose import CAUSE, each_sentence, reason_strength, sentences, shorten
from gitwhy.text.reason_phrases import IN_LIST_ITEM, any_phrase, phrases

FACT_TRAILERS = ("incident", "constraint")
LIST_ITEM = "- "

ASKED_BY_A_FORM = r"""
      before[ ](?:we[ ]can[ ]merg|submitting[ ](?:a|this|your|the)[ ](?:pr|pull)|you[ ]submit) | checklist[ ]items
    | \bplease[ ](?:make[ ]sure|ensure|describe|review|read|check|include|provide|add|delete|fill|leave|let[ ]me)
    | thanks?[ ](?:you[ ])?for[ ](?:your[ ])?(?:contribut|submit|open|send) | by[ ]submitting[ ]this
"""
"""The words of a pull request's template, which a squash leaves in the message."""

_ASKED_BY_A_FORM = verbose(ASKED_BY_A_FORM, re.IGNORECASE)
_WORDS_OF_A_FORM = ("merg", "submit", "checklist", "please", "thank")
_TRAILER = verbose(
    r"""
    ( [A-Z]\w*(?:-\w+)+  # Signed-off-by
    | \w+(?:-\w+)*-(?:by|to|id)  # reviewed-by
    | (?i:decision|incident|constraint)
    | Cc|CC|Link|Bug|Refs?|Closes|Fixes|Resolves|Issue|Ticket|PR
    ) :[ ]* (.*)
    """
)
_BOILERPLATE = verbose(
    r"""
    [-=_*\#~ ]{3,}$ | \#+[ ] | [-*][ ]\[[ xX]\]  # a rule, a heading, a checkbox
    | [>$|@]  # a quotation, a command, a table, a mention
    | \[\w+\]:?[ ] | https?://\S+$  # a footnote, a link
    | \(cherry.picked[ ]from | This[ ]reverts[ ]commit[ ]\w+\.?$ | \W*Generated[ ]with[ ]
    | (?:Fix(?:es|ed)?|Close[sd]?|Resolve[sd]?|See|Refs?) [ ] (?:\#\d|https?:|[A-Z]+-\d) \S*$  # Fixes #12
    """
)
_BULLET = verbose(r"[ ]{0,3} (?: [-*+•] | \d+[.)] ) [ ]+")
_COMMENT_OR_CODE_BLOCK = verbose(r"<!-- .*? (?:-->|\Z) | ^``` .*? (?:^```|\Z)", re.DOTALL | re.MULTILINE)
_TELLS_WHAT = verbose(
    r"""
    (?: \w+(?:\([^)]*\))?!?:[ ] | (?:this|the)[ ](?:commit|patch|pr|change)[ ] | also,?[ ] | now,?[ ] )*
    (?: add|updat|remov|fix|renam|mov|chang|bump|creat|delet|refactor|clean|implement|merg|us|mak|introduc
      | replac|convert|address|appl|revert|improv|enabl|disabl|support|test|document|initial|wip|see|set
    ) (?:e|es|ed|s|y|ing)? \b  # "This patch adds", "fix(ui): remove"
    """,
    re.IGNORECASE,
)
_LIST_ITEM_PHRASES = phrases(IN_LIST_ITEM)
_CAUSE_IN_LIST_ITEM = verbose(any_phrase(IN_LIST_ITEM), re.IGNORECASE)
_SIDE_WORK = verbose(r"(?:chore|docs?|tests?|ci) [(:]", re.IGNORECASE)
_LEANS_ON_PREVIOUS = verbose(r"(?:This|That|It|These|So|But|However) \b")

_SUBJECT_CHARACTERS = 300
_SUBJECT_CHARACTERS_READ = 2000
_FEWEST_WORDS = 5
_FEWEST_WORDS_IN_LIST_ITEM = 8
_MOST_SENTENCES = 3
_REASON_CHARACTERS = 420
_LONGEST_REASON = 500
"""The best sentence is taken however long it is, and then cut to this."""


class Message(NamedTuple):
    """A commit message, taken apart."""

    subject: str
    paragraphs: list[str]
    """The body's prose, without trailers, code, quotations and form text. A list item starts with "- "."""
    trailers: list[tuple[str, str]]
    """Each key, in lower case, with its value."""
    oversize: bool = False
    reverts: bool = False
    """It has the sentence that `git revert` writes."""


def parse_message(text: str) -> Message:
    """Returns the parts of a message. Of one that is too large, only the subject is read."""
    first, _, body = text.strip().partition("\n")
    subject = shorten(first[:_SUBJECT_CHARACTERS_READ], _SUBJECT_CHARACTERS)
    if len(text) > limits.MESSAGE_BYTES:
        return Message(subject, [], [], oversize=True)
    if not body:
        return Message(subject, [], [])
    if "<!--" in body or "```" in body:
        body = _COMMENT_OR_CODE_BLOCK.sub("", body)
    # A list means a squash of many commits, of which the revert was only one.
    reverts = "\nThis reverts commit " in body and not subject.startswith("Reapply") and "\n* " not in body
    paragraphs, trailers = _read_body(body)
    return Message(subject, paragraphs, trailers, False, reverts)


def _read_body(body: str) -> tuple[list[str], list[tuple[str, str]]]:
    """Returns the paragraphs and the trailers."""
    paragraphs: list[list[str]] = []
    trailers: list[tuple[str, list[str]]] = []
    current: list[str] | None = None
    for line in map(str.rstrip, body.split("\n")):
        if not line:
            current = None
        elif current and line[0].islower() and ":" not in line:
            # Most lines only go on with a sentence, and need no pattern.
            current.append(line)
        elif ":" in line and (trailer := _trailer(line)) and (not current or line[0].isupper()):
            current = [trailer[1]]
            trailers.append((trailer[0], current))
        elif _BOILERPLATE.match(line):
            current = None
        elif not line[0].isalpha() and (bullet := _BULLET.match(line)):
            paragraphs.append(current := [LIST_ITEM + line[bullet.end() :]])
        elif current:
            current.append(line.lstrip())
        elif not line.startswith(("  ", "\t")):
            paragraphs.append(current := [line])
    return list(map(" ".join, paragraphs)), [(key, " ".join(lines)) for key, lines in trailers]


@lru_cache(maxsize=1000)
def _trailer(line: str) -> tuple[str, str] | None:
    """Returns the key and value of a line that is a trailer. The same few sign-offs end most messages."""
    found = _TRAILER.match(line)
    return (found[1].lower(), found[2]) if found else None


def weight_of(message: Message) -> int:
    """Returns how much a message explains: 1 for prose that does more than list the changes, more for each cause."""
    told = [each for each in message.paragraphs if not each.startswith(LIST_ITEM) or _explains(each, each)]
    subject_strength = reason_strength(message.subject)
    if subject_strength < CAUSE:
        subject_strength = 0
    if not subject_strength and not _any_explains(told):
        return 0
    if _SIDE_WORK.match(message.subject):
        return 1
    return 1 + subject_strength + reason_strength(" ".join(told))


def reason_of(message: Message) -> str:
    """Returns up to three sentences, in their own words and order; nothing if the message only says what changed."""
    found = [(sentence, paragraph) for paragraph in message.paragraphs for sentence in sentences(paragraph)]
    texts = [sentence.removeprefix(LIST_ITEM) for sentence, _ in found]
    scores = {}
    for index, (sentence, paragraph) in enumerate(found):
        strength = reason_strength(sentence)
        leads_to_code = sentence.endswith(":") and strength < CAUSE and len(found) >= _MOST_SENTENCES
        repeats_subject = texts[index].rstrip(".") in message.subject
        if _explains(sentence, paragraph) and not leads_to_code and not repeats_subject:
            # A message tends to open with the problem, so the opening counts for as much as a plain cause.
            position = CAUSE if index == 0 else 1 / index
            scores[index] = min(strength, CAUSE + 1) + position - len(sentence) / _REASON_CHARACTERS
    if not scores:
        return message.subject if reason_strength(message.subject) >= CAUSE else ""
    chosen = _best_that_fit(texts, scores)
    joined = " ".join(texts[i] if i == chosen[0] or i - 1 in chosen else f"[…] {texts[i]}" for i in chosen)
    return shorten(joined, _LONGEST_REASON)


def _best_that_fit(texts: list[str], scores: dict[int, float]) -> list[int]:
    """Returns the places of the sentences to quote, in order."""
    chosen: set[int] = set()
    for index in sorted(scores, key=lambda index: -scores[index]):
        wanted = chosen | {index}
        # "This breaks…" means nothing without the sentence before it.
        if index > 0 and _LEANS_ON_PREVIOUS.match(texts[index]):
            wanted.add(index - 1)
        fits = len(wanted) <= _MOST_SENTENCES and sum(len(texts[i]) for i in wanted) <= _REASON_CHARACTERS
        if fits or not chosen:
            chosen = wanted
    return sorted(chosen)


def _any_explains(paragraphs: list[str]) -> bool:
    for paragraph in paragraphs:
        for sentence in each_sentence(paragraph):
            if _explains(sentence, paragraph):
                return True
    return False


def _explains(sentence: str, paragraph: str) -> bool:
    """Tells whether a sentence says more than what changed."""
    if holds_any(sentence.lower(), _WORDS_OF_A_FORM) and _ASKED_BY_A_FORM.search(sentence):
        return False
    words = sentence.count(" ") + 1
    # A list is mostly the subjects of squashed commits, so its items need to state a cause outright.
    if paragraph.startswith(LIST_ITEM):
        return words >= _FEWEST_WORDS_IN_LIST_ITEM and _states_cause_outright(sentence)
    if paragraph.count(" ") + 1 < _FEWEST_WORDS or sentence.startswith("This reverts commit"):
        return False
    tells_more = words >= _FEWEST_WORDS and not _TELLS_WHAT.match(sentence)
    return tells_more or reason_strength(sentence) >= CAUSE


def _states_cause_outright(item: str) -> bool:
    return holds_any(item.lower(), _LIST_ITEM_PHRASES) and bool(_CAUSE_IN_LIST_ITEM.search(item))
