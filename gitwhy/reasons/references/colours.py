"""Tells the colour `#333` from issue 333: by the words around it, or because the commit changes that colour."""

import re
from collections.abc import Iterator

from gitwhy.cache.cached import cached_each
from gitwhy.git.patches import patches_of
from gitwhy.git.repository import Repository
from gitwhy.text.patterns import pattern, verbose

_HEX = r"\#(?:[0-9a-f]{6}|[0-9a-f]{3,4})\b"
_PROPERTY = r"(?:colou?r|background|border|outline|shadow|fill|stroke|gradient)"
_COLOUR = pattern(_HEX, re.I)
_GREY = pattern(r"#(\d|\d\d)\1\1")
_AFTER_A_COLOUR_WORD = verbose(
    rf"(?: {_PROPERTY} s? (?: [ ]?[:=] | [ ](?:is|to|from) ) | \b(?:solid|dashed|dotted|gr[ae]y|hex) ) [ ]? ({_HEX})",
    re.I,
)
_PAIR = verbose(rf"({_HEX}) `? \s (?: to | -> | => | → | with | on | instead[ ]of ) \s `? ({_HEX})", re.I)

_STYLED_FILES = (
    "css", "scss", "sass", "less", "styl", "pcss", "qss", "svg", "html", "xml", "json", "vue", "svelte", "astro",
    "js", "jsx", "ts", "tsx",
)  # fmt: skip
_COMMENT = pattern(r"(?<!:)//.*|/\*.*|<!--.*|^\s*\*.*")
_VALUE = verbose(
    rf"""
      ["'\[>] {_HEX} (?: ["'\]] | </color )                                       # "#333", text-[#333]
    | (?: {_PROPERTY} [\w-]{{0,20}} | [$@-][\w-]{{1,40}} ) [ ]? [:=(] [^;]{{0,200}}   # border: 1px solid #333
    """,
    re.I,
)


def could_be_a_colour(name: str) -> bool:
    """Whether a number such as `#333` has the length of a colour."""
    return bool(_COLOUR.fullmatch(name))


def is_grey(name: str) -> bool:
    """Whether a number would be a grey, as `#999` and `#212121` are. Most colours without a letter are greys."""
    return bool(_GREY.fullmatch(name))


def colours_named_in(text: str) -> set[str]:
    """Returns the numbers that a text's own words show to be colours."""
    colours = set(_AFTER_A_COLOUR_WORD.findall(text))
    for pair in _PAIR.findall(text):
        if any(each in colours or each[1] == "0" or not each[1:].isdigit() for each in pair) or all(map(is_grey, pair)):
            colours.update(pair)
    return colours


@cached_each("Reading colours")
def colours_changed_by(repo: Repository, commits: list[str]) -> Iterator[tuple[str, list[str]]]:
    """The colours in the lines that each commit adds to or removes from style sheets and markup."""
    for commit, patches in patches_of(repo, commits, extensions=_STYLED_FILES).items():
        lines = (line for patch in patches for line in (*patch.removed, *dict(patch.added).values()) if "#" in line)
        values = (value for line in lines for value in _VALUE.findall(_COMMENT.sub("", line)))
        yield commit, sorted({colour for value in values for colour in _COLOUR.findall(value)})
