"""Opens a test's repository as a new command would, with the cache on disk."""

from contextlib import closing, contextmanager, suppress

import pytest

from gitwhy.cache.folder import CacheFolder
from gitwhy.cache.store import Cache
from gitwhy.deadline import OutOfTimeError
from gitwhy.git.repository import Repository
from gitwhy.history.history import History


@contextmanager
def _opened(repo, at="HEAD", *, cached=True):
    repository = Repository(str(repo.path))
    with closing(repository.git), closing(CacheFolder(f"{repository.common_dir}/gitwhy" if cached else None)) as folder:
        repository.cache.folder = folder
        try:
            yield History(repository, repository.commit(at))
        finally:
            repository.cache.save()


@pytest.fixture
def opened():
    return _opened


@pytest.fixture
def in_haste():
    """Asks again and again until there is an answer. Each time, time runs out as soon as one result is stored."""

    def ask(question):
        put = Cache.put

        def put_and_cancel(cache, *result):
            put(cache, *result)
            cache.deadline.cancel()

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(Cache, "put", put_and_cancel)
            with pytest.raises(OutOfTimeError):
                question()
            for _ in range(30):
                with suppress(OutOfTimeError):
                    return question()
        pytest.fail("asking again gets no further")

    return ask
