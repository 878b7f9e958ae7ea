"""A question's findings: its judged quotes, and the commits and documents that it is about."""

from collections.abc import Sequence
from typing import NamedTuple

from gitwhy.git.worktree import Worktree
from gitwhy.history.history import History
from gitwhy.reasons.about import sources_about
from gitwhy.reasons.files import SourceFile
from gitwhy.reasons.judge import Rated, Task, rate
from gitwhy.reasons.passage import PassageKind
from gitwhy.reasons.question import Question
from gitwhy.reasons.topic import Topic

_FAR_BEHIND = 3.0


class Findings(NamedTuple):
    """What a search found."""

    question: Question
    topic: Topic
    rated: list[Rated]
    unknown: list[str]
    """The terms that nobody wrote."""

    def sources(self, *kinds: PassageKind) -> list[Rated]:
        """The commits or files of some kinds, each with its best quote; none unless the first is about the question."""
        found = sources_about(each for each in self.rated if each.quote.passage.kind in kinds)
        return [each for each in found if found[0].score >= 0 and each.score >= found[0].score - _FAR_BEHIND]


def search(
    history: History, files: Sequence[SourceFile], worktree: Worktree | None, question: Question, *, with_commits: bool
) -> Findings:
    """Looks a question up in some files and, `with_commits`, in the history as far as it is searchable."""
    # It needs numpy, which no other kind of answer should wait for.
    from gitwhy.reasons.asking import Search

    looked_up = Search(history, files, worktree, question, with_commits=with_commits)
    unknown = [term for term, holders in looked_up.holders.items() if not holders]
    return Findings(question, looked_up.topic, rate(Task.QUESTION, looked_up.quotes()), unknown)
