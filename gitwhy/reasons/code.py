"""Gathers what could explain some lines: the comments around them, and what came with the commits that wrote them."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

from gitwhy.history.history import History
from gitwhy.reasons.files import comments_in
from gitwhy.reasons.judge import RULED_OUT
from gitwhy.reasons.passage import Features, FileText, Passage, PassageKind, Work
from gitwhy.reasons.quotes import Quote
from gitwhy.reasons.sources.old_comments import nearness
from gitwhy.reasons.ties import commit_called, tied_to
from gitwhy.reasons.topic import Topic
from gitwhy.reasons.values import giver_of_value, values_in
from gitwhy.text.decoding import text_lines
from gitwhy.text.filenames import is_program
from gitwhy.text.words import rarity, repeats, terms
from gitwhy.tracing.lines.credits import Credit, Role

_MOST_CREDITS = 5
_LINES_ABOVE = 12
_LINES_BELOW = 3
_MOST_TERMS = 40
_FEW_PASSAGES = 3
"""A message with more is taken for the list of a squash."""
FEW_FILES = 8
"""What a wider commit says is about some lines only if it shares a word with them."""
_LINES_OF_A_FILE_READ = 3000
AS_IF_SOLE_AUTHOR = {"origin": 1.0, "share of lines": 1.0}


class TopicOfLines:
    """The terms of some lines, of which the rare ones count most. `in_file` is from `lines_holding`."""

    def __init__(self, path: str, lines: Sequence[str], span: tuple[int, int], in_file: Counter[str]) -> None:
        start, end = span
        self.text = "\n".join(lines[start - 1 : end])
        found = list(dict.fromkeys(terms(self.text)))[:_MOST_TERMS]
        self.topic = Topic({term: rarity(len(lines) + 1, min(in_file[term], len(lines))) for term in found})
        self._values = values_in(self.text)
        self._features = {
            "lines asked": math.log(end - start + 1),
            "setting": not is_program(path) or bool(self._values),
        }

    def quotes(self, passage: Passage, features: Features, tie: str | None) -> Iterator[Quote]:
        """Yields what could be quoted from a passage about them."""
        own = {"has the value": not self._values.isdisjoint(values_in(passage.text))}
        return map(_unless_about_other_code, self.topic.quotes(passage, self._features | features | own, tie))


def lines_holding(lines: Sequence[str]) -> Counter[str]:
    """How many of a file's lines hold each term."""
    return Counter(term for line in lines[:_LINES_OF_A_FILE_READ] for term in set(terms(line)))


def about_lines(history: History, file: FileText, span: tuple[int, int], credits: Sequence[Credit]) -> Iterator[Quote]:
    """Yields the quotes about some lines. `credits` are the commits that wrote them, the origin first."""
    lines, (start, end) = text_lines(file.content), span
    comments = comments_in(history.repo, file)
    near = [each for each in comments if each.end >= start - _LINES_ABOVE and each.line <= end + _LINES_BELOW]
    code = _without(near, lines, span)
    asked = TopicOfLines(file.path, code, span, lines_holding(lines))
    giver = giver_of_value(credits, asked.text)
    origin = next((each.commit for each in credits if each.role is Role.INTRODUCED), None)
    for comment in near:
        where = nearness(comment, start, end)
        has_code_between = where["beside other code"] or any(map(str.strip, code[comment.end : start - 1]))
        place = {
            "in today's file": 1,
            "at the lines": comment.line <= end and not has_code_between,
            "blank line between": any(not line.strip() for line in lines[comment.end : start - 1]),
        }
        yield from asked.quotes(comment, where | place, origin)
    today = {term for each in near for term in terms(each.text)}
    for rank, credit in enumerate(credits[:_MOST_CREDITS]):
        if commit := commit_called(history, credit.commit):
            part = {
                "origin": credit.role is Role.INTRODUCED,
                "before origin": credit.is_before_origin,
                "share of lines": credit.share,
                "rank of commit": math.log1p(rank),
                "gave the value": giver == credit,
                "gave another value": giver not in (None, credit),
            }
            left = credit.passage
            tied = tied_to(history, Work(commit, left.path, left.blob, left.start, left.end))
            found = [
                quote
                for passage, features in tied
                if not (passage.kind is PassageKind.COMMENT and repeats(passage.text, today))
                for quote in asked.quotes(passage, features | part, commit.oid)
            ]
            closest = max((each.features["in quote"] for each in found), default=0)
            yield from (_as_closest(each) if 0 < closest == each.features["in quote"] else each for each in found)


def about_commit(history: History, work: Work, subject: str = "") -> Iterator[Quote]:
    """Yields the quotes about all that a commit did, or about what it did to a `subject` such as a name."""
    topic = Topic(dict.fromkeys(terms(subject or work.commit.subject), 1.0))
    for passage, features in tied_to(history, work):
        yield from topic.quotes(passage, features | AS_IF_SOLE_AUTHOR, work.commit.oid)


def _as_closest(quote: Quote) -> Quote:
    """In a squash's list, the item about these lines may stand anywhere, and under the title of a mere release."""
    features = quote.features
    is_in_the_body = quote.passage.kind is PassageKind.COMMIT and features.get("position")
    is_an_item = is_in_the_body and features.get("source size", 0) > math.log(_FEW_PASSAGES)
    own = {"closest of its commit": 1.0, "position": 0.0, "source size": 0.0}
    return quote._replace(features=features | own | ({"chore": 0.0} if is_an_item else {}))


def _unless_about_other_code(quote: Quote) -> Quote:
    """Rules out a neighbour's comment, or a wide commit's words on a setting, if it shares no word with the lines.

    What was said with an earlier bump of a version is always ruled out.
    """
    features = quote.features
    is_a_neighbours = features.get("blank line between") and not features["at the lines"]
    is_a_neighbours = is_a_neighbours or features.get("beside other code")
    is_of_a_wide_commit = features["setting"] and features.get("files changed", 0) > math.log1p(FEW_FILES)
    is_of_an_earlier_bump = features.get("chore") and features.get("gave another value")
    shares_a_word = features["in quote"] or features["has the value"]
    if is_of_an_earlier_bump or ((is_a_neighbours or is_of_a_wide_commit) and not shares_a_word):
        return quote._replace(features=features | {RULED_OUT: 1})
    return quote


def _without(comments: Sequence[Passage], lines: Sequence[str], span: tuple[int, int]) -> list[str]:
    """The lines with those blanked that hold only a comment, unless the span has no others."""
    code = list(lines)
    for comment in comments:
        for index in range(comment.line - 1, min(comment.end, len(lines))):
            code[index] = comment.heading if comment.follows_code and index == comment.line - 1 else ""
    return code if any(map(str.strip, code[span[0] - 1 : span[1]])) else list(lines)
