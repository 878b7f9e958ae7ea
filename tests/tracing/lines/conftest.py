import pytest

from gitwhy.git.objects import Tree
from gitwhy.history.significance import ignored_revisions
from gitwhy.tracing.lines.trace import trace_lines


@pytest.fixture
def trace(opened):
    def trace(repo, path, lines, *, at="HEAD", content=None, **options):
        """`lines` is a range, or some text in the file."""
        content = (repo.path / path).read_bytes() if content is None else content
        if isinstance(lines, str):
            start = content[: content.index(lines.encode())].count(b"\n") + 1
            lines = start, start + lines.rstrip("\n").count("\n")
        with opened(repo, at) as history:
            ignored = ignored_revisions(Tree(history.repo, history.tip))
            return trace_lines(history, path, content, lines, ignored=ignored, **options)

    return trace
