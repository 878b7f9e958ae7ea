"""The commits that answer a question. Weights come from the reachable commits alone, whatever else is cached."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from gitwhy.cache.cached import cached_each
from gitwhy.context.snapshot import Snapshot
from gitwhy.git import log
from gitwhy.git.patches import changed_lines
from gitwhy.git.repository import Repository
from gitwhy.history.commit import Commit
from gitwhy.history.history import History
from gitwhy.history.message import Message, parse_message
from gitwhy.search.code import CodeLine, line_about
from gitwhy.search.commit_scores import Wording, prior
from gitwhy.search.keywords import names_in, query_terms
from gitwhy.search.meaning import meaning_for
from gitwhy.search.question import KIN_SHARE, SHORT, Question, question_of
from gitwhy.search.vocabulary import kin_of
from gitwhy.text.words import terms

_MOST_TERMS = 24
# Each step is dearer than the one before, and takes fewer commits.
_POOL = 400
_MESSAGES_READ = 200
_DIFFS_READ = 20
_MEANINGS_READ = 50

_COVERED_IF_SHORT = 0.4
_COVERED_IF_LONG = 0.15
_COVERED_WITHOUT_A_NAME = 0.6
_JUST_OVER = 1e-9
_SUBJECT_BONUS = 0.25
_MEANING_SHARE = 0.9
_WIDEST_DIFF = 40
"""The diff of a commit that changes more files holds almost any word."""
_DIFF_CHARACTERS = 20_000
_MEANING_CHARACTERS = 1200


class CommitHit(NamedTuple):
    """A commit that may answer a question."""

    commit: Commit
    message: Message
    score: float
    wrote: CodeLine | None = None
    """The line that the question is about, if the commit was found by tracing it."""


def find_commits(snapshot: Snapshot, query: str) -> tuple[list[CommitHit], dict[str, float]]:
    """Returns the hits, best first, and each term's share of the question."""
    history = snapshot.history
    holders = {term: history.holding(term) for term in query_terms(query)[:_MOST_TERMS]}
    question = question_of(query, {term: len(seqs) for term, seqs in holders.items()}, history.size)
    shares = _shares(history, question, holders)
    commits = _likeliest(history, question, shares)
    messages = _messages(snapshot, commits)
    wordings = {oid: Wording(message) for oid, message in messages.items()}
    hits = _best_first(
        CommitHit(each, messages[each.oid], wordings[each.oid].score(question, shares[each.seq]) * prior(each))
        for each in commits
    )
    with snapshot.deadline.part("commits"):
        hits = _with_diffs(snapshot, question, hits, wordings)
        hits = _with_meaning(snapshot, question, hits)
        is_answered = hits and question.weights.keys() <= wordings[hits[0].commit.oid].counts.keys()
        if len(holders) <= SHORT and not is_answered and (line := line_about(snapshot, question)):
            hits = _led_by_authors(snapshot, line, hits)
    return hits, question.weights


def _shares(history: History, question: Question, holders: Mapping[str, Collection[int]]) -> dict[int, float]:
    """Returns how much of the question each commit's message and paths hold, where that is enough for an answer."""
    shares: dict[int, float] = defaultdict(float)
    on_subject: set[int] = set()
    for term, seqs in holders.items():
        weight = question.weights[term]
        by_kin = {seq for kin in kin_of(term) for seq in history.holding(kin)}.difference(seqs)
        for seq in seqs:
            shares[seq] += weight
        for seq in by_kin:
            shares[seq] += KIN_SHARE * weight
        if term == question.subject:
            on_subject = by_kin.union(seqs)
    floor = _least_share(question, holders)
    return {seq: share for seq, share in shares.items() if share >= floor and (seq in on_subject or not on_subject)}


def _least_share(question: Question, holders: Mapping[str, Collection[int]]) -> float:
    """One word of several is no answer, and neither is anything that lacks the name which the question is about."""
    if any(not holders.get(name, True) for name in names_in(question.text)):
        return _COVERED_WITHOUT_A_NAME
    more_than_one_word = max(question.weights.values(), default=0) + _JUST_OVER
    return (
        min(_COVERED_IF_SHORT, more_than_one_word)
        if len(holders) <= SHORT
        else max(_COVERED_IF_LONG, more_than_one_word)
    )


def _likeliest(history: History, question: Question, shares: Mapping[int, float]) -> list[Commit]:
    """Returns the commits whose messages are worth reading."""
    rough = dict(shares)
    for term, weight in question.weights.items() if len(rough) > _POOL else ():
        for seq in history.holding(term, "subject"):
            if seq in rough:
                rough[seq] += _SUBJECT_BONUS * weight
    # All that tie with the last are taken, since numbers differ between clones and must not decide.
    least = min(heapq.nlargest(_POOL, rough.values()), default=0)
    pool = history.commits(seq for seq, share in rough.items() if share >= least).values()
    return heapq.nlargest(_MESSAGES_READ, pool, key=lambda commit: (rough[commit.seq] * prior(commit), commit.order))


def _messages(snapshot: Snapshot, commits: Sequence[Commit]) -> dict[str, Message]:
    entries = log.messages(snapshot.repo, (commit.oid for commit in commits))
    return {oid: parse_message(entry.message) for oid, entry in entries.items()}


def _with_diffs(
    snapshot: Snapshot, question: Question, hits: Sequence[CommitHit], wordings: Mapping[str, Wording]
) -> list[CommitHit]:
    """Adds what the best hits changed: code, and the comments, tests and changelog entries that came with it."""
    wanted = [
        commit.oid
        for commit, *_ in hits[:_DIFFS_READ]
        if commit.width <= _WIDEST_DIFF and question.weights.keys() - wordings[commit.oid].counts.keys()
    ]
    diffs = _diff_terms(snapshot.repo, wanted)
    added = {oid: wordings[oid].score_of_diff(question, diff) for oid, diff in diffs.items()}
    return _best_first(hit._replace(score=hit.score + added.get(hit.commit.oid, 0) * prior(hit.commit)) for hit in hits)


@cached_each("Reading diffs")
def _diff_terms(repo: Repository, commits: list[str]) -> Iterator[tuple[str, dict[str, int]]]:
    for oid, lines in changed_lines(repo, commits).items():
        yield oid, Counter(terms("\n".join(lines)[:_DIFF_CHARACTERS]))


def _with_meaning(snapshot: Snapshot, question: Question, hits: list[CommitHit]) -> list[CommitHit]:
    """Lets the sentence model, if it is installed, put the best hits in a new order."""
    meaning = meaning_for(snapshot.repo) if len(hits) > 1 else None
    if meaning is None:
        return hits
    best = hits[:_MEANINGS_READ]
    texts = [" ".join([f"{hit.message.subject}.", *hit.message.paragraphs])[:_MEANING_CHARACTERS] for hit in best]
    scored = zip(best, meaning.closeness(question.text, texts), strict=True)
    moved = (hit._replace(score=hit.score + _MEANING_SHARE * close * prior(hit.commit)) for hit, close in scored)
    return _best_first(moved) + hits[_MEANINGS_READ:]


def _led_by_authors(snapshot: Snapshot, line: CodeLine, hits: Sequence[CommitHit]) -> list[CommitHit]:
    """Puts first the commits that wrote the line which the question is about."""
    history = snapshot.history
    seqs = [seq for oid in line.commits if (seq := history.number(oid)) is not None]
    known = history.commits(seqs)
    authors = [known[seq] for seq in seqs if seq in known]
    messages, score = _messages(snapshot, authors), hits[0].score if hits else 1
    led = [CommitHit(commit, messages[commit.oid], score, line) for commit in authors]
    return led + [hit for hit in hits if hit.commit not in authors]


def _best_first(hits: Iterator[CommitHit]) -> list[CommitHit]:
    return sorted(hits, key=lambda hit: -hit.score)
