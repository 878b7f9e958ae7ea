"""The parts of a commit message, and the sentences in it that give a reason."""

import re
from typing import NamedTuple

from gitwhy import limits
from gitwhy.text.prose import CAUSE, reason_strength, sentences, shorten

_TRAILER = re.compile(
    r"([A-Z]\w*(?:-\w+)+|\w+(?:-\w+)*-(?:by|to|id)|(?i:decision|incident|constraint)"
    r"|Cc|CC|Link|Bug|Refs?|Closes|Fixes|Resolves|Issue|Ticket|PR|git-svn-id): *(.*)"
)
_BOILERPLATE = re.compile(
    r"[-=_*#~ ]{3,}$|#+ |[-*] \[[ xX]\]|[>$|@]|\[\w+\]:? |https?://\S+$|\(cherry.picked from"
    r"|This reverts commit \w+\.?$"
    r"|(?:Fix(?:es|ed)?|Close[sd]?|Resolve[sd]?|See|Refs?) (?:#\d|https?:|[A-Z]+-\d)\S*$|\W*Generated with "
)
_BULLET = re.compile(r" {0,3}(?:[-*+•]|\d+[.)]) +")
_HIDDEN = re.compile(r"<!--.*?(?:-->|\Z)|^```.*?(?:^```|\Z)", re.S | re.M)
_TELLS_WHAT = re.compile(
    r"(?:\w+(?:\([^)]*\))?!?: |(?:this|the) (?:commit|patch|pr|change) |also,? |now,? )*"
    r"(?:add|updat|remov|fix|renam|mov|chang|bump|creat|delet|refactor|clean|implement|merg|us|mak|introduc|replac"
    r"|convert|address|appl|revert|improv|enabl|disabl|support|test|document|initial|wip|see|set)(?:e|es|ed|s|y|ing)?\b",
    re.I,
)
_OUTRIGHT = re.compile(
    r"(?i)\b(?:because|so that|otherwise|in order to|due to|since (?:we|it|the|they)|this (?:avoids|prevents))\b"
)
_ON_THE_SIDE = re.compile(r"(?i)(?:chore|docs?|tests?|ci)[(:]")
FACT_TRAILERS = ("incident", "constraint")
_FEWEST_WORDS = 5
_REASON_CHARACTERS = 420


class Message(NamedTuple):
    subject: str
    paragraphs: list[str]
    """The body's prose, without trailers, code, quotations and form text. A list item starts with "- "."""
    trailers: list[tuple[str, str]]
    oversize: bool = False
    reverts: bool = False
    """It has the sentence that `git revert` writes."""


def parse_message(text: str) -> Message:
    first, _, body = text.strip().partition("\n")
    subject = shorten(first[:2000], 300)
    if len(text) > limits.MESSAGE_BYTES:
        return Message(subject, [], [], oversize=True)
    if "<!--" in body or "```" in body:
        body = _HIDDEN.sub("", body)
    paragraphs: list[list[str]] = []
    trailers: list[list[str]] = []
    current: list[str] | None = None
    for line in body.split("\n"):
        line = line.rstrip()
        if current is not None and line[:1].islower() and ":" not in line:
            current.append(line)
        elif not line or _BOILERPLATE.match(line):
            current = None
        elif (trailer := _TRAILER.match(line)) and (current is None or trailer[1][0].isupper()):
            trailers.append(current := [trailer[1].lower(), trailer[2]])
        elif bullet := _BULLET.match(line):
            paragraphs.append(current := ["-", line[bullet.end() :]])
        elif current is not None:
            current.append(line.strip())
        elif not line.startswith(("  ", "\t")):
            paragraphs.append(current := [line])
    prose = [" ".join(lines) for lines in paragraphs]
    reverts = "\nThis reverts commit " in body and not subject.startswith("Reapply") and "\n* " not in body
    return Message(subject, prose, [(t[0], " ".join(t[1:])) for t in trailers], reverts=reverts)


def weight_of(message: Message) -> int:
    """How much a message explains: 1 for any prose that does more than list the changes, and more for each cause."""
    told = [each for each in message.paragraphs if not each.startswith("- ") or _explains(each, each)]
    strength, subject = reason_strength(" ".join(told)), reason_strength(message.subject)
    if subject < CAUSE and not any(_explains(sentence, each) for each in told for sentence in sentences(each)):
        return 0
    weight = 1 + strength + (subject if subject >= CAUSE else 0)
    return 1 if _ON_THE_SIDE.match(message.subject) else weight


def reason_of(message: Message) -> str:
    """Up to three sentences, in their own words and order; empty if the message only says what changed."""
    found = [(sentence, paragraph) for paragraph in message.paragraphs for sentence in sentences(paragraph)]
    texts = [sentence.removeprefix("- ") for sentence, _ in found]
    scores = {}
    for index, (sentence, paragraph) in enumerate(found):
        strength = reason_strength(sentence)
        leads_to_code = sentence.endswith(":") and strength < CAUSE and len(found) > 2
        if _explains(sentence, paragraph) and not leads_to_code and texts[index].rstrip(".") not in message.subject:
            # A message tends to open with the problem, so the opening counts for as much as a plain cause.
            position = CAUSE if index == 0 else 1 / index
            scores[index] = min(strength, CAUSE + 1) + position - len(sentence) / _REASON_CHARACTERS
    if not scores:
        return message.subject if reason_strength(message.subject) >= CAUSE else ""
    chosen: list[int] = []
    for index in sorted(scores, key=lambda index: -scores[index]):
        # "This breaks…" means nothing without the sentence before it.
        leans = index > 0 and re.match(r"(?:This|That|It|These|So|But|However)\b", texts[index])
        wanted = [each for each in ([index - 1, index] if leans else [index]) if each not in chosen]
        if not chosen or (
            len(chosen + wanted) <= 3 and sum(len(texts[i]) for i in chosen + wanted) <= _REASON_CHARACTERS
        ):
            chosen += wanted
    chosen.sort()
    joined = " ".join(texts[i] if i == chosen[0] or i - 1 in chosen else f"[…] {texts[i]}" for i in chosen)
    return shorten(joined, _REASON_CHARACTERS + 80)


def _explains(sentence: str, paragraph: str) -> bool:
    """A list is mostly the subjects of squashed commits, so its items need to state a cause outright."""
    if paragraph.startswith("- "):
        return sentence.count(" ") >= 7 and bool(_OUTRIGHT.search(sentence))
    if paragraph.count(" ") < _FEWEST_WORDS - 1 or sentence.startswith("This reverts commit"):
        return False
    tells_more = sentence.count(" ") >= _FEWEST_WORDS - 1 and not _TELLS_WHAT.match(sentence)
    return tells_more or reason_strength(sentence) >= CAUSE
