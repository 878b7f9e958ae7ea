"""The sentence that tells a person why a link is shown, in terms that they can check."""

from collections.abc import Mapping, Sequence

from gitwhy.linking.commits import Companion
from gitwhy.linking.topics import Wording
from gitwhy.text.prose import shorten

_FILES_WITH_A_RARE_NAME = 5
_NAMES_SHOWN = 3
_WORDS_SHOWN = 4
_CLEAR_ECHO = 0.4
_SUBJECT_CHARACTERS = 70
_SHORT_ID = 7


def from_words(names: Mapping[str, float], shared_terms: Sequence[str], wording: Wording) -> str:
    """Returns the rare names that both hold, given with how many files do, or else the words that weigh most."""
    rare = sorted((files, name) for name, files in names.items() if files <= _FILES_WITH_A_RARE_NAME)
    if rare:
        return "both name " + ", ".join(name for _, name in rare[:_NAMES_SHOWN])
    spelled = dict(zip(wording.counts, wording.spelled.split(), strict=True))
    words = dict.fromkeys(spelled.get(term, term) for term in shared_terms[:_WORDS_SHOWN])
    return "shares the words " + ", ".join(words)


def from_commits(companion: Companion | None, subject: str, echo: float) -> str | None:
    """Returns the commit that ties the file to the record, or None if none clearly does."""
    if companion:
        how = "the commit that added it" if companion.added_it else "a commit that cites it"
        return f"changed by {how} ({companion.commit[:_SHORT_ID]})"
    if echo >= _CLEAR_ECHO:
        return f'changed by "{shorten(subject, _SUBJECT_CHARACTERS)}"'
    return None
