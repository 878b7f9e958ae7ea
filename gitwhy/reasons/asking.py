"""Gathers what could answer a question in words: the passages that share its words, and what came with the best."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy

from gitwhy.git.worktree import Worktree
from gitwhy.history.history import History
from gitwhy.reasons.asked import Asked
from gitwhy.reasons.files import SourceFile
from gitwhy.reasons.in_commits import in_commits
from gitwhy.reasons.in_files import in_files
from gitwhy.reasons.index import count_terms
from gitwhy.reasons.passage import Passage, Tied, Work
from gitwhy.reasons.question import Question
from gitwhy.reasons.quotes import Quote
from gitwhy.reasons.suiting import passage_suits, quote_suits
from gitwhy.reasons.ties import commit_called, tied_to
from gitwhy.reasons.topic import with_kin
from gitwhy.text.words import repeats, terms

_FOLLOWED = 2


class Search:
    """One question, looked up in some files and, `with_commits`, in the history as far as it is searchable."""

    def __init__(
        self,
        history: History,
        files: Sequence[SourceFile],
        worktree: Worktree | None,
        question: Question,
        *,
        with_commits: bool = True,
    ) -> None:
        self._history = history
        looked_up = with_kin(question.needed)
        counts = count_terms(history.repo, files, worktree, looked_up)
        commits = {term: history.holding(term) if with_commits else [] for term in looked_up}
        passages = dict(zip(looked_up, numpy.count_nonzero(counts.counts, axis=0).tolist(), strict=True))
        holders = {term: passages[term] + len(commits[term]) for term in looked_up}
        self.asked = Asked(question, holders, counts.passages + with_commits * history.size)
        self.topic = self.asked.topic
        self._hits = list(in_files(history.repo, counts, self.topic, worktree)) if looked_up else []
        if with_commits:
            with history.repo.deadline.part("commits"):
                self._hits += in_commits(history, commits, self.topic)
        self._hits.sort(key=lambda hit: -hit[1]["bm25"])

    def quotes(self) -> list[Quote]:
        """All that could answer the question."""
        found = self._by_words()
        with self._history.repo.deadline.part("commits"):
            found += self._by_ties()
        return self._compared(found)

    def _by_words(self) -> list[Quote]:
        """The quotes of the passages that share most with the question."""
        support: dict[str | None, float] = defaultdict(float)
        for rank, (passage, _) in enumerate(self._hits):
            support[passage.commit or passage.file] += 1 / (rank + 5)
        found: list[Quote] = []
        for rank, (passage, features) in enumerate(self._hits):
            standing = {
                "rank": math.log1p(rank),
                "share of best": features["bm25"] / (self._hits[0][1]["bm25"] or 1),
                "hits beside it": support[passage.commit or passage.file] - 1 / (rank + 5),
            }
            found += self._quotes((passage, features | standing))
        return found

    def _by_ties(self) -> Iterator[Quote]:
        """The quotes of what came with the best commits, and of the rest of their messages."""
        best: dict[str, Tied] = {}
        for passage, features in self._hits:
            if passage.commit and len(best) < _FOLLOWED:
                best.setdefault(passage.commit, (passage, features))
        for oid, (_, features) in best.items():
            if commit := commit_called(self._history, oid):
                lead = {"tied": 1, "bm25 of tie": features["bm25"]}
                for passage, own in tied_to(self._history, Work(commit)):
                    if not any(_is_a_copy(passage, hit) for hit, _ in self._hits):
                        yield from self._quotes((passage, own | lead), oid, commit.subject)

    def _quotes(self, hit: Tied, tie: str | None = None, context: str = "") -> Iterator[Quote]:
        passage, features = hit
        features = features | self.asked.features | passage_suits(self.asked, passage, context)
        return self.topic.quotes(passage, features, tie, context)

    def _compared(self, quotes: Sequence[Quote]) -> list[Quote]:
        """Adds how each quote suits the question, and how good its rivals are."""
        field = {
            "most in any passage": max((each.features["in passage"] for each in quotes), default=0),
            "most in any quote": max((each.features["in quote or heading"] for each in quotes), default=0),
        }
        return [quote._replace(features=quote.features | field | quote_suits(self.asked, quote)) for quote in quotes]


def _is_a_copy(passage: Passage, hit: Passage) -> bool:
    """Whether a passage is one that was found by its words, or an old form of it in the same file."""
    return passage == hit or (
        bool(hit.file) and passage.file == hit.file and repeats(passage.text, set(terms(hit.text)))
    )
