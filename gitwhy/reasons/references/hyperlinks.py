"""The links in a text that has not been parsed, and may be in any markup."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gitwhy.text.patterns import pattern, verbose

_URL = r"""(?P<url> https?://[^\s"'<>()\[\]]{1,500}+ )"""
_LABEL = r"\[ (?P<label> [^\[\]]{1,300}+ ) \]"
_INLINE = [
    verbose(source, re.I | re.S)
    for source in (
        rf"{_LABEL} \( [ ]? <? {_URL}",  # Markdown
        rf"""<a \s [^<>]{{0,200}}? href=["']? {_URL} [^<>]{{0,300}}+ > (?P<label> .{{1,300}}? ) </a>""",
        rf"` (?P<label> [^`<]{{1,300}}+ ) < {_URL} >`_",  # reStructuredText
        rf"{_URL} {_LABEL}",  # AsciiDoc
        r"< (?P<url> https?://[^\s<>|]{1,500}+ ) \| (?P<label> [^<>]{1,300}+ ) >",  # Slack
        # Plain text, as in `#12 (https://example.com/issues/12)`, and Jira.
        r"(?P<label> [#!] (?P<number> \d++ ) ) [\s:(<|-]{1,4} (?P<url> https?://[\w./:-]{1,200} /(?P=number) ) \b",
    )
]
_BY_NAME = verbose(rf"{_LABEL} (?! \( ) (?: \[ (?P<name> [^\[\]]{{1,100}}+ ) \] )?")
_DEFINITION = verbose(rf"^ [ ]*+ {_LABEL} :? [ ]++ <? {_URL}", re.M)
_HAS_A_URL = pattern(r"https?://")


class Hyperlink(NamedTuple):
    """A link: where it starts in the text, where the words are that a reader sees, and its address."""

    start: int
    label: range
    url: str


def hyperlinks_in(text: str) -> Iterator[Hyperlink]:
    """Yields the links to the web in Markdown, HTML, reStructuredText and AsciiDoc."""
    if not _HAS_A_URL.search(text):
        return
    for form in _INLINE:
        yield from (Hyperlink(each.start(), range(*each.span("label")), each["url"]) for each in form.finditer(text))
    defined = {each["label"].lower(): each["url"] for each in _DEFINITION.finditer(text)}
    for each in _BY_NAME.finditer(text) if defined else ():
        if url := defined.get((each["name"] or each["label"]).lower()):
            yield Hyperlink(each.start(), range(*each.span("label")), url)
