"""Parses references to other records: links, file names and numbers."""

import re
from urllib.parse import unquote

from gitwhy.records.document import RecordReference
from gitwhy.text.filenames import is_document
from gitwhy.text.patterns import pattern, verbose

MOST_REFERENCES = 50
_READ_CHARACTERS = 1500

_REFERENCE = verbose(
    r"""
    \[ (?P<text>[^\[\]]{0,300}+) \]                                       # [text](target), [text][label]
    (?: \( <? (?P<target>[^()\s<>]{1,500}+) [^()]{0,200}+ \) | \[[^\[\]]{0,50}\] )
  | (?:xref|link): (?P<adoc>[^\s\[]{1,300}+) \[[^\]]{0,300}+\]            # xref:target[text]
  | :(?:doc|ref):` (?:[^`<]{0,300}<)? (?P<role>[^`<>]{1,300}) >?`         # :doc:`target`
  | ` (?P<label>[^`<]{1,300}) [ ]<(?P<url>[^`>]{1,500})>`_+               # `label <url>`_
  | (?<![\w./-])
    (?P<name> [\w./-]{1,200} \.(?:md|rst|adoc)                            # ../0003-x.md
      | (?:[a-z]{2,8}-)? \d{3,8} (?:-\d\d-\d\d)? -[a-z][\w-]{1,200}       # 0003-use-x, 2024-01-05-use-x
      | (?!adr|task|issue|bug) (?-i:[A-Z]{2,8}) -\d{3,4}                                 # ARCH-003
    ) \b
  | \b (?P<kind>adr|decision|record) [-_ #:]{0,3} (?P<number>\d{1,6}) (?!\d|[-./]\d)      # ADR 3
    """,
    re.I,
)
_BARE_NUMBER = verbose(r"""
    (?: [\W_] | \b(?:by|and|par|por|durch)\b ){0,12}?
    (?<![#\d]) (\d{1,6})                               # "by 3", but not the issue in "by #3",
    (?! \w | [-./]\d | [ ][a-z]{2,}+(?<![ ]and) )      # nor a date, a version or "3 services"
""")
# What may come between a verb and a reference, or between two references.
_FILLER = pattern(r"(?:[\W_]|\b(?:and|by|the|both|adrs?|earlier|previous|decision|in)\b)*+", re.I)
_LEAD_IN = verbose(r"""
    ^[\W_]{0,8} (?: par|por|durch|door|da|av | (?:on[ ])?\d{4}-\d\d-\d\d ) \b     # "by" in other languages, or a date
  | ^[ ] (?: jointly | fully | wholly | entirely | completely | together | in[ ]full ) (?=[ ]by)
  | ^[ ]\([^()]{1,80}\) (?=[ ]by)                                                 # a remark before "by"
""")
_OPENING_NUMBER = pattern(r"[\W_]*(?:adr[-_ #]*)?(\d{1,6})(?!\d|[-./]\d)", re.I)  # "3. Use X", "ADR-3"


def references_in(text: str) -> list[RecordReference]:
    """Returns the records that `text` opens with, as in " by [3. X](0003-x.md) and ADR 4"."""
    return split_references(text)[0]


def split_references(text: str) -> tuple[list[RecordReference], str]:
    """Returns the references that `text` opens with, and what follows them."""
    found: list[RecordReference] = []
    text = _LEAD_IN.sub("", text[:_READ_CHARACTERS])
    while len(found) < MOST_REFERENCES:
        match = _REFERENCE.search(text)
        if match and _FILLER.fullmatch(text[: match.start()]):
            reference = _reference(match)
        elif match := _BARE_NUMBER.match(text):
            reference = RecordReference(number=int(match[1]))
        else:
            break
        if reference.target or reference.number is not None:
            found.append(reference)
        text = text[match.end() :]
    return found, text


def link_targets(text: str) -> list[str]:
    """Returns the target of each Markdown link in `text`, without its fragment."""
    return [_target(match) for match in _REFERENCE.finditer(text) if match["target"]]


def _target(match: re.Match[str]) -> str:
    written = match["target"] or match["adoc"] or match["role"] or match["url"] or match["name"] or ""
    return unquote(written).partition("#")[0].partition("?")[0]


def _reference(match: re.Match[str]) -> RecordReference:
    target = _target(match)
    if "://" in target and not is_document(target):
        return RecordReference()
    number = _OPENING_NUMBER.match(match["number"] or match["text"] or match["label"] or "")
    says_adr = (match["kind"] or match["text"] or match["label"] or "").lower().startswith("adr")
    return RecordReference(target, int(number[1]) if number else None, says_adr=says_adr)
