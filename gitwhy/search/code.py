"""Answering through the code: the line that a short question is about, and the commits that wrote it."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from gitwhy import limits
from gitwhy.context.snapshot import Snapshot
from gitwhy.git.grep import files_holding
from gitwhy.git.objects import read_blobs
from gitwhy.search.question import Question
from gitwhy.search.vocabulary import is_everyday
from gitwhy.text.filenames import is_authored, is_document, is_test, may_hold_code, name_of, says_generated
from gitwhy.text.words import terms

_MOST_FILES = 60
"""A word that more files hold doesn't point at one line."""
_LONGEST_LINE = 200
_WORDS_TRIED = 2
_COMMITS = 2
_NUMBER = r"(?<![\w.])\d+(?:\.\d+)*(?!\w)"
_REQUIREMENTS = r"(?:requirements|constraints).*\.(?:txt|in)|go\.mod"


class CodeLine(NamedTuple):
    """A line of today's code that holds most of a question, and the commits that made it so, the origin first."""

    path: str
    line: int
    text: str
    commits: list[str]


def line_about(snapshot: Snapshot, question: Question) -> CodeLine | None:
    """Returns the line that holds one of a question's rarest words, most of its other words, and its numbers."""
    tip = snapshot.tip
    if tip is None:
        return None
    traced = (_traced(snapshot, tip, question, word) for word in _telling_words(question))
    return next((line for lines in traced for line in lines), None)


def _telling_words(question: Question) -> list[str]:
    """Returns the rarest words as they were typed. One that no commit message holds may well be in the code."""
    typed = {term: word for word in re.findall(r"\w+", question.text) for term in terms(word)}
    telling = sorted(
        (-weight, typed[term]) for term, weight in question.weights.items() if term in typed and not is_everyday(term)
    )
    return list(dict.fromkeys(word for _, word in telling))[:_WORDS_TRIED]


def _traced(snapshot: Snapshot, tip: str, question: Question, word: str) -> list[CodeLine]:
    paths = list(filter(_is_code, files_holding(snapshot.repo, tip, word)))
    files = snapshot.tree.under(paths) if len(paths) <= _MOST_FILES else {}
    blobs = dict(read_blobs(snapshot.repo, (entry.oid for entry in files.values()), limits.SOURCE_BYTES))
    contents = {path: content for path, entry in files.items() if (content := blobs.get(entry.oid))}
    best = min(_lines(contents, question, word), default=None)
    if best is None:
        return []
    from gitwhy.tracing.lines.trace import trace_lines

    *_, path, line, text = best
    trace = trace_lines(snapshot.history, path, contents[path], (line, line), ignored=snapshot.ignored)
    # The question holds what the line says today, and the last change is what made it say so.
    credits = sorted(trace.commits, key=lambda credit: not _says_the_same(question, credit.passage.text, text))
    return [CodeLine(path, line, text, [credit.commit for credit in credits[:_COMMITS]])]


def _lines(contents: Mapping[str, bytes], question: Question, word: str) -> Iterator[tuple[int, int, str, int, str]]:
    """Yields each line that holds the word and enough of the rest, as a key that sorts the best first."""
    asked = _tokens(question.text) & {*question.weights, *re.findall(_NUMBER, question.text)}
    needed = max(2, sum(not is_everyday(token) for token in asked) - 1)
    for path, content in contents.items():
        lines = [] if says_generated(content) else content.decode("utf-8", "replace").split("\n")
        for number, line in enumerate(map(str.strip, lines), 1):
            is_candidate = len(line) <= _LONGEST_LINE and word.lower() in line.lower()
            if is_candidate and (held := len(asked & _tokens(line))) >= needed:
                yield -held, len(line), path, number, line


def _says_the_same(question: Question, then: str, now: str) -> bool:
    return _tokens(question.text) & _tokens(now) <= _tokens(then)


def _tokens(text: str) -> set[str]:
    return {*terms(text), *re.findall(_NUMBER, text)}


def _is_code(path: str) -> bool:
    lists_packages = is_authored(path) and re.fullmatch(_REQUIREMENTS, name_of(path))
    return (may_hold_code(path) or bool(lists_packages)) and not is_test(path) and not is_document(path)
