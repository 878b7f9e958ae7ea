"""Passages of the comments in source files and tests."""

import re
from collections.abc import Sequence

from gitwhy.reasons.passage import Passage, PassageKind
from gitwhy.source.comments import Comment, quick_comments
from gitwhy.text.blocks import blocks_of
from gitwhy.text.decoding import text_lines
from gitwhy.text.filenames import is_authored, is_test, may_hold_code, name_of, says_generated
from gitwhy.text.patterns import pattern, verbose

_NOT_FOR_READERS = verbose(
    r"""copyright | SPDX- | licen[sc]ed[ ](?:under|to) | permission[ ]is[ ]hereby | without[ ]warrant | free[ ]software
    | -\*- | ^(?:vim?:|noqa|type:|pylint|eslint|biome-|prettier|nolint|@ts-|pragma|fmt:|clang-format|go:|\+build)""",
    re.I,
)
_DEFINITION = verbose(
    r"""\s* (?: (?:export|pub|public|private|protected|async|default)\S*[ ] )*
      (?: def | class | func | fn | function | type | package ) [ ]
    | [A-Za-z] [\w *&:<>,]{0,100} [ *] [\w:]+ \( [^;=]* $             # a C function, which is never indented""",
)
_LISTS_PACKAGES = pattern(r"(?:requirements|constraints).*\.(?:txt|in)|go\.mod|.*\.gemspec")
_CODE_LINES = 3
_LONGEST_LINE = 200


def has_comments(path: str) -> bool:
    """Whether a file is code or configuration that this project's people wrote."""
    return (may_hold_code(path) and not path.endswith(".json")) or (
        is_authored(path) and bool(_LISTS_PACKAGES.fullmatch(name_of(path)))
    )


def comment_passages(path: str, content: bytes) -> list[Passage]:
    """A file's comments, each headed by the code that it stands at."""
    lines = [] if says_generated(content) else text_lines(content)
    kind = PassageKind.TEST if is_test(path) else PassageKind.COMMENT
    found: list[Passage] = []
    for comment in quick_comments(path, lines):
        code = _code_at(comment, lines)
        is_for_callers = comment.documents or bool(_DEFINITION.match(code))
        found += (
            Passage(kind, text, code, None, path, "", line, end, "", is_for_callers)
            for text, line, end, _ in blocks_of(comment.lines, comment.line)
            if not _NOT_FOR_READERS.search(text)
        )
    return found


def _code_at(comment: Comment, lines: Sequence[str]) -> str:
    """The line that a comment ends or a docstring follows, or else the few lines below it."""
    first = lines[comment.line - 1].lstrip()
    if first.lstrip("r").startswith(('"""', "'''")):
        return lines[comment.line - 2].strip()[:_LONGEST_LINE] if comment.line > 1 else ""
    if first[:1].isalnum() and comment.lines[0]:
        return first.partition(comment.lines[0])[0][:_LONGEST_LINE]
    return " ".join(line.strip()[:_LONGEST_LINE] for line in lines[comment.end : comment.end + _CODE_LINES])
