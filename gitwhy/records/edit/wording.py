"""Writes a new status over an old one, in the same language, letter case and markup."""

import posixpath
from typing import NamedTuple
from urllib.parse import quote

from gitwhy.records.document import Status
from gitwhy.records.edit.editor import Editor, Splice
from gitwhy.records.headings import fold
from gitwhy.records.markup import Syntax
from gitwhy.records.naming import name_of_record
from gitwhy.records.references import references_in
from gitwhy.records.status.claims import Claim
from gitwhy.records.status.places import Span
from gitwhy.records.status.words import ENGLISH, Vocabulary, word_for
from gitwhy.text.filenames import folder_of
from gitwhy.text.patterns import pattern, verbose

_LONGEST_ACRONYM = 3  # "WIP" and "RFC" don't show that a record writes its status in capitals.
_EMOJI = {Status.ACCEPTED: "✅", Status.PROPOSED: "🤔", Status.REJECTED: "❌"}
_RETIRED_EMOJI = "⌛"
_LINK_FORMS = {
    Syntax.MARKDOWN: "[{name}]({target})",
    Syntax.ASCIIDOC: "link:{target}[{name}]",
    Syntax.RST: "`{name} <{target}>`_",
}

_ONE_WORD_ONLY = pattern(r"(?i)/badge/|<\s*(?:adr-?)?status[\w-]*\s")  # A badge, or a site's own element.
_EMOJI_AT_END = pattern("([\u231a-\u27bf\U0001f300-\U0001faff]\ufe0f?)[ *_]*$")
_NAMES_SOMEONE = pattern(r" (?:by|in favou?r)\b")
_CELL_PADDING = pattern(r" +(?= \|)")
_OPENING_MARKS = pattern(r"(?:[\s>|]|[-+*] |[*_\"'])*")
_LAST_CELL = pattern(r"\|[^|]*\|\s*$")
_CLOSING_TAGS = pattern(r"(?:</\w+>\s*)+$")
_BETWEEN_CHOICES = pattern(r"[|/]| or ")
_IN_BRACKETS = pattern(r"\W*[{<\[].*[}>\]]\W*")
# What a template's list of choices holds beside status words: "{proposed | … | superseded by ADR-0123}".
_TEMPLATE_WORDS = verbose(r"\b(?: status | or | by | adr | e\.g | x+ | n{3,} | \d+ | example | md | link )\b | [\W_]")


class StatusChange(NamedTuple):
    """The status that a record is to get, and the path of the record that replaces it, if one does."""

    editor: Editor
    path: str
    status: Status
    successor: str | None
    words: Vocabulary


def new_wording(change: StatusChange, line: int | None = None) -> str:
    """Returns the status to write where there is no old word to imitate. `line` is None for a new section."""
    word = word_for(change.status, ENGLISH)
    in_front_matter = line is not None and line < change.editor.outline.front.stop
    return _with_successor(change, word if in_front_matter else word.capitalize(), ENGLISH, line)


def wording_like(change: StatusChange, claim: Claim) -> str:
    """Returns the status in the language and letter case of the word that it follows or replaces."""
    old = change.editor.outline.source[claim.span.line][claim.start : claim.stop]
    word = word_for(change.status, claim.word.language)
    if old.isupper() and len(old) > _LONGEST_ACRONYM:
        word = word.upper()
    elif old[:1].isupper():
        word = word.capitalize()
    return _with_successor(change, word, claim.word.language, claim.span.line)


def replace_word(change: StatusChange, claim: Claim, *, keep: bool = False) -> Splice:
    """Returns the splice that replaces a claim's word. With `keep`, or before "by X", it stays as "formerly"."""
    at, outline = claim.span.line, change.editor.outline
    new = wording_like(change, claim)
    has_successors = claim.status.withdraws and references_in(claim.rest)
    stop = _value_stop(claim.span, claim.stop)
    # "Approved by Ann" must not become "Deprecated by Ann".
    if keep or has_successors or _NAMES_SOMEONE.match(claim.rest):
        return Splice(at, claim.start, stop, f"{new} (formerly {outline.source[at][claim.start : stop]})")
    # A reStructuredText grid table is broken unless its cell keeps its width.
    if outline.syntax is Syntax.RST and (padding := _CELL_PADDING.match(outline.source[at], claim.stop)):
        return Splice(at, claim.start, padding.end(), new.ljust(padding.end() - claim.start))
    return Splice(at, claim.start, claim.stop, new)


def replace_emoji(change: StatusChange, claim: Claim) -> list[Splice]:
    """Returns the splice, if one is needed, that keeps "❌ Rejected" from becoming "❌ Accepted"."""
    emoji = _EMOJI_AT_END.search(claim.span.text[: claim.start - claim.span.start])
    if not emoji:
        return []
    start, stop = (claim.span.start + column for column in emoji.span(1))
    return [Splice(claim.span.line, start, stop, _EMOJI.get(change.status, _RETIRED_EMOJI))]


def replace_value(change: StatusChange, span: Span) -> Splice:
    """Returns the splice that replaces a whole value. What someone wrote is kept; a template's blank is not."""
    marks = _OPENING_MARKS.match(span.text)
    start = span.start + (marks.end() if marks else 0)
    stop = _value_stop(span, start)
    old = change.editor.outline.source[span.line][start:stop]
    new = new_wording(change, span.line)
    return Splice(span.line, start, stop, new if is_blank(change, old) else f"{new} (formerly {old})")


def is_blank(change: StatusChange, value: str) -> bool:
    """Returns whether a value is a template's placeholder: no words, `{status}`, or a list of statuses."""
    rest, choices = fold(value), 0
    for word in list(change.words.find(rest)):
        rest, choices = rest[: word.start()] + " " * len(word[0]) + rest[word.end() :], choices + 1
    if _IN_BRACKETS.fullmatch(value) and choices != 1:
        return not _TEMPLATE_WORDS.sub("", rest)
    is_a_list = choices > 1 and bool(_BETWEEN_CHOICES.search(rest))
    return (is_a_list or not choices) and not any(map(str.isalnum, rest.replace(" or ", " ")))


def mark_as_former(claim: Claim) -> list[Splice]:
    """Returns the splices that put a claim and the rest of its line inside "(formerly …)"."""
    stop = _value_stop(claim.span, claim.stop)
    return [Splice(claim.span.line, claim.start, claim.start, "(formerly "), Splice(claim.span.line, stop, stop, ")")]


def _value_stop(span: Span, least: int) -> int:
    """Returns the column where a value ends, before any closing quote, emphasis or cell."""
    value = _CLOSING_TAGS.sub("", _LAST_CELL.sub("", span.text)).rstrip(" \t*_\"'|")
    return max(least, span.start + len(value))


def link_to(record: str, source: str, syntax: Syntax) -> str:
    """Returns a link to one record, as it is written in the record `source`."""
    return _LINK_FORMS[syntax].format(name=name_of_record(record), target=_target(record, source))


def _target(record: str, source: str) -> str:
    return quote(posixpath.relpath(f"/{record}", f"/{folder_of(source)}"))


def _with_successor(change: StatusChange, word: str, language: int, line: int | None) -> str:
    outline = change.editor.outline
    if not change.successor or (line is not None and _ONE_WORD_ONLY.search(outline.source[line])):
        return word
    in_front_matter = line is not None and line < outline.front.stop
    link = (
        _target(change.successor, change.path)
        if in_front_matter
        else link_to(change.successor, change.path, outline.syntax)
    )
    return f"{word} by {link}" if language == ENGLISH else f"{word} {link}"
