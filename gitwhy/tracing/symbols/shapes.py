"""Lines that look as if they define a name. Only a parse decides; these patterns choose the files to parse."""

import re
from functools import lru_cache

_LONGEST_LINE = 500
_KEYWORD = rb"""\b (?: class | const | def | define | enum | fn | fun | func | function | interface | let | mod | module
    | namespace | object | record | static | struct | trait | type | typealias | union | using | val | var )"""
_STATEMENT = rb"\s* (?: (?:await|else|if|import|new|return|throw|while|yield) \b | /[/*] | \* | \#\s )"
# How a line can define NAME, the surest first.
_SHAPES = (
    # def self.login, func (s *Session) login
    _KEYWORD + rb"[\s*]+ (?: \([^()]*\) \s* | <[^()]*> \s* )? (?: [\w<>?]+\. )? NAME (?!\s+[*&]*\w+\s*[;,=)])",
    # static int login(int user), Session::login(, login(user) {
    rb"^ [^=(]*? (?<![\w.]) (?<!->) NAME \s* (?: <[^()]*> )? (?= \( ) (?: [^;]* [,()] \s* $ | .* (?: \{|=>|throws ) )",
    # LIMIT = 3, login: function, } point;, a member of an enumeration, int Tries { get; }
    rb"^ [^=(]*? \b NAME \s* (?: \[\w*\] \s* )? (?: =(?!=) | :(?!:) | \{ ) | ^ [\s}]* NAME \s* [,;(]? \s* $",
    # void login(User user);, typedef long NAME;
    rb"^ [^=(]*? [\w>\]*&] [\s*&]+ NAME \s* \( | ^ typedef .* NAME",
)


def shape_of(line: bytes, name: str) -> int | None:
    """Returns how surely a line defines a name, 0 being the surest, or None if it doesn't."""
    statement, *shapes = _patterns(name)
    if len(line) > _LONGEST_LINE or statement.match(line):
        return None
    return next((index for index, shape in enumerate(shapes) if shape.search(line)), None)


def count_shaped(content: bytes, name: str) -> int:
    """Returns how many lines of a file may define a name."""
    count, end = 0, 0
    while end >= 0 and (position := content.find(name.encode(), end)) >= 0:
        start, end = content.rfind(b"\n", 0, position) + 1, content.find(b"\n", position)
        count += shape_of(content[start : end if end >= 0 else None], name) is not None
    return count


@lru_cache(maxsize=4)
def _patterns(name: str) -> list[re.Pattern[bytes]]:
    word = re.escape(name.encode()) + rb"(?!\w)"
    return [re.compile(pattern.replace(b"NAME", word), re.VERBOSE) for pattern in (_STATEMENT, *_SHAPES)]
