"""Asks the tracing engine about a repository as one command would, with the cache on disk."""

import pytest

from gitwhy.cache.memo import Memo
from gitwhy.cache.recovery import using_cache
from gitwhy.deadline import Deadline
from gitwhy.git.objects import Tree
from gitwhy.git.repository import Repository
from gitwhy.history.history import History
from gitwhy.history.significance import ignored_revisions
from gitwhy.tracing.lines.trace import trace_lines


def _ask(repo, question, at="HEAD", deadline=None):
    opened = Repository(str(repo.path))

    def work(cache):
        limit = deadline or Deadline(None)
        opened.cache.folder = cache
        memo = Memo(cache, limit, opened)
        try:
            return question(opened, History(opened, opened.commit(at)), memo, limit)
        finally:
            memo.save()

    try:
        return using_cache(opened.common_dir, work)
    finally:
        opened.git.close()


def _trace(repo, path, lines, *, at="HEAD", deadline=None, content=None, **options):
    """`lines` is a range, or some text in the file."""
    content = (repo.path / path).read_bytes() if content is None else content
    if isinstance(lines, str):
        start = content[: content.index(lines.encode())].count(b"\n") + 1
        lines = start, start + lines.rstrip("\n").count("\n")

    def question(opened, history, memo, limit):
        ignored = ignored_revisions(opened, Tree(opened, history.tip))
        return trace_lines(opened, history, memo, limit, path, content, lines, ignored=ignored, **options)

    return _ask(repo, question, at, deadline)


@pytest.fixture
def ask():
    return _ask


@pytest.fixture
def trace():
    return _trace
