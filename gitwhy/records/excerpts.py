"""A record in its own words: what it decides, why, and what it chooses or rules out."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from gitwhy.records.document import Stance
from gitwhy.records.outline import Outline
from gitwhy.records.vocabulary import Role
from gitwhy.text.prose import CAUSE, reason_strength, sentences, shorten

_EXCERPT = 320
_PASSAGE = 900
_NAME = r"(?:the |an? )?[\"'`]?([\w+#][\w+#./-]{0,40}(?: [\w+#][\w+#./-]{0,40}){0,3}?)[\"'`]?"
_THING = (
    _NAME
    + r"(?=[,;:)]|\.?$|\.\s| \(| (?:for|as|in|to|on|with|because|and|or|but|instead|rather|over|when|since|so|here"
    r"|anywhere|at)\b)"
)
_CHOOSES = re.compile(
    r"(?:^|\bwe (?:will |shall |must |now |have |decided to )*)(?:use|adopt|chose|choose|chosen|prefer|switch to"
    rf"|migrate to|standardi[sz]e on) {_THING}"
    rf"|chosen option: {_THING}",
    re.I,
)
_RULES_OUT = re.compile(
    r"(?:\b(?:not|never|don't|won't|no longer) (?:use|adopt)|\binstead of(?: using)?|\brather than(?: using)?"
    rf"|^(?:avoid|ban|forbid|stop using)|\bwe (?:reject|forbid|ban)\w*) {_THING}"
    rf"|^{_NAME} (?:(?:is|are|was) (?:forbidden|banned|prohibited|rejected|not allowed)|must not be used)",
    re.I,
)
_VAGUE = frozenset(
    ("it", "this", "that", "them", "these", "one", "option", "following", "both", "nothing", "do nothing")
)


class Passage(NamedTuple):
    section: str
    line: int
    end: int
    text: str


def _prose(outline: Outline, *roles: Role) -> list[str]:
    """The paragraphs under the first of `roles` that has any."""
    for role in roles:
        found = [
            text
            for s in outline.sections
            if s.within(role) and not s.within(Role.OPTIONS, Role.CONSEQUENCES)
            for text in outline.paragraphs(s)
        ]
        if found:
            return found
    return []


def _opening(paragraphs: Iterable[str]) -> str:
    """The first paragraph, and what follows if that alone says too little or only leads in."""
    text = ""
    for paragraph in paragraphs:
        item = paragraph.startswith("- ")
        text += ("; " if item and text[-1:].isalnum() else " ") + paragraph.removeprefix("- ")
        if len(text) > _EXCERPT or (len(text) > 40 and not item and not text.endswith(":")):
            break
    return shorten(text, _EXCERPT)


def decision_of(outline: Outline) -> str:
    return _opening(
        _prose(outline, Role.DECISION, Role.SUMMARY, Role.OTHER, Role.CONTEXT)
        or outline.paragraphs(outline.sections[0])
    )


def rationale_of(outline: Outline, decision: str) -> str:
    if stated := _prose(outline, Role.RATIONALE):
        return _opening(stated)
    told = [sentence.removeprefix("- ") for text in _prose(outline, Role.DECISION)[:20] for sentence in sentences(text)]
    causes = [sentence for sentence in told if reason_strength(sentence) >= CAUSE]
    fresh = [sentence for sentence in causes if sentence[:80] not in decision]
    context = "" if causes and not fresh and "because" in causes[0] else _opening(_prose(outline, Role.CONTEXT))
    return shorten(
        next(iter(fresh), "") or ("" if context == decision else context) or next(iter(causes), ""), _EXCERPT
    )


def stances(outline: Outline, title: str) -> tuple[tuple[Stance, ...], tuple[Stance, ...]]:
    """What the record chooses, and what it rules out."""
    told = [
        title,
        *(s.removeprefix("- ")[:400] for text in _prose(outline, Role.DECISION)[:40] for s in sentences(text)[:20]),
    ]
    chosen = _stances(_CHOOSES, told)
    ruled_out = _stances(_RULES_OUT, told)
    decided = " ".join(told).lower()
    for section in outline.sections:
        rejected = bool(re.search(r"(?i)rejected|alternative", section.title))
        if section.role is Role.OPTIONS and (rejected or (chosen and re.search(r"(?i)considered", section.title))):
            below = (
                [s.title for s in outline.sections if s.start > section.start and s.above[-1:] == (Role.OPTIONS,)]
                if rejected
                else []
            )
            for item in [*(text[2:] for text in outline.paragraphs(section) if text.startswith("- ")), *below][:30]:
                subject = _subject(re.split(r": | [-—–(]|[,.] ", re.sub(r"(?i)^(?:option \w+[:.] |use )", "", item))[0])
                if subject and subject.count(" ") < 4 and (subject not in decided or "reject" in section.title.lower()):
                    ruled_out.setdefault(subject, Stance(subject, f"{section.title}: {shorten(item, 120)}"))
    return tuple(chosen.values())[:30], tuple(each for each in ruled_out.values() if each.subject not in chosen)[:30]


def _stances(pattern: re.Pattern[str], told: list[str]) -> dict[str, Stance]:
    found = (
        (_subject(match[match.lastindex or 0]), sentence)
        for sentence in reversed(told)
        for match in pattern.finditer(sentence)
    )
    return {subject: Stance(subject, shorten(sentence, 160)) for subject, sentence in found if subject}


def _subject(words: str) -> str:
    subject = words.lower().strip(" .`\"'")
    return "" if subject in _VAGUE else subject


def passages(outline: Outline) -> list[Passage]:
    """The prose of each section, a long one in several parts."""
    found: list[Passage] = []
    for section in outline.sections:
        parts = [""]
        for sentence in (each for text in outline.paragraphs(section) for each in sentences(text.removeprefix("- "))):
            if len(parts[-1]) > _PASSAGE:
                parts.append("")
            parts[-1] += f" {sentence}"
        if not section.within(Role.STATUS, Role.PATHS) and (section.role is not Role.PREAMBLE or section.level == 0):
            found += (
                Passage(section.title, max(section.start, 0) + 1, max(section.stop, 1), part.strip())
                for part in parts
                if part
            )
    return found
