"""Decisions that nobody wrote up: marked comments, trailers, and messages that state a choice and its reason."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from gitwhy.cache.cached import cached
from gitwhy.context.marks import File, MarkFinder, Marks, files_of
from gitwhy.git import log
from gitwhy.git.objects import Tree
from gitwhy.history.choices import CHOICE_PHRASES, choice_of
from gitwhy.history.commit import Commit
from gitwhy.history.history import History
from gitwhy.history.message import parse_message
from gitwhy.ledger.ledger import Ledger
from gitwhy.source.rationale import Remark
from gitwhy.text.filenames import is_authored, is_document
from gitwhy.text.prose import BECAUSE, sentences, shorten

_MARKED_CONFIDENCE = 0.7
_MOST_FILES = 100
_TITLE_CHARACTERS = 90
_ID_DIGITS = 12


class Mined(NamedTuple):
    """A candidate, from a commit's message or from some lines of a file."""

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

    @property
    def is_outright(self) -> bool:
        """Whether a commit message explicitly calls it a decision, which ranks above a marked comment."""
        return self.confidence > _MARKED_CONFIDENCE


def candidate_id(text: str) -> str:
    """An id from the words alone, the same in every clone and after a rebase. It is part of the stored format."""
    words = re.findall(r"\w+", re.sub(r" \(#\d+\)$", "", text).casefold())
    return "cand_" + hashlib.sha256(" ".join(words).encode("utf-8", "replace")).hexdigest()[:_ID_DIGITS]


def from_comments(files: Mapping[File, Marks]) -> list[Mined]:
    """A candidate for each marked comment in some files."""
    return [_from_comment(*file, remark) for file, marks in files.items() for remark in marks.decisions]


def from_commits(history: History, commits: Iterable[Commit]) -> list[Mined]:
    """A candidate for each of some commits that states a decision."""
    deciding = [commit for commit in commits if commit.decides and not commit.is_boundary]
    if not deciding:
        return []
    entries = log.messages(history.repo, (commit.oid for commit in deciding))
    files = defaultdict(list)
    for change in history.changes_of([commit.seq for commit in deciding]):
        if not change.ends and is_authored(change.path) and not is_document(change.path):
            files[change.commit.oid].append(change.path)
    return [
        Mined(
            id=candidate_id(choice.decision),
            title=_title(choice.title),
            decision=choice.decision,
            rationale=choice.rationale,
            confidence=choice.confidence,
            commit=commit.oid,
            files=tuple(sorted(files[commit.oid])[:_MOST_FILES]),
        )
        for commit in deciding
        if (choice := choice_of(parse_message(entries[commit.oid].message), commit.kind))
    ]


@cached
def everywhere(history: History, marks: MarkFinder) -> list[Mined]:
    """Every candidate in a revision's comments and commits, whether or not it is still open."""
    in_comments = from_comments(marks.decisions_in(files_of(Tree(history.repo, history.tip))))
    return [*in_comments, *from_commits(history, history.deciding(CHOICE_PHRASES))]


def open_everywhere(ledger: Ledger) -> list[Mined]:
    """Every candidate of a revision that is still open."""
    ledger.require_whole()
    return still_open(ledger, everywhere(ledger.snapshot.history, ledger.snapshot.marks))


def still_open(ledger: Ledger, mined: Iterable[Mined]) -> list[Mined]:
    """Returns the candidates that were neither dismissed nor made into a record, the most confident first."""
    ledger.require_whole()
    unique: dict[str, Mined] = {}
    for each in sorted(mined, key=lambda each: -each.confidence):
        unique.setdefault(each.id, each)
    settled = set(ledger.settled_candidates)
    return [each for each in unique.values() if each.id not in settled]


def _from_comment(path: str, blob: str, remark: Remark) -> Mined:
    text = remark.text.partition(":")[2].strip()
    return Mined(
        id=candidate_id(text),
        title=_title(text),
        decision=text,
        rationale=_reason(text),
        confidence=_MARKED_CONFIDENCE,
        file=path,
        blob=blob,
        lines=(remark.line, remark.end),
        files=(path,),
    )


def _title(text: str) -> str:
    """Returns the first sentence, up to where its reason starts."""
    first = re.split(rf"(?i),? (?:just )?{BECAUSE} ", sentences(text)[0])[0]
    return shorten(first[:1].upper() + first[1:], _TITLE_CHARACTERS).rstrip(" .,;:—–-")


def _reason(text: str) -> str:
    """Returns the text from where its reason starts, or else all that follows its first sentence."""
    given = re.search(rf"(?i){BECAUSE}.*", text)
    return given[0] if given else " ".join(sentences(text)[1:])
