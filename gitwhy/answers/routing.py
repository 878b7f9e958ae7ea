"""Which mode a query asks for. The first rule that matches wins."""

import re
from collections.abc import Sequence
from enum import Enum, auto

from gitwhy.answers.target import is_present, without_lines
from gitwhy.ledger.view import View
from gitwhy.text.filenames import is_document, is_source

_QUESTION_WORD = re.compile(
    r"(?i)(?:why|how|what|when|where|which|who|whom|whose|is|are|was|were|do|does|did|can|could|should|would|explain)(?:['’]s|n['’]t)?[,:]?"
)
# In the middle of a sentence, "is" and "do" ask nothing.
_ASKS_ANYWHERE = re.compile(r"(?i)(?:why|how|what|when|where|which|who|whom|whose)(?:['’]s)?[,:]?")


class Mode(Enum):
    SEARCH = auto()
    REFERENCE = auto()
    PATH = auto()
    TARGETS = auto()


def is_question(query: str) -> bool:
    words = query.split()
    if query.rstrip().endswith(("?", "？")) or (words and _ASKS_ANYWHERE.fullmatch(words[0])):
        return True
    return (len(words) > 1 and bool(_QUESTION_WORD.fullmatch(words[0]))) or (
        len(words) >= 4 and any(map(_ASKS_ANYWHERE.fullmatch, words))
    )


def is_generated_id(query: str) -> bool:
    """Any such word counts, so that a mistyped id is an error and not a search that finds nothing."""
    return bool(re.fullmatch(r"(?:ev|cand)_\w+", query))


def route(view: View, words: Sequence[str], record_ids: Sequence[str]) -> Mode:
    query = " ".join(words)
    if is_question(query):
        return Mode.SEARCH
    if query in record_ids or (is_generated_id(query) and not is_present(view, query)):
        return Mode.REFERENCE
    if len(words) > 1 and all(is_present(view, without_lines(view, word)[0]) for word in words):
        return Mode.TARGETS
    name = without_lines(view, query)[0]
    return Mode.PATH if "/" in name or is_source(name) or is_document(name) or is_present(view, name) else Mode.SEARCH
