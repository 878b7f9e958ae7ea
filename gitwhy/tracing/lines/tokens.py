"""Cutting a line of any language into tokens, and telling roughly what each one is."""

import re
from enum import Enum, auto
from functools import lru_cache

from gitwhy.text.filenames import extension_of, is_document

MOST_TOKENS = 300
"""The rest of a longer line, as in minified code, is not read."""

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
_QUOTES = frozenset(b"\" ' `".split())
_PUNCTUATION = frozenset(b"( ) [ ] { } , ; . : :: -> => \\ $ @ # _".split()) | _QUOTES
_OPENERS, _CLOSERS = (b"[", b"<"), (b"]", b">")
_VALUES = frozenset(b"true false null nil none undefined nullptr".split())
_KEYWORDS = frozenset(
    b"""if else elif elsif then fi end endif for while do done in of return def fn func function class struct new self
    this try catch except finally switch case match import from use defined""".split()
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
_WITH_TYPES_AFTER_NAMES = ("py", "pyi", "ts", "tsx", "mts", "cts", "rs", "kt", "kts", "swift", "scala", "php")
_WITH_SLASH_COMMENTS = """c cc cjs cpp cs css cts cu cxx dart go gradle groovy h hh hpp java js jsonc jsx kt kts less m
mjs mm mts php proto rs scala scss sol svelte swift ts tsx v vue zig"""
_COMMENT_SIGNS = {
    **dict.fromkeys(_WITH_SLASH_COMMENTS.split(), (b"//", b"/*")),
    **dict.fromkeys(("sql", "lua", "hs", "elm"), (b"--",)),
    **dict.fromkeys(("xml", "html", "htm", "csproj", "props"), (b"<!--",)),
    **dict.fromkeys(("el", "lisp", "clj", "cljs", "scm", "asm"), (b";",)),
}


class Kind(Enum):
    """What a token is, as far as its own line tells."""

    NAME = auto()
    VALUE = auto()
    STRING = auto()
    OPERATOR = auto()
    KEYWORD = auto()
    TYPE = auto()
    COMMENT = auto()
    PUNCTUATION = auto()


INERT = (Kind.TYPE, Kind.COMMENT, Kind.PUNCTUATION)
"""Changing only such tokens changes no behaviour."""


def fold(text: bytes) -> bytes:
    """Returns text in the form in which it is compared: `max_size` is `maxSize`, and all quotes are alike."""
    return text.translate(_FOLDED, b"_")


_FOLDED = bytes.maketrans(b"'`", b'""').lower()


@lru_cache(maxsize=8192)
def tokens_of(line: bytes) -> list[bytes]:
    """Returns the tokens of a line as they are written."""
    return _TOKEN.findall(line)[:MOST_TOKENS]


@lru_cache(maxsize=8192)
def keys_of(line: bytes) -> list[bytes]:
    """Returns the tokens of a line as they are compared."""
    return [fold(token) or token for token in tokens_of(line)]


def is_word(token: bytes) -> bool:
    """Returns whether a token is a name or a number."""
    return token[:1].isalnum() or token[:1] >= b"\x80" or (token[:1] == b"_" and bool(token.strip(b"_")))


@lru_cache(maxsize=8192)
def plain_kind(key: bytes) -> Kind:
    """Returns what a token is outside any string, comment or annotation."""
    if key in _PUNCTUATION:
        return Kind.PUNCTUATION
    if key[:1].isdigit() or key in _VALUES:
        return Kind.VALUE
    if key in _KEYWORDS:
        return Kind.KEYWORD
    if key in _MODIFIERS:
        return Kind.TYPE
    return Kind.NAME if is_word(key) and key not in _WORD_OPERATORS else Kind.OPERATOR


def comment_signs(path: str) -> tuple[bytes, ...]:
    """Returns the tokens that open a comment in this file."""
    return () if is_document(path) else _COMMENT_SIGNS.get(extension_of(path), (b"#",))


@lru_cache(maxsize=8192)
def kinds_of(line: bytes, path: str) -> list[Kind]:
    """Returns what each token of a line is."""
    keys, signs = keys_of(line), comment_signs(path)
    if b"/*" in signs and line.split()[:1] in ([b"*"], [b"*/"]):
        return [Kind.COMMENT] * len(keys)
    kinds: list[Kind] = []
    tokens = tokens_of(line)
    while (place := len(kinds)) < len(keys):
        token = tokens[place]
        if token in signs and not _is_mid_word(line, b"".join(tokens[:place][-1:]), token):
            is_closed = token == b"/*" and b"*/" in tokens[place:]
            kinds += [Kind.COMMENT] * ((tokens.index(b"*/", place) + 1 if is_closed else len(keys)) - place)
        elif token in _QUOTES and token in tokens[place + 1 :]:
            inside = tokens.index(token, place + 1) - place - 1
            kinds += [Kind.PUNCTUATION, *[Kind.STRING] * inside, Kind.PUNCTUATION]
        elif length := _annotation_length(tokens, place, path):
            kinds += [Kind.TYPE] * length
        elif tokens[place + 1 : place + 2] == [b"("] and keys[place] in _MODIFIERS and _is_call(tokens, place):
            kinds.append(Kind.NAME)
        else:
            kinds.append(plain_kind(keys[place]))
    return kinds


def _is_mid_word(line: bytes, before: bytes, sign: bytes) -> bool:
    """Returns whether a comment's sign is part of something else, as in `$#`, `${#list}` and `https://`."""
    return before + sign in (b"$#", b"{#", b"://") and before + sign in line


def _is_call(tokens: list[bytes], place: int) -> bool:
    """Returns whether a word before a bracket converts a value, as in `n = int(text)`, and isn't as in `pub(crate)`."""
    return place > 0 and tokens[place] not in (b"const", b"var", b"let", b"mut", b"as", b"void")


def _annotation_length(tokens: list[bytes], start: int, path: str) -> int:
    """Returns how many tokens from `start` are an annotation such as `: Final[int]` or `@Override`, or else 0."""
    sign, first = tokens[start], b"".join(tokens[start + 1 : start + 2])
    if sign == b"@" and extension_of(path) in ("java", "kt") and first[:1].isupper():
        return 2
    if sign not in (b":", b"->", b"as") or extension_of(path) not in _WITH_TYPES_AFTER_NAMES:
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
