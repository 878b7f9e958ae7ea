"""The best of a file's cautions, from its comments and from the fixes that left lines in it."""

from collections.abc import Sequence
from typing import NamedTuple

from gitwhy import limits
from gitwhy.cache.cached import cached
from gitwhy.git.repository import Repository
from gitwhy.history.commit import Commit
from gitwhy.text.filenames import is_document, is_generated_or_vendored
from gitwhy.tracing.reasons.cautions.comments import warned_passages
from gitwhy.tracing.reasons.cautions.fixes import fixed_passages
from gitwhy.tracing.reasons.reason import Finding, Source

MOST_CAUTIONS = 3


class Caution(NamedTuple):
    """A passage, on lines counted from 1, with the reason that it is there."""

    start: int
    end: int
    reason: str
    commit: Commit | None
    """The one whose message is quoted, or that wrote the comment. None if the comment's origin wasn't given."""
    source: Source
    """`COMMENT` or `MESSAGE`."""


def cautions_of(
    repo: Repository, path: str, content: bytes, origins: Sequence[Commit | None], most: int | None = MOST_CAUTIONS
) -> list[Caution]:
    """Returns the passages most worth keeping, the best first. None overlap or touch, and no reason is given twice.

    `origins` has the commit that each line came from, or None where that is unknown. If it is empty, only comments
    are read. Documents, and files that are generated, vendored or too large, have no cautions.
    """
    if is_document(path) or is_generated_or_vendored(path, content) or len(content) > limits.SOURCE_BYTES:
        return []
    found = _ranked(repo, path, content, origins)
    return [
        Caution(each.start, each.end, each.reason, next(iter(origins[each.start - 1 : each.start]), None), each.source)
        for each in found[:most]
    ]


@cached
def warnings_in(repo: Repository, path: str, content: bytes) -> list[Finding]:
    """Returns the passages of a file that a comment warns of."""
    return warned_passages(path, content)


@cached
def _ranked(repo: Repository, path: str, content: bytes, origins: Sequence[Commit | None]) -> list[Finding]:
    found = [*warnings_in(repo, path, content), *fixed_passages(repo, content, origins)]
    kept: list[Finding] = []
    reasons: set[str] = set()
    taken: set[int] = set()
    # A comment was written for these very lines, so it wins a tie with a message.
    for each in sorted(found, key=lambda each: (-each.strength, each.source is not Source.COMMENT, each.start)):
        lines = range(each.start, each.end + 1)
        if each.reason not in reasons and taken.isdisjoint(lines):
            kept.append(each)
            reasons.add(each.reason)
            taken.update(range(each.start - 1, each.end + 2))
    return kept
