"""What a record chooses and what it rules out, as in "We will use Postgres instead of MySQL"."""

import re
from collections.abc import Iterator
from itertools import islice

from gitwhy.records.document import Stance
from gitwhy.records.excerpts import prose_of
from gitwhy.records.headings import SectionRole
from gitwhy.records.outline import Outline, Section
from gitwhy.text.patterns import pattern, verbose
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

_VAGUE = frozenset(
    ("it", "this", "that", "them", "these", "one", "option", "following", "both", "nothing", "do nothing")
)
_OPTION_LEAD = pattern(r"^(?:option \w+[:.] |use )", re.I)  # "Option A: Redis", "Use Redis"
_REMARK = pattern(r": | [-—–(]|[,.] ")  # "Redis: too costly", "Redis (too costly)"


def stances(outline: Outline, title: str) -> tuple[tuple[Stance, ...], tuple[Stance, ...]]:
    """Returns what the record chooses, and what it rules out."""
    statements = [title]
    for paragraph in islice(prose_of(outline, SectionRole.DECISION), _MOST_PARAGRAPHS):
        parts = sentences(paragraph)[:_MOST_SENTENCES]
        statements += (each.removeprefix("- ")[:_SENTENCE_CHARACTERS] for each in parts)
    chosen = _stances_in(statements, _CHOOSES)
    ruled_out = _stances_in(statements, _RULES_OUT)
    decided = " ".join(statements).lower()
    options = [section for section in outline.sections if section.role is SectionRole.OPTIONS]
    listing = [each for each in options if _lists_rejected(each) or (chosen and "considered" in each.title.lower())]
    for section in listing[:_MOST_OPTION_SECTIONS]:
        for stance in _rejected_options(outline, section, decided):
            ruled_out.setdefault(stance.subject, stance)
    not_chosen = [stance for stance in ruled_out.values() if stance.subject not in chosen]
    return tuple(chosen.values())[:_MOST_STANCES], tuple(not_chosen[:_MOST_STANCES])


def _stances_in(statements: list[str], phrase: re.Pattern[str]) -> dict[str, Stance]:
    """Returns each subject that a phrase names, with the first sentence that names it."""
    return {
        subject: Stance(subject, shorten(sentence, _QUOTE_CHARACTERS))
        for sentence in reversed(statements)
        for match in phrase.finditer(sentence)
        if (subject := _subject(match[match.lastindex or 0]))
    }


def _lists_rejected(section: Section) -> bool:
    return "rejected" in section.title.lower() or "alternative" in section.title.lower()


def _rejected_options(outline: Outline, section: Section, decided: str) -> Iterator[Stance]:
    """Yields the options that a section lists, except those that are named in `decided`, the text of the decision."""
    items = [text.removeprefix("- ") for text in outline.paragraphs(section) if text.startswith("- ")]
    if _lists_rejected(section):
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
