"""What one commit's message amounts to: noise, a revert, a fact, a decision, a mention of a file."""

import re
from functools import lru_cache
from itertools import filterfalse
from typing import NamedTuple

from gitwhy.history.message import FACT_TRAILERS, Message
from gitwhy.history.model import Kind
from gitwhy.text.prose import sentences, shorten

_BOT = re.compile(r"\[bot\]|\b(?:bot|dependabot|renovate|greenkeeper|github.actions|semantic-release|weblate)\b", re.I)
_TOOLS = (
    r"(?:black|prettier|isort|ruff|gofmt|goimports|rustfmt|clang-format|spotless|eslint|linter|formatter"
    r"|\w+ (?:fmt|format))"
)
_CHORE = re.compile(
    r"\btypo(?:s|fix\w*)?\b|\b(?:spelling|misspell\w*|grammar|re-?format\w*|re-?indent\w*|cosmetic)\b"
    r"|^(?:style|lint|format|fmt|release|chore\((?:deps|release)[^)]*\)|build\(deps[^)]*\))(?:\([^)]*\))?(?::|$)"
    rf"|\b(?:run|ran|apply|applied|with|using) {_TOOLS}(?: (?:on|over|to|across)\b|\W*$| \(#)|^{_TOOLS}\W*$"
    r"|\b(?:fix\w*|clean\w*(?: up)?|remove\w*|normali[sz]e\w*|add|update\w*) (?:\w+ )?"
    r"(?:white.?spaces?|indentation|formatting|lint(?:ing)?|(?:code|coding) style|line.endings?|boms?|copyrights?"
    r"|licen[sc]e headers?)(?: (?:errors?|issues?|warnings?|years?|in \S+))?\W*(?:$|\(#)"
    r"|\b(?:style|whitespace|formatting|lint) (?:fix|cleanup|change)"
    r"|^format(?:ting)?(?: (?:the |all )?(?:code|files)\w*)?$"
    r"|\bbump\w* (?:\S+ ){0,3}(?:versions?\b|dep|from v?\d|(?:to )?v?\d+\.\d)|\bversion bump"
    r"|^(?:chore: )?(?:update|upgrade)d? (?:\S+ ){0,2}(?:dependenc|deps\b|requirements"
    r"|version\b|(?:to|from) `?v?\d+\.\d)"
    r"|^(?:prepare |create |release |version |\S+ ){0,2}v?\d+\.\d+(?:\.\d+)*(?:-\S+)?(?: \w+)?"
    r"(?: release\w*(?: notes?)?)?\W*(?:$|\(#)"
    r"|^(?:merge (?:branch|pull request|remote|tag)|fixup!|squash!)",
    re.I,
)
_REVERT = re.compile(r"^(?:[\w./-]+: )?(?:partial(?:ly)? )?revert(?:s|ed|ing)?(?: |$)", re.I)

_EXPLICIT_PHRASES = tuple(
    f"{who} {verb}"
    for who in ("we", "we have", "we've", "i", "i have", "i've", "it was", "the team")
    for verb in ("decided", "chose", "chosen", "opted", "settled on", "went with")
)
_EXPLICIT = re.compile(rf"(?<!\w)(?:{'|'.join(_EXPLICIT_PHRASES)})\b|^(?:decided|chose|opted) ", re.I)
_RETOLD = re.compile(
    r"\b(?:if|in case|when|once|after|whether|unless|until|originally|initially|earlier|previous\w*|back)\b"
    r"|\b[0-9a-f]{7,}\b",
    re.I,
)
_ABOUT_THE_PATCH = re.compile(
    r"\b(?:patch(?:es)?|commits?|series|mention|documentation|table|thorough|not to include)\b", re.I
)
_SWITCH = re.compile(
    r"(?:(?:feat|refactor|perf|build|chore|fix)(?:\([^)]*\))?!?: )?"
    r"(?:(?:use|prefer|choose|adopt) .{1,60} (?:instead of|rather than|over) |(?:switch|migrate) (?:.{1,60} )?to "
    r"|replace .{1,60} with )",
    re.I,
)
_CODE_LEVEL = re.compile(r"[_`\"'(<$%]|--|\w\.\w{1,2}\b")
_BECAUSE = re.compile(r"\b(?:because|so that|in order to|to avoid|to prevent|due to|since (?:we|it|the|they))\b", re.I)
# Every message that `choice_of` accepts holds one of these, so a live search for them misses none.
CHOICE_PHRASES = (
    "decision:",
    "decided",
    "chose",
    "opted",
    "settled",
    "went",
    "use ",
    "prefer ",
    "choose ",
    "adopt ",
    "switch ",
    "migrate ",
    "replace ",
)

_FILE_LIKE = re.compile(r"(?<![\w./@+:-])(?:[\w+-]*[./][\w./+-]*[\w/]|[A-Z][a-z]+file\b)")
_BUILD_FILE = re.compile(r"[A-Z](?<![\w./-][A-Z])[a-z]+file\b(?![./-]\w)")
_RECORD_NUMBER = re.compile(r"(?:ADR|adr)s?[-_ #/]{0,2}(\d{1,6})\b")
_MOST_MENTIONS = 40


class Choice(NamedTuple):
    """A decision that a message states."""

    title: str
    decision: str
    rationale: str
    confidence: float


def kind_of(message: Message, author: str, email: str) -> Kind:
    if message.oversize:
        return Kind.OVERSIZE
    if any(key in FACT_TRAILERS and value for key, value in message.trailers):
        return Kind.FACT
    if _is_bot(f"{author} {email}"):
        return Kind.NOISE
    if message.reverts or _REVERT.match(message.subject):
        return Kind.NOISE if _CHORE.search(message.subject.partition('"')[2].rstrip('"')) else Kind.REVERT
    return Kind.NOISE if _CHORE.search(message.subject) else Kind.PLAIN


@lru_cache(maxsize=10_000)
def _is_bot(person: str) -> bool:
    return bool(_BOT.search(person))


def choice_of(message: Message, kind: str) -> Choice | None:
    """Few and good: a trailer, or a choice and its reason close together."""
    prose = " ".join(message.paragraphs)
    for key, value in message.trailers:
        if key == "decision" and value:
            return Choice(value, shorten(value, 400), shorten(prose, 400), 0.8)
    if message.subject.lower().startswith("decision: "):
        return Choice(stated := message.subject[len("decision: ") :], stated, shorten(prose, 400), 0.8)
    if kind not in (Kind.PLAIN, Kind.FACT):
        return None
    lowered = f"{message.subject} {prose}".lower()
    explicit = any(verb in lowered for verb in CHOICE_PHRASES[1:6])
    switches = _SWITCH.match(message.subject) and not _CODE_LEVEL.search(
        re.sub(r"^\S+: | \(#\d+\)$", "", message.subject)
    )
    if not (explicit or switches):
        return None
    told = [message.subject, *(each.removeprefix("- ") for part in message.paragraphs for each in sentences(part))]
    for sentence in told:
        if (verb := _EXPLICIT.search(sentence)) and not _RETOLD.search(sentence[: verb.start()]):
            reason = _BECAUSE.search(sentence, verb.end())
            if (
                reason
                and sentence.count(" ", reason.end()) >= 3
                and not _ABOUT_THE_PATCH.search(sentence[: reason.start()])
            ):
                # "I chose the second option" means nothing without the subject.
                title = (
                    sentence
                    if sentence.startswith("We ")
                    and not re.search(r"\b(?:it|this|that|above|here)\b", sentence[: reason.start()])
                    else message.subject
                )
                return Choice(title, shorten(sentence, 400), shorten(sentence[reason.start() :], 400), 0.5)
    if switches and (given := next(filter(_BECAUSE.search, told[:3]), None)):
        return Choice(message.subject, message.subject, shorten(given, 400), 0.4)
    return None


def mentions_of(message: Message) -> list[tuple[str, str]]:
    """What could be a file or folder in a message, by its last name and as written; and cited records, as `ADR 7`."""
    text = " ".join([message.subject, *message.paragraphs])
    # Plain words, which are nearly all, are passed over without a line of Python.
    words = [word for word in filterfalse(str.isalpha, text.split()) if "/" in word or "." in word[:-1]]
    words += _BUILD_FILE.findall(text) if "file" in text else ()
    found = dict.fromkeys(path.removeprefix("./") for word in words for path in _FILE_LIKE.findall(word[:300]))
    if "ADR" in text or "adr" in text:
        found |= dict.fromkeys(f"ADR {int(number)}" for number in _RECORD_NUMBER.findall(text))
    # A message that lists many files is about none of them.
    return [(path.rstrip("/").rpartition("/")[2], path) for path in found] if len(found) <= _MOST_MENTIONS else []
