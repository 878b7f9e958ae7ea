"""Decisions that nobody wrote up: marked comments, trailers, and messages that state a choice and its reason."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from gitwhy.git import log
from gitwhy.history.model import Commit
from gitwhy.ledger.book import Ledger
from gitwhy.ledger.marks import Marks
from gitwhy.text.filenames import is_authored, is_document
from gitwhy.text.prose import sentences, shorten
from gitwhy.text.reason_phrases import ENDS_TITLE, OPENS_RATIONALE, any_phrase

_MARKED_CONFIDENCE = 0.7
_MOST_FILES = 100
_TITLE_CHARACTERS = 90


class Mined(NamedTuple):
    id: str
    title: str
    decision: str
    rationale: str
    confidence: float
    commit: str | None = None
    file: str | None = None
    blob: str = ""
    lines: tuple[int, int] = (0, 0)
    files: tuple[str, ...] = ()
    """The source files that it is about, by the names they had then."""


def candidate_id(text: str) -> str:
    """From the words alone, so it is the same in every clone, after a rebase and after rewrapping. It is stored."""
    words = re.findall(r"\w+", re.sub(r" \(#\d+\)$", "", text).casefold())
    return "cand_" + hashlib.sha256(" ".join(words).encode("utf-8", "replace")).hexdigest()[:12]


def from_comments(files: Mapping[str, Marks]) -> list[Mined]:
    found = []
    for path, marks in files.items():
        for remark in marks.decisions:
            text = remark.text.partition(":")[2].strip()
            found.append(
                Mined(
                    candidate_id(text),
                    _title(text),
                    text,
                    _reason(text),
                    _MARKED_CONFIDENCE,
                    None,
                    path,
                    marks.blob,
                    (remark.line, remark.end),
                    (path,),
                )
            )
    return found


def from_commits(ledger: Ledger, commits: Iterable[Commit]) -> list[Mined]:
    deciding = [commit for commit in commits if commit.decides and commit.oid not in ledger.view.repo.shallow]
    if not deciding:
        return []

    from gitwhy.history.choices import choice_of
    from gitwhy.history.message import parse_message

    entries = log.messages(ledger.view.repo, (commit.oid for commit in deciding))
    choices = ((commit, choice_of(parse_message(entries[commit.oid].message), commit.kind)) for commit in deciding)
    files = defaultdict(list)
    for change in ledger.view.history.changes_of([commit.seq for commit in deciding]):
        if not change.ends and is_authored(change.path) and not is_document(change.path):
            files[change.commit.oid].append(change.path)
    return [
        Mined(
            candidate_id(choice.decision),
            _title(choice.title),
            *choice[1:],
            commit.oid,
            files=tuple(sorted(files[commit.oid])[:_MOST_FILES]),
        )
        for commit, choice in choices
        if choice
    ]


def everywhere(ledger: Ledger) -> list[Mined]:
    """Open or not."""
    view = ledger.view

    def mine() -> list[Mined]:
        from gitwhy.history.choices import CHOICE_PHRASES

        return [
            *from_comments(view.marks.decisions_in_tree(view.tree)),
            *from_commits(ledger, view.history.deciding(CHOICE_PHRASES)),
        ]

    return view.remember(list[Mined], "mined", None, mine)


def still_open(ledger: Ledger, mined: Iterable[Mined]) -> list[Mined]:
    """Each once, the most confident first."""
    ledger.require_whole()
    unique: dict[str, Mined] = {}
    for each in sorted(mined, key=lambda each: -each.confidence):
        unique.setdefault(each.id, each)
    return [each for each in unique.values() if each.id not in ledger.pages.settled_candidates]


def _title(text: str) -> str:
    """Returns the first sentence, up to where its reason starts."""
    first = re.split(rf"(?i),? (?:just )?{any_phrase(ENDS_TITLE)} ", sentences(text)[0])[0]
    return shorten(first[:1].upper() + first[1:], _TITLE_CHARACTERS).rstrip(" .,;:—–-")


def _reason(text: str) -> str:
    """Returns the text from where its reason starts, or else all that follows its first sentence."""
    given = re.search(rf"(?i){any_phrase(OPENS_RATIONALE)}.*", text)
    return given[0] if given else " ".join(sentences(text)[1:])
