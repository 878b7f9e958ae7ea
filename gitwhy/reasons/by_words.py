"""Finds the passages of files and of commit messages that share most with a question, by BM25."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

import numpy
from numpy.typing import NDArray

from gitwhy.cache.cached import cached_each
from gitwhy.git.patches import patches_of
from gitwhy.git.repository import Repository
from gitwhy.git.worktree import Worktree
from gitwhy.history.commit import Commit
from gitwhy.history.history import History
from gitwhy.reasons.files import passages_in
from gitwhy.reasons.index import TermCounts
from gitwhy.reasons.passage import Passage, PassageKind, Tied, passage_terms
from gitwhy.reasons.sources.messages import message_passages
from gitwhy.reasons.ties import commit_features
from gitwhy.reasons.topic import KIN_SHARE, Topic
from gitwhy.reasons.vocabulary import kin_of
from gitwhy.text.filenames import stem_of
from gitwhy.text.words import terms

Number = TypeVar("Number", float, NDArray[numpy.float64])

_PASSAGES = 40
_RECORDS = 12
_PASSAGES_OF_A_RECORD = 4
# Each step is dearer than the one before, and takes fewer commits.
_POOL = 400
_MESSAGES = 120
_DIFFS = 20
_WIDEST_DIFF = 40
"""The diff of a commit that changes more files holds almost any word."""
_DIFF_CHARACTERS = 20_000
_SUBJECT_BONUS = 0.25
_USUAL_PASSAGE, _USUAL_MESSAGE, _USUAL_FILE = 25, 45, 300
"""Lengths in terms."""


def bm25(count: Number, relative_length: Number, saturation: float = 1.0, length_share: float = 0.4) -> Number:
    """Returns what a term's count in a text is worth, from 0 to 1. The last two arguments are BM25's k1 and b."""
    return count / (count + saturation * (1 - length_share + length_share * relative_length))


def in_files(repo: Repository, counts: TermCounts, topic: Topic, worktree: Worktree | None) -> Iterator[Tied]:
    """Yields the best passages of all the files, and the best few of each of the best records."""
    worth = [[(each == term) + KIN_SHARE * (each in kin_of(term)) for term in topic.shares] for each in topic.looked_up]
    held, shares = counts.counts @ numpy.array(worth), numpy.array(list(topic.shares.values()))
    by_file = numpy.zeros((len(counts.files), len(shares)))
    numpy.add.at(by_file, counts.file, held)
    scores = bm25(held, counts.length[:, None] / _USUAL_PASSAGE) @ shares
    file_scores = bm25(by_file, counts.file_lengths[:, None] / _USUAL_FILE, 2.0, 0.75) @ shares
    order = numpy.argsort(-scores, kind="stable")
    records = [number for number, file in enumerate(counts.files) if file.kind is PassageKind.RECORD]
    rows = list(order[:_PASSAGES])
    for number in heapq.nlargest(_RECORDS, records, key=file_scores.__getitem__):
        rows += list(order[counts.file[order] == number][:_PASSAGES_OF_A_RECORD])
    passages = passages_in(repo, (counts.files[counts.file[row]] for row in rows), worktree)
    for row in dict.fromkeys(rows):
        number, position = counts.file[row], counts.position[row]
        if of_file := passages.get(counts.files[number]):
            passage = of_file[position]
            title = terms(f"{passage.label} {stem_of(passage.file or '')}")
            yield passage, {
                "bm25": float(scores[row]),
                "bm25 of file": float(file_scores[number]),
                "in file": float((by_file[number] > 0) @ shares),
                "in title": topic.share_in(title),
                "in opening": topic.share_in({*title, *(term for each in of_file[:2] for term in passage_terms(each))}),
                "passages of file": math.log(len(of_file)),
                "position in file": math.log1p(position),
            }  # fmt: skip


def in_commits(history: History, holders: Mapping[str, Sequence[int]], topic: Topic) -> Iterator[Tied]:
    """Yields the best passages of the messages. `holders` has the commits whose message or paths hold each term."""
    shares = _shares(holders, topic)
    commits = _likeliest(history, shares, topic)
    messages = message_passages(history.repo, (commit.oid for commit in commits))
    scored = [
        (_score(topic, [passage], _USUAL_PASSAGE), commit, position, passage)
        for commit in commits
        for position, passage in enumerate(messages[commit.oid])
    ]
    best = heapq.nlargest(_PASSAGES, scored, key=lambda each: each[0])
    narrow = [commit.oid for commit in dict.fromkeys(each[1] for each in best) if commit.width <= _WIDEST_DIFF]
    diffs = _diff_terms(history.repo, narrow[:_DIFFS])
    for score, commit, position, passage in best:
        added, removed = map(set, diffs.get(commit.oid, ((), ())))
        yield passage, commit_features(commit) | {
            "bm25": score,
            "bm25 of message": _score(topic, messages[commit.oid], _USUAL_MESSAGE),
            "in message or paths": shares[commit.seq],
            "in passage or diff": topic.share_in({*added, *removed, *passage_terms(passage)}),
            "in added lines": topic.share_in(added),
            "only in removed lines": topic.share_in(removed - added),
            "subject": position == 0,
            "position": math.log1p(position),
            "source size": math.log(len(messages[commit.oid])),
        }  # fmt: skip


def _score(topic: Topic, passages: Sequence[Passage], usual_length: int) -> float:
    """BM25 of some passages as one text, under the first one's heading."""
    counted = Counter([*passage_terms(passages[0]), *(term for each in passages[1:] for term in terms(each.text))])
    length = counted.total() / usual_length
    return sum(
        share * bm25(counted[term] + KIN_SHARE * sum(counted.get(kin, 0) for kin in kin_of(term)), length)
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
