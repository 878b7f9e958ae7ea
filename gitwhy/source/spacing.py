"""White space within a line that means something: between a command's words, and in a string of several lines."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from gitwhy.source.indentation import depth_of, language_of
from gitwhy.source.tokens import SourceText, TokenKind, comment_or_string, is_word, kind_of
from gitwhy.text.filenames import extension_of, is_program

_LONGEST_LINE = 500
WORDS_OF_A_MESSAGE = 3
# For each language that parts words by spaces, the places where a space is optional.
_SHELL = rb"\s*([|&;<>])\s* | (\()\s+ | \s*(\(\))\s* | \s+([)\\]) (?=\W|$)"
_OPTIONAL_SPACE = {
    "sh": _SHELL,
    "make": rb"^([^\t=:]*?) \s* ([:+?!]*=|:+) \s* | " + _SHELL,
    "yaml": rb"\s*([][{},|])\s* | \s+(:)",
    "properties": rb"^([^=:]*?) \s* ([=:]) \s*",
    "css": rb"\s*([>+~,{}()/!])\s* | \s*(:)\s* (?![^{]*[{,]\s*$) | \s*(;)\s*",
}
_TRAILING_COMMENT = re.compile(rb"(?:^|\s)\#.*|/\*.*")
_MACRO = rb"^ \s* \# \s* define \s+ (\w+\()"
_REGULAR_EXPRESSION = rb"[(,=~:] \s* ( / (?![/*]) (?:[^/\\]|\\.)++ / )"
# What must stay exactly as it is, in the others.
_EXACT = {
    "make": rb"^ (?: [^\t=\#]*+ = [^\#]* [^\s\#=] | .* \\ ) (\s) \s* $",
    "sh": rb"\\\s+$",
    **dict.fromkeys(("c", "h", "cc", "cpp", "hpp"), _MACRO),
    **dict.fromkeys(("js", "jsx", "mjs", "cjs", "ts", "tsx", "rb"), _REGULAR_EXPRESSION),
}
_VERSION_BOUND = re.compile(rb"\s*(?:(\|)\|?|,|([<>=~^!]=?))\s*(?=[\s<>=~^!v]*\d)")

_HEREDOC = rb"""
    << (?<![\w)\]]<<) <? (?P<strips>[-~])? (?: [ ]?['"\\] | [ ](?=[A-Z]{3}) )? (?P<end>[A-Za-z_]\w*+) [^\n]*+\n
    (?:[^\n]*+\n){1,999}? [ \t]*+ (?P=end) (?=[;,)]*[ \t]*\n)
"""
_BACKTICKS = rb"` (?<![/\[\\]`) (?:[^`\\]|\\.)*+ `"
_LONG_STRINGS = {
    **dict.fromkeys(("sh", "rb", "php", "pl", "pm", "tf", "hcl"), _HEREDOC),
    **dict.fromkeys(("js", "jsx", "mjs", "cjs", "ts", "tsx"), _BACKTICKS),
    "go": rb"` [^`]*+ `",
    "rs": rb""" r(?P<signs>\#+)" .*? (?:"(?P=signs)|\Z) | " (?<!\\") (?:[^"\\]|\\.)*+ " """,
    "cs": rb""" (?P<strips>"{3}) .*? "{3} | @" (?:[^"]|"")*+ " """,
    "cpp": rb""" R"(?P<signs>\w*)\( .*? (?:\)(?P=signs)"|\Z) """,
    "java": rb""" (?P<strips>"{3}) .*? "{3} """,
    "yaml": rb"""(?m:^) [^\n\#]* (?P<strips>[ ][|>][-+\d]{0,2}) [ ]*
        \n+ (?P<deeper>[ ]++) [^\n]* (?: \n+ (?P=deeper) [^\n]* )*+""",
}


class LongString(NamedTuple):
    """A string of several lines, a heredoc, or a block of text in YAML."""

    opener: int
    margin: int
    """How far all its lines are indented."""
    strips_margin: bool


def spacing_of(code: SourceText, line: int) -> list[bytes]:
    """Returns the parts of a line in which white space counts. Lines that differ only in other spaces agree."""
    text, language = code.lines[line][:_LONGEST_LINE], language_of(code)
    parts = _compiled(_EXACT[language]).findall(text) if language in _EXACT else []
    if language in _OPTIONAL_SPACE:
        words = _TRAILING_COMMENT.sub(b"", without_spaces_in_versions(code, text))
        parts += _compiled(_OPTIONAL_SPACE[language]).sub(lambda each: b"".join(each.groups(b"")), words).split()
    if without_spaces_in_versions(code, text) != text:
        code, line = SourceText(code.path, without_spaces_in_versions(code, text)), 0
    return parts + [token.space + token.text for token in code.tokens(line) if token.kind is TokenKind.STRING]


def without_spaces_in_versions(code: SourceText, text: bytes) -> bytes:
    """Returns a line of a manifest with one spelling for `>= 1.0, <2 || ^3` and `>=1.0 <2|^3`."""
    return text if len(text) > _LONGEST_LINE or is_program(code.path) else _VERSION_BOUND.sub(rb"\1\2", text)


def is_a_message(code: SourceText, line: int) -> bool:
    """Returns whether a line's strings hold a sentence."""
    words = (token.kind is TokenKind.STRING and is_word(token.text) for token in code.tokens(line))
    return sum(words) >= WORDS_OF_A_MESSAGE


def long_strings(code: SourceText) -> dict[int, LongString]:
    """Returns the string that each line starts in, for the lines that start in one. Docstrings are left out."""
    found: dict[int, LongString] = {}
    line = position = 0
    for match in _long_strings_in(code):
        line, position = line + code.text.count(b"\n", position, match.start()), match.start()
        inside = range(line + 1, min(len(code.lines), line + 1 + match[0].count(b"\n")))
        # A line with only the closing sign is indented like the code.
        is_closed_apart = match.groupdict().get("end") or not re.search(rb"\w", match[0].rpartition(b"\n")[2])
        body = inside[:-1] if is_closed_apart else inside
        margin = min((depth_of(code.lines[each]) for each in body if code.lines[each].strip()), default=0)
        found.update(dict.fromkeys(body, LongString(line, margin, bool(match.groupdict().get("strips")))))
    return found


def _long_strings_in(code: SourceText) -> Iterator[re.Match[bytes]]:
    """Comments and short strings are matched too, so that a sign inside one starts nothing."""
    own = _LONG_STRINGS.get(language_of(code), b"(?!)")
    if language_of(code) not in _LONG_STRINGS and b'"""' not in code.text and b"'''" not in code.text:
        return
    usual = comment_or_string(extension_of(code.path)).pattern
    for match in _compiled(b"(?P<own>%s)|%s" % (own, usual)).finditer(code.text):
        if b"\n" in match[0] and (match["own"] or kind_of(match) is TokenKind.STRING):
            yield match


@cache
def _compiled(pattern: bytes) -> re.Pattern[bytes]:
    return re.compile(pattern, re.VERBOSE | re.DOTALL)
