"""Splits paths, and classifies files by their paths: documents, source, tests, generated or vendored code."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from gitwhy.text.patterns import pattern, verbose

DOCUMENT_EXTENSIONS = ("md", "markdown", "mdx", "rst", "adoc", "asciidoc")
_PROGRAMS = """asm bash bat bicep c cc cjs clj cljs cmake cmd cpp cr cs cts cu cxx dart el elm erl ex exs f90 fish fs
go gradle groovy h hcl hh hpp hrl hs java jl js jsx kt kts lisp lua m mjs mk ml mli mm mts nim nix perl php pl pm pp
proto ps1 psm1 py pyi pyx r rb rego rs s scala scm sh sol sql svelte swift tcl tf ts tsx v vb vim vue zig zsh"""
_CONFIGURATION = """cfg conf csproj css graphql htm html ini j2 json jsonc less properties props sass scss tfvars tmpl
toml tpl xml yaml yml"""
_PROGRAM_EXTENSIONS = frozenset(_PROGRAMS.split())
_SOURCE_EXTENSIONS = _PROGRAM_EXTENSIONS | frozenset(_CONFIGURATION.split())
_BUILD_FILE = pattern(r"(?:gnu)?(?:make|docker|container|jenkins|rake|gem|vagrant|just|proc)file|cmakelists\.txt")

_VENDORED = verbose(
    r"""
    (?:^|/)
    (?: _?vendor(?:ed|s)? | (?:third|3rd)[-_]?party | node_modules
      | bower_components | site-packages | \.?venv | \.yarn )
    /
    """,
    re.I,
)
_DEPENDENCY = pattern(r"(?:deps|extern)/[^/]+/")
_TEST = verbose(r"""
    (?:^|/)
    (?: (?i: t | e2e | specs? | testing | test-?data
           | _* (?:[\w.]+[-_.])? tests? _*                      # tests/, __tests__/, unit-tests/
           | _* (?:fixtures?|mocks?|snapshots?) _* ) /
      | (?: test_[^/]* | conftest\.py ) $ )
  | [._-] (?:tests?|spec) \.\w+ $                               # auth_test.go, auth.spec.ts
  | [a-z] Tests? \.\w+ $                                        # AuthTest.java
""")
_GENERATED = verbose(
    r"""
    (?:^|/) (?: (?:dist|generated|__generated__)/ | (?:zz_generated[^/]*|npm-shrinkwrap\.json)$ )
  | [.-]lock\.\w+$ | \.lock$                                    # package-lock.json, Cargo.lock
  | \.min\.\w+$
  | \.pb(?:\.\w+)+$ | _pb2(?:_grpc)?\.pyi?$                     # protocol buffers
  | [._] (?:generated|gen|g|designer) \.\w+$                    # model.g.dart, Form.Designer.cs
    """,
    re.I,
)
_BANNER_BYTES = 400
_GENERATED_BANNER = re.compile(rb"@generated|do not edit|auto-?generated|generated (?:by|from|code)|webpackBootstrap")


def name_of(path: str) -> str:
    """Returns the last part of a path."""
    return path.rpartition("/")[2]


def folder_of(path: str) -> str:
    """Returns the folder that holds a path. The root is the empty string."""
    return path.rpartition("/")[0]


def stem_of(path: str) -> str:
    """Returns a file's name without its last extension."""
    name = name_of(path)
    return name.rpartition(".")[0] or name


def extension_of(path: str) -> str:
    """Returns a file's last extension in lower case, without the dot."""
    _, dot, extension = name_of(path).rpartition(".")
    return extension.lower() if dot else ""


def within(path: str, folder: str) -> bool:
    """Returns whether `path` is `folder` or lies below it. The root is the empty string."""
    return not folder or path == folder or path.startswith(folder + "/")


def self_and_folders(path: str) -> Iterator[str]:
    """Yields a path and each folder above it: `a/b/c`, `a/b`, `a` and the root."""
    while path:
        yield path
        path = folder_of(path)
    yield ""


def is_document(path: str) -> bool:
    """Returns whether a file is Markdown, reStructuredText or AsciiDoc."""
    return extension_of(path) in DOCUMENT_EXTENSIONS


def is_program(path: str) -> bool:
    """Returns whether a file is in a programming language, or is a build file."""
    return extension_of(path) in _PROGRAM_EXTENSIONS or bool(_BUILD_FILE.fullmatch(name_of(path).lower()))


def is_source(path: str) -> bool:
    """Returns whether a file is a program, or configuration that people write."""
    return extension_of(path) in _SOURCE_EXTENSIONS or is_program(path)


def is_surely_vendored(path: str) -> bool:
    """Returns whether a file lies in a folder that is only ever used for other projects' code."""
    return bool(_VENDORED.search(path))


def is_vendored(path: str) -> bool:
    """Returns whether it does, or lies in one that mostly is, such as `deps/lua/`."""
    return is_surely_vendored(path) or bool(_DEPENDENCY.match(path))


def is_test(path: str) -> bool:
    """Returns whether a file is a test, or lies among tests or their data."""
    return bool(_TEST.search(path))


def is_authored(path: str) -> bool:
    """Returns whether a file was written by this project's people, as far as the name tells."""
    return not is_vendored(path) and not _GENERATED.search(path)


def may_hold_code(path: str) -> bool:
    """Returns whether an authored file is source, or has no extension, as scripts often don't."""
    return (is_source(path) or not extension_of(path)) and is_authored(path)


def says_generated(content: bytes) -> bool:
    """Returns whether a file opens with a notice that a tool wrote it."""
    head = content[:_BANNER_BYTES]
    return bool(_GENERATED_BANNER.search(head) or _GENERATED_BANNER.search(head.lower()))


def is_generated_or_vendored(path: str, content: bytes) -> bool:
    """Returns whether a file's name or its opening shows that a tool, or another project, wrote it."""
    return not is_authored(path) or says_generated(content)


def counterpart_folder(folder: str, renames: Iterable[tuple[str, str]]) -> str | None:
    """Returns the folder that most of `folder`'s files moved to or from, which is how git finds a renamed folder.

    Each rename is a file's path in `folder` and its other path. A file that changed its own name has no say.
    """
    tails = ((path.removeprefix(folder), other) for path, other in renames if path.startswith(f"{folder}/"))
    votes = Counter(other.removesuffix(tail) for tail, other in tails if other.endswith(tail))
    return max(sorted(votes), key=votes.__getitem__, default=None)
