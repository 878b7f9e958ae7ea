"""Finds the passages of commit messages that share most with a question."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from gitwhy.cache.cached import cached_each
from gitwhy.git.patches import patches_of
from gitwhy.git.repository import Repository
from gitwhy.history.commit import Commit
from gitwhy.history.history import History
from gitwhy.reasons.in_files import USUAL_PASSAGE, bm25
from gitwhy.reasons.passage import Passage, Tied, passage_terms
from gitwhy.reasons.sources.messages import message_passages
from gitwhy.reasons.ties import commit_features
from gitwhy.reasons.topic import KIN_SHARE, Topic
from gitwhy.reasons.vocabulary import kin_of
from gitwhy.text.prose import sentences
from gitwhy.text.words import terms

# Each step is dearer than the one before, and takes fewer commits.
_POOL = 400
_MESSAGES = 160
_CLOSELY_READ = 20
_LISTED = 8
_PASSAGES = 36
_WIDEST_DIFF = 40
"""The diff of a commit that changes more files holds almost any word."""
_DIFF_CHARACTERS = 20_000
_SUBJECT_BONUS = 0.25
_USUAL_MESSAGE = 45
_OPENING_TERMS = 15
_FLATTER = 0.7
"""Less than 1, since a rare word in a question is often only the asker's own way of putting it."""
# What a message gains for holding the question in its opening, its diff, one sentence, and in the same order.
_IN_OPENING, _IN_DIFF, _IN_A_SENTENCE, _TOGETHER = 0.4, 0.25, 0.3, 0.3
_WITHOUT_A_BODY = 0.7


def in_commits(history: History, holders: Mapping[str, Sequence[int]], topic: Topic) -> Iterator[Tied]:
    """Yields the best passages, and one of each best message. `holders` has the commits that hold each term."""
    loose = Topic({term: share**_FLATTER for term, share in topic.shares.items()})
    shares = _shares(holders, loose)
    commits = _likeliest(history, shares, loose)
    messages = message_passages(history.repo, (commit.oid for commit in commits))
    wholes = {commit: _rough_score(loose, commit, messages[commit.oid]) for commit in commits}
    likeliest = heapq.nlargest(_CLOSELY_READ, commits, key=wholes.__getitem__)
    diffs = _diff_terms(history.repo, (commit.oid for commit in likeliest if commit.width <= _WIDEST_DIFF))
    for commit in likeliest:
        wholes[commit] += _close_score(loose, commit, messages[commit.oid], diffs.get(commit.oid, ([], [])))
    scored = [
        (_bm25(topic, passage_terms(passage), USUAL_PASSAGE), commit, position)
        for commit in commits
        for position, passage in enumerate(messages[commit.oid])
    ]
    scored.sort(key=lambda each: -each[0])
    listed = heapq.nlargest(_LISTED, likeliest, key=wholes.__getitem__)
    of_listed = (next(each for each in scored if each[1] is commit) for commit in listed)
    for score, commit, position in dict.fromkeys([*scored[:_PASSAGES], *of_listed]):
        passage = messages[commit.oid][position]
        added, removed = map(set, diffs.get(commit.oid, ((), ())))
        own = {
            "bm25": score,
            "score of message": wholes[commit],
            "in message or paths": shares[commit.seq],
            "in passage or diff": topic.share_in({*added, *removed, *passage_terms(passage)}),
            "in added lines": topic.share_in(added),
            "only in removed lines": topic.share_in(removed - added),
            "subject": position == 0,
            "position": math.log1p(position),
            "source size": math.log(len(messages[commit.oid])),
        }
        yield passage, commit_features(commit) | own


def _rough_score(topic: Topic, commit: Commit, message: Sequence[Passage]) -> float:
    """The subject and the start of the body say what a commit is about, where the rest may only mention it."""
    subject, body = terms(message[0].text), [term for each in message[1:] for term in terms(each.text)]
    opening = topic.share_in({*subject, *body[:_OPENING_TERMS]})
    return (_bm25(topic, [*subject, *body], _USUAL_MESSAGE) + _IN_OPENING * opening) * _prior(commit)


def _close_score(topic: Topic, commit: Commit, message: Sequence[Passage], diff: Sequence[list[str]]) -> float:
    told = [terms(sentence) for each in message for sentence in sentences(each.text)] or [[]]
    only_in_diff = {*diff[0], *diff[1]}.difference(*told)
    return _prior(commit) * (
        _IN_DIFF * sum(share for term, share in topic.shares.items() if term in only_in_diff)
        + _IN_A_SENTENCE * max(topic.share_in({*told[0], *each}) for each in told)
        + _TOGETHER * topic.together(told)
    )


def _prior(commit: Commit) -> float:
    return 1.0 if commit.weight else _WITHOUT_A_BODY


def _bm25(topic: Topic, spelled: Sequence[str], usual_length: int) -> float:
    counted, length = Counter(spelled), len(spelled) / usual_length
    return sum(
        share * bm25(counted.get(term) or KIN_SHARE * (not kin_of(term).isdisjoint(counted)), length, 1.2, 0.5)
        for term, share in topic.shares.items()
    )


def _shares(holders: Mapping[str, Sequence[int]], topic: Topic) -> dict[int, float]:
    """Returns how much of the topic each commit holds."""
    shares: dict[int, float] = defaultdict(float)
    for term, share in topic.shares.items():
        for seq in holders[term]:
            shares[seq] += share
        for seq in {seq for kin in kin_of(term) for seq in holders[kin]}.difference(holders[term]):
            shares[seq] += KIN_SHARE * share
    return shares


def _likeliest(history: History, shares: Mapping[int, float], topic: Topic) -> list[Commit]:
    """Returns the commits whose messages are worth reading."""
    rough = dict(shares)
    for term, share in topic.shares.items():
        for seq in history.holding(term, "subject"):
            rough[seq] = rough.get(seq, 0) + _SUBJECT_BONUS * share
    # All that tie with the last are taken, since commits' numbers differ between clones and must not decide.
    least = min(heapq.nlargest(_POOL, rough.values()), default=0)
    pool = history.commits(seq for seq, share in rough.items() if share >= least).values()
    return heapq.nlargest(_MESSAGES, pool, key=lambda commit: (rough[commit.seq], commit.order))


@cached_each("Reading diffs")
def _diff_terms(repo: Repository, commits: list[str]) -> Iterator[tuple[str, tuple[list[str], list[str]]]]:
    """Yields the terms of the lines that each commit added, and of those that it removed."""

    def terms_of(lines: Iterator[str]) -> list[str]:
        return sorted(set(terms("\n".join(lines)[:_DIFF_CHARACTERS])))

    for oid, files in patches_of(repo, commits).items():
        added = terms_of(line for file in files for _, line in file.added)
        yield oid, (added, terms_of(line for file in files for line in file.removed))
