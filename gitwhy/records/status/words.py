"""Finds status words in a line, and chooses the word that an edit writes."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from gitwhy.records.document import Status
from gitwhy.records.headings import fold
from gitwhy.records.status.languages import COLUMNS, LANGUAGES, PROGRESS
from gitwhy.text.patterns import pattern

ENGLISH = 0
_LETTER = r"[^\W\d_]"
_GAP = pattern("[ _-]+")


class Word(NamedTuple):
    """What a status word means."""

    status: Status
    progress: bool = False
    """Whether it is about the progress of the work, as "implemented" does, rather than what was decided."""
    language: int = ENGLISH
    """Its row in `LANGUAGES`."""


class Vocabulary:
    """The status words of every language, with a team's own. It reads text that has been through `fold`."""

    def __init__(self, own_words: tuple[tuple[str, str], ...]) -> None:
        self._words = {
            fold(word): Word(status, progress=True) for status, words in PROGRESS.items() for word in words.split(", ")
        }
        # A word that two languages share counts as the earlier one's.
        for language, row in reversed(list(enumerate(LANGUAGES))):
            for status, words in zip(COLUMNS, row, strict=True):
                self._words |= {fold(word): Word(status, language=language) for word in words.split(", ")}
        self._words |= {_GAP.sub(" ", fold(word)): Word(Status(meaning)) for word, meaning in own_words}
        longest_first = sorted(filter(None, self._words), key=len, reverse=True)
        choices = "|".join(re.escape(word).replace(r"\ ", "[ _-]+") for word in longest_first)
        self._pattern = pattern(rf"(?<!{_LETTER})(?=\S)(?:{choices})(?!{_LETTER})")

    def find(self, text: str) -> Iterator[re.Match[str]]:
        """Yields each status word in `text`. Of two that start at one place, the longer is taken."""
        return self._pattern.finditer(text)

    def is_word(self, text: str) -> bool:
        """Returns whether `text` is one status word and nothing else."""
        return _GAP.sub(" ", text) in self._words

    def meaning(self, found: str) -> Word:
        """Returns the meaning of a word that `find` yielded."""
        return self._words[_GAP.sub(" ", found)]


@cache
def vocabulary(own_words: tuple[tuple[str, str], ...]) -> Vocabulary:
    """Returns the vocabulary for the `[statuses]` of some settings, built once."""
    return Vocabulary(own_words)


def word_for(status: Status, language: int) -> str:
    """Returns the usual word for a status in a language, in lower case."""
    return LANGUAGES[language][COLUMNS.index(status)].split(", ")[0]
