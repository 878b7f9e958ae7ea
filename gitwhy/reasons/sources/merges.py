"""Passages of the merge that brought a commit to the main line, and of the other commits that it brought."""

import math
from collections.abc import Iterator

from gitwhy import limits
from gitwhy.cache.cached import cached
from gitwhy.git import log
from gitwhy.history.bits import members
from gitwhy.history.history import History
from gitwhy.history.main_line import merges_of
from gitwhy.history.message import parse_message
from gitwhy.reasons.merge_messages import Merge, is_long_lived, pull_request_of
from gitwhy.reasons.passage import Passage, PassageKind, Tied, Work
from gitwhy.reasons.sources.messages import message_passages

# A merge of more commits than this is a release or an import, and says nothing of any one of them.
MOST_COMMITS = 250
# People open pull requests from their fork's `main` too, but one with more commits than this is a release.
_MOST_FROM_A_LONG_LIVED_BRANCH = 20


def from_merge(history: History, work: Work) -> Iterator[Tied]:
    """The merge's title and description and, if it is small, what its other commits to the same file say."""
    if (merge := merge_of(history, work.commit.oid)) is None:
        return
    title, blocks = merge.request.title, parse_message(f".\n\n{merge.request.description}").blocks
    features = {"commits merged": math.log(merge.size)}
    passage = Passage(PassageKind.MERGE, title, "", merge.oid, label=merge.request.number)
    if merge.request.has_title:
        yield passage, features | {"subject": 1}
    yield from ((passage._replace(text=text, heading=title), features) for text in blocks)
    top, base = history.number(merge.oid), history.number(merge.base)
    if work.path and merge.is_small and top is not None and base is not None:
        others = set(members(history.graph.ancestors(top) & ~history.graph.ancestors(base))) - {work.commit.seq}
        siblings = (change.commit.oid for change in history.changes_of(sorted(others)) if change.path == work.path)
        for passages in message_passages(history.repo, siblings).values():
            yield from ((each, features | {"sibling": 1, "subject": not each.heading}) for each in passages)


@cached
def merge_of(history: History, commit: str) -> Merge | None:
    """Returns the nearest merge of the commit that has a title or a description, or else the nearest of a topic."""
    seq = history.number(commit)
    oids = {merge: history.oid_of(merge) for merge in ([] if seq is None else merges_of(history, seq))}
    entries = log.messages(history.repo, oids.values())
    found = []
    for merge, oid in oids.items():
        request = pull_request_of(entries[oid].message[: limits.MESSAGE_BYTES])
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
