import pytest

from gitwhy.source.symbols.names import named
from gitwhy.source.symbols.outline import symbols_of
from gitwhy.tracing.symbols.history import trace_symbol


@pytest.fixture
def trace(opened):
    """Gives the history of a symbol in a working file."""

    def trace(repo, path, name, index=0):
        content = (repo.path / path).read_bytes()
        with opened(repo) as history:
            return trace_symbol(history, path, content, named(symbols_of(path, content), name)[index])

    return trace
