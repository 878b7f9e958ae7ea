"""Passages of the tests that a commit added: their names, and what their authors wrote about them."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from gitwhy import limits
from gitwhy.cache.cached import cached
from gitwhy.git.objects import read_blobs
from gitwhy.git.repository import Repository
from gitwhy.history.history import History
from gitwhy.history.significance import SWEEPING
from gitwhy.reasons.passage import Passage, PassageKind, Tied, Work
from gitwhy.text.decoding import text_lines
from gitwhy.text.filenames import extension_of, is_authored, is_program, is_test, stem_of
from gitwhy.text.patterns import pattern, verbose

_MOST_TEST_FILES = 6
_MOST_TESTS_IN_A_FILE = 20
_BODY_LINES = 30
_LONGEST_LINE = 400
_MARK_LINES = 6
_TESTS_BESIDE_CODE = ("rs", "zig")
_OTHER_TEST_LANGUAGES = ("t", "bats", "feature")

_NAMED = verbose(
    r"""\s* (?:
      (?:async[ ])? def[ ] (test\w+)                                            # Python, Ruby
    | func[ ] (?:\([^)]*\)[ ])? ((?:Test|Fuzz|test)\w+) \(                      # Go, Swift
    | (?:(?:public|static|async|final)[ ])* (?:void|function|fun|sub)[ ] (test\w+)   # JUnit 3, PHP, C
    | (?:TEST|TEST_[FP]|TYPED_TEST) \( \w+,[ ]* (\w+)                           # GoogleTest
    | \w*test\w*!\( (\w+),                                                      # a Rust macro
    | test[ ] \{ ([^{}]+) \}                                                    # Tcl
    | Scenario(?:[ ]Outline)?:[ ] (.+)                                          # Gherkin
    | (?: (?:it|test|specify|scenario)(?:\.(?:only|concurrent|serial))? | t\.Run | Deno\.test | It | TEST_CASE
        | @test | test_expect_success(?:[ ][A-Z_,!]+)? )                        # a test named by a string
      [ (]+ (?P<quote>["'`]) (?P<title> (?:\\.|(?!(?P=quote))[^\\])+ ) (?P=quote)
    )""",
)
# JUnit, xUnit, NUnit, MSTest, Rust, PHPUnit and Swift mark a function of any name.
_MARK = pattern(r"\s*(?:@\w*Test\b|\[(?:Fact|Theory|Test|TestCase|TestMethod)\b|#\[(?:\w+::)?(?:rs)?[Tt]est\b)")
_FUNCTION = pattern(r"\b(?:void|Task|fun|fn|func|function|def) +(?:`([^`]+)`|(\w+)) *[(<]")
_ANNOTATION = pattern(r"\s*(?:@|\[|#\[)")
_COMMENT = pattern(r"\s*(?://[/!]?|/\*+|\*+/|\*|#(?![\[!a-z])|--)")
_DOCSTRING = pattern(r"\s*[ru]?(\"\"\"|''')(.*?)(?:\1|\n\s*\n|\Z)", re.S)
_NOT_A_DESCRIPTION = pattern(r"(?i)given|when\b|arrange|setup|todo|fixme|eslint|@|[-=*/ ]*$|.*[;{}]$")


def from_tests(history: History, work: Work) -> Iterator[Tied]:
    """The tests that a commit added. Among those of a whole import, some would share words with anything."""
    is_an_import = work.commit.width > SWEEPING or work.commit.is_boundary
    changes = [] if is_an_import else history.changes_of([work.commit.seq])
    files = [change for change in changes if not change.ends and _may_hold_tests(change.path)]
    files.sort(key=lambda change: (stem_of(work.path) not in change.path, not is_test(change.path), change.path))
    found = [
        test for each in files[:_MOST_TEST_FILES] for test in _added(history.repo, each.path, each.old_blob, each.blob)
    ]
    return ((test._replace(commit=work.commit.oid), {"added": math.log1p(len(found))}) for test in found)


def _may_hold_tests(path: str) -> bool:
    extension = extension_of(path)
    is_code = is_program(path) or extension in _OTHER_TEST_LANGUAGES
    return is_code and is_authored(path) and (is_test(path) or extension in (*_TESTS_BESIDE_CODE, "feature"))


@cached
def _added(repo: Repository, path: str, old_blob: str, blob: str) -> list[Passage]:
    contents = dict(read_blobs(repo, filter(None, (old_blob, blob)), limits.SOURCE_BYTES))
    if old_blob and contents.get(old_blob) is None:
        return []
    lines, old_lines = text_lines(contents.get(blob)), text_lines(contents.get(old_blob))
    before, old = "\n".join(old_lines), set(map(str.strip, old_lines))
    new = (index for index, line in enumerate(lines) if line.strip() not in old)
    named = [(index, name) for index in new if (name := _name_at(lines, index))][:_MOST_TESTS_IN_A_FILE]
    found = []
    for position, (index, name) in enumerate(named):
        if name in before and re.search(rf"(?<!\w){re.escape(name)}(?!\w| \w)", before):
            continue
        following = named[position + 1][0] if position + 1 < len(named) else len(lines)
        description, first, last = _description(lines, index, _body(lines, index, min(following, index + _BODY_LINES)))
        found.append(Passage(PassageKind.TEST, description or name, name, None, path, blob, first + 1, last + 1, name))
    return found


def _name_at(lines: Sequence[str], index: int) -> str | None:
    line = lines[index][:_LONGEST_LINE]
    if match := _NAMED.match(line):
        return match["title"] or next(filter(None, match.groups()))
    if function := _FUNCTION.search(line):
        above = takewhile(_ANNOTATION.match, reversed(lines[max(0, index - _MARK_LINES) : index]))
        if any(map(_MARK.match, [line, *above])):
            return function[1] or function[2]
    return None


def _body(lines: Sequence[str], index: int, stop: int) -> list[str]:
    """Returns the lines after a test's first that are indented under it."""
    depth = len(lines[index]) - len(lines[index].lstrip()) + 1
    return list(takewhile(lambda line: line[:depth].strip() in ("", "{", ")"), lines[index + 1 : stop]))


def _description(lines: Sequence[str], index: int, body: Sequence[str]) -> tuple[str, int, int]:
    """Returns a test's docstring, or the comment above it or at its start, and the indexes that they span."""
    opened = next((count + 1 for count, line in enumerate([lines[index], *body]) if line.rstrip().endswith(":")), 0)
    if opened and (docstring := _DOCSTRING.match("\n".join(body[opened - 1 :]))):
        return " ".join(docstring[2].split()), index, index + opened + docstring[0].rstrip().count("\n")
    top = index
    while top > 0 and _ANNOTATION.match(lines[top - 1]):
        top -= 1
    above = list(takewhile(_COMMENT.match, reversed(lines[max(0, top - _BODY_LINES) : top])))[::-1]
    if text := _comment_text(above):
        return text, top - len(above), index
    within = list(takewhile(_COMMENT.match, body))
    text = _comment_text(within)
    return text, index, index + len(within) if text else index


def _comment_text(lines: Sequence[str]) -> str:
    words = (_COMMENT.sub("", line, count=1).strip().removesuffix("*/") for line in lines)
    text = " ".join(" ".join(takewhile(lambda line: not line.startswith("@"), words)).split())
    return "" if _NOT_A_DESCRIPTION.match(text) else text
