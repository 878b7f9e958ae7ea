"""The issues, pull requests, advisories and tickets that a text names."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from gitwhy.reasons.references.colours import colours_named_in
from gitwhy.reasons.references.hyperlinks import hyperlinks_in
from gitwhy.reasons.references.trackers import tickets_in
from gitwhy.settings import Tracker
from gitwhy.text.patterns import pattern, verbose


class Form(Enum):
    """What sort of thing is named."""

    NUMBER = auto()
    """`#12`, which on most sites may be an issue or a pull request."""
    REQUEST = auto()
    ADVISORY = auto()
    TICKET = auto()
    LINK = auto()
    """A page of some other tracker."""
    REVIEW = auto()
    """The page on which a commit was reviewed, as a trailer gives it."""


class Mention(NamedTuple):
    """One naming of something, as the text has it."""

    form: Form
    name: str
    """`#12`, `!34`, `CVE-2018-18074`, `PROJ-7`, or a link without its scheme."""
    project: str = ""
    url: str | None = None
    closes: bool = False
    """Whether it follows a word such as "fixes"."""

    @property
    def is_plain_number(self) -> bool:
        """Whether it is a number that names no project, and so belongs to the one in which it was written."""
        return self.form in (Form.NUMBER, Form.REQUEST) and not self.project

    def is_in(self, project: str) -> bool:
        """Whether it is of this project, when it was written there."""
        return self.project.lower() in ("", project.lower())


_NUMBER = r"[1-9]\d{0,6}"
_SITE = r"https?://[\w.-]+(?::\d+)?"
_PROJECT = r"[\w.-]{1,100}(?:/[\w.-]{1,100}){1,4}?"
_KEY = r"[A-Z][A-Z0-9]{1,14}-[1-9]\d{0,6}"
_TRAILER = verbose(
    r"""
    ^ [ ]*+ (?: (?P<review> reviewed | review | differential | pr | pull | merge )
              | link | bug(?:link)? | closes | fixes | resolves | issue | ticket | task | discussion | refs? | related )
    (?: [ -] (?: on | at | to | url | link | revision | request ) )?
    : \s{0,9}+ (?: < | \[ [^\]\n]{1,40} \] \( )?                         # the address may be a Markdown link's
    (?P<url> https?://[\w.-]++ (?: :\d++ )? [/?] [^\s<>()"]{1,300}? ) [>)]? (?: [ ]?\. | [ ]\[\d+\] )? [ \r]* $
    """,
    re.I | re.M,
)
_MENTION = verbose(
    rf"""
    (?<![\w&]) (?:
      (?P<advisory> (?i: CVE-\d{{4}}-\d{{4,7}} | GHSA(?:-[a-z0-9]{{4}}){{3}} ) | (?:RUSTSEC|PYSEC)-\d{{4}}-\d+ )
    | (?P<page> {_SITE} / (?P<page_project> {_PROJECT} ) (?:/-)?          # https://github.com/psf/requests/pull/12
        / (?P<page_kind> issues | pulls? | pull-requests | merge_requests ) / (?P<page_number> {_NUMBER} ) )
    | (?P<ticket_page> {_SITE} [\w/.-]{{0,100}} /(?:browse|issue)/ (?P<ticket_key> {_KEY} ) )
    | (?P<link> {_SITE} (?: /[\w/.-]{{0,100}} )?                          # https://bugs.python.org/issue123
        (?: /(?:issues?|bugs?|tickets?)/? | (?:bug|view|detail|bugreport)(?:\.cgi|\.php)?\?(?:id|bug)= ) \d+
      | https?://(?:bugs\.[\w.-]+|crbug\.com)/\d+ )
    | {_SITE} (?: (?!CVE-|GHSA-) [^\s)\]>] )*                             # any other link, so that its #12 is no issue
    | (?: (?<![/.-]) | (?<=\w[/-]) (?=\#) )                               # also the second of #1/#2, and fix/#3
        (?P<project> {_PROJECT} )? (?P<sign> [#!] ) (?P<number> {_NUMBER} )   # #12, psf/requests#12, !34
    | (?i: gh- | (?:issue|bug|pr|gh|fix(?:es)?|closes)\# | (?:issue|pr)[ ] ) (?P<worded> {_NUMBER} )
    | (?<![.-]) (?P<ticket> {_KEY} | bpo-\d+ )
    ) (?! \w | \.\d | [ ]+0x )                                            # not 1.5, nor a backtrace's `#1 0x7f03`
    """,
    re.A,
)
_CLOSING = pattern(r"(?i)\b(?:fix(?:e[sd]|ing)?|close[sd]?|resolve[sd]?|bug)\b(?: (?:for|issue|bug))*[: (\[]*$")
_COUNTING = pattern(
    r"(?i)\b(?:step|case|item|option|point|attempt|try|take|part|round|rule|line|argument|parameter|pkcs|thread"
    r"|frame|commit message|test|example|patch) $"
)
_BEFORE_A_TICKET = pattern(
    r"(?im)(?:^|[\[(/]|\b(?:fix(?:e[sd])?|close[sd]?|resolve[sd]?|see|refs?|issue|ticket|jira|bug)\b:? |: )\Z"
)
_STANDARDS = """ADR AES AGPL ANSI ARM AVX BCP BSD CC CESU CP CRC CVE CWE DES ECMA EIP ERC ES FIPS GCC GHSA GMT GPL HMAC
HTTP IBM ID IEC IEEE ISO JEP JSR KOI8 LATIN LGPL LLVM MD MPEG MPL NIST OS PEP PKCS RFC RIPEMD RSA SHA SHA1 SHA2 SHA3
SHA256 SHA512 SSL TLS UCS UTC UTF WIN WINDOWS WTF X86"""
_NOT_PROJECT_KEYS = frozenset(_STANDARDS.split())
# `PROJ-1234` is a ticket anywhere. `PROJ-7` is one only where tickets are put.
_PLAINLY_A_TICKET = pattern(r"[A-Za-z]{3,}-\d{3,}")
_LOOK_BEHIND = 30


def mentions_in(text: str, trackers: Sequence[Tracker] = ()) -> Iterator[Mention]:
    """Yields what the text names, in its order and with any repeats. A team's own `trackers` are recognised too."""
    links = {position: link for link in hyperlinks_in(text) for position in link.label}
    colours = colours_named_in(text) if "#" in text else set()
    for start, found in _named_in(text, trackers):
        link = links.get(start)
        mention = _as_linked(found, link.url) if link else found
        if mention and (link or mention.name not in colours):
            yield mention._replace(closes=bool(_CLOSING.search(_before(text, link.start if link else start))))


def _named_in(text: str, trackers: Sequence[Tracker]) -> Iterator[tuple[int, Mention]]:
    """Yields each mention with its position. Where two overlap the earlier one counts, and else a team's own."""
    found: list[tuple[int, int, Mention | None]] = [
        (start, stop, Mention(Form.TICKET, text[start:stop], url=url))
        for start, stop, url in tickets_in(text, trackers)
    ]
    found += ((*trailer.span("url"), _trailer_mention(trailer)) for trailer in _TRAILER.finditer(text))
    found += ((*each.span(), _mention_of(each, _before(text, each.start()))) for each in _MENTION.finditer(text))
    reached = 0
    for start, stop, mention in sorted(found, key=lambda each: each[0]):
        if start >= reached:
            reached = stop
            if mention:
                yield start, mention


def _before(text: str, position: int) -> str:
    return text[max(0, position - _LOOK_BEHIND) : position]


def _at_address(url: str) -> Mention | None:
    """Returns what an address is the page of, if it has a form that is known."""
    return next(filter(None, (_mention_of(each, "") for each in _MENTION.finditer(url))), None)


def _trailer_mention(trailer: re.Match[str]) -> Mention:
    url = trailer["url"]
    return _at_address(url) or Mention(
        Form.REVIEW if trailer["review"] else Form.LINK, url.partition("://")[2], url=url
    )


def _as_linked(mention: Mention, url: str) -> Mention | None:
    """The `#12` in a link's words is whatever the link leads to, which need not be this project's number 12."""
    if mention.form is Form.ADVISORY or (mention.url and mention.form is not Form.TICKET):
        return mention
    if target := _at_address(url):
        return target
    if not re.search(rf"(?<!\d){re.escape(mention.name.lstrip('#!'))}(?!\d)", url):
        return mention if mention.form is Form.TICKET else None
    if mention.form is Form.TICKET:
        return mention._replace(url=url)
    return Mention(Form.LINK, url.partition("://")[2], url=url)


def _mention_of(match: re.Match[str], before: str) -> Mention | None:
    if advisory := match["advisory"]:
        scheme, _, rest = advisory.partition("-")
        return Mention(Form.ADVISORY, f"{scheme.upper()}-{rest.lower()}")
    if match["page"]:
        sign = "!" if match["page_kind"] == "merge_requests" else "#"
        return Mention(Form.NUMBER, sign + match["page_number"], match["page_project"], match["page"])
    if match["ticket_page"]:
        return Mention(Form.TICKET, match["ticket_key"], url=match["ticket_page"])
    if link := match["link"]:
        return Mention(Form.LINK, link.partition("://")[2], url=link)
    if match["number"] and not _COUNTING.search(before):
        is_request = match["sign"] == "!" or before.lower().endswith("pull request ")
        return Mention(
            Form.REQUEST if is_request else Form.NUMBER, match["sign"] + match["number"], match["project"] or ""
        )
    if match["worded"]:
        return Mention(Form.NUMBER, "#" + match["worded"])
    if match["ticket"] and _is_ticket(match["ticket"], before):
        return Mention(Form.TICKET, match["ticket"])
    return None


def _is_ticket(key: str, before: str) -> bool:
    if key.partition("-")[0] in _NOT_PROJECT_KEYS:
        return False
    return bool(_PLAINLY_A_TICKET.fullmatch(key) or _BEFORE_A_TICKET.search(before))
