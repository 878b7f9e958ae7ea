"""Finds the line of code that a short question is about, as `MAX_REDIRECTS = 30` is for "why 30 redirects"."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from gitwhy import limits
from gitwhy.git.grep import files_holding
from gitwhy.git.objects import Tree, read_blobs
from gitwhy.reasons.passage import FileText
from gitwhy.reasons.question import NUMBER, Question
from gitwhy.reasons.sources.comments import has_comments
from gitwhy.text.decoding import text_lines
from gitwhy.text.filenames import is_test, may_hold_code, says_generated
from gitwhy.text.words import terms

_MOST_TERMS = 4
_MOST_FILES = 60
"""A word that more files hold doesn't point at one line."""
_LONGEST_LINE = 200
_WORDS_TRIED = 2
_LIKELY = 0.5
_SIGNS_IN_WORDS = {"<": "pin cap below under", ">": "above over least", "==": "pin"}


class CodeLine(NamedTuple):
    """A line of a committed file."""

    file: FileText
    number: int
    text: str


def line_about(tree: Tree, question: Question, shares: Mapping[str, float]) -> CodeLine | None:
    """Returns the line that holds one of a question's weightiest words, most of its other words, and its names."""
    needed = {term for term, chance in question.needed.items() if chance >= _LIKELY} | set(question.numbers)
    if tree.commit is None or len(needed) > _MOST_TERMS or question.is_why_not:
        return None
    typed = {term: word for word in re.findall(r"\w+", question.text) for term in terms(word) if term in needed}
    words = dict.fromkeys(typed[term] for term in sorted(typed, key=lambda term: -shares.get(term, 0)))
    asked = _tokens(question.text)
    for word in list(words)[:_WORDS_TRIED]:
        lines = [(len(asked & _tokens(line.text)), line) for line in _lines_holding(tree, tree.commit, word)]
        held, best = min(lines, key=lambda pair: (-pair[0], len(pair[1].text), pair[1].file.path), default=(0, None))
        has_the_names = best and all(_tokens(name) <= _tokens(best.text) for name in question.names)
        if has_the_names and held >= max(2, len(needed) - 1):
            return best
    return None


def _lines_holding(tree: Tree, commit: str, word: str) -> Iterator[CodeLine]:
    paths = files_holding(tree.repo, commit, word)
    paths = [path for path in paths if (may_hold_code(path) or has_comments(path)) and not is_test(path)]
    files = tree.under(paths) if len(paths) <= _MOST_FILES else {}
    contents = dict(read_blobs(tree.repo, (entry.oid for entry in files.values()), limits.SOURCE_BYTES))
    for path, entry in files.items():
        if (content := contents.get(entry.oid)) and not says_generated(content):
            for number, line in enumerate(map(str.strip, text_lines(content)), 1):
                if len(line) <= _LONGEST_LINE and word.lower() in line.lower():
                    yield CodeLine(FileText(path, entry.oid, content), number, line)


def _tokens(text: str) -> set[str]:
    """A text's terms and numbers, and the words that a question has for its signs."""
    spelled = " ".join(words for sign, words in _SIGNS_IN_WORDS.items() if sign in text)
    return {*terms(f"{text} {spelled}"), *NUMBER.findall(text)}
