"""Passages of the comments in source files and tests."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from gitwhy.reasons.passage import Passage, PassageKind
from gitwhy.source.comments import Comment, quick_comments
from gitwhy.text.blocks import NOT_PROSE, blocks_of
from gitwhy.text.decoding import text_lines
from gitwhy.text.filenames import is_authored, is_test, may_hold_code, name_of, says_generated
from gitwhy.text.patterns import pattern, verbose

# It is given lower case, since a search that ignores case is several times slower.
_LICENCE = verbose(
    r"""copyright | spdx- | licen[sc]ed[ ](?:under|to) | public[ ]licen[sc]e | permission[ ]is[ ]hereby
    | free[ ]software | without[ ](?:any[ ])?warrant | to[ ]endorse[ ]or
    | redistributions?[ ](?:and|of|in)[ ](?:use|source|binary)"""
)
_FOR_A_TOOL = verbose(
    r"""-\*- | vim?: | noqa | type: | pylint: | eslint[- ] | biome- | prettier- | nolint | NOLINT | @ts- | pragma:
    | fmt: | clang-format[ ]o | go: | \+build"""
)
_TASK = pattern(r"@?(?:TODO|FIXME)\b")
_DEFINITION = verbose(
    r"""\s* (?: (?:export|pub|public|private|protected|async|default)\S*[ ] )*
      (?: def | class | func | fn | function | type | package ) [ ]
    | [A-Za-z] [\w *&:<>,]{0,100} [ *] [\w:]+ \( [^;=]* $             # a C function, which is never indented""",
)
_OPENS_A_BLOCK = pattern(r"[:{(\[] *[#/*-]* *$")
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
        follows_at = comment.line if comment.follows_code else None
        found += (
            Passage(kind, text, code.lstrip(), None, path, "", line, end, "", is_for_callers, follows_at == line)
            for text, line, end, _ in blocks_of(_for_readers(comment.lines), comment.line)
        )
    return found


def is_beside_other_code(comment: Passage, start: int, end: int) -> bool:
    """Whether a comment ends a line outside a range. One at the opening of a block is about the lines in it too."""
    leads_into_it = comment.line < start and _OPENS_A_BLOCK.search(comment.heading)
    return comment.follows_code and not (start <= comment.line <= end or leads_into_it)


def _for_readers(lines: Sequence[str]) -> Iterator[str]:
    """A comment's lines, with those struck out that are a licence, a task or an order to a tool."""
    for _, group in groupby(lines, key=bool):
        paragraph = list(group)
        is_struck = bool(_LICENCE.search(" ".join(paragraph).lower()))
        for line in paragraph:
            is_struck = is_struck or bool(_TASK.match(line))
            yield NOT_PROSE if is_struck or _FOR_A_TOOL.match(line) else line


def _code_at(comment: Comment, lines: Sequence[str]) -> str:
    """The line that a comment ends or a docstring follows, or else the few below it, as the first is indented."""
    first = lines[comment.line - 1].lstrip()
    if first.lstrip("r").startswith(('"""', "'''")):
        return lines[comment.line - 2].strip()[:_LONGEST_LINE] if comment.line > 1 else ""
    if comment.follows_code and comment.lines[0]:
        return first.partition(comment.lines[0])[0][:_LONGEST_LINE]
    below = lines[comment.end : comment.end + _CODE_LINES]
    return " ".join(line[:_LONGEST_LINE].rstrip() for line in (*below[:1], *map(str.lstrip, below[1:])))
