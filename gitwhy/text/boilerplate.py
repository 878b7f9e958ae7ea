"""Strips licence headers, version numbers and lock files, so that a change to only those doesn't count as a change."""

import re
from collections.abc import Iterator

from gitwhy.text.filenames import is_document, name_of

_LOCK_FILE = re.compile(
    r"[.-]lock\.\w+$|\.lock(?:b|file)?$|^(?:go\.(?:work\.)?sum|npm-shrinkwrap\.json|Package\.resolved)$"
)
_MANIFEST = re.compile(
    r"""(?: package\.json | composer\.json | pyproject\.toml | Cargo\.toml | go\.mod | pom\.xml | Gemfile | Chart\.yaml
          | requirements.*\.txt | .*\.(?:gradle(?:\.kts)?|csproj|gemspec|cabal) | libs\.versions\.toml )""",
    re.X,
)
# The comments at the top of a file. A line that a tool reads, such as `#include` or `//go:build`, ends them.
_BANNER = re.compile(
    rb"""
    (?:\xef\xbb\xbf)? (?P<kept> (?:\#!|<\?php|<\?xml) [^\n]*+ \n )?
    (?: \s*+ (?: /\* .*? \*/ | <!-- .*? --> | \{-[^\#] .*? -\}
               | (?: //+ | \#+ | --+ | ;;+ ) (?! [ ]?(?:go:|\+build|frozen_string|syntax=|<reference|@ts-|@flow) )
                 (?: [-=*!]*+ [ \t] [^\n]*+ | [-=*]*+ ) \r?(?=\n) ) )*+
    (?: [ \t\r]*+ \n )*+
    """,
    re.X | re.S,
)
# `version = "1.2.3"`, `__version__`, `#define _VERSION_BUILD 412`; but not `MIN_TLS_VERSION`.
_OWN_VERSION = re.compile(
    rb"""
    (?<![A-Za-z_.-])
    ( _* (?: (?:app|package|project|lib|firmware|fw|build|release|product|assembly|file|current) [_-]? )?
      (?: version | semver )
      (?: [_-]? (?: major | minor | patch | build | code | name | string | str | date | time | githash | hash | full
                  | core | number | prerelease | short | nobuild ) )? _*
      ["']? [ \t]*+ (?: :[ ]?&?[a-z]+[ ]?= | :?= | : | > | \( | (?<=[ \t]) ) [ \t]*+ ["']? )
    (?: v?\d [\w.+:() -]* | [0-9a-f]{7,40} | (?:alpha|beta|rc)[\w.]* )
    """,
    re.X | re.I,
)
_FROM_THE_WORD_VERSION = re.compile(rb"ver(?:sion|(?<=semver)).*")
_ANY_VERSION = re.compile(rb"\d+\.\d+\.\d+[\w.+-]*")


def is_lock_file(path: str) -> bool:
    """Returns whether a package manager writes this file."""
    return bool(_LOCK_FILE.search(name_of(path)))


def kind_of(path: str) -> str:
    """Returns how `substance` treats a file: as `lock`, `manifest`, `document` or `code`."""
    if is_lock_file(path):
        return "lock"
    if _MANIFEST.fullmatch(name_of(path)):
        return "manifest"
    return "document" if is_document(path) else "code"


def substance(kind: str, content: bytes) -> bytes:
    """Returns a file without its opening comments and its version numbers. Nothing is left of a lock file."""
    if kind == "lock":
        return b""
    if kind != "document" and (banner := _BANNER.match(content)):
        content = (banner["kept"] or b"") + content[banner.end() :]
    content = b"".join(_pieces_without_versions(content))
    return _ANY_VERSION.sub(b"0", content) if kind == "manifest" else content


def _pieces_without_versions(content: bytes) -> Iterator[bytes]:
    """Yields the content in pieces. The pattern for a version is slow, so it only sees the lines that have the word."""
    position = 0
    for word in _FROM_THE_WORD_VERSION.finditer(content.lower()):
        start = content.rfind(b"\n", 0, word.start()) + 1
        yield content[position:start]
        position = word.end()
        yield _OWN_VERSION.sub(
            lambda found: found[0] if _is_a_format_version(found) else found[1], content[start:position]
        )
    yield content[position:]


def _is_a_format_version(match: re.Match[bytes]) -> bool:
    """Returns whether a plain `version` is set to a whole number, as that of a format or a protocol is."""
    return match[0][len(match[1]) :].strip(b" )").isdigit() and match[1].strip(b"_\"' \t:=(>").lower() == b"version"
