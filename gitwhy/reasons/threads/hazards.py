"""Gathers what the threads may warn of in a file."""

from collections.abc import Iterator

from gitwhy.reasons.judge import Task, rate
from gitwhy.reasons.passage import FileText, Passage
from gitwhy.reasons.threads.code import AskedLines
from gitwhy.reasons.threads.library import Library, reviewed_lines
from gitwhy.reasons.threads.ties import Tie
from gitwhy.text.decoding import text_lines

_MOST_THREADS = 20
_MOST_LINES = 40


def descriptions_of(library: Library, oid: str) -> list[Passage]:
    """Returns the description of the request that a commit is the squash or the end of."""
    return [
        passage
        for thread in library.holding([oid])[:1]
        for passage in library.passages(thread._replace(posts=thread.posts[:1]))
    ]


def reviewed_reasons(library: Library, file: FileText) -> Iterator[tuple[Passage, int]]:
    """Yields each passage of a review that gives the reason for a line which the file still has, with that line."""
    lines = text_lines(file.content)
    numbers = {line.strip(): number for number, line in enumerate(lines, 1)}
    reviewed = [
        (thread, post, number)
        for thread in library.threads(library.reviewing(file.path, lines)[:_MOST_THREADS])
        for post in thread.posts
        if post.hunk and not post.reply_to and (number := numbers.get("".join(reviewed_lines(post)[-1:]).strip()))
    ]
    for thread, post, number in reviewed[:_MOST_LINES]:
        exchange = (each for each in thread.posts if post.id in (each.id, each.reply_to))
        alone = thread._replace(posts=(thread.posts[0], *exchange))
        rated = rate(Task.CODE_IN_A_THREAD, AskedLines(file, (number, number)).quotes(library, alone, {Tie.REVIEW: 1}))
        yield from ((each.quote.passage, number) for each in rated[:1] if each.score >= 0)
