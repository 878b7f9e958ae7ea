"""Finds the status words that count in one line. A status word counts only where it opens a clause.

The patterns here read text after `fold`.
"""

from datetime import date
from typing import NamedTuple

from gitwhy.records.document import Status
from gitwhy.records.headings import fold
from gitwhy.records.status.dates import MONTH, dates_in, has_date, opening_date
from gitwhy.records.status.places import Span
from gitwhy.records.status.words import Vocabulary, Word
from gitwhy.text.patterns import pattern, verbose

_CLAUSE_CHARACTERS = 200
_SENTENCE_CHARACTERS = 400
_CHARACTERS_TO_A_DATE = 40

_UNTICKED = pattern(r"\W*(?:\[ \]|☐)")
_NOISE = verbose(r"""
    </?[a-z][^<>]{0,200}>                                       # a tag
  | (?<=\]) \([^()]{0,400}\) | https?://\S+ | %20               # a link's target
  | (?<!\w) :[a-z_]{2,30}: (?!\w)                               # :white_check_mark:
  | \[x\] | \[![a-z]+\]                                         # a ticked box, [!note]
  | \[formerly\b.* | \( (?:formerly|previously|was[ ]proposed|was[ ]draft) \b.*
""")
# What may come before a word that opens its clause, as in "Note: as of May 2024 this ADR is now".
_FILLER = verbose(rf"""(?:
    [\W\d_]
  | \b (?: {MONTH} | v\d | status | note | warning | important
         | now | currently | later | then | since | but | and | fully | formally | officially | on | as[ ]of
         | it | this | the | adr | decision | record | document | proposal
         | is | was | has[ ]been | considered | marked | as ) \b
)*+""")
_CLAUSE_END = verbose(r"[.;,:|/(&+→⇒—–] | -+> | => | [ ]-[ ] | \b(?:and|but|then|or)\b")
# What follows a word that is a statement, as in "Accepted on", and not an adjective, as in "Accepted values".
_STANDS_ALONE = verbose(r"""
    [*_`"' ]*
    (?: $ | [^\w *_`"'-] | -[ ] | -$ | \d | adr
      | (?: (?:jointly|fully|wholly|entirely|completely|together)[ ] )?
        (?: on|in|at|as[ ]of|since|by|per|via | par|por|durch|am|le|el|em|da|door|av | and|but|then|or ) \b )
""")
_PREPOSITION = verbose(r"[*_` ]* (?:with|for|after|as|from|to|under|through|behind|yet) \b")  # "Done for v2"
# Text after a word such as "Accepted" which shows that the record is not really accepted.
_DOUBT = verbose(r"""
    [*_` \])(:]* [?☐❌✗]                                                                # Accepted?
  | [\W_]*
    (?: against | not[ ]to | to[ ](?:reject|postpone|defer|drop|abandon) | elsewhere    # Decided against
      | tbc | if | once | when | unless | until | only | or | subject[ ]to              # Accepted if it scales
      | conditional\w* | provisional\w* | tentative\w* | in[ ]part | part(?:ly|ially)(?![ ]\w)
      | (?:pending|awaiting|upon|on) [ ] (?:\w+[ ]){0,2}                                # Approved pending legal review
        (?:review|approval|sign|merge|confirmation|vote|agreement|ratif)
      | for[ ](?:review|discussion|comment|consideration)
      | (?:not[ ]yet|no|false|tbd|todo|n/a|none) \W*$                                   # Approved: no
      | 대기                                                                            # 승인 대기: awaiting approval
    ) \b
  | .{0,80}? \b(?:not|never)[ ] (?:yet[ ])? (?:formally[ ])?                            # Implemented, not approved
    (?:accepted|approved|adopted|agreed|ratified) (?![\w ]{8})
  | [*_` ]* (?:\w+[ ])? (?:is|are|means?|will|would) \b                                 # Accepted means that
  | [*_ ]* (?:by|on|date) [\W_]* (?: $ | (?:tbd|todo|n/a|none|nobody|pending|yyyy)\b )  # Approved by: TBD
""")
_PARTLY = verbose(r"""
    \b (?: part(?:s|ly|ial|ially)? | sections? | portions? | aspects? | some | except | (?<!-)only | regarding ) \b | §
""")
# A blank in a form: "Superseded by: N/A", "Superseded by ADR-XXX", "Deprecated: no".
_LEFT_BLANK = verbose(r"""
    [*_ ]* (?:by|par|por|durch)\b [\W_]*
    (?: $ | (?: n/?a | none | nothing | nil | null | tbd | no | not | aucun | adr\W*(?:x+|n+) ) \b )
  | [*_ ]* : [\W_]* (?: $ | (?:n/?a|none|no|false) \b )
""")
_BEFORE_A_DATE = pattern(r"(?:[^\w]|_)*?(?:(?:on|date)\b\W*?)?(?=\w)(?!on\b|date\b)")
_BY = pattern(r"[*_ ]*by\b")
_ONLY_BY = pattern(r"\W*by\W*")
_LINK_TEXT = pattern(r"\[[^\]]*\]")
_SENTENCE_END = pattern(r"[.;][*_]* ")
_REMARK_ON_SUCCESSOR = pattern(r", (?:which|whose|where|because)\b")
_PAST = verbose(r"\W* (?: status\W* )? (?: was | were | had[ ]been ) [\W_]* $")  # "Was accepted"
# Another record, or a clause about something else, earlier in the sentence. A record that amends this one is neither.
_OTHER_SUBJECT = verbose(r"""
    (?<!amended[ ]by[ ]) (?<!amended[ ]by[ ]\[) (?: \b(?:adr|rfc)\W?\d | \[\d )
  | \b (?: which | that | whose | its | if | when | once | unless | until | will | would | may ) \b
""")


class Claim(NamedTuple):
    """A status word that counts, with its position and its date."""

    word: Word
    span: Span
    start: int
    stop: int
    """The word's columns in its line."""
    date: date | None
    preceding: str
    """The text between it and the previous claim on the line, or the start of the line."""

    @property
    def status(self) -> Status:
        """The status that is claimed."""
        return self.word.status

    @property
    def rest(self) -> str:
        """What follows the word, as it is written."""
        return self.span.text[self.stop - self.span.start :]


def claims_in(span: Span, line: str, words: Vocabulary, *, is_first_line: bool) -> list[Claim]:
    """Returns the claims in a span of `line`. Lines after the first of a status are often prose, and read strictly."""
    folded = fold(span.text)
    if _UNTICKED.match(folded):
        return []
    text, sentence_start = _without_noise(folded), _without_noise(fold(span.sentence_start))
    found: list[Claim] = []
    last_stop = 0
    for match in words.find(text):
        word, (start, stop) = words.meaning(match[0]), match.span()
        before, after = sentence_start + text[:start], text[stop:]
        opens_line = bool(_FILLER.fullmatch(before)) or (not found and _follows_a_date(before))
        may_come_later = found or word.status is Status.SUPERSEDED or (is_first_line and word.status is Status.PROPOSED)
        if not opens_line and not (may_come_later and _opens_clause(before)):
            continue
        if not opens_line and word.status.withdraws and _OTHER_SUBJECT.search(_SENTENCE_END.split(before)[-1]):
            continue
        opens_status = is_first_line and opens_line
        if word.status is Status.ACCEPTED and (_DOUBT.match(after) or (opens_status and _PAST.match(before))):
            if not opens_status:
                continue
            word = word._replace(status=Status.NONE)
        elif not _states_a_status(word, before, after, folded[stop:], opens_status):
            continue
        found.append(Claim(word, span, span.start + start, span.start + stop, None, text[last_stop:start]))
        last_stop = stop
    # In a table, the date is in another cell of the row.
    is_cell = len(found) == 1 and line.lstrip().startswith("|")
    return _with_dates(found, fold(span.date_text) or (fold(line) if is_cell else text)) if found else []


def _without_noise(folded: str) -> str:
    """Returns the text with tags, link targets, emoji codes and former statuses replaced by spaces."""
    return _NOISE.sub(lambda match: " " * len(match[0]), folded)


def _follows_a_date(before: str) -> bool:
    """Returns whether a word opens a later cell of a row such as `| 2024-01-05 | A. Author | Accepted |`."""
    return before.rstrip(" *_").endswith("|") and has_date(before)


def _opens_clause(before: str) -> bool:
    return bool(_FILLER.fullmatch(_CLAUSE_END.split(before[-_CLAUSE_CHARACTERS:])[-1]))


def _states_a_status(word: Word, before: str, after: str, after_with_links: str, opens_status: bool) -> bool:
    """Returns whether a word that opens a clause states a status."""
    # As the whole status, "Superseded by:" leads into a list. Under another status it is a blank in a form.
    is_blank = _LEFT_BLANK.match(after_with_links) and not (opens_status and _ONLY_BY.fullmatch(after_with_links))
    if word.status.withdraws and (is_blank or _is_partial(before, after)):
        return False
    if opens_status:
        # "Active discussion" accepts nothing.
        may_be_an_adjective = word.progress and word.status is Status.ACCEPTED
        return not may_be_an_adjective or bool(_STANDS_ALONE.match(after) or _PREPOSITION.match(after))
    # "Proposed by Ann" under "Accepted" gives credit; with a date it is a step in a history.
    if _BY.match(after) and not word.status.withdraws and not has_date(before + after):
        return False
    # "Accepted (proposed 2024-01-01)" only recalls the past.
    if word.status is Status.PROPOSED and before.endswith("(") and has_date(after[:_CHARACTERS_TO_A_DATE]):
        return False
    return bool(_STANDS_ALONE.match(after))


def _is_partial(before: str, after: str) -> bool:
    """Returns whether a word's sentence speaks of only a part of the record."""
    # Link texts are other records' titles, whose words say nothing about this one.
    rest = _SENTENCE_END.split(_LINK_TEXT.sub("", after[:_SENTENCE_CHARACTERS]))[0]
    rest = _REMARK_ON_SUCCESSOR.split(rest)[0]
    return bool(_PARTLY.search(_SENTENCE_END.split(before)[-1]) or _PARTLY.search(rest))


def _with_dates(claims: list[Claim], text: str) -> list[Claim]:
    """Returns the claims, each with its date where it is clear which that is."""
    dates = dates_in(text)
    if len(dates) == len(claims):
        return [claim._replace(date=when) for claim, when in zip(claims, dates, strict=True)]
    if dates and len({claim.status for claim in claims}) == 1:
        return [claim._replace(date=dates[0]) for claim in claims]
    return [claim._replace(date=_date_after(claim)) for claim in claims] if dates else claims


def _date_after(claim: Claim) -> date | None:
    """Returns the date that directly follows a claim's word, as in "Proposed on 2024-01-05"."""
    rest = fold(claim.rest[:_CHARACTERS_TO_A_DATE])
    gap = _BEFORE_A_DATE.match(rest)
    return opening_date(rest[gap.end() :]) if gap else None
