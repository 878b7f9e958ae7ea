"""Removes inline markup from a text, so that it can be quoted."""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from gitwhy.text.patterns import verbose

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

NAME_WITH_MARKS = r"""
    __ \w{1,60}? __ (?= \.\w | [(/] )                  # __init__.py, __eq__(), __tests__/
  | (?<=[/.]) __ \w{1,60}? __                          # os.__file__
  | __ (?: init | main | pycache | proto ) __
  | (?<=/) \*\*?(?=[/.]) | (?<![^\s(]) \*(?=\.\w)      # src/**/*.py, *.md
"""
"""Stars and underscores that are part of a name, although the markup would read them as emphasis."""

HTML_TAG = verbose(
    r"""
    </? (?: a|b|i|p|br|em|img|div|span|sub|sup|h\d|t[dhr]|table|code|strong|details|summary
          | center|d[dlt]|hr|kbd|li|[ou]l|tt|picture|source(?=[ ])|tbody|thead ) \b [^<>]{0,500}+ >
    """,
    re.I,
)
"""The tags that people write in documents. Any other is text, as in `List<String>`."""

_INLINE_TAG = verbose(r"</? (?:a|b|i|em|span|code|strong|kbd|tt) [ >]", re.I)  # These leave no gap between words.
_NAME_WITH_MARKS = verbose(NAME_WITH_MARKS)
# Links that markdown-it-py can't read in a lone paragraph. The last group that matches holds the text to keep.
_OTHER_LINK = verbose(r"""
    (?: :\w{1,20}: )? ` ([^`<>]{1,300}) [ ]<[^`<>]{1,500}>` _{0,2}            # `text <target>`_, :doc:`text <target>`
  | ` ([^`]{1,200}) `__?(?!\w)                                                # `text`_
  | ( ``[^`]{1,500}+`` | `[^`]{1,500}+` )                                     # code, which holds no links
  | (?: xref: | link: | https?:// ) [^\s\[]{1,500}+ \[ ([^\]]{1,300}+) \]     # link:target[text]
  | (?: !\[ [^\[\]]{0,300}+ \] \[ [^\[\]]{0,100}+ \]                          # ![image][label]
      | (?<=\]\() data: [^()]*+ ) ()                                          # the data of an embedded image
  | \[ ([^\[\]]{0,300}+) \] \[ [^\[\]]{0,100}+ \]                             # [text][label]
""")
_LONGEST_PARSED = 10_000
"""A longer text keeps its markup, since the parser's time can grow with the square of the length."""


@lru_cache(maxsize=1024)
def plain_text(text: str) -> str:
    """Returns `text` on one line, without links, images, tags and emphasis. Code keeps its backticks.

    All three markups write emphasis and code much as Markdown does, so markdown-it-py reads them all.
    """
    text = _OTHER_LINK.sub(lambda link: link[link.lastindex or 0], text)
    if len(text) <= _LONGEST_PARSED:
        text = "".join(_shown(token) for line in _parser().parseInline(text) for token in line.children or ())
    return " ".join(text.split())


def keep_name_with_marks(state: "StateInline", silent: bool) -> bool:
    """A markdown-it-py rule that reads a `NAME_WITH_MARKS` as text."""
    name = _NAME_WITH_MARKS.match(state.src, state.pos, state.posMax)
    if not name:
        return False
    if not silent:
        state.pending += name[0]
    state.pos = name.end()
    return True


def _shown(token: "Token") -> str:
    match token.type:
        case "code_inline":
            return f"`{token.content}`"
        case "html_inline":
            return "" if _INLINE_TAG.match(token.content) else HTML_TAG.sub(" ", token.content)
        case "softbreak" | "hardbreak":
            return " "
    return "" if token.type == "image" else token.content


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark").disable("autolink")
    parser.inline.ruler.before("emphasis", "name_with_marks", keep_name_with_marks)
    parser.parseInline("*a*")  # The first use sets the parser up, which two threads can't do at once.
    return parser
