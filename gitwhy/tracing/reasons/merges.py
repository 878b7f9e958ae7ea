"""The merge that brought a commit to the main line, and what it changed in the changelogs."""

from typing import NamedTuple

from gitwhy.cache.cached import cached
from gitwhy.git import log
from gitwhy.git.repository import Repository
from gitwhy.history.history import History
from gitwhy.tracing.reasons.changelog_entries import is_changelog
from gitwhy.tracing.reasons.main_line import merges_of
from gitwhy.tracing.reasons.merge_messages import PullRequest, is_long_lived, pull_request_of
from gitwhy.tracing.reasons.reading import Edit, messages_of

# A merge of more commits than this is a release or an import, and says nothing of any one of them.
MOST_COMMITS = 250
# People open pull requests from their fork's `main` too, but one with more commits than this is a release.
_MOST_FROM_A_LONG_LIVED_BRANCH = 20
_FEW_COMMITS = 6


class Merge(NamedTuple):
    """A merge of one topic."""

    oid: str
    base: str
    """Its first parent."""
    request: PullRequest
    size: int
    """How many commits it brought."""

    @property
    def is_small(self) -> bool:
        """Returns whether what is said of the whole branch may be taken as said of each commit."""
        return self.size <= _FEW_COMMITS


def merge_of(history: History, commit: int) -> Merge | None:
    """Returns the nearest merge of the commit that has a title or a description, or else the nearest of a topic."""
    oids = {merge: history.oid_of(merge) for merge in merges_of(history, commit)}
    messages = messages_of(history.repo, oids.values())
    found = []
    for merge, oid in oids.items():
        request = pull_request_of(messages[oid])
        if request is None:
            continue
        base = history.graph.node(merge).parents[0]
        most = _MOST_FROM_A_LONG_LIVED_BRANCH if is_long_lived(request.branch) else MOST_COMMITS
        size = _ancestors(history, merge) - _ancestors(history, base) - 1
        if size > most:
            break
        found.append(Merge(oid, history.oid_of(base), request, size))
        if request.number or request.has_title or request.description.strip():
            return found[-1]
    return found[0] if found else None


def _ancestors(history: History, commit: int) -> int:
    return int.from_bytes(history.graph.reach(commit)).bit_count()


@cached
def changelog_edits(repo: Repository, merge: str, base: str) -> list[Edit]:
    """Returns what a merge changed in changelogs since its first parent, whichever of its commits did it."""
    deltas = log.difference(repo, base, merge)
    return [Edit(delta.path, delta.old_blob, delta.blob) for delta in deltas if delta.blob and is_changelog(delta.path)]
