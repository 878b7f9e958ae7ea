"""The tokenizer: it cuts code in any language into tokens, and tells roughly what each one is. It needs no grammar."""

import re
from enum import Enum, auto
from functools import cache, lru_cache
from itertools import islice
from typing import NamedTuple

from gitwhy.lazy import cached_property
from gitwhy.text.filenames import DOCUMENT_EXTENSIONS, extension_of

# The rest of a longer line, as in minified code, is one token.
_MOST_TOKENS = 300
_LINE_BYTES = 4000

_TOKEN = re.compile(
    rb"""
      [\w\x80-\xff]+                    # a name or a number
    | [=!]==? | [<>+\-*/|&:]=           # ==, !==, <=, +=, :=
    | && | \|\| | -> | => | :: | \+\+ | -- | \?\?
    | // | /\* | \*/ | <!--             # the signs of a comment
    | \\[\w"'\\]                        # an escape
    | \S
    """,
    re.VERBOSE,
)
# In PHP, a backslash before a name is no escape: it parts namespaces.
_PHP_TOKEN = re.compile(rb"\\ (?=[A-Za-z_]\w) |" + _TOKEN.pattern, re.VERBOSE)
_FOLDED = bytes.maketrans(b"'`", b'""').lower()
_QUOTES = frozenset(b"\" ' `".split())
_PUNCTUATION = frozenset(b"( ) [ ] { } , ; . : :: -> => \\ $ @ # _".split()) | _QUOTES
_OPENERS, _CLOSERS = (b"[", b"<"), (b"]", b">")
_VALUES = frozenset(b"true false null nil none undefined nullptr".split())
_KEYWORDS = frozenset(
    b"""if else elif elsif elseif then fi end endif for while do done in of return def fn func function class struct new
    self this try catch except finally switch case match import from use defined""".split()
)
_WORD_OPERATORS = frozenset(b"and or not is unless break continue throw raise goto await defer typeof".split())
_MODIFIERS = frozenset(
    b"""const final static let var val mut pub public private protected readonly export inline extern unsigned signed
    void auto as override int long short char bool boolean float double sizet usize isize
    u8 u16 u32 u64 i32 i64""".split()
)
_TYPE_NAMES = _MODIFIERS | frozenset(
    b"str string bytes number any unknown never object list dict set tuple type typing t none".split()
)
_TYPE_SIGNS = frozenset(b". :: | & ? , [ ] < > \" '".split())
_MERE_SIGNS = {("php", b"array", b"("), ("py", b"u", b"'"), ("py", b"u", b'"')}
"""Words that are only an older spelling of the sign after them."""
_WITH_TYPES_AFTER_NAMES = ("py", "pyi", "ts", "tsx", "mts", "cts", "rs", "kt", "kts", "swift", "scala", "php")

# The patterns of comments and strings. Each starts with a plain character, which lets a search skip to those.
_WITH_SLASH_COMMENTS = """c cc cjs cpp cs css cts cu cxx dart go gradle groovy h hh hpp hxx ino java js jsonc jsx kt kts
less m mjs mm mts php proto rs scala scss sol svelte swift ts tsx v vue zig"""
_HASH_COMMENT = rb"\# (?<![${]\#) [^\r\n]*"
_SLASH_COMMENT = rb"// (?<!://) [^\r\n]* | /\* (?<!\w/\*) (?: [^*]++ | \*(?!/) )*+ (?: \*/ | \Z )"
_COMMENTS = {
    **dict.fromkeys(_WITH_SLASH_COMMENTS.split(), _SLASH_COMMENT),
    **dict.fromkeys(("sql", "lua", "hs", "elm"), rb"-- [^\n]*"),
    **dict.fromkeys(("xml", "html", "htm", "csproj", "props", *DOCUMENT_EXTENSIONS), rb"<!-- .*? (?: --> | \Z )"),
    **dict.fromkeys(("el", "lisp", "clj", "cljs", "scm", "asm"), rb"; [^\n]*"),
}
_WITH_LONG_STRINGS = ("py", "pyi", "java", "kt", "kts", "scala", "swift", "toml")
_LONG_STRING = rb""" \"\"\" .*? (?: "{3} | \Z ) | ''' .*? (?: '{3} | \Z ) """
# An escaped quote starts no string. If it did, each one of many would search to the end of the text.
_STRING = rb""" " (?<!\\") (?: [^"\\\n] | \\. )*+ " | ` [^`\n]*+ ` """
# After a letter it is an apostrophe, unless the letter is a prefix, as in f'text'.
_SINGLE_QUOTED = rb"' (?<![^\WbfruBFRUL]') (?<!\\') (?: [^'\\\n] | \\. )*+ '"
# In Rust a single quote also starts a lifetime, as in &'a str.
_CHARACTER = rb"' (?: [^'\\\n] | \\.[^'\n]{0,8} ) '"
_CLOSING_SIGNS = {b"/*": b"*/", b"<!--": b"-->", b'"""': b'"""', b"'''": b"'''"}
_GOES_ON = (b"(", b"[", b",", b"\\")
_LINE_END = re.compile(rb"[ \t]*(?:\n|\Z)")
_OPENING_SIGN = re.compile(b"|".join(map(re.escape, _CLOSING_SIGNS)))


class TokenKind(Enum):
    """What a token is."""

    NAME = auto()
    VALUE = auto()
    STRING = auto()
    OPERATOR = auto()
    KEYWORD = auto()
    TYPE = auto()
    COMMENT = auto()
    PUNCTUATION = auto()


INERT = (TokenKind.TYPE, TokenKind.COMMENT, TokenKind.PUNCTUATION)
"""Changing only such tokens changes no behaviour."""
LOGIC = frozenset(b"&& || ! == != === !== <= >= and or not".split())
"""These decide what code does, however common they are."""


class Token(NamedTuple):
    """A word, a number or a sign. Comments and strings are cut into tokens too."""

    text: bytes
    key: bytes
    """Its text as `fold` gives it."""
    kind: TokenKind
    space: bytes = b""
    """The white space before it, if that is part of a string."""


class _Unclosed(NamedTuple):
    """A comment or string that goes on in the next line."""

    kind: TokenKind
    closing_sign: bytes


class SourceText:
    """Source text, whose language is known by its file's name. Lines count from 0."""

    def __init__(self, path: str, text: bytes) -> None:
        self.path = path
        self.text = text if text.endswith(b"\n") or not text else text + b"\n"
        self._extension = extension_of(path)

    @cached_property
    def lines(self) -> list[bytes]:
        """The lines without their ends."""
        return self.text.split(b"\n")[:-1]

    def tokens(self, line: int) -> list[Token]:
        """Returns the tokens of a line. Their number and text depend on nothing but the line itself."""
        return _tokens_of(self.lines[line], self._extension, self._unclosed.get(line))

    def all_tokens(self) -> list[Token]:
        """Returns the tokens of every line, in order."""
        return [token for line in range(len(self.lines)) for token in self.tokens(line)]

    def starts_inside_text(self, line: int) -> bool:
        """Returns whether a line continues a comment or a string."""
        return line in self._unclosed

    @cached_property
    def _unclosed(self) -> dict[int, _Unclosed]:
        """The comment or string that each line starts in, for the lines that start in one."""
        found: dict[int, _Unclosed] = {}
        line = position = 0
        for match in comment_or_string(self._extension).finditer(self.text):
            if b"\n" in match[0] and (sign := _OPENING_SIGN.match(match[0])):
                line, position = line + self.text.count(b"\n", position, match.start()), match.start()
                unclosed = _Unclosed(kind_of(match), _CLOSING_SIGNS[sign[0]])
                found.update(dict.fromkeys(range(line + 1, line + 1 + match[0].count(b"\n")), unclosed))
        return found


def fold(text: bytes) -> bytes:
    """Returns text in the form in which it is compared: `max_size` is `maxSize`, and all quotes are alike."""
    return text.translate(_FOLDED, b"_")


def is_word(token: bytes) -> bool:
    """Returns whether a token is a name or a number."""
    return token[:1].isalnum() or token[:1] >= b"\x80" or (token[:1] == b"_" and bool(token.strip(b"_")))


def plain_kind(key: bytes) -> TokenKind:
    """Returns what a token is outside any string, comment or annotation."""
    if key in _PUNCTUATION:
        return TokenKind.PUNCTUATION
    if key[:1].isdigit() or key in _VALUES:
        return TokenKind.VALUE
    if key in _KEYWORDS:
        return TokenKind.KEYWORD
    if key in _MODIFIERS:
        return TokenKind.TYPE
    return TokenKind.NAME if is_word(key) and key not in _WORD_OPERATORS else TokenKind.OPERATOR


def comment_matches(text: bytes, extension: str) -> list[re.Match[bytes]]:
    """Returns the comments and docstrings of a whole file."""
    return [each for each in comment_or_string(extension).finditer(text) if kind_of(each) is TokenKind.COMMENT]


@cache
def comment_or_string(extension: str) -> re.Pattern[bytes]:
    """Returns the pattern of the comments and strings in a kind of file."""
    patterns = [_COMMENTS.get(extension, _HASH_COMMENT), *([_LONG_STRING] if extension in _WITH_LONG_STRINGS else [])]
    patterns += [_STRING, _CHARACTER if extension == "rs" else _SINGLE_QUOTED]
    return re.compile(b"|".join(patterns), re.VERBOSE | re.DOTALL)


def kind_of(match: re.Match[bytes]) -> TokenKind:
    """Returns whether a match is a comment or a string. A long string that is a statement is a docstring."""
    if not match[0].startswith((b'"', b"'", b"`")):
        return TokenKind.COMMENT
    if match[0][:3] not in _CLOSING_SIGNS:
        return TokenKind.STRING
    text = match.string
    before = text[text.rfind(b"\n", 0, match.start()) + 1 : match.start()]
    is_alone = before.strip() in (b"", b"r") and _LINE_END.match(text, match.end())
    is_an_argument = text[max(0, match.start() - _LINE_BYTES) : match.start() - len(before)].rstrip()[-1:] in _GOES_ON
    return TokenKind.COMMENT if is_alone and not is_an_argument else TokenKind.STRING


def _comments_and_strings(line: bytes, extension: str, unclosed: _Unclosed | None) -> list[tuple[range, TokenKind]]:
    """Returns the columns of each comment and string in a line."""
    found, position = [], 0
    if unclosed:
        inside, sign, _ = line.partition(unclosed.closing_sign)
        position = len(inside) + len(sign)
        found.append((range(position), unclosed.kind))
    matches = comment_or_string(extension).finditer(line, position)
    return found + [(range(*match.span()), kind_of(match)) for match in matches]


@lru_cache(maxsize=8192)
def _tokens_of(line: bytes, extension: str, unclosed: _Unclosed | None) -> list[Token]:
    pattern = _PHP_TOKEN if extension == "php" else _TOKEN
    matches = list(islice(pattern.finditer(line, 0, _LINE_BYTES), _MOST_TOKENS))
    texts = [match[0] for match in matches]
    kinds = _kinds_as_code(texts, extension)
    stretches = _comments_and_strings(line[:_LINE_BYTES], extension, unclosed)[::-1]
    tokens, end = [], 0
    for match, kind in zip(matches, kinds, strict=True):
        while stretches and stretches[-1][0].stop <= match.start():
            stretches.pop()
        text, space = match[0], b""
        if stretches and match.start() in stretches[-1][0]:
            columns, kind = stretches[-1]
            if kind is TokenKind.STRING and end > columns.start:
                space = line[end : match.start()]
            is_delimiter = text in _QUOTES and text[0] in (line[columns.start], line[columns.stop - 1])
            if kind is TokenKind.STRING and is_delimiter and not space:
                kind = TokenKind.PUNCTUATION
        tokens.append(Token(text, fold(text) or text, kind, space))
        end = match.end()
    if rest := line[end:].strip():
        is_comment = bool(tokens) and tokens[-1].kind is TokenKind.COMMENT
        tokens.append(Token(rest, fold(rest) or rest, TokenKind.COMMENT if is_comment else TokenKind.STRING))
    return tokens


def _kinds_as_code(tokens: list[bytes], extension: str) -> list[TokenKind]:
    """Returns what each token of a line is if it lies outside comments and strings."""
    kinds: list[TokenKind] = []
    while (place := len(kinds)) < len(tokens):
        key = fold(tokens[place]) or tokens[place]
        if length := _annotation_length(tokens, place, extension):
            kinds += [TokenKind.TYPE] * length
        elif key in _MODIFIERS and tokens[place + 1 : place + 2] == [b"("] and _is_call(tokens, place):
            kinds.append(TokenKind.NAME)
        elif (extension, key, *tokens[place + 1 : place + 2]) in _MERE_SIGNS:
            kinds.append(TokenKind.PUNCTUATION)
        else:
            kinds.append(plain_kind(key))
    return kinds


def _is_call(tokens: list[bytes], place: int) -> bool:
    """Returns whether a word before a bracket converts a value, as in `n = int(text)`, and isn't as in `pub(crate)`."""
    return place > 0 and tokens[place] not in (b"const", b"var", b"let", b"mut", b"as", b"void")


def _annotation_length(tokens: list[bytes], start: int, extension: str) -> int:
    """Returns how many tokens from `start` are an annotation such as `: Final[int]` or `@Override`, or else 0."""
    sign, first = tokens[start], b"".join(tokens[start + 1 : start + 2])
    if sign == b"@" and extension in ("java", "kt") and first[:1].isupper():
        return 2
    if sign not in (b":", b"->", b"as") or extension not in _WITH_TYPES_AFTER_NAMES:
        return 0
    names_a_class = first[:1].isupper() and (len(first) == 1 or not first.isupper()) and fold(first) not in _VALUES
    is_entry = sign == b":" and (start == 0 or tokens[start - 1] in _QUOTES)
    if is_entry or not (names_a_class or fold(first) in _TYPE_NAMES):
        return 0
    depth = 0
    for end, token in enumerate(tokens[start + 1 :], start + 1):
        if token == b"(" and not depth:
            return 0
        if (not depth and token in (b",", *_CLOSERS)) or not (is_word(token) or token in _TYPE_SIGNS):
            return end - start
        depth += (token in _OPENERS) - (token in _CLOSERS)
    return len(tokens) - start
