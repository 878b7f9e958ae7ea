"""Passages of commit messages."""

import math
from collections.abc import Iterator

from gitwhy.cache.cached import cached_each
from gitwhy.git import log
from gitwhy.git.repository import Repository
from gitwhy.history.history import History
from gitwhy.history.message import parse_message
from gitwhy.reasons.merge_messages import pull_request_of
from gitwhy.reasons.passage import Passage, PassageKind, Tied, Work

_MOST_BLOCKS = 60


def from_message(history: History, work: Work) -> Iterator[Tied]:
    """A commit's own message. The line that git or a site wrote for a merge counts only if there is no other."""
    passages = message_passages(history.repo, [work.commit.oid])[work.commit.oid]
    request = pull_request_of(passages[0].text)
    skipped = len(passages) > 1 and request is not None and not request.has_title
    for position, passage in enumerate(passages[skipped:], skipped):
        yield (
            passage,
            {"subject": position == 0, "position": math.log1p(position), "source size": math.log(len(passages))},
        )


@cached_each("Reading messages")
def message_passages(repo: Repository, commits: list[str]) -> Iterator[tuple[str, list[Passage]]]:
    """Each commit's subject, and then the parts of its body, which the subject heads."""
    for oid, entry in log.messages(repo, commits).items():
        message = parse_message(entry.message)
        blocks = message.blocks[:_MOST_BLOCKS]
        # A subject whose sentence runs on into the body is quoted with the rest of it.
        opening = blocks.pop(0) if blocks and blocks[0].startswith(f"{message.subject} ") else message.subject
        body = (Passage(PassageKind.COMMIT, text, message.subject, oid) for text in blocks)
        yield oid, [Passage(PassageKind.COMMIT, opening, "", oid), *body]
