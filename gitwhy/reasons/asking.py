"""Gathers what could answer a question in words: the passages that share its words, and what came with the best."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy

from gitwhy.git.worktree import Worktree
from gitwhy.history.history import History
from gitwhy.lazy import cached_property
from gitwhy.reasons.files import SourceFile
from gitwhy.reasons.in_commits import in_commits
from gitwhy.reasons.in_files import in_files
from gitwhy.reasons.index import count_terms
from gitwhy.reasons.judge import RULED_OUT
from gitwhy.reasons.passage import Features, Passage, Tied, Work, passage_terms
from gitwhy.reasons.question import NUMBER, REMOVAL, Question
from gitwhy.reasons.quotes import Quote
from gitwhy.reasons.ties import commit_called, tied_to
from gitwhy.reasons.topic import Topic, with_kin
from gitwhy.text.patterns import pattern
from gitwhy.text.words import letters, rarity, terms

_FOLLOWED = 2
_PIECE = 5
_FEWEST_HOLDERS = 2
"""A term that nobody wrote weighs no more than a rare one."""
_IMAGINED_TEXTS = 200
"""With these a word is rare in a small repository too."""
_OBJECTION = pattern(
    r"(?i)\b(?:not?|never|\w+n['’]t|cannot|but|however|too|instead|rather|reject\w*|declin\w*|against|drawbacks?"
    r"|downsides?|disadvantages?|cons|bad)\b"
)
_PRAISE = pattern(r"(?i)\W*(?:pros\b(?! and)|advantages?\b|benefits?\b|good,|positive\b)")
"""What is said in favour of X is no answer to "why not X"."""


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
        self.question = question
        self._history = history
        looked_up = with_kin(question.needed)
        counts = count_terms(history.repo, files, worktree, looked_up)
        commits = {term: history.holding(term) if with_commits else [] for term in looked_up}
        passages = dict(zip(looked_up, numpy.count_nonzero(counts.counts, axis=0).tolist(), strict=True))
        self.holders = {term: passages[term] + len(commits[term]) for term in question.needed}
        """How many passages and commits hold each term."""
        texts = counts.passages + with_commits * history.size + _IMAGINED_TEXTS
        rarities = {term: rarity(texts, max(held, _FEWEST_HOLDERS)) for term, held in self.holders.items()}
        self._weights = {term: rarities[term] * math.sqrt(needed) for term, needed in question.needed.items()}
        self.topic = Topic(self._weights)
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
        return compared(found, self.question)

    @cached_property
    def names_the_unknown(self) -> bool:
        """Whether the question names something that nobody ever wrote of. Then nothing answers it."""
        return any(map(self._is_nowhere, self.question.names))

    @cached_property
    def _of_question(self) -> Features:
        return ({RULED_OUT: 1} if self.names_the_unknown else {}) | {
            "terms asked": math.log(len(self._weights)),
            "weight asked": math.log(sum(self._weights.values())),
            "nowhere": sum(self.topic.shares[term] for term, holders in self.holders.items() if not holders),
        }

    def _is_nowhere(self, name: str) -> bool:
        """A name such as `retry_budget` is known if it is written whole, or if each of its parts is."""
        *parts, whole = (self.holders.get(term, 1) for term in terms(name))
        return not whole and not (parts and all(parts))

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
        known = {passage for passage, _ in self._hits}
        best: dict[str, Tied] = {}
        for passage, features in self._hits:
            if passage.commit and len(best) < _FOLLOWED:
                best.setdefault(passage.commit, (passage, features))
        for oid, (_, features) in best.items():
            if commit := commit_called(self._history, oid):
                lead = {"tied": 1, "bm25 of tie": features["bm25"]}
                for passage, own in tied_to(self._history, Work(commit)):
                    if passage._replace(commit=None) not in known and passage not in known:
                        yield from self._quotes((passage, own | lead), oid, commit.subject)

    def _quotes(self, hit: Tied, tie: str | None = None, context: str = "") -> Iterator[Quote]:
        passage, features = hit
        features = features | self._of_question | asked_of(self.question, passage, context)
        for quote in self.topic.quotes(passage, features, tie, context):
            objects = self.question.is_why_not and bool(_OBJECTION.search(quote.text))
            yield quote._replace(features=quote.features | {"objects as asked": objects})


def asked_of(question: Question, passage: Passage, context: str = "") -> Features:
    """Whether a passage, with the text that it came with, has what the question names and the kind that it wants."""
    held, whole = {*passage_terms(passage), *terms(context)}, f"{passage.heading} {passage.text} {context}"
    has_the_number = not set(question.numbers).isdisjoint(NUMBER.findall(whole))
    praises = question.is_why_not and any(map(_PRAISE.match, [passage.heading, passage.text]))
    return ({RULED_OUT: 1} if praises or (question.is_about_a_value and not has_the_number) else {}) | {
        "needed but lacking": -sum(math.log1p(-each) for term, each in question.needed.items() if term not in held),
        "lacks a name": any(not held.intersection(terms(name)[-1:]) for name in question.names),
        "has the names": bool(question.names) and all(held.issuperset(terms(name)) for name in question.names),
        "asks for a number": bool(question.numbers),
        "has the number": has_the_number,
        "asks why not": question.is_why_not,
        "asks about removal": question.is_about_removal,
        "removes as asked": question.is_about_removal and bool(REMOVAL.search(whole)),
    }


def compared(quotes: Sequence[Quote], question: Question) -> list[Quote]:
    """Adds how closely each quote spells the question, as in `look-ahead`, and how good its rivals are."""
    asked = letters(" ".join(filter(terms, question.text.split())))
    pieces = {asked[start : start + _PIECE] for start in range(len(asked) - _PIECE + 1)}
    field = {
        "most in any passage": max((each.features["in passage"] for each in quotes), default=0),
        "most in any quote": max((each.features["in quote or heading"] for each in quotes), default=0),
    }

    def spelling(quote: Quote) -> Features:
        text, heading = letters(" ".join(quote.sentences)), letters(quote.passage.heading)
        return {
            "spelled in quote": sum(each in text for each in pieces) / (len(pieces) + 1),
            "spelled in heading": sum(each in heading for each in pieces) / (len(pieces) + 1),
        }

    return [quote._replace(features=quote.features | field | spelling(quote)) for quote in quotes]
