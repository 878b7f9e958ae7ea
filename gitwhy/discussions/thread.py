"""An issue or a pull request with all that was said in it, in the same form for every forge.

Its text comes from strangers. It is evidence, and binds nobody.
"""

from enum import StrEnum
from typing import NamedTuple


class ThreadKind(StrEnum):
    """The values are those of `kind` in an answer's `discussions`."""

    PULL = "pull"
    ISSUE = "issue"


class ThreadState(StrEnum):
    """The values are those of `state` in an answer's `discussions`."""

    OPEN = "open"
    MERGED = "merged"
    CLOSED = "closed"


class Post(NamedTuple):
    """A description, a comment, a review's summary, or a review comment on some lines."""

    id: str
    """No other post of its thread has it."""
    author: str
    """Empty if the account was deleted."""
    text: str
    """Markdown, as it was typed."""
    created: str
    """In UTC, as `2024-05-01T12:00:00Z`."""
    url: str = ""
    is_maintainer: bool = False
    """The forge says that the author owns the project or may write to it."""
    is_bot: bool = False
    reply_to: str = ""
    """The id of the post that opened its review thread, unless it is that post."""
    path: str = ""
    hunk: str = ""
    """The end of the diff that a review comment was written under. Its last line is the one commented on."""
    line: int = 0
    """That line's number at the time, or 0."""
    edited: str = ""
    """When it was last changed, if it ever was."""


class Thread(NamedTuple):
    """An issue or a pull request."""

    name: str
    """`#12`, or `!12` for a merge request on GitLab, which numbers those apart from issues."""
    kind: ThreadKind
    title: str
    state: ThreadState
    url: str
    updated: str
    posts: tuple[Post, ...]
    """The description, which may be empty, and then the rest from the oldest on."""
    closed: str = ""
    """When it was merged or closed."""
    is_not_planned: bool = False
    """The forge says that it was closed without being done. Many such issues are closed as completed, though."""
    commits: tuple[str, ...] = ()
    """A pull request's last commit and, once it is merged, the commit that merged or squashed it.

    After them come others that it is known to have held: an earlier last commit, or one that it was found through.
    """
    is_partial: bool = False
    """Some of its posts may be missing, since a fetch has yet to finish it."""

    @property
    def number(self) -> int:
        """The number in its name."""
        return int(self.name[1:])

    @property
    def merged_first(self) -> tuple[bool, str]:
        """A key that sorts the requests which hold a commit, from the one that brought it in."""
        return self.state is not ThreadState.MERGED, self.closed
