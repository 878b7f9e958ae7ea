"""The parts of a commit message, and the sentences in it that give a reason."""

import re
from functools import lru_cache
from typing import NamedTuple

from gitwhy import limits
from gitwhy.text.blocks import blocks_of, is_prose
from gitwhy.text.patterns import holds_any, verbose
from gitwhy.text.prose import CUT, leans_on_previous, sentences_in, shorten
from gitwhy.text.wording import gives_a_reason

FACT_TRAILERS = ("incident", "constraint")
LIST_ITEM = "- "

# The words of a pull request's template or of a bot, which a squash leaves in the message. It is given lower case.
_ASKED_BY_A_FORM = verbose(
    r"""
      before[ ](?:we[ ]can[ ]merg|submitting[ ](?:a|this|your|the)[ ](?:pr|pull)|you[ ]submit) | checklist[ ]items
    | \bplease[ ](?:make[ ]sure|ensure|describe|review|read|check|include|provide|add|delete|fill|leave|let[ ]me)
    | thanks?[ ](?:you[ ])?for[ ](?:your[ ])?(?:contribut|submit|open|send) | by[ ]submitting[ ]this
    | \bdependabot[ ]will | this[ ](?:pr|pull[ ]request)[ ](?:has[ ]been|was)[ ]generated
    """
)
_TRAILER = verbose(
    r"""
    ( [A-Z]\w*(?:-\w+)+  # Signed-off-by
    | \w+(?:-\w+)*-(?:by|to|id)  # reviewed-by
    | git(?:-[a-z]+)+  # git-subtree-dir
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
    | Squashed[ ]commit[ ]of[ ]the | commit[ ][0-9a-f]{40} | (?:Author|Date|Merge):[ ]  # from `git merge --squash`
    | \(cherry.picked[ ]from | This[ ]reverts[ ]commit[ ]\w+\.?$ | \W*Generated[ ]with[ ]
    | (?:Fix(?:es|ed)?|Close[sd]?|Resolve[sd]?|See|Refs?) [ ] (?:\#\d|https?:|[A-Z]+-\d) \S*$  # Fixes #12
    """
)
_BULLET = verbose(r"[ ]{0,7} (?: [-*+•] | \d+[.)] ) [ ]+")
_HIDDEN_OR_PASTED = verbose(
    r"""
      <!-- .*? (?:-->|\Z) | ^``` .*? (?:^```|\Z)
    | ^<details\b .*? (?:</details>|\Z)  # folded away, as are the release notes that a bot pastes
    | ^\#+[ ] (?i:checklist|test[ ]plan) \b .*? (?=^\#+[ ]|^[A-Z][\w-]+:[ ]|\Z)  # a form's section
    """,
    re.DOTALL | re.MULTILINE,
)
_RULE = "\n---\n"

_SUBJECT_CHARACTERS = 300
_SUBJECT_CHARACTERS_READ = 2000
_FEWEST_WORDS = 5
_SENTENCES_READ = 30
_REASON_CHARACTERS = 420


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
    cuts: frozenset[int] = frozenset()
    """The positions of the paragraphs after which something was left out."""

    @property
    def blocks(self) -> list[str]:
        """The paragraphs that its author wrote, joined where they belong together. A fact's trailer is one too."""
        of_form = {index for index, each in enumerate(self.paragraphs) if _ASKED_BY_A_FORM.search(each.lower())}
        written = (
            each + CUT if (index in self.cuts or index + 1 in of_form) and is_prose(each) else each
            for index, each in enumerate(self.paragraphs)
            if index not in of_form
        )
        facts = (f"{key.capitalize()}: {value}" for key, value in self.trailers if key in ("decision", *FACT_TRAILERS))
        blocks = blocks_of(line for each in (*written, *facts) for line in (each, ""))
        return [block.text.removesuffix(CUT) for block in blocks]


def parse_message(text: str) -> Message:
    """Returns the parts of a message. Of one that is too large, only the subject is read."""
    first, _, body = text.strip().partition("\n")
    subject = shorten(first[:_SUBJECT_CHARACTERS_READ], _SUBJECT_CHARACTERS)
    if len(text) > limits.MESSAGE_BYTES:
        return Message(subject, [], [], oversize=True)
    if not body:
        return Message(subject, [], [])
    if body[0].islower() and not _trailer(body.partition("\n")[0]):
        # The subject's sentence runs on.
        body = f"{first}\n{body}"
    if holds_any(body, ("<!--", "<details", "```", "# ")):
        body = _HIDDEN_OR_PASTED.sub(_RULE, body)
    # A list means a squash of many commits, of which the revert was only one.
    reverts = "\nThis reverts commit " in body and not subject.startswith("Reapply") and "\n* " not in body
    parts, trailers = _read_body(body)
    paragraphs: list[str] = []
    cuts = set()
    for part in parts:
        # What is indented is mostly code or output, but `git merge --squash` indents whole messages.
        if part and (not part.startswith(("  ", "\t")) or is_prose(part.lstrip())):
            paragraphs.append(part.lstrip())
        else:
            cuts.add(len(paragraphs) - 1)
    return Message(subject, paragraphs, trailers, False, reverts, frozenset(cuts))


def _read_body(body: str) -> tuple[list[str], list[tuple[str, str]]]:
    """Returns the paragraphs, with an empty one wherever something is left out, and the trailers."""
    paragraphs: list[list[str]] = []
    trailers: list[tuple[str, list[str]]] = []
    current: list[str] | None = None
    for line in map(str.rstrip, body.split("\n")):
        if not line:
            current = None
        elif current and line[0].islower() and (":" not in line or line.startswith(("http://", "https://"))):
            # Most lines only go on with a sentence, and need no pattern.
            current.append(line)
        elif (
            ":" in line
            and (trailer := _trailer(line))
            and (not current or line[0].isupper() or line.startswith("git-"))
        ):
            current = [trailer[1]]
            trailers.append((trailer[0], current))
            paragraphs.append([])
        elif _BOILERPLATE.match(line):
            current = None
            paragraphs.append([])
        elif not line[0].isalpha() and (bullet := _BULLET.match(line)):
            paragraphs.append(current := [LIST_ITEM + line[bullet.end() :]])
        elif current:
            current.append(line.lstrip())
        else:
            paragraphs.append(current := [line])
    return list(map(" ".join, paragraphs)), [(key, " ".join(lines)) for key, lines in trailers]


@lru_cache(maxsize=1000)
def _trailer(line: str) -> tuple[str, str] | None:
    """Returns the key and value of a line that is a trailer. The same few sign-offs end most messages."""
    found = _TRAILER.match(line)
    return (found[1].lower(), found[2]) if found else None


def weight_of(message: Message) -> int:
    """Returns how much prose a message has: 0 for none, and 1 more for each doubling. A list doesn't count.

    Every commit of a history is weighed, so this only tells which messages are worth the judge's time.
    """
    words = sum(each.count(" ") + 1 for each in message.paragraphs if not each.startswith((LIST_ITEM, "This reverts")))
    return (words // _FEWEST_WORDS).bit_length()


def reason_of(message: Message) -> str:
    """Returns the sentences that give a reason, in their own words and order; nothing if it only says what changed."""
    told = sentences_in(line for block in message.blocks for line in block.split("\n"))
    reason, last = "", -1
    for index, sentence in enumerate(told[:_SENTENCES_READ]):
        if gives_a_reason(sentence):
            first = index - 1 if index - 1 > last and leans_on_previous(sentence) else index
            if reason and first > last + 1:
                reason = reason.removesuffix(CUT) + CUT
            reason = " ".join([reason, *told[first : index + 1]])
            last = index
    if not reason and gives_a_reason(message.subject):
        return message.subject
    return shorten(reason.removesuffix(CUT), _REASON_CHARACTERS)
