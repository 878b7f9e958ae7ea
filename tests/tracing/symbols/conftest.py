import contextlib

import pytest

from gitwhy.cache.folder import CacheFolder
from gitwhy.cache.memo import Memo
from gitwhy.deadline import Deadline
from gitwhy.git.repository import Repository
from gitwhy.history.history import History
from gitwhy.source.symbols.names import named
from gitwhy.source.symbols.outline import symbols_of
from gitwhy.tracing.symbols.history import SymbolTracer


@pytest.fixture
def opened():
    """Gives what a question about a repository takes, with a cache that lasts between questions."""

    @contextlib.contextmanager
    def opened(repo, deadline=None):
        repository, deadline = Repository(str(repo.path)), deadline or Deadline(None)
        with contextlib.closing(CacheFolder(f"{repository.common_dir}/gitwhy")) as cache:
            repository.cache.folder = cache
            memo = Memo(cache, deadline, repository)
            try:
                yield repository, History(repository, repository.commit("HEAD")), memo, deadline
            finally:
                memo.save()
                repository.git.close()

    return opened


@pytest.fixture
def trace(opened):
    """Gives the history of a symbol in a working file."""

    def trace(repo, path, name, index=0, deadline=None):
        content = (repo.path / path).read_bytes()
        with opened(repo, deadline) as parts:
            return SymbolTracer(*parts).trace(path, content, named(symbols_of(path, content), name)[index])

    return trace


class Hasty(Deadline):
    """A deadline that passes as soon as one piece of work is kept."""

    def remaining(self):
        return 0 if self.has_advanced else None


@pytest.fixture
def hasty():
    return lambda: Hasty(None)
