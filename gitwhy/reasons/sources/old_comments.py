"""The comments that a commit left at the lines which it wrote. They may have been deleted since."""

import math
from collections.abc import Iterator, Sequence

from gitwhy.cache.cached import cached
from gitwhy.git.patches import patches_of
from gitwhy.git.repository import Repository
from gitwhy.history.history import History
from gitwhy.reasons.files import SourceFile, passages_in
from gitwhy.reasons.passage import Features, Passage, PassageKind, Tied, Work
from gitwhy.reasons.sources.comments import has_comments, is_beside_other_code
from gitwhy.text.filenames import is_test

_MOST_FILES = 4
_MOST_COMMENTS = 12
_LONGEST_FITTED = 6
"""The judge is fitted to ranges of a few lines. In a long one, a comment is no better for standing deeper."""


def from_added_comments(history: History, work: Work) -> Iterator[Tied]:
    """The comments that a commit added: those nearest to its lines, or if no lines are asked about, the first few."""
    changes = history.changes_of([work.commit.seq]) if not work.path else []
    paths = sorted(each.path for each in changes if has_comments(each.path) and not is_test(each.path))
    paths = [work.path] if work.path and has_comments(work.path) else paths[:_MOST_FILES]
    if not paths or work.commit.is_boundary:
        return
    comments = _added(history.repo, work.commit.oid, paths)
    if work.path:
        comments = sorted(comments, key=lambda each: nearness(each, work.start, work.end)["distance"])
    for comment in comments[:_MOST_COMMENTS]:
        near = nearness(comment, work.start, work.end) if work.path else {"distance": 2}
        yield comment._replace(commit=work.commit.oid), near | {"added": math.log1p(len(comments))}


def nearness(comment: Passage, start: int, end: int) -> Features:
    """Where a comment stands beside some lines."""
    above, below = start - comment.end, comment.line - end
    return {
        "distance": math.log1p(max(above - 1, below, 0)),
        "above": above > 0,
        "below": below > 0,
        "beside other code": is_beside_other_code(comment, start, end),
        "lines into it": math.log1p(min(max(0, comment.line - start), _LONGEST_FITTED)) if below <= 0 else 0,
    }


@cached
def _added(repo: Repository, commit: str, paths: Sequence[str]) -> list[Passage]:
    patches = patches_of(repo, [commit], paths).get(commit, [])
    files = {SourceFile(PassageKind.COMMENT, patch.path, patch.blob): patch for patch in patches if patch.added}
    found: list[Passage] = []
    for file, comments in passages_in(repo, files).items():
        old = set(map(str.strip, files[file].removed))
        new = {number for number, line in files[file].added if line.strip() not in old}
        found += (
            each
            for each in comments
            if 2 * len(new.intersection(range(each.line, each.end + 1))) > each.end - each.line
        )
    return found
