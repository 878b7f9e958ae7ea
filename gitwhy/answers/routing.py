"""Which mode a query asks for. The first rule that matches wins."""

import re
from collections.abc import Sequence
from enum import Enum, auto

from gitwhy.answers.target import is_present, place_of
from gitwhy.context.snapshot import Snapshot
from gitwhy.text.filenames import is_document, is_source

_ASKING_WORDS = "why|how|what|when|where|which|who|whom|whose"
# These ask something only at the start, and only if more follows.
_ASKING_VERBS = "is|are|was|were|do|does|did|can|could|should|would|explain"
_OPENS_A_QUESTION = re.compile(rf"(?i)(?:{_ASKING_WORDS}|{_ASKING_VERBS})(?:['’]s|n['’]t)?[,:]?")
_ASKS_ANYWHERE = re.compile(rf"(?i)(?:{_ASKING_WORDS})(?:['’]s)?[,:]?")
_SHORTEST_SENTENCE = 4
_COMMIT_ID = re.compile(r"[0-9a-fA-F]{7,64}")
_FROM_HEAD = re.compile(r"HEAD(?:[~^]\d{0,6}){0,9}")


class Mode(Enum):
    """What the words on a command line are taken for."""

    SEARCH = auto()
    REFERENCE = auto()
    COMMIT = auto()
    PATH = auto()
    TARGETS = auto()
    """Each word is a path."""


def is_question(query: str) -> bool:
    """Whether a query reads as a question, whatever files its words might name."""
    words = query.split()
    if not words:
        return False
    if words[-1].endswith(("?", "？")) or _ASKS_ANYWHERE.fullmatch(words[0]):
        return True
    if len(words) > 1 and _OPENS_A_QUESTION.fullmatch(words[0]):
        return True
    return len(words) >= _SHORTEST_SENTENCE and any(map(_ASKS_ANYWHERE.fullmatch, words))


def is_generated_id(query: str) -> bool:
    """Whether a query starts like an id of ours. A mistyped one is then an error, not a search that finds nothing."""
    return bool(re.fullmatch(r"(?:ev|cand)_\w+", query))


def commit_named(snapshot: Snapshot, query: str) -> str | None:
    """The commit that an id, or `HEAD~2`, names. The name of a branch or a tag is a word to search for."""
    if _COMMIT_ID.fullmatch(query):
        return snapshot.repo.object_starting(query.lower(), "commit")
    return snapshot.repo.commit(query) if _FROM_HEAD.fullmatch(query) else None


def route(snapshot: Snapshot, words: Sequence[str], record_ids: Sequence[str]) -> Mode:
    """The mode that answers these words."""
    query = " ".join(words)
    if is_question(query):
        return Mode.SEARCH
    if query in record_ids or (is_generated_id(query) and not is_present(snapshot, query)):
        return Mode.REFERENCE
    if len(words) > 1 and all(is_present(snapshot, place_of(snapshot, word).name) for word in words):
        return Mode.TARGETS
    name = place_of(snapshot, query).name
    looks_like_a_path = "/" in name or is_source(name) or is_document(name)
    if looks_like_a_path or is_present(snapshot, name):
        return Mode.PATH
    return Mode.COMMIT if commit_named(snapshot, query) else Mode.SEARCH
