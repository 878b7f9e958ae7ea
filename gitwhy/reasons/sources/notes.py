"""Passages of the notes that people attach to commits with `git notes`."""

from collections.abc import Iterator

from gitwhy import limits
from gitwhy.cache.cached import cached
from gitwhy.git.notes import read_notes
from gitwhy.git.objects import read_blob
from gitwhy.git.repository import Repository
from gitwhy.history.history import History
from gitwhy.reasons.passage import Passage, PassageKind, Tied, Work
from gitwhy.text.blocks import blocks_of
from gitwhy.text.decoding import text_lines


def from_note(history: History, work: Work) -> Iterator[Tied]:
    """The note on a commit, headed by the commit's subject."""
    passages = note_passages(work.commit.oid, note_on(history.repo, work.commit.oid))
    return ((each._replace(heading=work.commit.subject), {}) for each in passages)


def note_on(repo: Repository, commit: str) -> bytes:
    """A commit's note, which is empty if it has none."""
    blob = commit_notes(repo).get(commit)
    return (read_blob(repo, blob, limits.MESSAGE_BYTES) if blob else None) or b""


def note_passages(commit: str, content: bytes) -> list[Passage]:
    """The passages of one note."""
    return [Passage(PassageKind.NOTE, block.text, "", commit) for block in blocks_of(text_lines(content))]


def commit_notes(repo: Repository) -> dict[str, str]:
    """The blob of each commit's note."""
    return _notes_at(repo, repo.commit_notes_tip) if repo.commit_notes_tip else {}


@cached
def _notes_at(repo: Repository, tip: str) -> dict[str, str]:
    return read_notes(repo, tip)
