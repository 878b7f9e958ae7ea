"""Explains to the user why a link is shown."""

from collections.abc import Mapping, Sequence

from gitwhy.git.ids import short_id
from gitwhy.linking.commits import SharedCommit
from gitwhy.linking.record_words import TextWords
from gitwhy.text.prose import shorten

_FILES_WITH_A_RARE_NAME = 5
_NAMES_SHOWN = 3
_WORDS_SHOWN = 4
_SIMILAR_SUBJECT = 0.4
_SUBJECT_CHARACTERS = 70


def from_words(names: Mapping[str, float], shared_terms: Sequence[str], text: TextWords) -> str:
    """Names the rare identifiers that both share, or else the heaviest words. `names` counts each one's files."""
    rare = sorted((files, name) for name, files in names.items() if files <= _FILES_WITH_A_RARE_NAME)
    if rare:
        return "the record and the file both name " + ", ".join(name for _, name in rare[:_NAMES_SHOWN])
    spelled = dict(zip(text.counts, text.spelled.split(), strict=True))
    words = dict.fromkeys(spelled.get(term, term) for term in shared_terms[:_WORDS_SHOWN])
    return "the record and the file both say " + ", ".join(f'"{word}"' for word in words)


def from_commits(shared_commit: SharedCommit | None, subject: str, similarity: float) -> str | None:
    """Names the commit that connects the file with the record, or returns None."""
    if shared_commit:
        how = "the commit that added it" if shared_commit.added_it else "a commit that cites it"
        return f"changed by {how} ({short_id(shared_commit.commit)})"
    if similarity >= _SIMILAR_SUBJECT:
        return f'changed by "{shorten(subject, _SUBJECT_CHARACTERS)}"'
    return None
