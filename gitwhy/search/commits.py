"""The commits that answer a question. Weights come from the reachable commits alone, whatever else is cached."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from gitwhy.git import log
from gitwhy.history.commit import Commit, Kind
from gitwhy.history.history import History
from gitwhy.history.message import Message, parse_message
from gitwhy.search.keywords import names_in, query_terms
from gitwhy.text.prose import sentences
from gitwhy.text.words import terms

_POOL = 400
_REREAD = 120
_MOST_TERMS = 24
_COVERED = 0.25
_COVERED_BY_ONE_WORD = 0.4
_COVERED_WITHOUT_A_NAME = 0.6
_JUST_OVER = 1e-9
_IMAGINED_COMMITS = 4
_SUBJECT_BONUS = 0.25
_CHORE_PRIOR = 0.6
_UNEXPLAINED_PRIOR = 0.8
# BM25's k1 and b, and the length of a usual message in terms.
_SATURATION = 1.2
_LENGTH_SHARE = 0.5
_TYPICAL_LENGTH = 45
_SENTENCE_SHARE = 0.4
_COVERAGE_SHARE = 0.05


class CommitHit(NamedTuple):
    """A commit that may answer a question."""

    commit: Commit
    message: Message
    score: float


def find_commits(history: History, query: str) -> tuple[list[CommitHit], dict[str, float]]:
    """Best first, and each term's share of the question."""
    holders = {term: history.holding(term) for term in query_terms(query)[:_MOST_TERMS]}
    idf = {
        term: math.log(1 + (history.size + _IMAGINED_COMMITS) / (max(len(seqs), 1) + 0.5))
        for term, seqs in holders.items()
    }
    weights = {term: value / sum(idf.values()) for term, value in idf.items()}
    coverage: dict[int, float] = defaultdict(float)
    for term, seqs in holders.items():
        weight = weights[term]
        for seq in seqs:
            coverage[seq] += weight
    # One word of several is no answer, and neither is anything that lacks the name which the question is about.
    stranger = any(not holders.get(name, True) for name in names_in(query))
    more_than_one_word = min(_COVERED_BY_ONE_WORD, max(weights.values(), default=0) + _JUST_OVER)
    floor = _COVERED_WITHOUT_A_NAME if stranger else max(_COVERED, more_than_one_word)
    rough = {seq: share for seq, share in coverage.items() if share >= floor}
    for term in holders if len(rough) > _POOL else ():
        for seq in history.holding(term, "subject"):
            if seq in rough:
                rough[seq] += _SUBJECT_BONUS * weights[term]
    # All that tie with the last are taken, since numbers differ between clones and must not decide.
    least = min(heapq.nlargest(_POOL, rough.values()), default=0)
    pool = history.commits(seq for seq, share in rough.items() if share >= least).values()
    commits = sorted(pool, key=lambda commit: (rough[commit.seq] * _prior(commit), commit.order), reverse=True)[
        :_REREAD
    ]
    entries = log.messages(history.repo, (commit.oid for commit in commits))
    messages = ((commit, parse_message(entries[commit.oid].message)) for commit in commits)
    hits = [
        CommitHit(commit, message, _score(message, coverage[commit.seq], weights) * _prior(commit))
        for commit, message in messages
    ]
    return sorted(hits, key=lambda hit: -hit.score), weights


def _prior(commit: Commit) -> float:
    """A message that explains is likelier to be the answer than one that doesn't."""
    return (_CHORE_PRIOR if commit.kind == Kind.NOISE else 1.0) * (1.0 if commit.weight else _UNEXPLAINED_PRIOR)


def _score(message: Message, coverage: float, weights: Mapping[str, float]) -> float:
    subject = set(terms(message.subject))
    told = [terms(sentence) for paragraph in message.paragraphs for sentence in sentences(paragraph)]
    counts = Counter([*subject, *subject, *(term for sentence in told for term in sentence)])
    damping = _SATURATION * (1 - _LENGTH_SHARE + _LENGTH_SHARE * counts.total() / _TYPICAL_LENGTH)
    frequency = sum(weight * counts[term] / (counts[term] + damping) for term, weight in weights.items())
    held = (subject.union(sentence) for sentence in told or [[]])
    closest = max(sum(weight for term, weight in weights.items() if term in words) for words in held)
    return frequency + _SENTENCE_SHARE * closest + _COVERAGE_SHARE * coverage
