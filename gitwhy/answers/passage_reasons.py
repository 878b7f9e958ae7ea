"""The reasons of all a file's passages. Each commit is judged once, on all the lines that it is the origin of."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence

from gitwhy.answers.inquiry import Inquiry
from gitwhy.answers.timing import COMMENTS, REASONS
from gitwhy.answers.types import WhyRow
from gitwhy.answers.why import why_rows
from gitwhy.history.history import History
from gitwhy.reasons.code import AS_IF_SOLE_AUTHOR, FEW_FILES, TopicOfLines, lines_holding
from gitwhy.reasons.files import comments_in
from gitwhy.reasons.judge import MOST_REASONS, Rated, Task, rate, reasons_among
from gitwhy.reasons.passage import FileText, Work
from gitwhy.reasons.quotes import Quote
from gitwhy.reasons.sources.old_comments import from_added_comments, nearness
from gitwhy.reasons.sources.tests import from_tests
from gitwhy.reasons.threads.judged import on_lines
from gitwhy.reasons.ties import COMMIT_SOURCES, commit_called, commit_features
from gitwhy.text.decoding import text_lines
from gitwhy.tracing.lines.credits import Credit, Role, WrittenLines
from gitwhy.tracing.lines.whole_file import TracedPassage

_SOURCES = [source for source in COMMIT_SOURCES if source not in (from_tests, from_added_comments)]
"""Those two parse files for each commit, which would take longer than all the rest."""


def reasons_for_passages(inquiry: Inquiry, file: FileText, traced: Sequence[TracedPassage]) -> list[list[WhyRow]]:
    """The `why` of each passage: what came with its origin, and then its own comments."""
    lines = text_lines(file.content)
    judge = _Judge(inquiry.history, file, lines)
    by_commit = defaultdict(list)
    for passage in traced:
        if passage.commit:
            by_commit[passage.commit].append(passage)
    of_commit: dict[str | None, list[WhyRow]] = {}
    of_comments: dict[TracedPassage, list[WhyRow]] = {}
    with inquiry.deadline.part(REASONS):
        for oid, passages in by_commit.items():
            inquiry.deadline.check()
            longest = max(passages, key=lambda each: each.end - each.start)
            rated = judge.about_origin(oid, longest) or _in_discussions(inquiry, file, oid, longest)
            of_commit[oid] = why_rows(inquiry, rated)
    with inquiry.deadline.part(COMMENTS):
        for passage, rated in judge.about_comments(traced):
            of_comments[passage] = why_rows(inquiry, rated)
    return [[*of_commit.get(each.commit, []), *of_comments.get(each, [])][:MOST_REASONS] for each in traced]


def _in_discussions(inquiry: Inquiry, file: FileText, oid: str, passage: TracedPassage) -> list[Rated]:
    written = WrittenLines(passage.path, "", passage.start, passage.end, "")
    origin = Credit(oid, Role.INTRODUCED, 1.0, written, is_before_origin=False)
    library = inquiry.library
    return on_lines(library, inquiry.history, file, (passage.start, passage.end), [origin]) if library else []


class _Judge:
    """Tells the judge of code what `about_lines` would, with the work on the file itself done once."""

    def __init__(self, history: History, file: FileText, lines: Sequence[str]) -> None:
        self._history, self._file, self._lines = history, file, lines
        self._holding = lines_holding(lines)

    def about_origin(self, oid: str, longest: TracedPassage) -> list[Rated]:
        """The quotes of the first source that gives a reason, such as the message, the merge or the changelog."""
        if commit := commit_called(self._history, oid):
            asked, shared = self._asked(longest.start, longest.end), commit_features(commit) | AS_IF_SOLE_AUTHOR
            is_narrow = commit.width <= FEW_FILES
            for source in _SOURCES:
                tied = source(self._history, Work(commit, longest.path))
                quotes = (quote for each, own in tied for quote in asked.quotes(each, shared | own, oid))
                rated = rate(Task.CODE, (each for each in quotes if is_narrow or each.features["in quote"]))
                if reasons_among(rated, 1):
                    return rated
        return []

    def about_comments(self, traced: Sequence[TracedPassage]) -> Iterator[tuple[TracedPassage, list[Rated]]]:
        """Yields each passage that has comments, with their quotes."""
        by_passage = defaultdict(list)
        for comment in comments_in(self._history.repo, self._file):
            index = bisect_right(traced, comment.line, key=lambda each: each.start) - 1
            if index >= 0 and comment.line <= traced[index].end:
                by_passage[traced[index]].append(comment)
        for passage, comments in by_passage.items():
            self._history.deadline.check()
            quotes: list[Quote] = []
            for comment in comments:
                line = comment.line if comment.follows_code else min(comment.end + 1, passage.end)
                place = {"in today's file": 1, "at the lines": 1} | nearness(comment, line, line)
                quotes += self._asked(line, line).quotes(comment, place, passage.commit)
            yield passage, rate(Task.CODE, quotes)

    def _asked(self, start: int, end: int) -> TopicOfLines:
        return TopicOfLines(self._file.path, self._lines, (start, end), self._holding)
