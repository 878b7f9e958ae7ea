"""What a record chooses and what it rules out, as in "We will use Postgres instead of MySQL"."""

import re
from collections.abc import Iterator
from itertools import islice

from gitwhy.records.document import Stance
from gitwhy.records.excerpts import prose_of
from gitwhy.records.headings import SectionRole
from gitwhy.records.outline import Outline, Section
from gitwhy.text.patterns import holds_any, pattern, verbose
from gitwhy.text.prose import sentences, shorten

_MOST_STANCES = 30
_MOST_PARAGRAPHS = 40
_MOST_SENTENCES = 20
_MOST_OPTION_SECTIONS = 50
_SENTENCE_CHARACTERS = 400
_QUOTE_CHARACTERS = 160
_OPTION_CHARACTERS = 120
_SUBJECT_WORDS = 4

_WORD = r"[\w+#][\w+#./-]{0,40}"  # Postgres, C++, Node.js
_NAME = rf"""(?:the[ ]|an?[ ])? ["'`]? ({_WORD} (?:[ ]{_WORD}){{0,3}}?) ["'`]?"""
# A name ends at punctuation, or at a word that starts the rest of the sentence.
_OBJECT = rf"""{_NAME} (?=
    [,;:)] | \.?$ | \.\s | [ ]\(
  | [ ] (?:for|as|in|to|on|with|because|and|or|but|instead|rather|over|when|since|so|here|anywhere|at) \b
)"""
_CHOOSES = verbose(
    rf"""
    (?: (?: ^ | \bwe[ ] (?: will[ ] | shall[ ] | must[ ] | now[ ] | have[ ] | decided[ ]to[ ] )* )
        (?: use | adopt | chose | choose | chosen | prefer | switch[ ]to | migrate[ ]to | standardi[sz]e[ ]on )
      | chosen[ ]option: )
    [ ] {_OBJECT}
    """,
    re.I,
)
_RULES_OUT = verbose(
    rf"""
    (?: \b (?:not|never|don't|won't|no[ ]longer) [ ] (?:use|adopt)
      | \b (?:instead[ ]of|rather[ ]than) (?:[ ]using)?
      | ^ (?:avoid|ban|forbid|stop[ ]using)
      | \bwe[ ] (?:reject|forbid|ban) \w* )
    [ ] {_OBJECT}
  | ^ {_NAME} [ ]
    (?: (?:is|are|was) [ ] (?:forbidden|banned|prohibited|rejected|not[ ]allowed) | must[ ]not[ ]be[ ]used )
    """,
    re.I,
)
# A sentence that a pattern above matches holds one of these, which are far quicker to look for.
_CHOOSING_SIGNS = ("use ", "adopt ", "chose", "choose ", "prefer ", "switch to ", "migrate to ", "standardi")
_RULING_OUT_SIGNS = (
    " use",
    " adopt ",
    "instead of",
    "rather than",
    "avoid ",
    "ban",
    "forbid",
    "stop using",
    "reject",
    "prohibited",
    "not allowed",
)

_VAGUE = frozenset(
    ("it", "this", "that", "them", "these", "one", "option", "following", "both", "nothing", "do nothing")
)
_OPTION_LEAD = pattern(r"^(?:option \w+[:.] |use )", re.I)  # "Option A: Redis", "Use Redis"
_REMARK = pattern(r": | [-—–(]|[,.] ")  # "Redis: too costly", "Redis (too costly)"


def stances(outline: Outline, title: str) -> tuple[tuple[Stance, ...], tuple[Stance, ...]]:
    """Returns what the record chooses, and what it rules out."""
    told = [title]
    for paragraph in islice(prose_of(outline, SectionRole.DECISION), _MOST_PARAGRAPHS):
        told += (each.removeprefix("- ")[:_SENTENCE_CHARACTERS] for each in sentences(paragraph)[:_MOST_SENTENCES])
    chosen = _said(_CHOOSES, _CHOOSING_SIGNS, told)
    ruled_out = _said(_RULES_OUT, _RULING_OUT_SIGNS, told)
    decided = " ".join(told).lower()
    options = [section for section in outline.sections if section.role is SectionRole.OPTIONS]
    listing = [section for section in options if _lists_losers(section) or (chosen and _lists_all(section))]
    for section in listing[:_MOST_OPTION_SECTIONS]:
        for stance in _passed_over(outline, section, decided):
            ruled_out.setdefault(stance.subject, stance)
    not_chosen = [stance for stance in ruled_out.values() if stance.subject not in chosen]
    return tuple(chosen.values())[:_MOST_STANCES], tuple(not_chosen[:_MOST_STANCES])


def _said(phrase: re.Pattern[str], signs: tuple[str, ...], told: list[str]) -> dict[str, Stance]:
    """Returns each subject that a phrase names, with the first sentence that names it."""
    found = {}
    for sentence in reversed(told):
        if holds_any(sentence.lower(), signs):
            for match in phrase.finditer(sentence):
                if subject := _subject(match[match.lastindex or 0]):
                    found[subject] = Stance(subject, shorten(sentence, _QUOTE_CHARACTERS))
    return found


def _lists_losers(section: Section) -> bool:
    return "rejected" in section.title.lower() or "alternative" in section.title.lower()


def _lists_all(section: Section) -> bool:
    return "considered" in section.title.lower()


def _passed_over(outline: Outline, section: Section, decided: str) -> Iterator[Stance]:
    """Yields the options that a section lists, but for those that the text of the decision, `decided`, names."""
    items = [text.removeprefix("- ") for text in outline.paragraphs(section) if text.startswith("- ")]
    if _lists_losers(section):
        later = (each for each in outline.sections if each.start > section.start)
        items += (each.title for each in later if each.above[-1:] == (SectionRole.OPTIONS,))
    all_are_rejected = "reject" in section.title.lower()
    for item in items[:_MOST_STANCES]:
        subject = _subject(_REMARK.split(_OPTION_LEAD.sub("", item), maxsplit=1)[0])
        if subject and subject.count(" ") < _SUBJECT_WORDS and (all_are_rejected or subject not in decided):
            yield Stance(subject, f"{section.title}: {shorten(item, _OPTION_CHARACTERS)}")


def _subject(words: str) -> str:
    subject = words.lower().strip(" .`\"'")
    return "" if subject in _VAGUE else subject
