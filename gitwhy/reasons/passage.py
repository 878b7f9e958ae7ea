"""A passage is something that somebody wrote, with its place."""

from enum import StrEnum
from typing import NamedTuple

from gitwhy.discussions.thread import Post
from gitwhy.history.commit import Commit
from gitwhy.text.filenames import stem_of
from gitwhy.text.words import terms

Features = dict[str, float]
"""What the judge is told, by name. What is missing counts as 0."""


class PassageKind(StrEnum):
    """Where a passage was written. The values are those of `kind` in an answer's `why`."""

    RECORD = "record"
    DOC = "doc"
    CHANGELOG = "changelog"
    COMMENT = "comment"
    TEST = "test"
    COMMIT = "commit"
    MERGE = "merge"
    NOTE = "note"
    DISCUSSION = "discussion"


class Passage(NamedTuple):
    """A few paragraphs, each on one line of `text`."""

    kind: PassageKind
    text: str
    heading: str = ""
    """What says what it is about: a section's title, a commit's subject, the code at a comment, or the question
    that a post answers."""
    commit: str | None = None
    """The commit that wrote it. None for a passage that was found in today's files."""
    file: str | None = None
    blob: str = ""
    line: int = 0
    end: int = 0
    label: str = ""
    """A changelog entry's version, a merge's pull request, a test's name, a document's title, or a thread's name."""
    is_for_callers: bool = False
    """It documents an interface, which mostly tells what and seldom why."""
    follows_code: bool = False
    """It is a comment at the end of a line of code, which is then its heading."""
    post: Post | None = None
    """The post of a thread that it is from."""


class FileText(NamedTuple):
    """The version of a file that is asked about. Git need not have stored it."""

    path: str
    blob: str
    content: bytes


class Work(NamedTuple):
    """A commit that is asked about, and the lines that it wrote if only those are."""

    commit: Commit
    path: str = ""
    blob: str = ""
    start: int = 0
    end: int = 0


Tied = tuple[Passage, Features]
"""A passage, and how it is tied to what was asked."""


def passage_terms(passage: Passage) -> list[str]:
    """The terms that a passage is found by. One of a record is also about the record's title."""
    title = f"{passage.label} {stem_of(passage.file or '')}" if passage.kind is PassageKind.RECORD else ""
    return [*terms(passage.text), *dict.fromkeys(terms(f"{passage.heading} {title}"))]
