"""Splits what people write into blocks of prose: docs in any markup, changelogs, comments and commit messages.

A whole repository goes through this, so it looks at each line once and uses no parser.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gitwhy.text.patterns import pattern, verbose

NOT_PROSE = "{}"
"""Stands for a line that is left out. The paragraphs before and after it are not joined."""

_LINE = verbose(
    r"""[ \t]*+ (?:
      (?P<fence> ``` | ~~~[^~]*$ | \.{4}$ )
    | (?P<rule> (?P<sign>[-=~^+*\#_]) (?P=sign){2,}+ [ ]*$ | \.{5,}$ )
    | (?P<heading> \#{1,6}[ ] | ={1,6}[ ] )
    | (?P<skipped> [-*][ ]\[[ xX]\] | [|$] | >>> | \{\}$ | <!--                # a checkbox, a table, a command
        | \[[^\]]{1,100}\]:[ ] | @(?:param|returns?|throws|type)\b            # a link's address, a field
        | @(?:author|since|version|see)[ ] | :(?:param|returns?|raises|r?type)\b | :[\w-]+:(?:[ ]|$) )
    | (?P<directive> \.\.[ ] (?: [\w-]+:: [ ]? (?:\d[\w.]*)? )? )
    | (?P<opening> </?[pP]> | \+$ | >[ ]?\[![A-Z]+\]\\?                       # of a paragraph, or of a note
        | (?:!!!|:::) [ ]? [a-z]*+ (?:[ ]"[^"]*+")? [ ]*+ $ )
    | (?P<item> (?: [-*+•o.] | \*\* | \d{1,3}[.)] ) [ ]+ )
    | (?P<quote> >[ ]? )
    )""",
)
_ADMONITION = pattern(r"note|warning|versionchanged|deprecated|important|admonition|caution")
# A bracket counts only directly after a word. The signs come first, so that a search skips to them.
_SIGNS_OF_CODE = pattern(r"[;{}=<>|\\(\[](?<!\W[(\[])(?<!^[(\[])")
_INLINE_CODE_OR_ADDRESS = pattern(r"`[^`]{0,200}`|https?://\S+")
_TAG = pattern(r" ?</?\w+(?: \w+=[^<>]{0,300})?/?>")
_WORDS_PER_SIGN = 4
_BLOCK_CHARACTERS = 1000
_PARAGRAPH_LINES = 40
_LONGEST_LINE = 3000
_LONGEST_HEADING = 200


class ProseBlock(NamedTuple):
    """Paragraphs that belong together, each on one line of `text`, and the lines that they take up in their source."""

    text: str
    line: int
    end: int
    headings: tuple[str, ...]
    """The first heading of the source, and the few that came last before the block."""


class _Paragraph(NamedTuple):
    lines: list[str]
    line: int
    kind: str | None


def blocks_of(lines: Iterable[str], first_line: int = 1) -> list[ProseBlock]:
    """Returns the prose among some lines. A list item starts a block, unless a sentence leads into the list."""
    blocks: list[ProseBlock] = []
    headings: tuple[str, ...] = ()
    is_open = is_in_led_list = False
    for parts, line, kind in _paragraphs(lines, first_line):
        text, end = " ".join(" ".join(parts).split()), line + len(parts) - 1
        if kind == "heading":
            headings, is_open = (*headings[:1], *headings[1:][-2:], text[:_LONGEST_HEADING].strip("#= ")), False
        elif is_prose(text):
            last = blocks[-1].text if is_open else ""
            is_in_led_list = kind == "item" and (is_in_led_list or (last.endswith(":") and last.count(" ") > 2))
            if last and len(last) + len(text) < _BLOCK_CHARACTERS and (kind != "item" or is_in_led_list):
                blocks[-1] = blocks[-1]._replace(text=f"{last}\n{text}", end=end)
            else:
                blocks.append(ProseBlock(text, line, end, headings))
            is_open = True
        elif text:
            is_open = False
    return blocks


def _paragraphs(lines: Iterable[str], first_line: int) -> Iterator[_Paragraph]:
    current: _Paragraph | None = None
    is_fenced = is_hidden = False
    for number, line in enumerate(lines, first_line):
        found = _LINE.match(line) if line and (not line[0].isalpha() or line.startswith("o ")) else None
        kind = "skipped" if is_hidden else found and found.lastgroup
        is_hidden = kind == "skipped" and not is_fenced and (is_hidden or "<!--" in line) and "-->" not in line
        text = line[found.end() if found else 0 :].strip().removesuffix("</p>")
        if len(text) > _LONGEST_LINE:
            text = text[:_LONGEST_LINE].rsplit(" ", 1)[0] + "…"
        if current and kind == "rule" and len(current.lines) == 1:
            current = current._replace(kind="heading")
        if current and (kind not in (None, "quote") or not text or len(current.lines) == _PARAGRAPH_LINES):
            yield current
            current = None
        if kind == "fence":
            is_fenced ^= line.count("```") < 2
            yield _Paragraph([NOT_PROSE], number, kind)
        elif is_fenced or not text or kind == "rule":
            continue
        elif kind == "heading":
            yield _Paragraph([text], number, kind)
        elif kind == "skipped" or (kind == "directive" and found and not _ADMONITION.search(found[0])):
            yield _Paragraph([NOT_PROSE], number, kind)
        elif current:
            current.lines.append(text)
        else:
            current = _Paragraph([text], number, kind)
    if current:
        yield current


def is_prose(text: str) -> bool:
    """Whether a paragraph is words for a reader, and no code, output or lone address."""
    signs = len(_SIGNS_OF_CODE.findall(text))
    words = _INLINE_CODE_OR_ADDRESS.sub("x", _TAG.sub("", text)).strip() if signs else text
    signs = len(_SIGNS_OF_CODE.findall(words)) if signs else 0
    spaces = words.count(" ") if words.isascii() else len(words) // 4
    return spaces > 0 and signs * _WORDS_PER_SIGN <= spaces + 1 and not (signs and words.endswith((";", "{", "}")))
