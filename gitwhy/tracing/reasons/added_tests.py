"""The test that a commit added, by its name and what its author wrote about it."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from gitwhy.cache.cached import cached_each
from gitwhy.git.repository import Repository
from gitwhy.text.filenames import extension_of, is_authored, is_program, is_test, stem_of
from gitwhy.text.patterns import pattern, verbose
from gitwhy.tracing.reasons.reading import Edit, Versions, versions_of
from gitwhy.tracing.reasons.reason import Excerpt, Place, Source
from gitwhy.tracing.reasons.topic import Topic, closeness, telling_terms

MOST_TEST_FILES = 6
MOST_TESTS_IN_A_FILE = 60
_BODY_LINES = 30
_LONGEST_LINE = 400
_MARK_LINES = 6
# A commit that adds more tests than this does many things, so a test must share words with what is asked about.
_FEW_TESTS = 3
_ABOUT = 1.0
_BODY_WEIGHT = 0.4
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


class AddedTest(NamedTuple):
    """A test that a file didn't have before, on lines counted from 1."""

    name: str
    description: str
    start: int
    end: int
    body_terms: list[str]


def added_test(repo: Repository, edits: Sequence[Edit], commit: str, topic: Topic) -> Excerpt | None:
    """Returns the test, of those that these edits added, that is most about the topic."""
    files = [edit for edit in edits if _may_hold_tests(edit.path)]
    files.sort(key=lambda edit: (-len(topic.keys() & telling_terms(stem_of(edit.path))), not is_test(edit.path)))
    examined = _tests_added_by(repo, files[:MOST_TEST_FILES]).items()
    found = [(edit, test) for edit, tests in examined for test in tests]
    if not found:
        return None
    by_name = closeness(topic, [telling_terms(f"{test.name} {test.description}") for _, test in found])
    by_body = closeness(topic, [test.body_terms for _, test in found])
    best = max(range(len(found)), key=lambda index: by_name[index] + _BODY_WEIGHT * by_body[index])
    if len(found) > _FEW_TESTS and (not by_name[best] or by_name[best] + _BODY_WEIGHT * by_body[best] < _ABOUT):
        return None
    edit, test = found[best]
    return Excerpt(Source.TEST, test.description, commit, Place(edit.path, edit.blob, test.start, test.end), test.name)


def _may_hold_tests(path: str) -> bool:
    extension = extension_of(path)
    is_code = is_program(path) or extension in _OTHER_TEST_LANGUAGES
    return is_code and is_authored(path) and (is_test(path) or extension in (*_TESTS_BESIDE_CODE, "feature"))


@cached_each("Reading tests")
def _tests_added_by(repo: Repository, edits: list[Edit]) -> Iterator[tuple[Edit, list[AddedTest]]]:
    return ((edit, _tests_added(versions)) for edit, versions in versions_of(repo, edits))


def _tests_added(versions: Versions) -> list[AddedTest]:
    lines = versions.lines
    named = [(index, name) for index in versions.new_indexes() if (name := _name_at(lines, index))]
    named = named[:MOST_TESTS_IN_A_FILE]
    before = "\n".join(versions.old_lines)
    found = []
    for position, (index, name) in enumerate(named):
        if name in before and re.search(rf"(?<!\w){re.escape(name)}(?!\w| \w)", before):
            continue
        following = named[position + 1][0] if position + 1 < len(named) else len(lines)
        body = _body(lines, index, min(following, index + _BODY_LINES))
        description, first, last = _description(lines, index, body)
        found.append(AddedTest(name, description, first + 1, last + 1, sorted(telling_terms("\n".join(body)))))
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
