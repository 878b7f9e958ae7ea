"""What one line of a status says. A status word counts only where it opens a clause."""

import re
from datetime import date
from typing import NamedTuple

from gitwhy.records.document import Status
from gitwhy.records.status.places import Span
from gitwhy.records.status.words import Vocabulary, Word
from gitwhy.records.vocabulary import fold
from gitwhy.text.patterns import pattern

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?:{'|'.join(_MONTHS)})[a-z]*"
_DATE = pattern(
    r"(?P<y1>\d{4})[-/.](?P<m1>\d\d?)[-/.](?P<d1>\d\d?)|(?P<d2>\d\d?)(?P<mark>[-/.])(?P<m2>\d\d?)[-/.](?P<y2>\d{4})"
    rf"|(?P<d3>\d\d?)(?:st|nd|rd|th)?[ -](?P<m3>{_MONTH})[ ,-]+(?P<y3>\d{{4}})"
    rf"|(?P<m4>{_MONTH})\.? (?P<d4>\d\d?)(?:st|nd|rd|th)?,? (?P<y4>\d{{4}})"
)
_INVISIBLE = pattern(
    r"</?[a-z][^<>]{0,200}>|(?<=\])\([^()]{0,400}\)|https?://\S+|(?<!\w):[a-z_]{2,30}:(?!\w)|\[x\]|\[![a-z]+\]|%20"
    r"|\((?:formerly|previously|was proposed|was draft)\b.*"
)
_FILLER = pattern(
    rf"(?:[\W\d_]|\b(?:{_MONTH}|v\d|status|note|warning|important|now|currently|later|then|since|but|and|fully|formally|officially"
    r"|on|as of|it|this|the|adr|decision|record|document|proposal|is|was|has been|considered|marked|as)\b)*+"
)
_CLAUSE_END = pattern(r"[.;,:|/(&+→⇒—–]|-+>|=>| - |\b(?:and|but|then|or)\b")
_STANDS_ALONE = pattern(
    r"[*_`\"' ]*(?:$|[^\w *_`\"'-]|- |-$|\d|(?:on|in|at|as of|since|by|per|via|par|por|durch|am|le|el|em|da|door"
    r"|av|and|but|then|or)\b|adr)"
)
_GOES_ON = pattern(r"[*_` ]*(?:with|for|after|as|from|to|under|through|behind|yet)\b")
_DOUBT = pattern(
    r"[*_` \])(:]*[?☐❌✗]|[\W_]*(?:against|not to|to (?:reject|postpone|defer|drop|abandon)|elsewhere|tbc|if|once"
    r"|when|unless|until|only|or|subject to|conditional\w*|provisional\w*|tentative\w*|in part|part(?:ly|ially)(?! \w)"
    r"|(?:pending|awaiting|upon|on) (?:\w+ ){0,2}(?:review|approval|sign|merge|confirmation|vote|agreement|ratif)"
    r"|for (?:review|discussion|comment|consideration)|(?:not yet|no|false|tbd|todo|n/a|none)\W*$|대기)\b"
    r"|.{0,80}?\b(?:not|never) (?:yet )?(?:formally )?(?:accepted|approved|adopted|agreed|ratified)(?![\w ]{8})"
    r"|[*_` ]*(?:\w+ )?(?:is|are|means?|will|would)\b|[*_ ]*(?:by|on|date)[\W_]*(?:$|(?:tbd|todo|n/a|none|nobody"
    r"|pending|yyyy)\b)"
)
_PARTLY = pattern(r"\b(?:part(?:s|ly|ial|ially)?|in part|sections?|portions?|aspects?|some|except|only|regarding)\b|§")
_NOBODY = pattern(
    r"[*_ ]*(?:by|par|por|durch)\b[\W_]*(?:$|(?:n/?a|none|nothing|nil|null|tbd|no|not|aucun|adr\W*(?:x+|n+))\b)"
    r"|[*_ ]*:[\W_]*(?:$|(?:n/?a|none|no|false)\b)"
)
_BY = pattern(r"[*_ ]*by\b")


class Claim(NamedTuple):
    word: Word
    span: Span
    start: int
    stop: int
    """The word's columns in its line."""
    date: date | None
    lead: str
    """What stands between it and the claim before it on the line."""

    @property
    def status(self) -> Status:
        return self.word.status

    @property
    def rest(self) -> str:
        return self.span.text[self.stop - self.span.start :]


def claims_in(span: Span, line: str, words: Vocabulary, *, opens: bool) -> list[Claim]:
    """`opens` is set for the first line of a status; later lines are often prose, and are read more strictly."""
    folded = fold(span.text)
    if re.match(r"\W*\[ \]|\W*☐", folded):
        return []
    text = _INVISIBLE.sub(lambda match: " " * len(match[0]), folded)
    found: list[Claim] = []
    last = 0
    for match in words.find(text):
        word = words.meaning(match[0])
        before, after = text[: match.start()], text[match.end() :]
        clause = _CLAUSE_END.split(before[-200:])[-1]
        first = bool(_FILLER.fullmatch(before)) or (not found and _follows_a_date(before))
        if not (
            first
            or (
                _FILLER.fullmatch(clause)
                and (found or word.status is Status.SUPERSEDED or (opens and word.status is Status.PROPOSED))
            )
        ):
            continue
        if word.status is Status.ACCEPTED and _DOUBT.match(after):
            word = word._replace(status=Status.NONE) if opens and first else word
            if word.status is Status.ACCEPTED:
                continue
        elif not _counts(word, before, after, folded[match.end() :], leading=opens and first):
            continue
        found.append(
            Claim(word, span, span.start + match.start(), span.start + match.end(), None, text[last : match.start()])
        )
        last = match.end()
    return _dated(found, text if len(found) > 1 else fold(line) if line.lstrip().startswith("|") else text)


def _follows_a_date(before: str) -> bool:
    """As in the history row `| 2024-01-05 | A. Author | Accepted |`."""
    return bool(_DATE.search(before)) and before.rstrip(" *_").endswith("|")


def _counts(word: Word, before: str, after: str, written_after: str, leading: bool) -> bool:
    # As the whole status, "Superseded by:" leads into a list. Under another status it is a blank in a form.
    blank = _NOBODY.match(written_after) and not (leading and re.fullmatch(r"\W*by\W*", written_after))
    if word.status.withdraws and (blank or _is_partial(before, after)):
        return False
    if leading:
        return not (word.progress and word.status is Status.ACCEPTED) or bool(
            _STANDS_ALONE.match(after) or _GOES_ON.match(after)
        )
    # "Proposed by Ann" under "Accepted" gives credit; with a date it is a step in a history.
    if _BY.match(after) and not word.status.withdraws and not _DATE.search(before + after):
        return False
    # So does "Accepted (proposed 2024-01-01)".
    if word.status is Status.PROPOSED and before.endswith("(") and _DATE.search(after[:40]):
        return False
    return bool(_STANDS_ALONE.match(after))


def _is_partial(before: str, after: str) -> bool:
    """Link texts are other records' titles, whose words say nothing about this one."""
    sentence = re.split(r"[.;] ", re.sub(r"\[[^\]]*\]", "", after[:400]))[0]
    return bool(_PARTLY.search(re.split(r"[.;] ", before)[-1]) or _PARTLY.search(sentence))


def _dated(claims: list[Claim], text: str) -> list[Claim]:
    dates = [_date_of(match) for match in _DATE.finditer(text)]
    if len(dates) == len(claims):
        return [claim._replace(date=when) for claim, when in zip(claims, dates, strict=True)]
    agree = len({claim.status for claim in claims}) == 1
    return [claim._replace(date=dates[0]) for claim in claims] if dates and agree else claims


def _date_of(match: re.Match[str]) -> date | None:
    """None for 01/02/2024, which can be read two ways."""
    parts = {name[0]: value for name, value in match.groupdict().items() if value and name != "mark"}
    day = int(parts["d"])
    month = int(parts["m"]) if parts["m"].isdigit() else _MONTHS.index(parts["m"][:3]) + 1
    if match["mark"] and match["mark"] != ".":
        if day != month and max(day, month) <= 12:
            return None
        day, month = max(day, month), min(day, month)
    try:
        return date(int(parts["y"]), month, day)
    except ValueError:
        return None
