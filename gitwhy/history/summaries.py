"""What the cache keeps of a commit's message."""

from collections.abc import Sequence

from gitwhy.git.log import LogEntry
from gitwhy.history.choices import choice_of
from gitwhy.history.kinds import kind_of
from gitwhy.history.mentions import mentions_of
from gitwhy.history.message import FACT_TRAILERS, parse_message, weight_of
from gitwhy.text.words import terms

_SEARCHED_PATHS = 20
_SEARCHED_TRAILERS = ("decision", *FACT_TRAILERS)


class Summary:
    """One commit as rows for the store. `paths` are the files that it changes."""

    def __init__(self, seq: int, entry: LogEntry, paths: Sequence[str]) -> None:
        self._seq = seq
        self._entry = entry
        self._paths = paths
        self._message = parse_message(entry.message)

    def commit_row(self) -> tuple[int, str, str, str, str, str, int, int, int]:
        """Its number, and the fields of a `Commit` from the author on."""
        entry, message = self._entry, self._message
        kind = kind_of(message, entry.author, entry.email)
        appraisal = kind.value, int(weight_of(message)), len(self._paths), int(choice_of(message, kind) is not None)
        return self._seq, entry.author, entry.email, entry.date, message.subject, *appraisal

    def mention_rows(self) -> list[tuple[str, int, str]]:
        """A row for each file or record that the message mentions."""
        return [(name, self._seq, written) for name, written in mentions_of(self._message)]

    def word_row(self) -> tuple[int, str, str]:
        """Its number, the terms of its subject, and those of its body and its first paths."""
        message = self._message
        trailers = (value for key, value in message.trailers if key in _SEARCHED_TRAILERS)
        rest = " ".join([*message.paragraphs, *trailers, *self._paths[:_SEARCHED_PATHS]])
        return self._seq, " ".join(terms(message.subject)), " ".join(terms(rest))
