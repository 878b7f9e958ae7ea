"""A question's findings: its judged quotes, and the commits and documents that it is about."""

from collections.abc import Sequence
from typing import NamedTuple

from gitwhy.git.repository import Repository
from gitwhy.git.worktree import Worktree
from gitwhy.history.history import History
from gitwhy.reasons.about import sources_about
from gitwhy.reasons.files import SourceFile
from gitwhy.reasons.judge import Rated, Task, each_once, rate
from gitwhy.reasons.passage import PassageKind
from gitwhy.reasons.question import Question
from gitwhy.reasons.quotes import Quote
from gitwhy.reasons.topic import Topic
from gitwhy.semantic.meaning import meaning_for

_FAR_BEHIND = 3.0
_MOST_OF_IT = 0.62
_REREAD = 40
# What a cosine adds to a score, the cosine that adds nothing, and that of the quotes which the model doesn't read.
_MEANING, _CLOSE, _FAR = 3.5, 0.5, 0.2


class Findings(NamedTuple):
    """What a search found."""

    question: Question
    topic: Topic
    rated: list[Rated]
    unknown: list[str]
    """The terms that nobody wrote."""
    names_the_unknown: bool

    def sources(self, *kinds: PassageKind) -> list[Rated]:
        """The commits or files of some kinds, each with its best quote; none unless the first is about the question."""
        task = Task.RECORD if PassageKind.RECORD in kinds else Task.ABOUT
        found = sources_about(task, (each for each in self.rated if each.quote.passage.kind in kinds))
        if self.names_the_unknown:
            is_about = task is Task.RECORD and any(_holds_most(each.quote) for each in found[:1])
        else:
            is_about = any(each.score >= 0 or _holds_most(each.quote) for each in found[:1])
        return [each for each in found if is_about and each.score >= found[0].score - _FAR_BEHIND]


def _holds_most(source: Quote) -> bool:
    """A search for a few keywords expects a passage that has them, whatever the judge makes of so short a question."""
    return max(source.features["in passage"], source.features.get("in passage or diff", 0)) >= _MOST_OF_IT


def search(
    history: History, files: Sequence[SourceFile], worktree: Worktree | None, question: Question, *, with_commits: bool
) -> Findings:
    """Looks a question up in some files and, `with_commits`, in the history as far as it is searchable."""
    # It needs numpy, which no other kind of answer should wait for.
    from gitwhy.reasons.asking import Search

    looked_up = Search(history, files, worktree, question, with_commits=with_commits)
    rated = rate(Task.QUESTION, looked_up.quotes())
    unknown = [term for term, holders in looked_up.holders.items() if not holders]
    return Findings(
        question, looked_up.topic, _with_meaning(history.repo, question, rated), unknown, looked_up.names_the_unknown
    )


def _with_meaning(repo: Repository, question: Question, rated: list[Rated]) -> list[Rated]:
    """Lets the sentence model, if it is installed, move the best quotes up or down."""
    with repo.deadline.part("the semantic model"):
        if rated and (meaning := meaning_for(repo)):
            texts = [f"{each.quote.passage.heading}. {each.quote.text}" for each in rated[:_REREAD]]
            closeness = [*meaning.closeness(question.text, texts), *[_FAR] * len(rated[_REREAD:])]
            return each_once(
                Rated(quote._replace(features=quote.features | {"closeness": near}), score + _MEANING * (near - _CLOSE))
                for (quote, score), near in zip(rated, closeness, strict=True)
            )
    return rated
