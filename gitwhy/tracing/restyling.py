"""Edits that change how code is written and not what it does: other quotes, sorted keys, a code style."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain

from gitwhy.git.hunks import Hunk, hunk_at, squeeze
from gitwhy.source.indentation import depth_of
from gitwhy.source.spacing import spacing_of, without_spaces_in_versions
from gitwhy.source.tokens import LOGIC, SourceText, Token, TokenKind, is_word
from gitwhy.text.filenames import is_program

_WORD = re.compile(rb"\w")
# A line of a program whose place among its like means nothing: `"key": 1,`, `key => 1,`, an import.
_ENTRY = re.compile(rb"""\s*+(?:["']?[\w./@-]++["']? ?(?::(?![:=])|=>)|(?:import|from|use|using|#include) ).""")
_DECIDING = LOGIC | {b"<", b">", b"-", b"*", b"/"}
_LONGEST_STRETCH = 100


def could_be_restyled(old: Sequence[Token], new: Sequence[Token]) -> bool:
    """Returns whether some code has the values and the logic that it had, and no new name.

    That is also true of swapped arguments, so it counts only where a commit says that it is about style.
    """
    known = {token.key for token in old}
    # A single letter may be a string's prefix.
    names = {token.key for token in new if token.kind is TokenKind.NAME and len(token.key) > 1}
    return names <= known and _decisive(old) == _decisive(new)


def _decisive(tokens: Sequence[Token]) -> Counter[bytes]:
    """Returns the values, the numbers in strings, and the operators that compare or calculate."""
    return Counter(
        key
        for _, key, kind, _ in tokens
        if kind is TokenKind.VALUE
        or (kind is TokenKind.STRING and key.isdigit())
        or (kind is TokenKind.OPERATOR and key in _DECIDING)
    )


def lines_in_a_new_style(old: SourceText, new: SourceText, edited: Sequence[Hunk]) -> Iterator[tuple[int, int]]:
    """For a commit that says it is about style, yields each line of which that can be true, with its old line."""
    for was, lines in _joined(edited):
        if not 0 < len(was) <= _LONGEST_STRETCH:
            continue
        olds, news = {line: old.tokens(line) for line in was}, {line: new.tokens(line) for line in lines}
        if could_be_restyled([*chain(*olds.values())], [*chain(*news.values())]):
            keys = {line: {token.key for token in tokens} for line, tokens in olds.items() if tokens}
            for line, tokens in news.items():
                words = {token.key for token in tokens if is_word(token.key)}
                place = was.start + (line - lines.start) * len(was) / len(lines)
                ranked = ((-len(words & each), abs(other - place), other) for other, each in keys.items())
                if best := min(ranked, default=None):
                    yield line, best[-1]


def _joined(edited: Sequence[Hunk]) -> list[Hunk]:
    """A diff parts one rewritten statement at each line that happens to stay, such as a brace."""
    joined: list[Hunk] = []
    for old, new in edited:
        if joined and new.start - joined[-1].new.stop <= 1 and old.stop - joined[-1].old.start <= _LONGEST_STRETCH:
            first = joined.pop()
            old, new = range(first.old.start, old.stop), range(first.new.start, new.stop)
        joined.append(Hunk(old, new))
    return joined


def restyled_lines(old: SourceText, new: SourceText, edited: Sequence[Hunk]) -> Iterator[Hunk]:
    """Yields the edited lines that are still there. In a program, only an entry may have changed its place."""
    removed = _by_plain_form(old, (line for hunk in edited for line in hunk.old))
    added = _by_plain_form(new, (line for hunk in edited for line in hunk.new)) if removed else {}
    parents = cache(_parents)
    for form in removed.keys() & added.keys():
        may_move = not is_program(new.path) or _ENTRY.match(new.lines[added[form][0]])
        before: dict[object, deque[int]] = defaultdict(deque)
        for was in removed[form]:
            before[parents(old)[was] if may_move else _hunk_with(edited, was)].append(was)
        for line in added[form]:
            if alike := before[parents(new)[line] if may_move else hunk_at(edited, line)]:
                was = alike.popleft()
                if _plain_strings(old, was) == _plain_strings(new, line):
                    yield Hunk(range(was, was + 1), range(line, line + 1))


def _by_plain_form(code: SourceText, lines: Iterable[int]) -> dict[bytes, list[int]]:
    """Returns lines by their text without white space, a closing comma or semicolon, and the kind of quotes."""
    found = defaultdict(list)
    for line in lines:
        if _WORD.search(text := code.lines[line]):
            found[_plain(squeeze(without_spaces_in_versions(code, text)).rstrip(b",;"))].append(line)
    return found


def _plain(text: bytes) -> bytes:
    """In a shell, PHP or Ruby, the kind of quotes decides whether a variable is filled in."""
    return (text if b"$" in text or b"#{" in text else text.replace(b"'", b'"')).replace(b"\\/", b"/")


def _plain_strings(code: SourceText, line: int) -> bytes:
    return _plain(b"".join(spacing_of(code, line)))


def _hunk_with(edited: Sequence[Hunk], old_line: int) -> Hunk:
    return edited[bisect_right(edited, old_line, key=lambda hunk: hunk.old.start) - 1]


def _parents(code: SourceText) -> list[bytes]:
    """Returns, for each line, the text that opens the object or the `[table]` which it is in."""
    found = []
    opened = [(-2, b"")]
    for text in code.lines:
        if text.strip():
            depth = -1 if text.startswith(b"[") else depth_of(text)
            while opened[-1][0] >= depth:
                opened.pop()
            found.append(_plain(squeeze(opened[-1][1])))
            opened.append((depth, text))
        else:
            found.append(b"")
    return found
