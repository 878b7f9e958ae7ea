"""Gathers what the threads say of some lines: in their commits' pull requests and issues, and in reviews of them."""

import heapq
import math
from collections.abc import Iterator, Sequence

from gitwhy.discussions.thread import Post, Thread
from gitwhy.history.history import History
from gitwhy.reasons.code import TopicOfLines, lines_holding
from gitwhy.reasons.passage import Features, FileText, Tied, passage_terms
from gitwhy.reasons.quotes import Quote
from gitwhy.reasons.sources.merges import merge_of
from gitwhy.reasons.threads.library import Library, reviewed_lines
from gitwhy.reasons.threads.roles import with_roles
from gitwhy.reasons.threads.ties import Tie, threads_of
from gitwhy.reasons.ties import commit_called
from gitwhy.reasons.topic import Topic
from gitwhy.reasons.values import values_in
from gitwhy.text.decoding import text_lines
from gitwhy.text.filenames import name_of
from gitwhy.text.patterns import pattern
from gitwhy.text.words import terms
from gitwhy.tracing.lines.credits import Credit, Role

_MOST_CREDITS = 3
_MOST_REVIEWED_ELSEWHERE = 3
_PASSAGES_OF_A_THREAD = 25
_AROUND = 12
"""So many lines above and below those asked about are their surroundings."""
_HUNK_SHARES = (0.6, 0.25, 0.15)
"""What the line that a review comment is on counts for, and each of the two above it."""
_TOKEN = pattern(r"\w+|[^\w\s]+")
_NAME = pattern(r"[A-Za-z]\w*(?:_|[a-z][A-Z])\w+")


def about_lines_in_threads(
    library: Library, history: History, file: FileText, span: tuple[int, int], credits: Sequence[Credit]
) -> Iterator[Quote]:
    """Yields the quotes about some lines. `credits` are the commits that wrote them, the origin first."""
    asked = AskedLines(file, span, [each.passage.path for each in credits])
    read: set[str] = set()
    for rank, credit in enumerate(credits[:_MOST_CREDITS]):
        commit, merge = commit_called(history, credit.commit), merge_of(history, credit.commit)
        of_commit = {
            "origin": credit.role is Role.INTRODUCED,
            "before origin": credit.is_before_origin,
            "share of lines": credit.share,
            "rank of commit": math.log1p(rank),
            "files changed": math.log1p(commit.width if commit else 0),
            "commits merged": math.log(merge.size if merge else 1),
        }
        for name, tie in threads_of(library, history, credit.commit).items():
            if name not in read and (thread := library.thread(name)):
                read.add(name)
                subject = commit.subject if commit else ""
                yield from asked.quotes(library, thread, of_commit | {tie: 1}, credit.commit, subject)
    elsewhere = [name for name in library.reviewing(file.path, asked.code) if name not in read]
    for thread in library.threads(elsewhere[:_MOST_REVIEWED_ELSEWHERE]):
        yield from asked.quotes(library, thread, {Tie.REVIEW: 1})


class AskedLines:
    """Some lines of a file, and how close a post is to them."""

    def __init__(self, file: FileText, span: tuple[int, int], former_paths: Sequence[str] = ()) -> None:
        lines, (start, end) = text_lines(file.content), span
        first, last, holding = max(1, start - _AROUND), min(len(lines), end + _AROUND), lines_holding(lines)
        self.code = lines[start - 1 : end]
        self._lines, self._span = lines, span
        self._file_names = set(map(name_of, [file.path, *former_paths]))
        self._topic = TopicOfLines(file.path, lines, (start, end), holding).topic
        self._surroundings = TopicOfLines(file.path, lines, (first, last), holding).topic
        self._tokens = {number: set(_TOKEN.findall(lines[number - 1])) for number in range(first, last + 1)}
        self._names, self._values = set(_NAME.findall(" ".join(self.code))), values_in(" ".join(self.code))

    def quotes(
        self, library: Library, thread: Thread, features: Features, commit: str | None = None, subject: str = ""
    ) -> Iterator[Quote]:
        """Yields the quotes of the passages of a thread that are closest to the lines."""
        of_commit = Topic(dict.fromkeys(terms(subject), 1.0))
        places = {post.id: self._place_of(post) for post in thread.posts if post.path and not post.reply_to}
        shared = features | {
            "lines asked": math.log(len(self.code)),
            "in title": self._topic.share_in(terms(thread.title)),
            "subject in title": of_commit.share_in(terms(thread.title)),
        }
        found: list[Tied] = []
        for passage, role in with_roles(library, thread):
            post, held = passage.post or thread.posts[0], set(passage_terms(passage))
            own = places.get(post.reply_to or post.id, {}) | {
                "in passage": self._topic.share_in(held),
                "surroundings in passage": self._surroundings.share_in(held),
                "subject in passage": of_commit.share_in(held),
                "has a name": not self._names.isdisjoint(_NAME.findall(f"{passage.heading} {passage.text}")),
                "has the value": not self._values.isdisjoint(values_in(passage.text)),
            }
            if Tie.REVIEW not in features or own.get("on the lines"):
                found.append((passage, shared | role | own))
        closest = heapq.nlargest(_PASSAGES_OF_A_THREAD, found, key=lambda each: _closeness(each[1]))
        for rank, (passage, own) in enumerate(closest):
            yield from self._topic.quotes(passage, own | {"rank in thread": math.log1p(rank)}, commit)

    def _place_of(self, post: Post) -> Features:
        """Line numbers seldom survive a review, so a comment's place is found by its hunk, if it has one."""
        if name_of(post.path) not in self._file_names:
            return {"on another file": 1}
        hunk = reviewed_lines(post)[::-1] or self._lines[post.line - 1 : post.line]
        tokens = [set(_TOKEN.findall(line)) for line in hunk[: len(_HUNK_SHARES)]]
        start, end = self._span
        fits = {
            number: sum(
                share * _likeness(own, self._tokens.get(number - above, set()))
                for above, (share, own) in enumerate(zip(_HUNK_SHARES, tokens, strict=False))
            )
            for number in self._tokens
        }
        best = max(fits, key=lambda number: (fits[number], start <= number <= end))
        distance = max(start - best, best - end, 0)
        return {
            "on the lines": fits[best] * (distance == 0),
            "near the lines": fits[best] / (1 + distance / 3),
            "like the lines": max(fits[number] for number in range(start, end + 1)),
            "in hunk": self._topic.share_in(terms(" ".join(hunk[: 2 * len(_HUNK_SHARES)]))),
        }


def _likeness(one: set[str], other: set[str]) -> float:
    """Short lines, such as a closing brace, are alike everywhere, so they count for less."""
    return len(one & other) / (len(one | other) + 1)


def _closeness(features: Features) -> float:
    by_place = features.get("near the lines", 0) + features.get("in hunk", 0) / 2 + features.get("description", 0) / 3
    by_words = features["in passage"] + (features["surroundings in passage"] + features["subject in passage"]) / 2
    return by_place + by_words + features["has a name"] / 4 - features.get("on another file", 0) / 4
