"""The symbols of a file that is asked about, parsed once for each version of it."""

from gitwhy.cache.cached import cached
from gitwhy.errors import UnreadableError
from gitwhy.git.repository import Repository
from gitwhy.source.symbols.outline import symbols_of
from gitwhy.source.symbols.symbol import Symbol


@cached
def outline_of(repo: Repository, path: str, content: bytes) -> list[Symbol]:
    """A file's symbols in order. There are none in a file that is not text."""
    try:
        return symbols_of(path, content)
    except UnreadableError:
        return []
