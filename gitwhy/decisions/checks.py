"""Finds where a file breaks a check, and which of those places a change has added."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from gitwhy.decisions.scope import Scope
from gitwhy.decisions.standing import Standing
from gitwhy.lazy import cached_property
from gitwhy.records.document import Check, CheckKind
from gitwhy.records.naming import name_of_record, number_of
from gitwhy.text.safe_regex import safe_regex

_WAIVER_MARK = "why-allow"
_WAIVER = re.compile(rf"{_WAIVER_MARK}: *((?:adr +)?\S+?)[:,]? +(.*)", re.I)
_NUMBER = re.compile(r"(?:adr[- ]*)?(\d{1,6})")
_AROUND_A_REASON = re.compile(r"^[-–—:\s]+|\s*(?:\*/|-->|#>|-\}|%>|#\}|\"{3})?\s*$")


class Breach(NamedTuple):
    """A line, counted from 1, at which a file breaks a check."""

    line: int
    text: str
    code: str = ""
    """The offending lines without comments or white space, which stay the same when they are moved or indented."""
    waiver: str = ""
    """The reason that a `why-allow` comment gives for it, if there is one."""


class Code:
    """A file's text. Its comments are found only if a check needs them."""

    def __init__(self, text: str, without_comments: Callable[[str], str]) -> None:
        """`without_comments` returns a text with spaces in place of its comments.

        A carriage return in `text` ends a line, as it does for most interpreters, so it hides no code in a comment.
        """
        self.text = text.replace("\r", "\n")
        self.lines = self.text.split("\n")
        self._as_written = text
        self._without_comments = without_comments

    @cached_property
    def code_lines(self) -> list[str]:
        """The lines with their comments blanked. A comment at the end of a line leaves no white space behind."""
        blanked = self._without_comments(self.text).split("\n")
        return [code if code == line else code.rstrip() for code, line in zip(blanked, self.lines, strict=True)]

    def line_in_git(self, line: int) -> int:
        """Returns the number that git gives one of `lines`. Both count from 1."""
        return self._lines_in_git[line - 1]

    @cached_property
    def _lines_in_git(self) -> list[int]:
        return [number for number, line in enumerate(self._as_written.split("\n"), 1) for _ in line.split("\r")]

    def lines_for(self, check: Check) -> list[str]:
        """Returns the lines as a check reads them. No check reads the words of a waiver."""
        return [_WAIVER.sub("", line) for line in self.lines] if check.reads_comments else self.code_lines

    def waiver_on(self, index: int, names: Collection[str]) -> str:
        """Returns the reason of a waiver for one of the names in a comment on this line, or nothing."""
        for match in _WAIVER.finditer(self.lines[index]):
            is_comment = not self.code_lines[index][match.start() : match.end(1)].strip()
            name, reason = match[1].lower(), _AROUND_A_REASON.sub("", match[2])
            number = _NUMBER.fullmatch(name)
            if is_comment and (name in names or (number and str(int(number[1])) in names)):
                return reason if any(map(str.isalnum, reason)) else ""
        return ""


def names_of(standing: Standing) -> set[str]:
    """Returns what a waiver may call a record: its id, its path, its file's name or its number."""
    number = number_of(standing.path)
    names = {standing.id, standing.path, name_of_record(standing.path), *([] if number is None else [str(number)])}
    return {name.lower() for name in names}


def without(scope: Scope, left_out: Scope) -> Scope:
    """Returns a scope less the files that the rules of another take in."""
    return scope._replace(
        written=(*scope.written, *(f"!{entry}" for entry in left_out.written)),
        rules=(*scope.rules, *(rule._replace(excludes=True) for rule in left_out.rules)),
        moved=tuple(path for path in scope.moved if not left_out.includes(path)),
        cited=tuple(path for path in scope.cited if not left_out.includes(path)),
    )


def breaches(check: Check, code: Code, names: Collection[str]) -> list[Breach]:
    """Returns each place where a file breaks a check, waived or not. `names` are those that a waiver may use."""
    if check.kind is CheckKind.FORBID:
        return _forbidden(check, code, names)
    if safe_regex(check.pattern).is_in("\n".join(code.lines_for(check))):
        return []
    # A waiver for what a file lacks may stand anywhere in it.
    for index, line in enumerate(code.lines):
        if _WAIVER_MARK in line and (reason := code.waiver_on(index, names)):
            return [Breach(index + 1, line, waiver=reason)]
    return [Breach(1, "")]


def new_breaches(check: Check, old: Code | None, new: Code, names: Collection[str]) -> list[Breach]:
    """Returns the breaches and the waivers that a change adds. `old` is None for a file that the check didn't apply to.

    Of several identical breaches, those that have kept their neighbouring lines are taken for the old ones.
    """
    found = breaches(check, new, names)
    if old is None or not found:
        return found
    known = breaches(check, old, names)
    left = Counter((each.code, bool(each.waiver)) for each in known)
    neighbours = {_neighbours(old, each) for each in known}
    added = []
    for breach in sorted(found, key=lambda each: _neighbours(new, each) not in neighbours):
        left[breach.code, bool(breach.waiver)] -= 1
        if left[breach.code, bool(breach.waiver)] < 0:
            added.append(breach)
    return sorted(added)


def _neighbours(code: Code, breach: Breach) -> tuple[str, ...]:
    return tuple(code.lines[max(0, breach.line - 2) : breach.line + 1])


def _forbidden(check: Check, code: Code, names: Collection[str]) -> list[Breach]:
    regex = safe_regex(check.pattern)
    # Finding the comments is slow. Taking one out can only complete a match that has white space in its place.
    if not (regex.is_in(code.text) or r"\s" in check.pattern or r"\n" in check.pattern):
        return []
    lines = code.lines_for(check)
    last_lines = dict(_matches_across_lines(check.pattern, lines))
    for index, (written, line) in enumerate(zip(code.lines, lines, strict=True)):
        if line.strip() and regex.is_in(written) and regex.is_in(line):
            last_lines[index] = index
    found = []
    for first, last in sorted(last_lines.items()):
        # A waiver that follows code on the line above is for that line.
        is_above_free = first > 0 and not code.code_lines[first - 1].strip()
        waivers = (code.waiver_on(index, names) for index in range(first - is_above_free, last + 1))
        offending = "".join("".join(lines[first : last + 1]).split())
        found.append(Breach(first + 1, code.lines[first], offending, next(filter(None, waivers), "")))
    return found


def _matches_across_lines(pattern: str, lines: Sequence[str]) -> Iterator[tuple[int, int]]:
    r"""Yields the first and last line of each match that holds a line end.

    Unless the pattern says `\n`, line ends at the edges of a match don't count: `;\s+$` is not about the next line.
    """
    text = "\n".join(lines) + "\n"
    starts = list(accumulate(len(line) + 1 for line in lines))
    for start, stop in safe_regex(pattern).spans(text):
        match = text[start:stop]
        words = match.strip()
        if "\n" in (match if r"\n" in pattern else words):
            first = bisect_right(starts, start + match.index(words))
            yield first, first + words.count("\n")
