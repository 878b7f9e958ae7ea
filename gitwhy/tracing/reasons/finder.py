"""The way to ask for a commit's reason."""

from gitwhy.cache.cached import cached
from gitwhy.history.commit import Commit
from gitwhy.history.history import History
from gitwhy.tracing.reasons.gathering import Gatherer
from gitwhy.tracing.reasons.reason import CommentsToday, Passage, Reason


@cached
def reason_for(
    history: History, commit: Commit, passage: Passage | None = None, today: CommentsToday | None = None
) -> Reason:
    """Returns the quotes, what came with the commit and its references: about a passage, or about all of it."""
    return Gatherer(history).reason_for(commit, passage, today)
