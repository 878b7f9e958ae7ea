"""A question's findings: its judged quotes, and the commits and documents that it is about."""

from collections.abc import Sequence
from typing import NamedTuple

from gitwhy.git.worktree import Worktree
from gitwhy.history.history import History
from gitwhy.reasons.about import commits_about, files_about
from gitwhy.reasons.files import SourceFile
from gitwhy.reasons.judge import Rated, Task, rate
from gitwhy.reasons.passage import PassageKind
from gitwhy.reasons.question import Question
from gitwhy.reasons.topic import Topic
from gitwhy.text.patterns import pattern

_NAMES_IT = 0.5
_TURN = pattern(r"(?i)\b(?:however|but|unfortunately|drawbacks?|downsides?|disadvantages?|bad,|reject\w*|declin\w*)\W")


class Findings(NamedTuple):
    """What a search found."""

    question: Question
    topic: Topic
    rated: list[Rated]
    unknown: list[str]
    """The terms that nobody wrote."""
    names_the_unknown: bool

    def files(self, *kinds: PassageKind) -> list[Rated]:
        """The files of some kinds that the question is about, each with its best quote."""
        quotes = (each.quote for each in self.rated if each.quote.passage.kind in kinds)
        return files_about(quotes, trust_the_judge=not self.names_the_unknown)

    def commits(self) -> list[Rated]:
        """The same for commits."""
        quotes = (each.quote for each in self.rated if each.quote.passage.kind is PassageKind.COMMIT)
        return [] if self.names_the_unknown else commits_about(quotes)


def search(
    history: History, files: Sequence[SourceFile], worktree: Worktree | None, question: Question, *, with_commits: bool
) -> Findings:
    """Looks a question up in some files and, `with_commits`, in the history as far as it is searchable."""
    # It needs numpy, which no other kind of answer should wait for.
    from gitwhy.reasons.asking import Search

    looked_up = Search(history, files, worktree, question, with_commits=with_commits)
    asked, rated = looked_up.asked, rate(Task.QUESTION, looked_up.quotes())
    rated = _objection_first(rated) if question.is_why_not and rated else rated
    return Findings(question, asked.topic, rated, asked.unknown, asked.names_the_unknown)


def _objection_first(rated: list[Rated]) -> list[Rated]:
    """A section on an alternative tells what is good in it, and then turns. The turn says why it was declined."""
    best = rated[0].quote
    if best.features["in heading"] >= _NAMES_IT and best.passage.file:
        place = best.passage.file, best.passage.heading
        in_section = [each for each in rated if (each.quote.passage.file, each.quote.passage.heading) == place]
        if turn := next((each for each in in_section if _TURN.search(each.quote.text)), None):
            praise = in_section[: in_section.index(turn)]
            return [turn._replace(score=rated[0].score), *(each for each in rated if each not in (turn, *praise))]
    return rated
