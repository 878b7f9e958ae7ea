"""The reason that an earlier commit of the same small merge gave, where a later one only reworks its code."""

from gitwhy.history.bits import members
from gitwhy.history.commit import Commit
from gitwhy.history.history import History
from gitwhy.text.prose import CAUSE
from gitwhy.tracing.reasons.merges import Merge
from gitwhy.tracing.reasons.quoting import select
from gitwhy.tracing.reasons.reading import messages_of
from gitwhy.tracing.reasons.reason import Excerpt, Source
from gitwhy.tracing.reasons.signals import explaining
from gitwhy.tracing.reasons.statements import body_of
from gitwhy.tracing.reasons.topic import Topic

_SHORT_ID = 7


def sibling_reason(history: History, commit: Commit, merge: Merge, path: str, topic: Topic) -> Excerpt | None:
    """Returns the words of the first commit of the branch that changed `path` and states a cause about the topic."""
    base = history.number(merge.base)
    if base is None or merge.size == 1 or not merge.is_small:
        return None
    earlier = set(members(history.graph.ancestors(commit.seq) & ~history.graph.ancestors(base))) - {commit.seq}
    siblings = {change.commit for change in history.changes_of(sorted(earlier)) if change.path == path}
    messages = messages_of(history.repo, (each.oid for each in siblings))
    for sibling in sorted(siblings, key=lambda each: each.order):
        said = select(sibling.subject, body_of(messages[sibling.oid]), topic)
        if said and said.is_about and explaining(said.text) >= CAUSE:
            return Excerpt(Source.MERGE, said.text, sibling.oid, label=sibling.oid[:_SHORT_ID])
    return None
