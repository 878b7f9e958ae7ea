"""Decisions that nobody wrote up: marked comments, trailers, and messages that state a choice and its reason."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from gitwhy.git import log
from gitwhy.history.model import Commit
from gitwhy.ledger.book import Ledger
from gitwhy.source.marks import Marks
from gitwhy.text.filenames import is_authored, is_document
from gitwhy.text.prose import sentences, shorten

_MARKED_CONFIDENCE = 0.7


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


def candidate_id(text: str) -> str:
    """From the words alone, so it is the same in every clone, after a rebase and after rewrapping. It is stored."""
    words = re.findall(r"\w+", re.sub(r" \(#\d+\)$", "", text).casefold())
    return "cand_" + hashlib.sha256(" ".join(words).encode("utf-8", "replace")).hexdigest()[:12]


def from_comments(files: Mapping[str, Marks]) -> list[Mined]:
    found = []
    for path, marks in files.items():
        for remark in marks.decisions:
            text = remark.text.partition(":")[2].strip()
            found.append(Mined(candidate_id(text), _title(text), text, _reason(text), _MARKED_CONFIDENCE, None, path, marks.blob, (remark.line, remark.end)))
    return found


def from_commits(ledger: Ledger, commits: Iterable[Commit]) -> list[Mined]:
    deciding = [commit for commit in commits if commit.decides and commit.oid not in ledger.view.repo.shallow]
    if not deciding:
        return []

    from gitwhy.history.appraisal import choice_of
    from gitwhy.history.message import parse_message

    entries = log.messages(ledger.view.repo, (commit.oid for commit in deciding))
    choices = ((commit, choice_of(parse_message(entries[commit.oid].message), commit.kind)) for commit in deciding)
    return [Mined(candidate_id(choice.decision), _title(choice.decision), *choice, commit.oid) for commit, choice in choices if choice]


def everywhere(ledger: Ledger) -> list[Mined]:
    """Open or not."""
    view = ledger.view

    def mine() -> list[Mined]:
        from gitwhy.history.appraisal import CHOICE_PHRASES

        return [*from_comments(ledger.marks.in_tree(view.tree)), *from_commits(ledger, view.history.deciding(CHOICE_PHRASES))]

    return view.remember(list[Mined], "mined", None, mine)


def still_open(ledger: Ledger, mined: Iterable[Mined]) -> list[Mined]:
    """Each once, the most confident first."""
    unique: dict[str, Mined] = {}
    for each in sorted(mined, key=lambda each: -each.confidence):
        unique.setdefault(each.id, each)
    return [each for each in unique.values() if each.id not in ledger.pages.settled_candidates]


def files_of(ledger: Ledger, mined: Mined) -> list[str]:
    """The existing files that a candidate is about."""
    if mined.file:
        return [mined.file]

    from gitwhy.ledger.renames import Renames

    history = ledger.view.history
    seq = history.number(mined.commit)
    if seq is None or not history.commits([seq]):
        return []
    touched = [change.path for change in history.changes_of([seq]) if not change.ends]
    names = Renames(history).forward(touched, seq).values()
    return sorted(path for path in ledger.view.tree.under(names) if is_authored(path) and not is_document(path))


def _title(text: str) -> str:
    first = re.split(r"(?i),? (?:because|so that|since|in order to|due to) ", sentences(text)[0])[0]
    return shorten(first[:1].upper() + first[1:], 90).rstrip(".")


def _reason(text: str) -> str:
    given = re.search(r"(?i)\b(?:because|so that|since|in order to|to avoid)\b.*", text)
    return given[0] if given else " ".join(sentences(text)[1:])
